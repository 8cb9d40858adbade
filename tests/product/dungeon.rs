//! `dungeon` and `simulate`.

use serde_json::Value;

use crate::Desk;

const VERSION_1: &str = include_str!("samples/dungeon-v1.json");
const DAM_BREAK: &str = include_str!("../../examples/dam-break.toml");

#[test]
fn a_record_of_version_1_opens_whole_with_its_notes() {
    let desk = Desk::new();
    desk.write("old.json", VERSION_1);
    desk.run("dungeon old.json -o new.json").succeeds();
    let (old, new): (Value, Value) = (
        serde_json::from_str(VERSION_1).unwrap(),
        serde_json::from_slice(&desk.read("new.json")).unwrap(),
    );
    assert!(old["notes"].is_string() && old["layout"]["rooms"][0]["notes"].is_string());
    assert_eq!(old, new);
    desk.run("dungeon -o new.json").fails(1, "--force");
}

#[test]
fn a_config_goes_into_the_record() {
    let desk = Desk::new();
    desk.write("calm.toml", "turn_seconds = 30\nfade = true\n");
    assert!(
        desk.run("check calm.toml")
            .succeeds()
            .contains("sound dungeon config")
    );
    desk.run("dungeon --config calm.toml -o calm.json")
        .succeeds();
    let record: Value = serde_json::from_slice(&desk.read("calm.json")).unwrap();
    assert_eq!(record["format"], "tumbletide-dungeon");
    assert_eq!(
        (&record["inputs"]["turn_seconds"], &record["inputs"]["fade"]),
        (&30.0.into(), &true.into())
    );
}

#[test]
fn a_record_of_another_kind_or_a_newer_version_is_refused_by_name() {
    let desk = Desk::new();
    desk.run("island -o island.json").succeeds();
    desk.run("dungeon island.json")
        .fails(1, "`tumbletide-dungeon` was expected");
    desk.write(
        "next.json",
        VERSION_1.replacen("\"version\":1", "\"version\":99", 1),
    );
    desk.run("check next.json")
        .fails(1, "newer than this program's");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_record_of_version_2_opens_whole_and_its_solution_is_printed() {
    let (desk, sample) = (Desk::new(), include_str!("samples/dungeon-v2.json"));
    desk.write("old.json", sample);
    desk.run("dungeon old.json -o new.json").succeeds();
    let new: Value = serde_json::from_slice(&desk.read("new.json")).unwrap();
    assert!(new == serde_json::from_str::<Value>(sample).unwrap());

    let solution: Value =
        serde_json::from_str(&desk.run("dungeon old.json --solution").succeeds()).unwrap();
    assert_eq!(
        solution["needs"],
        serde_json::json!(["sand", "water", "rolling", "hinged"])
    );
    assert_eq!(
        solution["steps"][1],
        serde_json::json!({"do": "wait", "room": 2, "down": "+x"})
    );
    assert!(
        desk.run("dungeon --seed 7 --solution")
            .succeeds()
            .contains(r#"{"do":"leave","#)
    );
    desk.write("clock.json", VERSION_1);
    desk.run("dungeon clock.json --solution")
        .fails(1, "winding key");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_from_a_random_place_and_reports_its_turns() {
    let run = Desk::new().run("dungeon --autoplay --headless --drop 1");
    let line = run.succeeds();
    let report: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(report["outcome"], "won");
    assert!(
        report["turns"].as_u64() >= Some(2) && report["walked"].as_f64() > Some(50.0),
        "{line}"
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_generated_dungeon_is_written_proved_and_played_from_its_record() {
    let desk = Desk::new();
    for (name, flags, rooms) in [
        ("a", "--rooms 4", 4),
        ("b", "--temporal --rooms 10", 10),
        ("c", "", 8),
        ("d", "--rooms 125", 125),
    ] {
        desk.run(&format!("dungeon --seed gull {flags} -o {name}.json"))
            .succeeds();
        assert!(
            desk.run(&format!("check {name}.json"))
                .succeeds()
                .contains("sound dungeon record")
        );
        let record: Value = serde_json::from_slice(&desk.read(&format!("{name}.json"))).unwrap();
        assert_eq!(record["layout"]["rooms"].as_array().unwrap().len(), rooms);
    }
    assert!(
        desk.run("dungeon b.json --autoplay --headless")
            .succeeds()
            .contains("\"won\"")
    );
    desk.write("asked.toml", "[generator]\nrooms = 4\n");
    desk.run("dungeon --seed gull --config asked.toml -o e.json")
        .succeeds();
    assert!(desk.read("a.json") == desk.read("e.json"));
    desk.run("dungeon c.json --config asked.toml -o f.json")
        .fails(1, "already made");
    desk.run("dungeon --rooms 3 -o f.json")
        .fails(1, "from 4 to 125 rooms");
    desk.run("dungeon a.json --seed 1").fails(2, "--seed");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn generated_records_of_each_version_open_whole_and_are_still_fair() {
    let desk = Desk::new();
    for sample in [
        include_str!("samples/tumbling-v1.json"),
        include_str!("samples/temporal-v1.json"),
        include_str!("samples/grid-v2.json"),
        include_str!("samples/tumbling-v2.json"),
    ] {
        desk.write("old.json", sample);
        desk.run("dungeon old.json -o new.json --force").succeeds();
        let new: Value = serde_json::from_slice(&desk.read("new.json")).unwrap();
        assert!(new == serde_json::from_str::<Value>(sample).unwrap());
        desk.run("check old.json").succeeds();
    }
}

#[test]
fn check_does_not_take_a_records_declarations_on_trust() {
    let desk = Desk::new();
    let mut record: Value = serde_json::from_str(include_str!("samples/tumbling-v1.json")).unwrap();
    record["plans"]["hall"]["fixtures"] =
        serde_json::json!([{"box": [[-0.2, -1.5, -1.5], [0.2, 1.5, 1.5]]}]);
    desk.write("walled.json", record.to_string());
    desk.run("check walled.json")
        .fails(1, "in `hall`, this way is declared wrongly");

    desk.run("dungeon --seed 1 -o made.json").succeeds();
    let mut record: Value = serde_json::from_slice(&desk.read("made.json")).unwrap();
    record["plans"]["entry-1"]["gates"][0]["floors"] = serde_json::json!(["+y"]);
    desk.write("gated.json", record.to_string());
    desk.run("check gated.json")
        .fails(1, "in `entry`, `declares` is wrong");
}

#[test]
fn simulate_writes_a_line_at_the_start_at_each_span_and_at_the_end() {
    let desk = Desk::new();
    desk.write("dam.toml", DAM_BREAK);
    let output = desk.run("simulate dam.toml --every 2").succeeds();
    let frames: Vec<Value> = output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        frames
            .iter()
            .map(|frame| frame["time"].as_f64().unwrap())
            .collect::<Vec<_>>(),
        [0.0, 2.0, 4.0]
    );
    assert_eq!(
        frames[2]["fills"][0]["points"].as_array().unwrap().len(),
        12 * 16 * 8 * 8
    );
    assert!(
        frames[1]["spheres"][0]["at"][0].as_f64() > Some(9.0),
        "the wave carries the ball"
    );
    assert_eq!(desk.run("simulate dam.toml --every 2").succeeds(), output);

    let uneven = desk.run("simulate dam.toml --every 3").succeeds();
    assert_eq!(
        (uneven.lines().count(), uneven.lines().last()),
        (3, output.lines().last())
    );

    desk.run("simulate dam.toml --every 0").fails(2, "one step");
    desk.write(
        "spilt.toml",
        DAM_BREAK.replace("[3.0, 4.0, 2.0]", "[3.0, 9.0, 2.0]"),
    );
    desk.run("simulate spilt.toml")
        .fails(1, "spilt.toml:6: this fill reaches outside the tank");
}
