//! Each test lays one kind of trap on a flat island, to show that the verifier finds it.

use hexx::Hex;

use super::*;
use crate::{
    AssetPack, Bell, Generator, Island, Passage, PassageKind, Recipe, Stage, Tide, hexes::Sides,
};

/// Islands with no loop, height or passage.
fn trees() -> impl Iterator<Item = Island> {
    let bare = [
        "extra_openings",
        "wall_wear",
        "terraces",
        "landmarks_per_room",
        "route_chance",
        "tide_chance",
        "pattern_rate",
    ];
    let text = bare.map(|name| format!("{name} = 0\n")).concat();
    let recipe = Recipe::from_toml(&text, &AssetPack::default())
        .unwrap()
        .until(Stage::Doors);
    (0..100).map(move |seed| Generator::new().generate(&recipe, seed.into()))
}

fn lay(island: &mut Island, [from, to]: [Hex; 2], kind: PassageKind) {
    island.passages.push(Passage { from, to, kind });
    island.cut_openings();
}

/// The first step from the dock's room is a causeway, with no bell.
fn tidal() -> Island {
    let mut island = trees().next().unwrap();
    let step = [0, 1].map(|index| island.critical_path[index]);
    lay(&mut island, step, PassageKind::Causeway);
    assert_eq!(verify(&island), []);
    island
}

/// The same, and the far tablet drowns it.
fn drowning() -> (Island, [Hex; 2]) {
    let mut island = tidal();
    let (dock, end) = (
        island.critical_path[0],
        *island.critical_path.last().unwrap(),
    );
    island
        .tablets
        .iter_mut()
        .find(|it| it.room == end)
        .unwrap()
        .turns_tide = true;
    (island, [end, dock])
}

fn is_trap(island: &Island) -> bool {
    let breaches = verify(island);
    !breaches.is_empty() && breaches.iter().all(|it| matches!(it, Breach::Trap(..)))
}

/// Two rooms with a wall between them, of which the first is on the dock's side of `step` and the
/// second is beyond it.
fn wall_across(island: &Island, step: [Hex; 2]) -> Option<[Hex; 2]> {
    let room = |hex| island.rooms.iter().find(|room| room.hex == hex);
    let onward = |&hex: &Hex| {
        room(hex)
            .unwrap()
            .neighbours()
            .filter(move |&next| [hex, next] != step)
    };
    let near: Vec<_> = pathfinding::prelude::bfs_reach(island.critical_path[0], onward).collect();
    let sides = near[1..]
        .iter()
        .flat_map(|&hex| Sides::ALL.iter().map(move |side| [hex, hex + side.step()]));
    sides
        .into_iter()
        .find(|&pair| pair != step && room(pair[1]).is_some() && !near.contains(&pair[1]))
}

fn raise(island: &mut Island, hex: Hex, level: u8) {
    island
        .rooms
        .iter_mut()
        .find(|room| room.hex == hex)
        .unwrap()
        .level = level;
}

#[test]
fn a_tablet_may_not_drown_the_only_way_home() {
    let (mut island, _) = drowning();
    assert!(is_trap(&island));
    // A bell on the dock's side is no help.
    island.bells.push(Bell {
        room: island.critical_path[0],
    });
    assert!(is_trap(&island));
    island.bells.push(Bell {
        room: island.critical_path[1],
    });
    assert_eq!(verify(&island), []);
}

#[test]
fn the_way_home_may_be_a_shortcut_but_not_a_secret() {
    let (mut island, ends) = drowning();
    island.bells.push(Bell { room: ends[1] });
    let mut secretive = island.clone();
    lay(&mut island, ends, PassageKind::Shortcut);
    assert_eq!(verify(&island), []);
    lay(&mut secretive, ends, PassageKind::Secret);
    assert!(
        verify(&secretive)
            .iter()
            .any(|it| matches!(it, Breach::Trap(..)))
    );
}

#[test]
fn a_shortcut_that_a_player_came_by_is_a_way_back() {
    let is_doorless = |island: &Island| {
        (island.doors.iter()).all(|door| !island.critical_path[..2].contains(&door.between[0]))
    };
    let mut island = trees().find(is_doorless).unwrap();
    let [dock, next, beyond] = [0, 1, 2].map(|index| island.critical_path[index]);
    island.tide = Tide::High;
    lay(&mut island, [dock, next], PassageKind::Causeway);
    lay(&mut island, [dock, beyond], PassageKind::Shortcut);
    assert_eq!(verify(&island), []);
}

#[test]
fn a_tide_that_nothing_turns_may_not_hide_rooms() {
    let mut island = tidal();
    island.tide = Tide::High;
    assert!(matches!(verify(&island)[0], Breach::Unreachable(..)));
}

#[test]
fn a_ledge_may_not_drop_a_player_beyond_a_drowned_causeway() {
    let laid = trees().find_map(|mut island| {
        let step = [2, 3].map(|index| island.critical_path[index]);
        let ledge = wall_across(&island, step).filter(|it| it[0] != step[0])?;
        raise(&mut island, ledge[0], 1);
        lay(&mut island, step, PassageKind::Causeway);
        lay(&mut island, ledge, PassageKind::Ledge);
        verify(&island).is_empty().then_some(island)
    });
    let mut island = laid.unwrap();
    island.bells.push(Bell {
        room: island.critical_path[0],
    });
    assert!(is_trap(&island));
}

#[test]
fn no_passage_may_lead_around_a_lock_or_drop_a_player_behind_one_without_its_key() {
    let (island, wall) = (trees().find_map(|island| {
        let wall = wall_across(&island, island.doors[0].between)?;
        Some((island, wall))
    }))
    .unwrap();
    for &kind in PassageKind::ALL {
        let mut island = island.clone();
        island.bells.push(Bell {
            room: island.critical_path[0],
        });
        raise(&mut island, wall[0], (kind == PassageKind::Ledge).into());
        lay(&mut island, wall, kind);
        let breaches = verify(&island);
        assert!(
            breaches
                .iter()
                .any(|it| matches!(it, Breach::AroundLock(..))),
            "{kind}"
        );
        let is_trapped = breaches.iter().any(|it| matches!(it, Breach::Trap(..)));
        assert!(is_trapped || kind != PassageKind::Ledge);
    }
}

#[test]
fn an_exit_climbs_one_level_at_most_and_a_ledge_drops_one_at_least() {
    let mut island = trees().next().unwrap();
    let (near, far) = (island.critical_path[1], island.critical_path[2]);
    raise(&mut island, far, 2);
    let steep = Breach::TooSteep(crate::hexes::Shown(near), crate::hexes::Shown(far));
    assert!(verify(&island).contains(&steep));

    let level_ledge = trees().find_map(|mut island| {
        let [near, far] = wall_across(&island, island.doors[0].between)?;
        lay(&mut island, [far, near], PassageKind::Ledge);
        Some(island)
    });
    let breaches = verify(&level_ledge.unwrap());
    assert!(matches!(
        breaches[..],
        [Breach::BadPassage(.., "must drop to a neighbour")]
    ));
}
