//! Pins what a list of seeds gives, to the byte.
//!
//! If the change is meant, raise `GENERATOR`, and run this with `UPDATE_CATALOGUE=1`.

use std::{env, fmt::Write, fs};

use serde_json::Value;

use crate::Desk;

const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/catalogue.txt");

#[test]
fn every_seed_in_the_catalogue_gives_its_pinned_island() {
    let (desk, pinned) = (Desk::new(), fs::read_to_string(CATALOGUE).unwrap());
    let mut fresh = String::new();
    for line in pinned.lines() {
        let flags = line.split(" => ").next().unwrap();
        let text = desk.run(&format!("island {flags}")).succeeds();
        let record: Value = serde_json::from_str(&text).unwrap();
        let counts = ["rooms", "beaches", "doors", "spawns"]
            .map(|list| format!("{} {list}", record[list].as_array().unwrap().len()));
        let hash = text.bytes().fold(0_u64, |hash, byte| {
            hash.wrapping_mul(1_000_003).wrapping_add(byte.into())
        });
        writeln!(
            fresh,
            "{flags} => generator {}, {}, {hash:016x}",
            record["generator"],
            counts.join(", ")
        )
        .unwrap();
    }
    if env::var_os("UPDATE_CATALOGUE").is_some() {
        return fs::write(CATALOGUE, &fresh).unwrap();
    }
    assert_eq!(
        fresh.lines().collect::<Vec<_>>(),
        pinned.lines().collect::<Vec<_>>()
    );
}
