//! Gives another program's systems the rooms as entities, and takes their changes into the draft.

use bevy::prelude::*;
use hexx::Hex;

use super::{Draft, scatter::insert_room};
use crate::{
    Room,
    hexes::Shown,
    rooms::{
        ChallengeRoom, Exits, HoldsTablet, Level, Prefab, Region, RoomHex, SpecialRoom, TurnsTide,
    },
};

/// A room as it was when its entity was spawned. Only what differs from this is copied back, so
/// edits that systems make directly to the draft are kept too.
struct Spawned {
    entity: Entity,
    room: Room,
    had_tablet: bool,
    turned_tide: bool,
}

/// `world` holds the [`Draft`].
pub(super) fn run_with_rooms(schedule: &mut Schedule, world: &mut World) {
    let spawned = world.try_resource_scope(|world, draft: Mut<Draft>| spawn(world, &draft));
    let spawned = spawned.unwrap_or_default();
    schedule.run(world);
    world.try_resource_scope(|world, mut draft: Mut<Draft>| {
        // Prefabs come second, as they must fit exits that a neighbour's entity may have changed.
        for take in [take_contents, take_prefab] {
            for before in &spawned {
                if let Ok(entity) = world.get_entity(before.entity) {
                    take(before, entity, &mut draft);
                }
            }
        }
        let lost = spawned
            .iter()
            .filter(|it| world.get_entity(it.entity).is_err());
        draft.mistakes.extend(lost.map(|it| {
            format!(
                "room {} was despawned, and rooms can't be removed",
                Shown(it.room.hex)
            )
        }));
    });
    for Spawned { entity, .. } in spawned {
        // An entity that is already gone was reported above.
        let _ = world.try_despawn(entity);
    }
}

fn spawn(world: &mut World, draft: &Draft) -> Vec<Spawned> {
    let spawn = |room: &Room| {
        let mut entity = world.spawn(RoomHex(room.hex));
        insert_room(&mut entity, room, draft, &draft.content);
        Spawned {
            entity: entity.id(),
            room: room.clone(),
            had_tablet: entity.contains::<HoldsTablet>(),
            turned_tide: entity.contains::<TurnsTide>(),
        }
    };
    draft.island.rooms.iter().map(spawn).collect()
}

fn take_contents(before: &Spawned, entity: EntityRef, draft: &mut Draft) {
    let Room { hex, exits, .. } = before.room;
    let now = entity.get::<Exits>().map_or(exits, |exits| exits.0);
    let wall = |step: Hex| [hex.to_array(), (hex + step).to_array()];
    now.without(exits)
        .iter()
        .for_each(|side| draft.open(wall(side.step())));
    exits
        .without(now)
        .iter()
        .for_each(|side| draft.shut(wall(side.step())));

    match (before.had_tablet, entity.contains::<HoldsTablet>()) {
        (false, true) => draft.add_tablet(hex.to_array()),
        (true, false) => draft.island.tablets.retain(|tablet| tablet.room != hex),
        _ => {}
    }

    if before.turned_tide != entity.contains::<TurnsTide>() && entity.contains::<HoldsTablet>() {
        draft.set_turns_tide(hex.to_array(), !before.turned_tide);
    }
    if let Some(&Level(level)) = (entity.get()).filter(|it: &&Level| it.0 != before.room.level) {
        draft.set_level(hex.to_array(), level);
    }
    let challenge = entity.get::<ChallengeRoom>().map(|challenge| &challenge.0);
    if challenge != before.room.challenge.as_ref().map(|it| &it.layout) {
        draft.room_mut(hex).challenge = None;
        if let Some(name) = challenge {
            draft.set_challenge(hex.to_array(), name.as_str());
        }
    }

    let room = draft.room_mut(hex);
    if let Some(&Region(region)) = entity
        .get()
        .filter(|it: &&Region| it.0 != before.room.region)
    {
        room.region = region;
    }
    let special = entity.get::<SpecialRoom>().map(|special| &special.name);
    if special != before.room.special.as_ref() {
        (room.special, room.special_rotation) = (special.cloned(), None);
    }
}

fn take_prefab(before: &Spawned, entity: EntityRef, draft: &mut Draft) {
    let changed = entity
        .get::<Prefab>()
        .filter(|prefab| prefab.0.prefab != before.room.prefab);
    if let Some(prefab) = changed {
        draft.set_prefab(before.room.hex.to_array(), prefab.name());
    }
}
