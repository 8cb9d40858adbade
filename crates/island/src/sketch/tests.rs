//! Sketches that can be met, ones that can't, and how little an edit changes.

use std::collections::BTreeSet;

use hexx::Hex;
use tumbletide_base::{files::Name, seed::Stream};

use super::*;
use crate::{
    AssetPack, Config, Content, Door, Generator, Island, Key, KeyId, LootKind, Occupant, Passage,
    PassageKind, Recipe, Room, Seed, SettingError, Stage, Zone, hexes::Side, verify::verify,
};

fn made(seed: u64, zone: Zone, rooms: Option<u32>, sketch: Sketch) -> Result<Island, Conflict> {
    let config = Config {
        seed: Some(seed.into()),
        zone: Some(zone.into()),
        rooms,
        sketch,
        ..Config::default()
    };
    match Recipe::from_config(config, Content::built_in()) {
        Ok(recipe) => Ok(Generator::new().generate(&recipe, seed.into())),
        Err(SettingError::Conflict(conflict)) => Err(conflict),
        Err(other) => panic!("{other}"),
    }
}

fn plain(seed: u64) -> Island {
    made(seed, Zone::Swamp, None, Sketch::default()).unwrap()
}

fn with(seed: u64, pins: impl IntoIterator<Item = Pin>) -> Island {
    let sketch: Sketch = pins.into_iter().collect();
    let island = made(seed, Zone::Swamp, None, sketch.clone()).unwrap();
    assert_met(&island, &sketch);
    island
}

#[track_caller]
fn assert_met(island: &Island, sketch: &Sketch) {
    assert_eq!(verify(island), []);
    assert_eq!(sketch.pins().find(|pin| !pin.holds_on(island)), None);
}

fn refusal(config: &str) -> String {
    Recipe::from_toml(config, &AssetPack::default())
        .unwrap_err()
        .to_string()
}

/// Every pin that is true of an island.
fn facts(island: &Island) -> Vec<Pin> {
    let mut pins = vec![
        Pin::Dock(island.critical_path[0]),
        Pin::Goal(*island.critical_path.last().unwrap()),
    ];
    pins.extend(island.beaches.iter().map(|beach| Pin::Sea(beach.hex)));
    pins.extend(island.keys.iter().copied().map(Pin::Key));
    pins.extend(island.tablets.iter().map(|it| Pin::Tablet(it.room, true)));
    pins.extend(island.doors.iter().copied().map(Pin::Door));
    let short = island
        .passages
        .iter()
        .filter(|it| Side::between(it.from, it.to).is_some() && it.kind.tide().is_none());
    pins.extend(short.copied().map(Pin::Passage));
    for room in &island.rooms {
        let hex = room.hex;
        pins.extend([Pin::Land(hex), Pin::Level(hex, room.level)]);
        pins.extend(
            room.part_of
                .is_none()
                .then(|| Pin::Prefab(hex, room.prefab.clone())),
        );
        pins.extend(room.special.clone().map(|name| Pin::Special(hex, name)));
        pins.extend(
            room.challenge
                .as_ref()
                .map(|it| Pin::Challenge(hex, Name::new(it.kind.name()))),
        );
        let here = || {
            island
                .spawns
                .iter()
                .filter(|it| it.place.hex() == hex)
                .map(|it| &it.occupant)
        };
        let critters = here().filter(|it| matches!(it, Occupant::Critter(_)));
        pins.push(Pin::Critters(
            hex,
            critters.map(|it| Name::new(it.kind())).collect(),
        ));
        pins.push(Pin::Chests(
            hex,
            here()
                .filter(|it| **it == Occupant::Loot(LootKind::Chest))
                .count() as u8,
        ));
        for side in Side::ALL[..3]
            .iter()
            .filter(|side| island.room_at(hex + side.step()).is_some())
        {
            let between = [hex, hex + side.step()];
            pins.push(if room.exits.contains(*side) {
                Pin::Open(between)
            } else {
                Pin::Shut(between)
            });
        }
    }
    pins
}

/// Cuts a sketch from one island, and asks another seed to meet it with as many rooms. Each kind of
/// pin is left out, or has a share of its own.
fn is_cut_sketch_met(case: u64) -> Result<(), String> {
    let stream = &mut Seed::from(case).stream("cut");
    let zone = *stream.pick(Zone::ALL).unwrap();
    let source = made(case, zone, None, Sketch::default()).unwrap();
    let mut shares = Vec::new();
    let is_cut = |pin: &Pin| {
        let kind = std::mem::discriminant(pin);
        if shares.iter().all(|&(known, _)| known != kind) {
            shares.push((
                kind,
                *stream.pick(&[0.0, 0.0, 0.05, 0.2, 0.5, 1.0]).unwrap(),
            ));
        }
        stream.chance(shares.iter().find(|it| it.0 == kind).unwrap().1)
    };
    let sketch: Sketch = facts(&source).into_iter().filter(is_cut).collect();
    let rooms = source.rooms.len();
    let island = made(case + 1_000_000, zone, Some(rooms as u32), sketch.clone())
        .map_err(|conflict| format!("{case}: {conflict}"))?;
    assert_met(&island, &sketch);
    assert_eq!(
        (island.rooms.len(), island.seed),
        (rooms, (case + 1_000_000).into())
    );
    Ok(())
}

fn assert_cut_sketches_are_met(count: u64) {
    let refused: Vec<_> = (0..count)
        .filter_map(|case| is_cut_sketch_met(case).err())
        .collect();
    assert!(
        refused.is_empty(),
        "{} refused:\n{}",
        refused.len(),
        refused.join("\n")
    );
}

#[test]
fn sketches_cut_from_islands_are_met_by_other_seeds() {
    assert_cut_sketches_are_met(60);
}

#[test]
#[ignore = "takes a minute; scripts/soak runs it"]
fn soak_a_thousand_cut_sketches_are_met() {
    assert_cut_sketches_are_met(1000);
}

/// A pin of any kind, on hexes near the island, whether or not it makes sense.
fn random_pin(stream: &mut Stream) -> Pin {
    let hex = Hex::new(
        stream.whole_between(-4, 4) as i32,
        stream.whole_between(-4, 4) as i32,
    );
    let between = [hex, hex + stream.pick(Side::ALL).unwrap().step()];
    let (id, small) = (KeyId(stream.below(4) as u8), stream.below(5) as u8);
    let mut name = |names: &[&str]| Name::new(stream.pick(names).unwrap());
    let named = [
        Pin::Prefab(
            hex,
            name(&["lane-pond", "nook-pond", "fork-glade", "spur-pass"]),
        ),
        Pin::Special(hex, name(&["moss-shrine"])),
        Pin::Challenge(hex, name(&["ambush", "vigil", "false-tablet"])),
        Pin::Critters(hex, vec![name(&["toad", "boar"]); small.into()]),
    ];
    let patterns: Vec<_> = Content::built_in().patterns.keys().cloned().collect();
    let others = [
        Pin::Blank,
        Pin::Land(hex),
        Pin::Sea(hex),
        Pin::Dock(hex),
        Pin::Goal(hex),
        Pin::Open(between),
        Pin::Shut(between),
        Pin::Door(Door { between, key: id }),
        Pin::Passage(Passage {
            from: hex,
            to: between[1],
            kind: *stream.pick(PassageKind::ALL).unwrap(),
        }),
        Pin::Level(hex, small),
        Pin::Key(Key { id, room: hex }),
        Pin::Tablet(hex, small > 1),
        Pin::Chests(hex, small),
        Pin::Pattern(stream.pick(&patterns).unwrap().clone()),
    ];
    stream
        .pick(&[&named[..], &others].concat())
        .unwrap()
        .clone()
}

fn throw_random_sketches(count: u64) {
    let mut outcomes = [0, 0];
    for case in 0..count {
        let stream = &mut Seed::from(case).stream("random sketch");
        let sketch: Sketch = (0..=stream.below(40)).map(|_| random_pin(stream)).collect();
        let rooms = stream.chance(0.3).then(|| 7 + stream.below(50) as u32);
        assert_eq!(Sketch::from_toml(&sketch.to_toml()).as_ref(), Ok(&sketch));
        let outcome = made(
            case,
            *stream.pick(Zone::ALL).unwrap(),
            rooms,
            sketch.clone(),
        );
        outcomes[usize::from(outcome.is_ok())] += 1;
        match outcome {
            Ok(island) => {
                assert_met(&island, &sketch);
                assert!(rooms.is_none_or(|rooms| island.rooms.len() == rooms as usize));
            }
            Err(conflict) => assert!(
                !conflict.hexes.is_empty() || conflict.reason.contains("pattern"),
                "{case}: {conflict}"
            ),
        }
    }
    println!("refused and met: {outcomes:?}");
    assert!(outcomes.iter().all(|&it| it > count / 20), "{outcomes:?}");
}

#[test]
fn a_random_sketch_is_met_or_refused_with_its_hexes() {
    throw_random_sketches(40);
}

#[test]
#[ignore = "takes a minute; scripts/soak runs it"]
fn soak_random_sketches_are_met_or_refused() {
    throw_random_sketches(1000);
}

#[test]
fn pinning_what_is_so_already_changes_nothing() {
    for seed in 0..5 {
        let before = plain(seed);
        let after = with(seed, facts(&before));
        assert_eq!(
            (after.rooms, after.spawns, after.decorations),
            (before.rooms, before.spawns, before.decorations)
        );
    }
}

/// The hexes whose room, spawns, key or tablet differ.
fn changed(before: &Island, after: &Island) -> BTreeSet<[i32; 2]> {
    let all_on = |island: &Island, hex: Hex| {
        let spawns: Vec<_> = island
            .spawns
            .iter()
            .filter(|it| it.place.hex() == hex)
            .cloned()
            .collect();
        let (key, tablet) = (
            island.keys.iter().find(|it| it.room == hex),
            island.tablets.iter().any(|it| it.room == hex),
        );
        (island.room_at(hex).cloned(), spawns, key.copied(), tablet)
    };
    let hexes = before.rooms.iter().chain(&after.rooms).map(|room| room.hex);
    hexes
        .filter(|&hex| all_on(before, hex) != all_on(after, hex))
        .map(Hex::to_array)
        .collect()
}

#[test]
fn an_edit_changes_only_the_rooms_that_it_must() {
    let mut counts = Vec::new();
    for seed in 0..20 {
        let before = plain(seed);
        let is_bare = |room: &&Room| {
            room.part_of.is_none()
                && room.special.is_none()
                && room.challenge.is_none()
                && room.pier.is_empty()
        };
        let hex = before.rooms.iter().find(is_bare).unwrap().hex;
        let after = with(seed, [Pin::Critters(hex, vec![Name::new("boar"); 2])]);
        assert_eq!(changed(&before, &after), [hex.to_array()].into(), "{seed}");
        assert_eq!(
            (&after.doors, &after.passages),
            (&before.doors, &before.passages)
        );

        let key = before.keys[0];
        let door = before
            .doors
            .iter()
            .find(|it| it.key == key.id)
            .unwrap()
            .between[0];
        let after = with(seed, [Pin::Key(Key { room: door, ..key })]);
        assert!(
            changed(&before, &after).is_subset(&[key.room, door].map(Hex::to_array).into()),
            "{seed}"
        );

        let beach = before.beaches[before.beaches.len() / 2].hex;
        counts.push(changed(&before, &with(seed, [Pin::Land(beach)])).len());
    }
    // A new room may be the furthest, or drown the dock, and then the route must change.
    counts.sort_unstable();
    assert!(counts[counts.len() / 2] <= 3, "{counts:?}");
}

fn hook() -> Vec<Pin> {
    let ring = Hex::ZERO
        .ring(3)
        .chain(Hex::ZERO.ring(4))
        .filter(|hex| hex.x < 1 || hex.y > 1);
    ring.map(Pin::Land)
        .chain([Pin::Blank, Pin::Dock(Hex::new(-3, 1))])
        .collect()
}

#[test]
fn a_blank_sketch_has_only_its_own_land_and_later_pins_leave_the_rest_alone() {
    let before = with(1, hook());
    assert_eq!(before.rooms.len(), hook().len() - 2);
    let hex = before.critical_path[3];
    let after = with(1, hook().into_iter().chain([Pin::Chests(hex, 2)]));
    assert_eq!(changed(&before, &after), [hex.to_array()].into());
}

#[test]
fn the_path_ends_at_the_goal_and_the_record_says_why() {
    let goal = plain(3).critical_path[2];
    let island = with(3, [Pin::Goal(goal)]);
    assert_eq!(island.critical_path.len(), 3);
    let mut read: Island = serde_json::from_str(&serde_json::to_string(&island).unwrap()).unwrap();
    assert_eq!(read.inputs, island.inputs);
    read.inputs.sketch = Sketch::default();
    assert!(
        verify(&read)[0]
            .to_string()
            .contains("is further from the dock")
    );
}

#[test]
fn every_pattern_can_be_asked_for() {
    for name in Content::built_in().patterns.keys() {
        (0..3).for_each(|seed| _ = with(seed, [Pin::Pattern(name.clone())]));
    }
}

#[test]
fn a_sketch_is_met_on_every_seed_and_at_every_stage() {
    let config = Config {
        sketch: hook().into_iter().collect(),
        ..Config::default()
    };
    let (recipe, mut generator) = (
        Recipe::from_config(config, Content::built_in()).unwrap(),
        Generator::new(),
    );
    for seed in (0..20).map(Seed::from) {
        let island = generator.generate(&recipe, seed);
        assert_met(&island, &recipe.inputs.sketch);
        assert_eq!(island.seed, seed);
        for &stage in &Stage::ALL[2..] {
            let part = generator.generate(&recipe.clone().until(stage), seed);
            assert_eq!(part.rooms.len(), island.rooms.len());
            let read: Result<Island, _> =
                serde_json::from_str(&serde_json::to_string(&part).unwrap());
            assert_eq!(read.err().map(|it| it.to_string()), None, "{stage}");
        }
    }
}

#[test]
fn what_cannot_be_met_is_refused_with_its_hexes_and_its_reason() {
    let ring = "[[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]";
    for (sketch, words) in [
        (
            "land = [[1, 2]]\nsea = [[1, 2]]".to_owned(),
            "at [1, 2]: it asks for both land",
        ),
        (
            "dock = [1, 2]\ngoal = [1, 2]".to_owned(),
            "both the dock at [1, 2] and the goal",
        ),
        (
            "open = [[[0, 0], [2, 0]]]".to_owned(),
            "at [0, 0], [2, 0]: an opening must lie between two hexes that touch",
        ),
        (
            format!("land = [[0, 0], [3, 0], [4, 0]]\nsea = {ring}"),
            "at [0, 0]: sea and walls cut this land off",
        ),
        (
            format!("dock = [0, 0]\nland = {ring}"),
            "at [0, 0]: no boat can reach the dock",
        ),
        (
            "dock = [0, 0]\nopen = [[[0, 0], [1, 0]]]\nroom = [{hex = [1, 0], level = 2}]"
                .to_owned(),
            "at [0, 0], [1, 0]: an exit here would climb",
        ),
        (
            "land = [[0, 0], [40, 0]]".to_owned(),
            "joining the pins takes these hexes too",
        ),
        (
            "land = [[0, 2147483647]]".to_owned(),
            "must be from -150 to 150",
        ),
        (
            "room = [{hex = [0, 0], special = 'moss-shrin'}]".to_owned(),
            "the nearest is `moss-shrine`",
        ),
        (
            "room = [{hex = [0, 0], key = 12}]".to_owned(),
            "from 0 to 11",
        ),
        (
            "dock = [0, 0]\npier = [2, 0]".to_owned(),
            "`pier` must be beside `dock`",
        ),
        (
            "dock = [0, 0]\npier = [1, 0]\nland = [[3, 0]]".to_owned(),
            "no boat can reach the dock",
        ),
        ("lands = []".to_owned(), "the nearest is `land`"),
        ("dock = [0, 0, 0]".to_owned(), "needs 2 items"),
    ] {
        let said = refusal(&format!("rooms = 20\n[sketch]\n{sketch}"));
        assert!(
            said.starts_with("config:2: ") && said.contains(words),
            "{said}"
        );
    }
}

#[test]
fn a_sketch_survives_a_preset_a_flag_and_another_letter_case() {
    let sketch: Sketch = facts(&plain(2)).into_iter().collect();
    let config = Config {
        seed: Some(2.into()),
        zone: Some(Zone::Swamp.into()),
        sketch,
        ..Config::default()
    };
    for text in [
        config.to_string(),
        config.to_string().to_uppercase().replace("TRUE", "true"),
    ] {
        assert_eq!(
            Recipe::from_toml(&text, &AssetPack::default())
                .unwrap()
                .config,
            config
        );
    }
    assert_eq!(
        config
            .sketch_setting()
            .unwrap()
            .parse::<Config>()
            .unwrap()
            .sketch,
        config.sketch
    );
}

#[test]
fn the_dock_takes_a_room_with_a_pinned_prefab_if_the_keys_leave_it_no_other() {
    assert_eq!(is_cut_sketch_met(403), Ok(()));
}
