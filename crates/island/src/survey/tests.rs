#![expect(
    clippy::float_cmp,
    reason = "each metric is rounded, and most are whole"
)]

use std::{
    collections::{BTreeSet, HashMap},
    num::NonZero,
    ops::ControlFlow,
};

use hexx::Hex;
use pathfinding::prelude::{dijkstra, dijkstra_all};
use proptest::{prelude::*, test_runner::RngSeed};

use bevy::tasks::block_on;

use super::*;
use crate::{
    Atlas, Config, Content, Difficulty, Door, Generator, Recipe, SETTINGS, Setting, Stage, Zone,
    verify::verify,
};

fn recipe(settings: &[&str]) -> Recipe {
    let configs: Vec<Config> = settings
        .iter()
        .map(|setting| setting.parse().unwrap())
        .collect();
    Recipe::from_config(
        configs
            .iter()
            .fold(Config::default(), Config::overridden_by),
        Content::built_in(),
    )
    .unwrap()
}

fn census(recipe: Recipe, first: u64, count: u64, jobs: usize) -> Vec<Measures> {
    let census = Census {
        recipe,
        first: first.into(),
        count,
        jobs: Jobs(NonZero::new(jobs).unwrap()),
    };
    census.measures().map(|it| it.1).collect()
}

/// A search over every state of a player, by way of the atlas, which shares nothing with the metric.
fn walk_by_brute_force(atlas: &Atlas, tablets: usize, is_locked: bool) -> u32 {
    #[derive(Clone, Default, PartialEq, Eq, Hash)]
    struct State {
        hex: Hex,
        is_turned: bool,
        keys: BTreeSet<u8>,
        tablets: BTreeSet<usize>,
        opened: BTreeSet<usize>,
    }
    let island = &atlas.island;
    let onward = |state: &State| {
        let mut state = state.clone();
        let keys = island.keys.iter().filter(|key| key.room == state.hex);
        state.keys.extend(keys.map(|key| key.id.0));
        let mut next = Vec::new();
        if island.bells.iter().any(|bell| bell.room == state.hex) {
            next.push((
                State {
                    is_turned: !state.is_turned,
                    ..state.clone()
                },
                0,
            ));
        }
        if let Some(index) = island.tablets.iter().position(|it| it.room == state.hex) {
            let mut after = state.clone();
            after.is_turned ^= after.tablets.insert(index) && island.tablets[index].turns_tide;
            next.push((after, 0));
        }
        let tide = if state.is_turned {
            island.tide.turned()
        } else {
            island.tide
        };
        for hop in atlas.hops(state.hex) {
            let mut after = State {
                hex: hop.to,
                ..state.clone()
            };
            after.opened.extend(
                hop.crossing
                    .filter(|_| hop.opens_shortcut())
                    .map(|it| it.index),
            );
            let has_key = |(_, door): (_, Door)| !is_locked || state.keys.contains(&door.key.0);
            if hop.door.is_none_or(has_key)
                && hop.is_passable(tide, |it| after.opened.contains(&it))
            {
                next.push((after, hop.from.unsigned_distance_to(hop.to)));
            }
        }
        next
    };
    let start = State {
        hex: atlas.dock.0,
        ..State::default()
    };
    let is_won = |state: &State| state.hex == atlas.dock.0 && state.tablets.len() >= tablets;
    dijkstra(&start, onward, is_won).unwrap().1
}

#[test]
fn the_walks_and_the_depth_of_locks_agree_with_a_search_of_every_state() {
    let mut generator = Generator::new();
    let mut detours = 0;
    for recipe in [
        recipe(&[]),
        recipe(&[
            "rooms=30",
            "lock_rate=0.5",
            "tablets=4",
            "wall_wear=0.7",
            "side_lock_share=0.7",
        ]),
    ] {
        for seed in 0..40 {
            let island = generator.generate(&recipe, seed.into());
            let (measures, all) = (Measures::of(&island), island.tablets.len());
            let atlas = Atlas::new(island.clone()).unwrap();
            let [any, full, free] = [(1, true), (all, true), (all, false)]
                .map(|(tablets, is_locked)| walk_by_brute_force(&atlas, tablets, is_locked));
            let exits: HashMap<_, _> = island.rooms.iter().map(|room| (room.hex, room)).collect();
            let doors = |&hex: &Hex| {
                let is_door = |next: Hex| {
                    island
                        .doors
                        .iter()
                        .any(|door| [[hex, next], [next, hex]].contains(&door.between))
                };
                exits[&hex]
                    .neighbours()
                    .map(|next| (next, u32::from(is_door(next))))
                    .collect::<Vec<_>>()
            };
            let depth = dijkstra_all(&island.dock.unwrap().room, doors)
                .into_values()
                .map(|(_, doors)| doors)
                .max();
            let found = [
                Metric::WinningWalk,
                Metric::FullWalk,
                Metric::KeyDetour,
                Metric::LockDepth,
            ]
            .map(|metric| measures[metric]);
            assert_eq!(
                found,
                [any, full, full - free, depth.unwrap()].map(f64::from),
                "seed {seed}"
            );
            detours += full - free;
        }
    }
    assert!(detours > 80);
}

#[test]
fn an_island_with_no_extra_opening_has_no_loop_and_one_with_no_wall_has_no_dead_end_inland() {
    for tree in census(
        recipe(&["extra_openings=0", "wall_wear=0", "landmarks_per_room=0"]),
        0,
        50,
        1,
    ) {
        assert_eq!(tree[Metric::Loops], 0.0);
        assert!(tree[Metric::DeadEnds] >= tree[Metric::Junctions] + 2.0);
    }
    // With every wall open, each side is an opening or coast.
    for open in census(recipe(&["extra_openings=1", "region_size=1000"]), 0, 50, 1) {
        let openings = open[Metric::Loops] + open[Metric::Rooms] - 1.0;
        assert_eq!(
            6.0 * open[Metric::Rooms],
            2.0 * openings + open[Metric::Coast]
        );
        assert_eq!(open[Metric::Regions], 1.0);
    }
}

#[test]
fn routes_spare_most_of_the_walk_back_and_leave_no_dead_end_empty() {
    let mean = |settings: &[&str], metric| {
        let islands = census(recipe(settings), 0, 200, 2);
        islands.iter().map(|it| it[metric]).sum::<f64>() / 200.0
    };
    assert!(mean(&[], Metric::Retraced) <= 0.15);
    assert_eq!(mean(&[], Metric::EmptyDeadEnds), 0.0);
    // With no loop and no passage, each step out is a step back.
    let tree = [
        "extra_openings=0",
        "wall_wear=0",
        "terraces=0",
        "landmarks_per_room=0",
        "route_chance=0",
        "tide_chance=0",
        "pattern_rate=0",
    ];
    assert_eq!(mean(&tree, Metric::Retraced), 0.5);
}

#[test]
fn a_census_is_the_same_on_any_number_of_threads_and_runs_past_the_last_seed() {
    let first = u64::MAX - 100;
    let one = census(recipe(&[]), first, 333, 1);
    assert_eq!(one, census(recipe(&[]), first, 333, 3));
    assert_eq!(
        one[101],
        Measures::of(&Generator::new().generate(&recipe(&[]), 0.into()))
    );
    assert_eq!((one.len(), census(recipe(&[]), 0, 0, 2).len()), (333, 0));
}

#[test]
fn an_endless_census_stops_when_it_is_told_to() {
    let census = Census {
        recipe: recipe(&[]),
        first: 5.into(),
        count: u64::MAX,
        jobs: Jobs::all_cores(),
    };
    assert_eq!(census.measures().next().unwrap().0, 5.into());
}

#[test]
fn a_condition_means_what_it_reads_as() {
    let measures =
        Measures::of(&Generator::new().generate(&recipe(&["rooms=20", "tablets=3"]), 0.into()));
    for (text, holds) in [
        ("rooms >= 20", true),
        ("rooms>20", false),
        (" ROOMS ≤ 20 ", true),
        ("rooms = 20 and tablets != 3", false),
        ("rooms == 20, tablets <> 4", true),
        ("rooms < 5 and rooms < 6 or tablets = 3", true),
        ("tablets = 3 or rooms < 5 and rooms < 6", true),
        ("10 < rooms < 15", false),
        ("10 < rooms <= 20", true),
        ("rooms - tablets * 2 = 14", true),
        ("rooms / 4 / 5 + -1 = 0 || -rooms < -19.5", true),
        ("dead-ends = dead_ends", true),
        ("0 / 0 != 1", false),
    ] {
        assert_eq!(
            text.parse::<Condition>()
                .map(|condition| condition.holds(&measures)),
            Ok(holds),
            "{text}"
        );
    }
}

#[test]
fn a_bad_condition_is_refused_with_its_cause() {
    for (text, cause) in [
        ("lops > 3", "the nearest is `loops`"),
        ("loops", "one of < <= = != >= > at the end"),
        ("", "a metric or a number at the end"),
        ("loops > 3 4", "`and` or `or` before `4`"),
        ("(loops > 3)", "no brackets"),
        ("loops > 3.4.5", "`3.4.5` is not"),
        ("loops ? 3", "`?` is not"),
        (&"1+".repeat(5000), "at most 2000"),
    ] {
        let error = text.parse::<Condition>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

fn tune(targets: Vec<Target>, free: &[&str]) -> Tuned {
    let goal = Goal {
        recipe: Recipe::new(Zone::Jungle, Difficulty::Normal),
        targets,
        free: free
            .iter()
            .map(|name| Setting::named(name).unwrap())
            .collect(),
        first: 0.into(),
        jobs: Jobs::all_cores(),
    };
    block_on(goal.seek(async |_| ControlFlow::Continue(()))).unwrap()
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn auto_tune_reaches_a_target_within_five_percent_on_seeds_that_it_never_saw() {
    assert_tunes(&[Metric::Loops], &["extra_openings=0.4", "wall_wear=0.7"]);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_auto_tune_reaches_two_targets_at_once() {
    assert_tunes(
        &[Metric::Rooms, Metric::Critters],
        &["base_rooms=32", "critters_per_room=0.4"],
    );
    assert_tunes(
        &[Metric::KeyDetour, Metric::DeadEnds],
        &["lock_rate=0.9", "key_distance=6", "extra_openings=0.02"],
    );
}

/// Each target is the mean of some hidden settings, and so is known to be reachable.
fn assert_tunes(metrics: &[Metric], hidden: &[&str]) {
    let mean = |recipe: &Recipe, first: u64, metric: Metric| {
        let islands = census(recipe.clone().until(metric.stage()), first, 3000, 2);
        islands.iter().map(|measures| measures[metric]).sum::<f64>() / 3000.0
    };
    let target = |&metric: &Metric| Target {
        per: None,
        bound: Bound::About,
        metric,
        mean: mean(&recipe(hidden), 500_000, metric),
    };
    let free: Vec<_> = hidden
        .iter()
        .map(|setting| setting.split('=').next().unwrap())
        .collect();
    let tuned = tune(metrics.iter().map(target).collect(), &free);
    assert!(
        tuned.is_reached()
            && tuned
                .moves
                .iter()
                .all(|(setting, ..)| free.contains(&setting.name)),
        "{hidden:?}"
    );
    for result in tuned.results {
        let (target, found) = (
            result.target,
            mean(&tuned.recipe, 1_000_000, result.target.metric),
        );
        assert!(
            (found / target.mean - 1.0).abs() < 0.05,
            "{target:?}: {found}"
        );
        assert!(
            (result.before / target.mean - 1.0).abs() > 0.1,
            "{target:?} needs no tuning"
        );
    }
}

#[test]
fn auto_tune_says_when_a_target_is_out_of_reach_and_still_comes_as_near_as_it_can() {
    let tuned = tune(
        vec!["loops=60".parse().unwrap()],
        &["extra_openings", "danger_rise"],
    );
    assert!(!tuned.is_reached());
    assert_eq!(
        tuned.moves,
        [(Setting::named("extra_openings").unwrap(), 0.1, 1.0)]
    );
}

/// Says whether the settings were accepted.
fn survives(config: Config, seed: u64) -> bool {
    let Ok(recipe) = Recipe::from_config(config, Content::built_in()) else {
        return false;
    };
    let island = Generator::new().generate(&recipe, seed.into());
    assert_eq!(verify(&island), []);
    let measures = Measures::of(&island);
    assert!(
        measures[Metric::WinningWalk] >= 2.0
            && measures[Metric::FullWalk] >= measures[Metric::WinningWalk]
    );
    assert!(measures[Metric::FullWalk] < 100.0 * measures[Metric::Rooms]);
    true
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn each_setting_alone_can_be_put_at_either_end() {
    let mut refused = Vec::new();
    for setting in SETTINGS {
        for end in [setting.range.start(), setting.range.end()] {
            let text = format!("{}={end}", setting.name);
            refused.extend((!survives(text.parse().unwrap(), 1)).then_some(text));
        }
    }
    assert_eq!(refused, ["tablets=24"]);
}

#[test]
fn an_unfinished_island_is_measured_as_far_as_it_goes() {
    let whole = Measures::of(&Generator::new().generate(&recipe(&[]), 3.into()));
    for &stage in Stage::ALL {
        let part = Measures::of(&Generator::new().generate(&recipe(&[]).until(stage), 3.into()));
        for &metric in Metric::ALL {
            assert_eq!(
                part[metric],
                if metric.stage() <= stage {
                    whole[metric]
                } else {
                    0.0
                },
                "{metric} at {stage}"
            );
        }
    }
}

fn at_ends(is_high: &[bool], rooms: Option<u32>) -> Config {
    let mut config = Config {
        rooms,
        ..Config::default()
    };
    for (setting, &is_high) in SETTINGS.iter().zip(is_high) {
        config
            .changes
            .put(setting, if is_high { f64::MAX } else { f64::MIN });
    }
    config
}

#[test]
#[ignore = "takes seconds; scripts/soak runs it"]
fn soak_every_setting_can_be_at_its_top_at_once_or_at_its_bottom() {
    for is_high in [false, true] {
        assert!(survives(at_ends(&[is_high; SETTINGS.len()], None), 0));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The size is held down so that it is quick. The two tests above take the largest.
    #[test]
    fn settings_can_be_at_their_ends_in_any_combination(
        is_high in prop::collection::vec(any::<bool>(), SETTINGS.len()),
        rooms in prop_oneof![Just(7_u32), Just(25), 7..1500_u32],
        seed: u64,
    ) {
        prop_assert!(survives(at_ends(&is_high, Some(rooms)), seed) || rooms <= 24);
    }

    #[test]
    fn any_text_is_a_condition_or_an_error(text in "(loops|dead-ends|and|or|[0-9.]|[-+*/<>=!&|,( ]|≥|é|\\PC){0,12}") {
        match text.parse::<Condition>() {
            Ok(_) => prop_assert!((text + " or 1 = 1").parse::<Condition>().unwrap().holds(&Measures::default())),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn the_manual_lists_every_metric_in_the_order_of_the_columns() {
    let row = |metric: &Metric| {
        format!(
            "| `{metric}` | {} | {} |\n",
            metric.stage(),
            metric.meaning()
        )
    };
    let table: String = Metric::ALL.iter().map(row).collect();
    assert!(
        include_str!("../../../../docs/survey.md")
            .replace('\r', "")
            .contains(&table),
        "{table}"
    );
}

fn tuned(targets: &str, free: &[&str]) -> Goal {
    Goal {
        recipe: Recipe::new(Zone::Jungle, Difficulty::Normal),
        targets: targets.split(',').map(|it| it.parse().unwrap()).collect(),
        free: free
            .iter()
            .map(|name| crate::Setting::named(name).unwrap())
            .collect(),
        first: 0.into(),
        jobs: Jobs::all_cores(),
    }
}

#[test]
fn a_bound_on_a_ratio_is_kept_and_one_that_holds_already_moves_nothing() {
    let seek = |targets| {
        block_on(tuned(targets, &["extra_openings"]).seek(async |_| ControlFlow::Continue(())))
            .unwrap()
    };
    let found = seek("loops/rooms>=0.4");
    let result = &found.results[0];
    assert!(
        result.before < 0.3 && (0.4..0.6).contains(&result.after),
        "{}",
        result.after
    );
    assert_eq!(seek("loops <= 50").moves.len(), 0);
    assert!(!"loops<=3".parse::<Target>().unwrap().is_reached(3.01));
    assert!(
        ["loops<3", "loops=>3", "loops/=3", "loops/rooms/rooms=1"]
            .iter()
            .all(|it| it.parse::<Target>().is_err())
    );
}

#[test]
fn a_missed_target_that_no_free_setting_moves_is_named() {
    let stuck = |targets, free| {
        block_on(tuned(targets, free).immovable(async || {}))
            .iter()
            .map(|it| it.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(stuck("rooms=60,loops=9", &["extra_openings"]), ["rooms"]);
    assert_eq!(
        stuck("critters=60,rooms<=100", &["lock_rate", "danger_rise"]),
        ["critters"]
    );
    assert_eq!(stuck("rooms=60", &["base_rooms"]), [""; 0]);
}

#[test]
fn a_gallery_fills_cells_that_seeds_alone_do_not_and_each_exhibit_can_be_made_again() {
    let (recipe, metrics) = (
        Recipe::new(Zone::Jungle, Difficulty::Normal),
        [Metric::Loops, Metric::Critters],
    );
    let free = Goal::settings_for(&metrics.map(|it| Target::about(it, 1.0)));
    let mut gallery = Gallery::new(recipe.clone(), free, metrics, [6, 6]);
    (0..1500).for_each(|_| gallery.step());
    let mut generator = Generator::new();
    let cell_of = |measures: Measures| gallery.axes.map(|axis| axis.cell_of(&measures));
    let by_seeds =
        (0..1650).map(|seed: u64| cell_of(Measures::of(&generator.generate(&recipe, seed.into()))));
    let by_seeds: std::collections::BTreeSet<_> = by_seeds.collect();
    assert!(
        gallery.cells.iter().flatten().count() >= 2 * by_seeds.len(),
        "{by_seeds:?}"
    );
    for (place, exhibit) in gallery
        .cells
        .iter()
        .enumerate()
        .filter_map(|(place, it)| Some((place, it.as_ref()?)))
    {
        let again = Recipe::from_config(exhibit.config.clone(), recipe.content.clone()).unwrap();
        let columns = gallery.axes[0].cells;
        assert_eq!(
            cell_of(Measures::of(&generator.generate(&again, again.seed()))),
            [place % columns, place / columns].map(Some)
        );
    }
}

#[test]
fn the_most_varied_islands_skip_copies() {
    let (recipe, mut generator) = (
        Recipe::new(Zone::Jungle, Difficulty::Normal),
        Generator::new(),
    );
    let sample = [0, 0, 1, 0, 1, 2, 2]
        .map(|seed: u64| Measures::of(&generator.generate(&recipe, seed.into())));
    let mut picked = most_varied(&sample, 3);
    picked.sort_unstable();
    assert_eq!((picked, most_varied(&sample, 20).len()), (vec![0, 2, 5], 7));
}

#[test]
fn the_strongest_settings_for_a_target_are_those_that_push_it_the_wanted_way() {
    let prospects = block_on(tuned("loops>=9,critters<=5", &[]).prospects(async || {}));
    let names = |place: usize| {
        prospects[place]
            .strongest
            .iter()
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    assert!(
        names(0)
            .iter()
            .any(|it| ["extra_openings", "base_rooms"].contains(it)),
        "{:?}",
        names(0)
    );
    assert!(
        names(1).iter().all(|it| it.starts_with("critter")),
        "{:?}",
        names(1)
    );
    assert!((15.0..21.0).contains(&prospects[1].now));
}
