//! `tumbletide check`, and records that people have edited.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::Desk;

/// Saved by the first release. Every later one must open it, so it is never made again.
const VERSION_1: &str = include_str!("samples/islands-v1.jsonl");

#[test]
fn records_of_version_one_still_open_and_play() {
    let desk = Desk::new();
    desk.write("all.jsonl", VERSION_1);
    desk.run("check all.jsonl").succeeds();
    desk.write("first.json", VERSION_1.lines().next().unwrap());
    desk.run("play first.json --autoplay --headless").succeeds();
}

#[test]
fn notes_survive_reading_and_writing() {
    let text = VERSION_1.lines().next().unwrap();
    let island: tumbletide::Island = serde_json::from_str(text).unwrap();
    let (read, written): (Value, Value) = (serde_json::from_str(text).unwrap(), json!(island));
    assert!(read["notes"].is_string() && read["rooms"][0]["notes"].is_string());
    assert_eq!(
        (&read["notes"], &read["rooms"]),
        (&written["notes"], &written["rooms"])
    );
}

#[test]
fn a_broken_promise_is_refused_with_its_room_named() {
    let desk = Desk::new();
    let mut record = desk.record("--seed 1");
    let beyond = record["doors"][0]["between"][1].clone();
    record["keys"][0]["room"] = beyond.clone();
    desk.write(
        "edited.json",
        serde_json::to_string_pretty(&record).unwrap(),
    );
    let cause = format!(
        "key 0, in room [{}, {}], can never be picked up",
        beyond[0], beyond[1]
    );
    desk.run("check edited.json").fails(1, &cause);
    desk.run("play edited.json --autoplay --headless")
        .fails(1, &cause);
}

#[test]
fn what_is_not_a_known_record_is_refused_by_name() {
    let desk = Desk::new();
    let sound = desk.record("--seed 1");
    for (key, value, cause) in [
        ("version", json!(3), "newer than this program's"),
        (
            "format",
            json!("tumbletide-chart"),
            "`tumbletide-island` was expected",
        ),
        (
            "note",
            json!("x"),
            "unknown key `note`; the nearest is `notes`",
        ),
        (
            "inputs",
            json!({"key_distanse": 4}),
            "the nearest is `key_distance`",
        ),
        (
            "critical_path",
            json!([[2_000_000_000, 0]]),
            "more than 4000 from the origin",
        ),
        ("dock", Value::Null, "`dock` is empty"),
    ] {
        let mut record = sound.clone();
        record[key] = value;
        desk.write("edited.json", format!("{sound}\n\n{record}"));
        let run = desk.run("check edited.json");
        run.fails(1, cause);
        run.fails(1, "edited.json:3: ");
    }
}

#[test]
fn every_file_is_checked_even_after_a_bad_one() {
    let desk = Desk::new();
    desk.write("deep.json", format!("{{\"notes\":{}", "[".repeat(100_000)));
    desk.write("deep.toml", format!("a = {}", "[".repeat(100_000)));
    desk.write("empty.json", "");
    desk.write("good.toml", "hearts = 3");
    let run = desk.run("check deep.json deep.toml empty.json absent.toml good.toml");
    for cause in [
        "deep.json:1: ",
        "deep.toml:1: ",
        "empty.json: holds no record",
        "absent.toml: can't be read",
    ] {
        run.fails(1, cause);
    }
    assert_eq!(run.output, "good.toml: sound config\n");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn every_built_in_asset_passes_as_a_file_of_its_own() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let list = |folder| {
        std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let files: Vec<_> = list(root.clone())
        .filter(|path| path.is_dir())
        .flat_map(list)
        .collect();
    let prefabs = list(root.join("prefabs")).count();
    let verdicts = crate::Run::of(Desk::new().command("check").args(&files)).succeeds();
    assert_eq!(verdicts.matches("sound prefab").count(), prefabs);
    assert_eq!(verdicts.lines().count(), files.len());
}

/// Every number in a record.
fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| *key != "decorations")
            .flat_map(|(_, field)| numbers(field))
            .collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_record_with_a_number_changed_is_refused_or_can_be_finished(place: Index, number in prop_oneof![-4..5_i64, any::<i64>()]) {
        let mut record: Value = serde_json::from_str(VERSION_1.lines().next().unwrap()).unwrap();
        **place.get_mut(&mut numbers(&mut record)) = number.into();
        let desk = Desk::new();
        desk.write("edited.json", record.to_string());
        let run = desk.run("play edited.json --autoplay --headless");
        let is_refused = run.status == Some(1) && run.errors.starts_with("error: edited.json:1: ");
        prop_assert!(is_refused || run.output.contains("won") || run.output.contains("died"), "{}{}", run.output, run.errors);
    }
}

#[test]
fn an_emptied_file_is_not_called_sound() {
    let desk = Desk::new();
    desk.write("my-room.toml", "# nothing was saved\n");
    desk.run("check my-room.toml").fails(1, "holds no keys");
}
