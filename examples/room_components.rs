//! Queries and changes the rooms' components between two stages: `cargo run --example
//! room_components`

use std::collections::HashMap;

use bevy::prelude::*;
use tumbletide::{
    Difficulty, Faults, Pipeline, Recipe, Stage, Zone,
    rooms::{Exits, Prefab, Region, RoomHex, Side},
};

fn main() -> Result<(), Faults> {
    let mut pipeline = Pipeline::default()
        .with_systems_after(Stage::Regions, open_avenues)
        .with_systems_after(Stage::Regions, flood_dead_ends);
    let island = pipeline.generate(&Recipe::new(Zone::Swamp, Difficulty::Normal), 7.into())?;
    let ponds = island
        .rooms()
        .iter()
        .filter(|room| room.prefab() == "nook-pond");
    println!("{} dead ends are ponds", ponds.count());
    Ok(())
}

/// Within a region, every way north is open. The doors are placed later, and still lock something
/// away.
fn open_avenues(mut rooms: Query<(&RoomHex, &Region, &mut Exits)>) {
    let regions: HashMap<_, _> = rooms
        .iter()
        .map(|(hex, &region, _)| (hex.get(), region))
        .collect();
    for (hex, region, mut exits) in &mut rooms {
        if regions.get(&hex.beyond(Side::North)) == Some(region) {
            exits.open(Side::North);
        }
    }
}

fn flood_dead_ends(mut rooms: Query<(&Exits, &mut Prefab)>) {
    for (exits, mut prefab) in &mut rooms {
        if exits.iter().count() == 1 {
            prefab.set("nook-pond");
        }
    }
}
