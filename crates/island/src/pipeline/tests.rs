use std::collections::{BTreeSet, HashMap, HashSet};

use bevy::utils::default;
use pathfinding::directed::bfs::{bfs, bfs_reach};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

use super::*;
use crate::{
    Config, Content, Difficulty, Island, Occupant, Room, Zone, hexes::Sides, settings::SETTINGS,
    verify::verify,
};

fn islands(recipe: &Recipe, count: u64) -> Vec<Island> {
    let mut generator = Generator::new();
    (0..count)
        .map(|seed| generator.generate(recipe, seed.into()))
        .collect()
}

fn critters(island: &Island) -> impl Iterator<Item = hexx::Hex> {
    let critters = island
        .spawns
        .iter()
        .filter(|spawn| matches!(spawn.occupant, Occupant::Critter(_)));
    critters.map(|spawn| spawn.place.hex())
}

/// Every setting at its default, at either end of its range, or anywhere between.
fn any_config() -> impl Strategy<Value = Config> {
    let share = prop::option::of(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]);
    let rooms = prop_oneof![7..12_i64, 7..400_i64];
    let names = (
        prop::sample::select(Zone::ALL),
        prop::sample::select(Difficulty::ALL),
    );
    (names, rooms, prop::collection::vec(share, SETTINGS.len())).prop_map(
        |((zone, difficulty), rooms, shares)| {
            let mut config = Config {
                zone: Some(zone.into()),
                difficulty: Some(difficulty),
                ..Config::default()
            };
            config.set("rooms", &rooms.into()).unwrap();
            for (setting, share) in SETTINGS.iter().zip(shares) {
                let Some(share) = share else { continue };
                let value: f64 =
                    setting.range.start() + (setting.range.end() - setting.range.start()) * share;
                config
                    .set(
                        setting.name,
                        &if setting.is_whole {
                            value.round()
                        } else {
                            value
                        }
                        .into(),
                    )
                    .unwrap();
            }
            config
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn every_accepted_setting_keeps_the_promises(config in any_config(), seed: u64) {
        let rooms = config.rooms.unwrap();
        if let Ok(recipe) = Recipe::from_config(config, Content::built_in()) {
            let island = Generator::new().generate(&recipe, seed.into());
            prop_assert_eq!(verify(&island), []);
            prop_assert_eq!(island.rooms.len(), rooms as usize);
            prop_assert_eq!(island.tablets.len(), island.inputs.settings.tablets as usize);
            let json = serde_json::to_string(&island).unwrap();
            prop_assert_eq!(serde_json::from_str::<Island>(&json).unwrap(), island);
        }
    }
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_a_million_seeds_keep_the_promises_with_random_settings() {
    const SEEDS: u64 = 1_000_000;
    const THREADS: u64 = 2;
    let verify_from = |first: u64| {
        let mut runner = TestRunner::new(ProptestConfig {
            rng_seed: RngSeed::Fixed(first),
            ..default()
        });
        let (configs, mut generator) = (any_config(), Generator::new());
        let mut recipes =
            std::iter::repeat_with(|| configs.new_tree(&mut runner).unwrap().current())
                .filter_map(|config| Recipe::from_config(config, Content::built_in()).ok());
        for (seed, recipe) in (first..SEEDS).step_by(THREADS as usize).zip(&mut recipes) {
            let island = generator.generate(&recipe, seed.into());
            assert_eq!(verify(&island), [], "seed {seed} with\n{}", recipe.config);
        }
    };
    std::thread::scope(|scope| {
        for first in 0..THREADS {
            scope.spawn(move || verify_from(first));
        }
    });
}

#[test]
fn every_zone_and_difficulty_keeps_the_promises() {
    for &zone in Zone::ALL {
        for &difficulty in Difficulty::ALL {
            for island in islands(&Recipe::new(zone, difficulty), 30) {
                assert_eq!(verify(&island), [], "{zone} {difficulty} {}", island.seed);
            }
        }
    }
}

#[test]
fn a_used_generator_makes_what_a_new_one_does() {
    let recipe = Recipe::new(Zone::Desert, Difficulty::Hard);
    assert_eq!(
        islands(&recipe, 9)[8],
        Generator::new().generate(&recipe, 8.into())
    );
}

#[test]
fn a_later_stage_never_changes_what_an_earlier_one_made() {
    let recipe = Recipe::new(Zone::Glacier, Difficulty::Normal);
    let whole = islands(&recipe, 10);
    for &stage in Stage::ALL {
        for (part, whole) in islands(&recipe.clone().until(stage), 10).iter().zip(&whole) {
            assert_eq!(verify(part), []);
            let (part_json, whole_json) = (serde_json::json!(part), serde_json::json!(whole));
            for list in [
                "beaches",
                "dock",
                "critical_path",
                "doors",
                "keys",
                "spawns",
                "decorations",
            ] {
                let unmade = part_json[list]
                    .as_array()
                    .map_or(part_json[list].is_null(), Vec::is_empty);
                assert!(
                    unmade || part_json[list] == whole_json[list],
                    "{list} after {stage}"
                );
            }
            let rooms_of =
                |island: &Island| island.tablets.iter().map(|it| it.room).collect::<Vec<_>>();
            assert!(part.tablets.is_empty() || rooms_of(part) == rooms_of(whole));
            assert_eq!(part.plan.size, whole.plan.size);
            for (early, late) in part.rooms.iter().zip(&whole.rooms) {
                assert_eq!(
                    (early.hex, early.region, early.exits, early.level),
                    (late.hex, late.region, late.exits, late.level)
                );
                let refitted = stage < Stage::CriticalPath
                    && (late.hex == whole.dock.unwrap().room || late.special.is_some());
                assert!(
                    refitted || (&early.prefab, early.rotation) == (&late.prefab, late.rotation)
                );
            }
        }
    }
}

#[test]
fn hard_is_larger_more_dangerous_and_poorer_for_every_seed() {
    for &zone in Zone::ALL {
        let [easy, normal, hard] =
            [0, 1, 2].map(|index| islands(&Recipe::new(zone, Difficulty::ALL[index]), 20));
        for ((easy, normal), hard) in easy.iter().zip(&normal).zip(&hard) {
            assert!(
                hard.rooms.len() * 2 >= normal.rooms.len() * 3
                    && easy.rooms.len() < normal.rooms.len()
            );
            let [few, some, many] = [easy, normal, hard].map(|island| critters(island).count());
            assert!(few < some && many >= 2 * some);
            let [rich, fair, poor] = [easy, normal, hard].map(|island| island.plan.quota.unwrap());
            for (more, fewer) in [(rich, fair), (fair, poor)] {
                assert!(
                    more.tablets > fewer.tablets
                        && more.crew > fewer.crew
                        && more.chests > fewer.chests
                );
            }
        }
    }
}

#[test]
fn danger_rises_along_the_path() {
    let (mut near, mut far) = (0, 0);
    for island in islands(
        &swamp_with("danger_waves=0\npattern_rate=0\nchallenge_share=0"),
        100,
    ) {
        let path = &island.critical_path;
        near += critters_in(&island, &path[1..4]);
        far += critters_in(&island, &path[path.len() - 3..]);
    }
    assert!(far > 2 * near, "{near} near, {far} far");
}

#[test]
fn danger_peaks_at_the_keys_and_rests_past_their_doors() {
    let (mut keys, mut peaks, mut rests) = (0, 0, 0);
    let (mut rooms, mut all) = (0, 0);
    for island in islands(&swamp_with("challenge_share=0"), 100) {
        for key in &island.keys {
            let door = island.doors.iter().find(|door| door.key == key.id).unwrap();
            peaks += critters_in(&island, &[key.room]);
            rests += critters_in(&island, &[door.between[1]]);
        }
        keys += island.keys.len();
        (rooms, all) = (rooms + island.rooms.len(), all + critters(&island).count());
    }
    let usual = all * keys / rooms;
    assert!(
        2 * peaks > 3 * usual && 3 * rests < 2 * usual,
        "{peaks}, {usual}, {rests}"
    );
}

#[test]
fn nearly_every_win_needs_a_key_and_each_zone_s_first_challenge_is_of_its_own() {
    let (mut keyless, mut strangers) = (0, 0);
    for &zone in Zone::ALL {
        for island in islands(&Recipe::new(zone, Difficulty::Normal), 40) {
            let free = before_any_door(&island);
            keyless += usize::from(island.tablets.iter().any(|it| free.contains(&it.room)));
            let own = &island.content.habitat(zone).challenges;
            let first = room(&island, island.keys[0].room).challenge();
            strangers += usize::from(first.is_some_and(|kind| !own.contains(&kind)));
        }
    }
    assert!(
        keyless <= 20 && strangers == 0,
        "{keyless} and {strangers} of 200"
    );
}

fn swamp_with(settings: &str) -> Recipe {
    let recipe = Recipe::from_toml(settings, &crate::AssetPack::default());
    recipe.unwrap().elsewhere(Zone::Swamp, Difficulty::Normal)
}

fn critters_in(island: &Island, rooms: &[hexx::Hex]) -> usize {
    critters(island).filter(|room| rooms.contains(room)).count()
}

#[test]
fn a_flat_island_with_plain_keys_can_be_asked_for() {
    let flat = "terraces = 0\nlandmarks_per_room = 0\nroute_chance = 0\ntide_chance = 0\npattern_rate = 0\nchallenge_share = 0";
    for island in islands(
        &Recipe::from_toml(flat, &crate::AssetPack::default()).unwrap(),
        50,
    ) {
        let is_plain = |it: &Room| it.level == 0 && it.part_of.is_none() && it.challenge.is_none();
        assert!(island.rooms.iter().all(is_plain) && !island.keys.is_empty());
        assert!(island.passages.is_empty() && island.bells.is_empty());
    }
}

#[test]
fn an_island_of_forty_rooms_seldom_repeats_a_prefab() {
    for &zone in Zone::ALL {
        let (mut rooms, mut kinds) = (0, 0);
        for island in islands(
            &Recipe::new(zone, Difficulty::Normal)
                .with_rooms(40)
                .unwrap(),
            40,
        ) {
            let plain =
                (island.rooms.iter()).filter(|it| it.special.is_none() && it.part_of.is_none());
            rooms += plain.clone().count();
            kinds += plain.map(|it| &it.prefab).collect::<BTreeSet<_>>().len();
        }
        assert!(5 * kinds >= 4 * rooms, "{zone}: {kinds} in {rooms}");
    }
}

#[test]
fn a_region_is_one_piece() {
    for island in islands(&Recipe::new(Zone::Maelstrom, Difficulty::Normal), 20) {
        let rooms: HashMap<_, _> = island.rooms.iter().map(|room| (room.hex, room)).collect();
        for room in &island.rooms {
            let inside = |hex: &hexx::Hex| {
                rooms[hex]
                    .neighbours()
                    .filter(|next| rooms[next].region == room.region)
            };
            let size = island
                .rooms
                .iter()
                .filter(|other| other.region == room.region)
                .count();
            assert_eq!(bfs_reach(room.hex, inside).count(), size);
        }
    }
}

#[test]
fn a_thousand_islands_are_varied_and_puzzling() {
    let islands = islands(
        &Recipe::new(Zone::Jungle, Difficulty::Normal)
            .with_rooms(40)
            .unwrap(),
        1000,
    );
    let mean = |measure: &dyn Fn(&Island) -> usize| {
        islands.iter().map(measure).sum::<usize>() as f64 / 1000.0
    };

    let layout = |island: &Island| {
        island
            .rooms
            .iter()
            .map(|room| (room.hex, room.exits))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        islands.iter().map(layout).collect::<HashSet<_>>().len(),
        1000
    );
    let rooms = || {
        islands.iter().flat_map(|island| {
            island
                .rooms
                .iter()
                .filter(|room| room.hex != island.critical_path[0])
        })
    };
    for pattern in Sides::patterns() {
        let prefabs: BTreeSet<_> = rooms()
            .filter(|room| room.exits.pattern() == pattern)
            .map(|room| &room.prefab)
            .collect();
        assert!(prefabs.len() >= 3, "{pattern}");
    }

    let round_coast = (12.0 * 40.0 - 3.0_f64).sqrt() + 3.0;
    assert!(mean(&|island| island.beaches.len()) >= 1.3 * round_coast);
    assert!(
        mean(&|island| island
            .rooms
            .iter()
            .filter(|room| room.exits.count() == 1)
            .count())
            >= 0.15 * 40.0
    );
    assert!(mean(&|island| has_long_loop(island).into()) >= 0.95);
    let keys = mean(&|island| island.keys.len());
    assert!(keys >= 2.5);
    assert!(mean(&|island| has_key_behind_lock(island).into()) >= 0.33);
    assert!(
        mean(&|island| island
            .keys
            .iter()
            .filter(|key| !island.critical_path.contains(&key.room))
            .count())
            >= 0.7 * keys
    );
}

fn room(island: &Island, hex: hexx::Hex) -> &Room {
    island.rooms.iter().find(|room| room.hex == hex).unwrap()
}

fn has_long_loop(island: &Island) -> bool {
    let mut openings = island
        .rooms
        .iter()
        .flat_map(|room| room.neighbours().map(|next| (room.hex, next)));
    openings.any(|(from, to)| {
        let around = |&hex: &hexx::Hex| {
            room(island, hex)
                .neighbours()
                .filter(move |&next| (hex, next) != (from, to))
        };
        bfs(&from, around, |&hex| hex == to).is_some_and(|rooms| rooms.len() >= 6)
    })
}

fn before_any_door(island: &Island) -> Vec<hexx::Hex> {
    let doorless = |&hex: &hexx::Hex| {
        room(island, hex)
            .neighbours()
            .filter(move |&next| island.doors.iter().all(|door| door.between != [hex, next]))
    };
    bfs_reach(island.critical_path[0], doorless).collect()
}

fn has_key_behind_lock(island: &Island) -> bool {
    let free = before_any_door(island);
    island.keys.iter().any(|key| !free.contains(&key.room))
}
