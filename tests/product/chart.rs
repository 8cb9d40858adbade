//! `chart` and `render`, from the command line.

use serde_json::Value;

use crate::Desk;

const SAMPLE: &str = include_str!("samples/chart-v1.json");

#[test]
fn a_chart_is_checked_and_rendered_and_its_key_plays_its_islands() {
    let desk = Desk::new();
    let flags = "--seed gull --name Home --size 9x4 --occurrence-dm -1 --occurrence-area +1@0302-0101 --occurrence-area -1@0404-0404";
    desk.run(&format!("chart {flags} -o sea.json")).succeeds();
    let record: Value = serde_json::from_slice(&desk.read("sea.json")).unwrap();
    assert_eq!(
        record["inputs"].to_string(),
        r#"{"occurrence_areas":["+1@0101-0302","-1@0404-0404"],"occurrence_dm":-1,"size":[9,4]}"#
    );
    assert!(
        desk.run("check sea.json")
            .succeeds()
            .contains("sound chart")
    );

    let page = desk.run("render sea.json").succeeds();
    let after = |opening| {
        page.lines()
            .find_map(|line| line.strip_prefix(opening))
            .unwrap()
    };
    let again = desk
        .run(&format!("chart --name Home {}", after("tumbletide chart ")))
        .succeeds();
    assert_eq!(again.into_bytes(), desk.read("sea.json"));
    assert_eq!(
        desk.record(after("tumbletide play "))["name"],
        record["islands"][0]["name"]
    );
}

#[test]
fn what_the_rules_forbid_is_refused() {
    let desk = Desk::new();
    desk.run("chart --occurrence-dm 2").fails(2, "-1, 0 or +1");
    desk.run("chart --size 401x320")
        .fails(2, "1 to 400 columns");
    desk.run("chart --occurrence-area 0@0101-0911")
        .fails(1, "off the chart");
    let mut record: Value = serde_json::from_str(SAMPLE).unwrap();
    record["islands"][1]["digits"] = "A000000L".into();
    desk.write("sea.json", record.to_string());
    for command in ["check sea.json", "render sea.json"] {
        desk.run(command).fails(
            1,
            &format!("hex {}", record["islands"][1]["hex"].as_str().unwrap()),
        );
    }
}

/// The words follow the assets, so the catalogue pins those.
#[test]
fn a_chart_of_the_first_format_opens_whole_and_its_seed_still_rolls_the_same_dice() {
    let desk = Desk::new();
    desk.write("sea.json", SAMPLE);
    let page = desk.run("render sea.json").succeeds();
    assert!(page.contains("For the spring game") && page.contains("The party has been here"));

    let dice = |text: &str| {
        let chart: Value = serde_json::from_str(text).unwrap();
        let islands: Vec<_> = (chart["islands"].as_array().unwrap().iter())
            .map(|isle| {
                ["hex", "seed", "digits", "fort", "lighthouse"].map(|key| isle[key].clone())
            })
            .collect();
        (islands, chart["lanes"].clone())
    };
    let fresh = desk
        .run("chart --seed 7 --size 4x4 --occurrence-area +1@0101-0202")
        .succeeds();
    assert_eq!(dice(&fresh), dice(SAMPLE));
}
