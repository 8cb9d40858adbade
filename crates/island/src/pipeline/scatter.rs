//! Puts a half-made island back into the scratch world, so that later stages can go on with it.

use bevy::prelude::*;

use super::{
    Land, Stage, Ways,
    parts::{BeachCap, CriticalPath, Lock, Mouths, Population, Scratch, TideOnLanding},
};
use crate::{
    Content, Island, Room,
    content::Fit,
    hexes::Sides,
    rooms::{
        ChallengeRoom, Exits, HoldsTablet, Level, PartOf, Prefab, Region, SpecialRoom, TurnsTide,
    },
};

/// The island must have passed the verifier, and have its rooms row by row.
pub(super) fn scatter(world: &mut World, island: &Island, content: &Content) {
    world.insert_resource(island.plan.size.clone());
    if let Some(quota) = island.plan.quota {
        world.insert_resource(quota);
    }
    if !island.has_run(Stage::Regions) {
        return;
    }
    let mut land = Land::new(island.rooms.iter().map(|room| room.hex).collect());
    for (id, room) in land.rooms().zip(&island.rooms) {
        let mut entity = world.spawn(id);
        insert_room(&mut entity, room, island, content);
        land.entities.push(entity.id());
    }
    for &beach in &island.beaches {
        let land = Sides::matching(|side| land.room_at(beach.hex + side.step()).is_some());
        world.spawn(BeachCap {
            hex: beach.hex,
            land,
        });
    }
    if let Some(dock) = island.dock {
        let exits = island.rooms.iter().map(|room| room.exits).collect();
        let rooms: Vec<_> = island
            .critical_path
            .iter()
            .filter_map(|&hex| land.room_at(hex))
            .collect();
        let mut depth = vec![0; land.count()];
        for visit in (Ways { land: &land, exits }).flood(&rooms[..1]) {
            depth[visit.room] = visit.steps;
        }
        world.insert_resource(CriticalPath { dock, rooms, depth });
    }
    for &key in &island.keys {
        let doors = island
            .doors
            .iter()
            .copied()
            .filter(|door| door.key == key.id)
            .collect();
        world.spawn(Lock { key, doors });
    }
    world.spawn_batch(island.passages.iter().map(|&it| (it, Scratch)));
    world.spawn_batch(island.bells.iter().map(|&it| (it, Scratch)));
    world.spawn_batch(island.pattern_rooms.iter().map(|it| (it.clone(), Scratch)));
    world.insert_resource(TideOnLanding(island.tide));
    world.insert_resource(Population(island.spawns.clone()));
    world.insert_resource(land);
}

/// A room that no prefab has been fitted to yet gets no [`Prefab`].
pub(super) fn insert_room(
    entity: &mut EntityWorldMut,
    room: &Room,
    island: &Island,
    content: &Content,
) {
    entity.insert((Region(room.region), Level(room.level), Exits(room.exits)));
    if let Ok(placement) = content.place_prefab(room, room.exits.union(room.pier)) {
        let prefab = room.prefab.clone();
        entity.insert(Prefab(Fit { prefab, placement }));
        if let Some(first) = room.part_of {
            let inner = content.layout(placement.layout).interior.inner;
            let inner = inner.turned(placement.rotation);
            entity.insert(PartOf { first, inner });
        }
    }
    if let Some(tablet) = island.tablets.iter().find(|it| it.room == room.hex) {
        entity.insert(HoldsTablet);
        if tablet.turns_tide {
            entity.insert(TurnsTide);
        }
    }
    if let Some(challenge) = &room.challenge {
        entity.insert(ChallengeRoom(challenge.layout.clone()));
    }
    if !room.mouths.is_empty() {
        entity.insert(Mouths(room.mouths));
    }
    if let Some(name) = &room.special {
        entity.insert(SpecialRoom {
            name: name.clone(),
            rotation: room.special_rotation,
        });
    }
}
