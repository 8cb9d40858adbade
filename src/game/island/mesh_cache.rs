//! Keeps the meshes that many entities share.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_art::Shape;
use tumbletide_island::{BreakableKind, KeyId, layout::PieceKind};
use tumbletide_rules::island::{CurrentIsland, Item};

use super::{
    Frame,
    material::{IslandMaterial, IslandMaterials, Shading},
};
use crate::game::shapes::mesh;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CachedMeshes>();
    // Some models take their colours from the zone, so each new island clears the cache.
    let clear = |mut cached: ResMut<CachedMeshes>| cached.0.clear();
    app.add_systems(
        Update,
        clear
            .run_if(resource_exists_and_changed::<CurrentIsland>)
            .in_set(Frame::Prepare),
    );
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MeshKey {
    Item(Item),
    Tablet,
    HuntersTablet,
    Breakable(BreakableKind),
    Gate(KeyId),
    Crest(KeyId),
    /// `Shard`, `Halo` and `Ring` are keyed by the bits of their colour.
    Shard([u32; 3]),
    Halo([u32; 3]),
    Ring([u32; 3]),
    Line,
    Harpoon,
    Keg,
    Shield,
    Molehill,
    BlobShadow,
    Slash,
    Glob,
    Pup,
    Bell,
    Sling,
    Boulder,
    Seal,
    Piece(PieceKind),
}

#[derive(Resource, Default)]
struct CachedMeshes(HashMap<MeshKey, Handle<Mesh>>);

pub(super) type Renderable = (Mesh3d, MeshMaterial3d<IslandMaterial>);

#[derive(SystemParam)]
pub(super) struct MeshCache<'w> {
    cached: ResMut<'w, CachedMeshes>,
    meshes: ResMut<'w, Assets<Mesh>>,
    pub island_materials: Res<'w, IslandMaterials>,
}

impl MeshCache<'_> {
    /// `make` is called only the first time that `model` is asked for.
    pub fn shared(
        &mut self,
        model: MeshKey,
        shading: Shading,
        make: impl FnOnce() -> Shape,
    ) -> Renderable {
        let handle = self
            .cached
            .0
            .entry(model)
            .or_insert_with(|| self.meshes.add(mesh(&make())));
        (Mesh3d(handle.clone()), self.island_materials.get(shading))
    }

    pub fn one_off(&mut self, mesh: Mesh, shading: Shading) -> Renderable {
        (
            Mesh3d(self.meshes.add(mesh)),
            self.island_materials.get(shading),
        )
    }
}
