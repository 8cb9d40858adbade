//! Keeps the meshes that many entities share.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_art::Shape;
use tumbletide_island::{BreakableKind, KeyId};
use tumbletide_rules::island::{Ashore, Item};

use super::{
    Frame,
    paint::{Finish, Paint, Paints},
};
use crate::view::shapes::mesh;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stock>();
    // Some models take their colours from the zone.
    let clear = |mut stock: ResMut<Stock>| stock.0.clear();
    app.add_systems(
        Update,
        clear
            .run_if(resource_exists_and_changed::<Ashore>)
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
    Pup,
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
