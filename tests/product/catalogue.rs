//! Pins the islands and charts that a list of seeds gives, to the byte.

use std::{env, fs};

use serde_json::Value;

use crate::Desk;

const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/catalogue.txt");
const ADVICE: &str = "If you meant this, raise `GENERATOR` in crates/island/src/record/island.rs \
    for islands, and in crates/island/src/chart/record.rs for charts, once for each pull request. \
    Then run `UPDATE_CATALOGUE=1 scripts/test quick catalogue`.";

#[test]
fn every_seed_in_the_catalogue_gives_its_pinned_record() {
    let (desk, pinned) = (Desk::new(), fs::read_to_string(CATALOGUE).unwrap());
    let fresh: Vec<_> = (pinned.lines())
        .map(|line| line_for(&desk, line.split(" => ").next().unwrap()))
        .collect();
    if env::var_os("UPDATE_CATALOGUE").is_some() {
        return fs::write(CATALOGUE, fresh.join("\n") + "\n").unwrap();
    }
    let changes: Vec<_> = (pinned.lines().zip(&fresh))
        .filter(|(was, now)| was != now)
        .map(|(was, now)| format!("was {was}\nnow {now}"))
        .collect();
    assert!(changes.is_empty(), "{}\n{ADVICE}", changes.join("\n"));
}

/// Sums up what a command writes: its generator, the lengths of its lists, and a hash.
fn line_for(desk: &Desk, command: &str) -> String {
    let text = desk.run(command).succeeds();
    let record: Value = serde_json::from_str(&text).unwrap();
    let counts: Vec<_> = ["rooms", "beaches", "doors", "spawns", "islands", "lanes"]
        .iter()
        .filter_map(|list| Some(format!("{} {list}", record[list].as_array()?.len())))
        .collect();
    let hash = text.bytes().fold(0_u64, |hash, byte| {
        hash.wrapping_mul(1_000_003).wrapping_add(byte.into())
    });
    let (generator, counts) = (&record["generator"], counts.join(", "));
    format!("{command} => generator {generator}, {counts}, {hash:016x}")
}
