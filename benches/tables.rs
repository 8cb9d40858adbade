//! Times rolls against the `tracery` crate on the same grammar, and on tables of different lengths.

mod table;

use std::{collections::BTreeMap, fmt::Write, hint::black_box, time::Instant};

use table::{Cost, Target, row};
use tumbletide::tables::Tables;

const ROUNDS: usize = 9;
/// One for each hex of the largest chart.
const ROLLS: u64 = 128_000;
const LENGTHS: [usize; 3] = [10, 1000, 100_000];

/// Each table's name and entries. Neither side has weights, since `tracery` has none.
const GRAMMAR: [(&str, &[&str]); 8] = [
    (
        "origin",
        &[
            "[name], a [mood] [trade] of [place], seeks [prize].",
            "At [place], [name] sells [prize] to a [trade].",
        ],
    ),
    ("name", &["[first] [last]", "[first] the [mood]"]),
    (
        "first",
        &[
            "Abel", "Bruna", "Caspar", "Dagny", "Emeka", "Farida", "Gus", "Hana",
        ],
    ),
    (
        "last",
        &["Barrow", "Crake", "Dunnock", "Haddock", "Marlin", "Oakum"],
    ),
    ("mood", &["quiet", "lucky", "seasick", "grim", "hopeful"]),
    ("trade", &["cook", "pilot", "sailmaker", "wrecker"]),
    ("place", &["Gull Rest", "[last] Rock", "the [mood] sound"]),
    (
        "prize",
        &[
            "a chart",
            "the hat of [name]",
            "a [mood] parrot",
            "passage to [place]",
        ],
    ),
];

fn main() {
    against_tracery();
    let lengths = LENGTHS.map(weighted_table);
    let [short, middling, long] = medians(|column| roll(&lengths[column], "[word]"));
    for (length, nanoseconds) in [(LENGTHS[1], middling), (LENGTHS[2], long)] {
        row(
            Cost(
                &format!("a roll on a weighted table of {length} entries"),
                nanoseconds,
            ),
            Cost(&format!("{} entries", LENGTHS[0]), short),
            "ns",
            Target::AtMost(1.5),
        );
    }
}

fn against_tracery() {
    let (mut text, mut rules) = (String::new(), BTreeMap::new());
    for (name, entries) in GRAMMAR {
        writeln!(text, ">>{name}\n{}", entries.join("\n")).unwrap();
        let entries: Vec<_> = entries
            .iter()
            .map(|entry| entry.replace(['[', ']'], "#"))
            .collect();
        rules.insert(name, entries);
    }
    let tables = Tables::parse("grammar.txt", &text).unwrap();
    let mut grammar = tracery::Grammar::from_map(rules).unwrap();
    let (mut dice, origin) = (tracery_rand::thread_rng(), "origin".to_owned());
    let [ours, theirs] = medians(|column| match column {
        0 => roll(&tables, "[origin]"),
        // Its usual `flatten` is slower, since that copies the grammar for each roll.
        _ => nanoseconds(|| {
            (0..ROLLS).for_each(|_| drop(black_box(grammar.execute(&origin, &mut dice).unwrap())));
        }),
    });
    row(
        Cost("a roll of a grammar of 8 tables", ours),
        Cost("`tracery`", theirs),
        "ns",
        Target::AtLeast(10.0),
    );
}

fn weighted_table(length: usize) -> Tables {
    let mut text = ">>word\n".to_owned();
    for entry in 0..length {
        writeln!(text, "word {entry:06}^{}", 1 + entry % 7).unwrap();
    }
    Tables::parse("words.txt", &text).unwrap()
}

fn roll(tables: &Tables, prompt: &str) -> f64 {
    // Each round takes new seeds, or a long table's draws would all be in the cache.
    static NEXT_SEED: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    let seed = NEXT_SEED.fetch_add(ROLLS, std::sync::atomic::Ordering::Relaxed);
    let prompt = tables.prompt(prompt).unwrap();
    nanoseconds(|| {
        prompt
            .run(seed.into(), ROLLS)
            .for_each(|text| drop(black_box(text.unwrap())));
    })
}

/// For each roll.
fn nanoseconds(rolls: impl FnOnce()) -> f64 {
    let start = Instant::now();
    rolls();
    start.elapsed().as_secs_f64() * 1e9 / ROLLS as f64
}

/// The columns take turns, so that a busy moment slows them all.
fn medians<const COLUMNS: usize>(mut time: impl FnMut(usize) -> f64) -> [f64; COLUMNS] {
    let rounds = [(); ROUNDS].map(|()| std::array::from_fn::<_, COLUMNS, _>(&mut time));
    std::array::from_fn(|column| {
        let mut times = rounds.map(|round| round[column]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}
