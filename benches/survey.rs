//! Times `tumbletide survey` with one job and with two.

mod table;

use std::{process::Command, time::Instant};

use table::{Cost, Target, row};

const ISLANDS: u32 = 60_000;
const ROUNDS: usize = 7;

fn main() {
    // The two take turns, so that a busy moment slows both.
    let rounds: Vec<_> = (0..ROUNDS).map(|_| [1, 2].map(survey)).collect();
    assert!(rounds.iter().flatten().all(|run| run.1 == rounds[0][0].1));
    let [one, two] = [0, 1].map(|column| {
        let mut seconds: Vec<_> = rounds.iter().map(|round| round[column].0).collect();
        seconds.sort_by(f64::total_cmp);
        seconds[ROUNDS / 2]
    });
    let work = format!("a survey of {ISLANDS} islands, with two jobs");
    row(
        Cost(&work, two),
        Cost("one job, with the same bytes", one),
        "s",
        Target::AtLeast(1.7),
    );
}

/// Its seconds, and its CSV.
fn survey(jobs: u32) -> (f64, Vec<u8>) {
    let arguments = format!("survey --seed 0 --count {ISLANDS} --jobs {jobs}");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tumbletide"));
    let start = Instant::now();
    let run = command
        .args(arguments.split(' '))
        .output()
        .expect("the program was built");
    assert!(run.status.success());
    (start.elapsed().as_secs_f64(), run.stdout)
}
