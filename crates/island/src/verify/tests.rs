//! Each test breaks one promise of a sound island, to show that the verifier can fail.

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_base::files::Name;

use super::*;
use crate::{
    BreakableKind, Difficulty, Generator, Island, KeyId, Occupant, Recipe, Room, Stage, Zone,
    hexes::{Shown, Side, Sides},
    record::{Beach, Dock, Place, Spawn},
};

fn sound() -> Island {
    let recipe = Recipe::new(Zone::Swamp, Difficulty::Normal);
    Generator::new().generate(&recipe, 3.into())
}

/// Asserts that the edit is refused with the message that it returns.
fn refused(edit: impl FnOnce(&mut Island) -> Breach) {
    let mut island = sound();
    let expected = edit(&mut island);
    let breaches = verify(&island);
    assert!(
        breaches.contains(&expected),
        "expected {expected:?} among {breaches:?}"
    );
}

fn dock(island: &Island) -> Dock {
    island.dock.unwrap()
}

#[test]
fn an_exit_must_be_mutual() {
    refused(|island| {
        let room = &mut island.rooms[0];
        let beyond = room.neighbours().next().unwrap();
        room.exits = Sides::default();
        Breach::OneWayExit(Shown(beyond), Shown(room.hex))
    });
}

#[test]
fn a_room_must_be_reachable() {
    refused(|island| {
        let stray = Room {
            hex: Hex::splat(90),
            exits: Sides::default(),
            ..island.rooms[0].clone()
        };
        island.rooms.push(stray);
        Breach::Unreachable(Shown(Hex::splat(90)), Shown(dock(island).room))
    });
}

#[test]
fn the_coast_must_be_ringed() {
    refused(|island| {
        let north = island.rooms[0].hex + Side::North.step();
        island.beaches.retain(|beach| beach.hex != north);
        Breach::BareCoast(Shown(island.rooms[0].hex), Shown(north))
    });
}

#[test]
fn the_dock_must_touch_the_open_sea() {
    refused(|island| {
        let ring = dock(island).hex.all_neighbors().map(|hex| Beach { hex });
        island.beaches.extend(ring);
        Breach::DockLandlocked(Shown(dock(island).room))
    });
}

#[test]
fn the_path_must_be_a_shortest_walk_that_ends_at_a_tablet() {
    refused(|island| {
        island.critical_path.remove(1);
        Breach::PathStrays(Shown(island.critical_path[1]))
    });
    refused(|island| {
        island.tablets.clear();
        Breach::NoLastTablet(Shown(*island.critical_path.last().unwrap()))
    });
    let mut island = sound();
    island.critical_path.pop();
    let breaches = verify(&island);
    assert!(
        breaches
            .iter()
            .any(|breach| matches!(breach, Breach::PathShort(..)))
    );
}

#[test]
fn a_key_is_never_behind_its_own_door() {
    refused(|island| {
        island.keys[0].room = island.doors[0].between[1];
        Breach::KeyLockedAway(0, Shown(island.keys[0].room))
    });
}

#[test]
fn a_key_must_guard_something() {
    refused(|island| {
        island.doors.retain(|door| door.key != KeyId(0));
        Breach::KeyGuardsNothing(0, Shown(island.keys[0].room))
    });
}

#[test]
fn a_key_must_lie_near_its_door() {
    refused(|island| {
        let start = dock(island).room;
        let last = island.keys.last_mut().unwrap();
        last.room = start;
        Breach::KeyTooFar(last.id.0, Shown(start), island.inputs.settings.key_distance)
    });
}

#[test]
fn no_critter_starts_at_the_dock() {
    refused(|island| {
        let room = dock(island).room;
        island.spawns.push(Spawn {
            place: Place::new(room, Vec2::ZERO),
            occupant: Occupant::Critter(Name::new("crab")),
        });
        Breach::CritterAtDock(Shown(room))
    });
}

#[test]
fn nothing_stands_in_a_doorway_or_a_wall() {
    let crate_at = |room, at| Spawn {
        place: Place::new(room, at),
        occupant: Occupant::Breakable(BreakableKind::Crate),
    };
    refused(|island| {
        let room = dock(island).room;
        island.spawns.push(crate_at(
            room,
            dock(island).side().unwrap().midpoint() * 0.95,
        ));
        Breach::WayBlocked(Shown(room))
    });
    refused(|island| {
        let spawn = island
            .spawns
            .iter_mut()
            .find(|spawn| matches!(spawn.occupant, Occupant::Critter(_)))
            .unwrap();
        spawn.place = Place::new(spawn.place.hex(), Vec2::new(11.0, 0.0));
        Breach::SpawnOffGround(Shown(spawn.place.hex()), spawn.place.at())
    });
}

#[test]
fn a_prefab_must_fit_its_room() {
    let mut island = sound();
    let dead_end = island
        .rooms
        .iter_mut()
        .find(|room| room.exits.count() == 1)
        .unwrap();
    dead_end.rotation = crate::hexes::Rotation::all()
        .find(|&other| other != dead_end.rotation)
        .unwrap();
    let breaches = verify(&island);
    assert!(
        matches!(breaches[..], [Breach::PrefabMisfit(..)]),
        "{breaches:?}"
    );
}

#[test]
fn until_is_no_way_to_skip_the_checks() {
    refused(|island| {
        island.until = Some(Stage::Beaches);
        Breach::AheadOfStages("doors", Stage::Doors)
    });
}
