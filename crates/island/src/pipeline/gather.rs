//! Moves what the stages left in their scratch `World` into a plain island.

use bevy::prelude::*;

use super::{
    Land, Order, Stage,
    parts::{
        BeachCap, CriticalPath, Furnishing, Lock, Population, Scenery, Scratch, TideOnLanding,
        in_rows,
    },
};
use crate::{
    record::{
        Beach, Bell, GENERATOR, Island, Passage, PatternRoom, Plan, Room, RoomChallenge, Tablet,
    },
    rooms::{Exits, HoldsTablet, Level, PartOf, Prefab, Region, TurnsTide},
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
        tide: (world.remove_resource()).map_or_else(default, |TideOnLanding(tide)| tide),
        passages: Vec::new(),
        bells: Vec::new(),
        patterns: Vec::new(),
        pattern_rooms: Vec::new(),
        spawns: world
            .remove_resource()
            .map_or_else(Vec::new, |Population(spawns)| spawns),
        decorations: scenery.map_or_else(Vec::new, |scenery| scenery.plants),
    };
    if let Some(land) = world.remove_resource::<Land>() {
        gather_rooms(world, &land, &mut island);
        gather_locks(world, &mut island);
        gather_routes(world, &mut island);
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
        Furnishing,
        (&Region, &Exits, &Level, Option<&PartOf>),
        (Has<HoldsTablet>, Has<TurnsTide>),
    )>();
    island.rooms.reserve_exact(land.count());
    for (room, (region, exits, level, part), (holds_tablet, turns_tide)) in
        rooms.iter_many(world, &land.entities)
    {
        let (hex, Prefab(fit)) = (land.hex(*room.room), room.prefab);
        let built = room
            .special
            .map(|_| room.placement(&island.content).rotation);
        let challenge = room.challenge.and_then(|it| {
            Some(RoomChallenge {
                kind: island.content.challenge(&it.0).ok()?.challenge?,
                layout: it.0.clone(),
            })
        });
        island.rooms.push(Room {
            rotation: fit.placement.rotation,
            exits: exits.0,
            special: room.special.map(|special| special.name.clone()),
            special_rotation: built.filter(|&built| built != fit.placement.rotation),
            level: level.0,
            part_of: part.map(|part| part.first),
            variant: fit.placement.variant(),
            challenge,
            pier: fit.placement.open().without(exits.0),
            mouths: room.mouths.map_or_else(default, |mouths| mouths.0),
            ..Room::bare(hex, region.0, fit.prefab.clone())
        });
        let tablet = Tablet {
            room: hex,
            turns_tide,
        };
        island.tablets.extend(holds_tablet.then_some(tablet));
    }
}

fn gather_routes(world: &mut World, island: &mut Island) {
    let in_rows = |hex: hexx::Hex| (hex.y, hex.x);
    (island.passages).extend(world.query::<&Passage>().iter(world));
    (island.passages).sort_unstable_by_key(|it| [it.from, it.to].map(in_rows));
    island.bells.extend(world.query::<&Bell>().iter(world));
    island.bells.sort_unstable_by_key(|bell| in_rows(bell.room));
    let uses = &mut island.pattern_rooms;
    uses.extend(world.query::<&PatternRoom>().iter(world).cloned());
    uses.sort_unstable_by_key(|used| (used.pattern.clone(), in_rows(used.room)));
    island.patterns = uses.iter().map(|used| used.pattern.clone()).collect();
    island.patterns.dedup();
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
