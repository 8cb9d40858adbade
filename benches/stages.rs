//! Times each stage, and measures the generator against a peer and against itself.

mod table;

use std::{
    collections::HashMap,
    hint::black_box,
    time::{Duration, Instant},
};

use pathfinding::directed::bfs::bfs_reach;
use peak_alloc::PeakAlloc;
use table::{Cost, Target, row};
use tumbletide::{AssetPack, Difficulty, Generator, Island, Recipe, Stage, Zone};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const STAGES: [Stage; 8] = [
    Stage::Size,
    Stage::Difficulty,
    Stage::Regions,
    Stage::Beaches,
    Stage::CriticalPath,
    Stage::Doors,
    Stage::Population,
    Stage::Decoration,
];

fn main() {
    against_a_search();
    growth();
    sketching();
    println!();
    each_stage();
}

fn recipe(rooms: u32) -> Recipe {
    Recipe::new(Zone::Jungle, Difficulty::Normal)
        .with_rooms(rooms)
        .expect("the count is in range")
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

fn median_microseconds(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn each_stage() {
    let columns = [(1000, 501), (12_800, 41), (128_000, 11)].map(|(rooms, islands)| {
        let (recipe, mut generator) = (recipe(rooms), Generator::new());
        let run = |seed: u64| {
            generator.generate(&recipe, seed.into());
            STAGES.map(|stage| generator.time_in(stage))
        };
        (0..islands).map(run).collect::<Vec<_>>()
    });
    println!("| µs for each stage | 1,000 rooms | 12,800 | 128,000 |\n| --- | --- | --- | --- |");
    for (index, stage) in STAGES.iter().enumerate() {
        let [small, medium, large] = columns
            .each_ref()
            .map(|runs| median_microseconds(runs.iter().map(|run| run[index])));
        println!("| {stage} | {small:.0} | {medium:.0} | {large:.0} |");
    }
}

/// The peer is given numbered rooms and ready lists of exits, which is its fastest case.
fn exits_by_number(island: &Island) -> Vec<Vec<usize>> {
    let numbers: HashMap<_, _> = island
        .rooms()
        .iter()
        .enumerate()
        .map(|(number, room)| (room.hex(), number))
        .collect();
    island
        .rooms()
        .iter()
        .map(|room| room.exits().map(|exit| numbers[&exit]).collect())
        .collect()
}

fn against_a_search() {
    let (recipe, mut generator) = (recipe(1000).until(Stage::Doors), Generator::new());
    let run = |seed: u64| {
        let (island, generating) = timed(|| generator.generate(&recipe, seed.into()));
        let exits = exits_by_number(&island);
        let (reached, searching) =
            timed(|| bfs_reach(0, |&room: &usize| exits[room].iter().copied()).count());
        assert_eq!(reached, 1000);
        [generating, searching]
    };
    let runs: Vec<_> = (0..500).map(run).collect();
    let [generating, searching] =
        [0, 1].map(|index| median_microseconds(runs.iter().map(|run| run[index])));
    let work = Cost("stages 1 to 6, at 1,000 rooms", generating);
    row(
        work,
        Cost("one breadth-first search of that island", searching),
        "µs",
        Target::AtMost(25.0),
    );
}

/// The studio makes the island afresh after each stroke, and proves it.
fn sketching() {
    let run = |seed: u64| {
        let island = Generator::new().generate(&recipe(100), seed.into());
        let [key, walled] = [10, 60].map(|place| island.rooms()[place].hex());
        let sketch = format!(
            "seed = {seed}\nrooms = 100\n[sketch]\nland = [{:?}]\nroom = [{{hex = {key:?}, key = 0}}, {{hex = {walled:?}, level = 1}}]",
            island.beaches()[0].hex()
        );
        let (recipe, time) = timed(|| Recipe::from_toml(&sketch, &AssetPack::default()));
        recipe.ok().map(|_| time)
    };
    let time = median_microseconds((0..200).filter_map(run));
    row(
        Cost(
            "meeting and proving a sketch of three pins, at 100 rooms",
            time / 1e3,
        ),
        Cost("a frame", 1e3 / 60.0),
        "ms",
        Target::AtMost(3.0),
    );
}

fn growth() {
    let recipes = [12_800, 128_000].map(recipe);
    // The sizes take turns, so that a busy moment slows both.
    let run = |seed: u64| {
        recipes.each_ref().map(|recipe| {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let time = timed(|| Generator::new().generate(recipe, seed.into())).1;
            (time, HEAP.peak_usage() - before)
        })
    };
    let runs: Vec<_> = (0..21).map(run).collect();
    let [small, large] = [0, 1].map(|size| {
        let bytes = runs.iter().map(|run| run[size].1).max().unwrap_or(0);
        (
            median_microseconds(runs.iter().map(|run| run[size].0)) / 1e3,
            bytes as f64 / f64::from(1 << 20),
        )
    });
    for (work, unit, small, large) in [
        ("all eight stages, at 128,000 rooms", "ms", small.0, large.0),
        ("their peak heap", "MiB", small.1, large.1),
    ] {
        row(
            Cost(work, large),
            Cost("12,800 rooms", small),
            unit,
            Target::AtMost(12.0),
        );
    }
}
