//! Times the making and proving of dungeons from 12 rooms to 125, and a step of play in one.

mod table;

use std::time::Instant;

use table::{Cost, Target, row};
use tumbletide_rules::dungeon::benchmark::Benchmark;

const SIZES: [usize; 5] = [12, 27, 64, 96, 125];
const SEEDS: u64 = 41;
/// A picture that comes this soon after a slider's move is felt to follow it.
const FOLLOWING_MS: f64 = 100.0;
const PLAYED_SEEDS: u64 = 7;
const STEPS_IN_A_TURN: u32 = 720;

fn main() {
    // The sizes take turns, so that a busy moment slows them all.
    let rounds: Vec<_> = (0..SEEDS)
        .map(|seed| SIZES.map(|rooms| make_and_prove(seed, rooms)))
        .collect();
    let medians: Vec<_> = (0..SIZES.len())
        .map(|size| [0, 1].map(|column| median(rounds.iter().map(|it| it[size][column]))))
        .collect();
    let (small, large) = (medians[0][0], medians[SIZES.len() - 1][0]);
    let work = "making and proving a dungeon of 125 rooms";
    row(
        Cost(work, large),
        Cost("one of 12", small),
        "ms",
        Target::AtMost(20.0),
    );
    row(
        Cost(work, large),
        Cost("following a slider", FOLLOWING_MS),
        "ms",
        Target::AtMost(1.0),
    );

    let rounds: Vec<_> = (0..PLAYED_SEEDS)
        .map(|seed| [8, 125].map(|rooms| step(seed, rooms)))
        .collect();
    let [small, large] =
        [0, 1].map(|size| rounds.iter().map(|it| it[size]).sum::<f64>() / PLAYED_SEEDS as f64);
    row(
        Cost("a step in mid-turn, with 125 rooms", large),
        Cost("with 8", small),
        "ms",
        Target::AtMost(2.0),
    );

    println!("\n| rooms | states | ms to make and prove |\n| --- | --- | --- |");
    for (rooms, [ms, states]) in SIZES.into_iter().zip(medians) {
        println!("| {rooms} | {states:.0} | {ms:.1} |");
    }
}

/// Milliseconds, and states.
fn make_and_prove(seed: u64, rooms: usize) -> [f64; 2] {
    let start = Instant::now();
    let states = Benchmark::make_and_prove(seed, rooms);
    assert!(states > 0, "seed {seed} is unfair");
    [start.elapsed().as_secs_f64() * 1e3, states as f64]
}

/// Milliseconds.
fn step(seed: u64, rooms: usize) -> f64 {
    let mut trial = Benchmark::generated(seed, rooms).expect("it is within the limits");
    let start = Instant::now();
    (0..STEPS_IN_A_TURN).for_each(|_| trial.step());
    start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS_IN_A_TURN)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
