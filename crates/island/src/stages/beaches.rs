//! Stage 4: ring the coast with beaches.

use bevy::prelude::*;

use crate::{
    hexes::Sides,
    pipeline::{Land, parts::BeachCap},
};

pub(super) fn cap_coast(mut commands: Commands, land: Res<Land>) {
    commands.spawn_batch(caps(&land));
}

pub(crate) fn caps(land: &Land) -> Vec<BeachCap> {
    let mut touching = land.grid_of(Sides::default());
    let mut shore = Vec::new();
    for room in land.rooms() {
        for side in land.coast(room).iter() {
            let hex = land.hex(room) + side.step();
            if touching[hex] == Sides::default() {
                shore.push(hex);
            }
            touching[hex] = touching[hex].with(side.opposite());
        }
    }
    shore
        .into_iter()
        .map(|hex| BeachCap {
            hex,
            land: touching[hex],
        })
        .collect()
}
