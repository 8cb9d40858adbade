//! Turns shapes into meshes, and keeps those that many entities share.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages, ecs::system::SystemParam, mesh::PrimitiveTopology, prelude::*,
};

use super::{
    Frame,
    paint::{Finish, Paint, Paints},
};
use crate::{
    island::{BreakableKind, KeyId},
    models::{Shape, face_normal},
    play::{Ashore, Item},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stock>();
    // Some models take their colours from the zone.
    let clear = |mut stock: ResMut<Stock>| stock.0.clear();
    app.add_systems(
        Update,
        clear
            .run_if(resource_changed::<Ashore>)
            .in_set(Frame::Prepare),
    );
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Model {
    Item(Item),
    Tablet,
    Breakable(BreakableKind),
    Gate(KeyId),
    Crest(KeyId),
    /// These two are by the bits of their colour.
    Shard([u32; 3]),
    Halo([u32; 3]),
    BlobShadow,
    Slash,
    Glob,
}

#[derive(Resource, Default)]
struct Stock(HashMap<Model, Handle<Mesh>>);

pub(super) type Painted = (Mesh3d, MeshMaterial3d<Paint>);

#[derive(SystemParam)]
pub(super) struct Shelf<'w> {
    stock: ResMut<'w, Stock>,
    meshes: ResMut<'w, Assets<Mesh>>,
    pub paints: Res<'w, Paints>,
}

impl Shelf<'_> {
    /// `make` is called only the first time that `model` is asked for.
    pub fn shared(
        &mut self,
        model: Model,
        finish: Finish,
        make: impl FnOnce() -> Shape,
    ) -> Painted {
        let handle = self
            .stock
            .0
            .entry(model)
            .or_insert_with(|| self.meshes.add(mesh(&make())));
        (Mesh3d(handle.clone()), self.paints.get(finish))
    }

    pub fn one_off(&mut self, mesh: Mesh, finish: Finish) -> Painted {
        (Mesh3d(self.meshes.add(mesh)), self.paints.get(finish))
    }
}

pub(super) fn mesh(shape: &Shape) -> Mesh {
    let corners = || shape.0.iter().flatten();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        corners().map(|corner| corner.position).collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        shape
            .0
            .iter()
            .flat_map(|face| [face_normal(face); 3])
            .collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        corners()
            .map(|corner| [corner.sway, corner.glow])
            .collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        corners()
            .map(|corner| corner.colour.0.extend(1.0))
            .collect::<Vec<_>>(),
    )
}
