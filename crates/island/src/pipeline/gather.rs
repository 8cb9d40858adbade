//! Moves what the stages left in their scratch `World` into a plain island.

use bevy::prelude::*;

use super::{
    Land, Order, RoomId, Stage,
    parts::{BeachCap, CriticalPath, Lock, Population, Scenery, Scratch, in_rows},
};
use crate::{
    record::{Beach, GENERATOR, Island, Plan, Room, Tablet},
    rooms::{Exits, HoldsTablet, Prefab, Region, SpecialRoom},
};

pub(super) fn take_island(world: &mut World) -> Island {
    let Order { seed, recipe, .. } = world.remove_resource().expect("a run begins with an order");
    let scenery = world.remove_resource::<Scenery>();
    let mut island = Island {
        generator: GENERATOR,
        seed,
        inputs: recipe.inputs,
        content: recipe.content,
        name: scenery.as_ref().and_then(|scenery| scenery.name.clone()),
        notes: None,
        until: Some(recipe.until).filter(|&until| until != Stage::Decoration),
        plan: Plan {
            size: world.remove_resource().unwrap_or_default(),
            quota: world.remove_resource(),
        },
        ground: scenery.as_ref().map(|scenery| scenery.ground),
        rooms: Vec::new(),
        beaches: Vec::new(),
        dock: None,
        critical_path: Vec::new(),
        doors: Vec::new(),
        keys: Vec::new(),
        tablets: Vec::new(),
        spawns: world
            .remove_resource()
            .map_or_else(Vec::new, |Population(spawns)| spawns),
        decorations: scenery.map_or_else(Vec::new, |scenery| scenery.plants),
    };
    if let Some(land) = world.remove_resource::<Land>() {
        gather_rooms(world, &land, &mut island);
        gather_locks(world, &mut island);
        let caps = in_rows(world.query::<&BeachCap>().iter(world));
        island.beaches = caps.iter().map(|cap| Beach { hex: cap.hex }).collect();
        if let Some(path) = world.remove_resource::<CriticalPath>() {
            island.dock = Some(path.dock);
            island.critical_path = path.rooms.iter().map(|&room| land.hex(room)).collect();
        }
    }
    let scratch: Vec<_> = world
        .query_filtered::<Entity, With<Scratch>>()
        .iter(world)
        .collect();
    // Despawn from the back of each ECS table, so that no row has to be moved into a gap.
    for entity in scratch.into_iter().rev() {
        world.despawn(entity);
    }
    world.clear_trackers();
    island
}

fn gather_rooms(world: &mut World, land: &Land, island: &mut Island) {
    let mut rooms = world.query::<(
        &RoomId,
        &Region,
        &Exits,
        &Prefab,
        Option<&SpecialRoom>,
        Has<HoldsTablet>,
    )>();
    island.rooms.reserve_exact(land.count());
    for (&room, region, exits, prefab, special, holds_tablet) in
        rooms.iter_many(world, &land.entities)
    {
        let (hex, Prefab(fit)) = (land.hex(room), prefab);
        let built = prefab.furnished(special, &island.content).rotation;
        island.rooms.push(Room {
            hex,
            region: region.0,
            prefab: fit.prefab.clone(),
            rotation: fit.placement.rotation,
            exits: exits.0,
            special: special.map(|special| special.name.clone()),
            special_rotation: (built != fit.placement.rotation).then_some(built),
            notes: None,
        });
        island
            .tablets
            .extend(holds_tablet.then_some(Tablet { room: hex }));
    }
}

fn gather_locks(world: &mut World, island: &mut Island) {
    for lock in world
        .query::<&Lock>()
        .iter(world)
        .sort_by_key::<&Lock, _>(|lock| lock.key.id)
    {
        island.keys.push(lock.key);
        island.doors.extend(&lock.doors);
    }
}
