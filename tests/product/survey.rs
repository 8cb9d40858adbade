//! `survey` and `tune`, and the presets that `--config` reads.

use crate::Desk;

fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut rows = csv.lines().map(|line| line.split(','));
    let index = rows
        .next()
        .unwrap()
        .position(|header| header == name)
        .unwrap();
    rows.map(|mut row| row.nth(index).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn a_survey_gives_the_same_bytes_with_one_job_or_two_and_agrees_with_the_records() {
    let desk = Desk::new();
    let run = desk.run("survey --seed 40 --zone swamp --count 500 --jobs 1");
    assert_eq!(run.errors, "");
    let csv = run.succeeds();
    assert_eq!(
        csv,
        desk.run("survey --seed 40 --zone swamp --count 500 --jobs 2")
            .succeeds()
    );
    assert!(csv.starts_with("seed,rooms,loops,") && csv.lines().count() == 501);

    let record = desk.record("--seed 43 --zone swamp");
    let rooms = record["rooms"].as_array().unwrap();
    let openings = rooms
        .iter()
        .map(|room| room["exits"].as_array().unwrap().len())
        .sum::<usize>()
        / 2;
    let spawns = |class: &str| {
        record["spawns"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|spawn| spawn["class"] == class)
            .count()
    };
    for (name, count) in [
        ("seed", 43),
        ("rooms", rooms.len()),
        ("loops", openings + 1 - rooms.len()),
        (
            "critical_path",
            record["critical_path"].as_array().unwrap().len() - 1,
        ),
        ("locks", record["keys"].as_array().unwrap().len()),
        ("critters", spawns("critter")),
        ("crew", spawns("crew")),
        ("loot", spawns("loot")),
    ] {
        assert_eq!(column(&csv, name)[3] as usize, count, "{name}");
    }
}

#[test]
fn every_where_must_hold_and_one_that_cannot_be_judged_is_refused() {
    let desk = Desk::new();
    let all = desk.run("survey --seed 0 --count 300").succeeds();
    let kept = desk
        .run("survey --seed 0 --count 300 --where loops>=3 --where rooms<20")
        .succeeds();
    let rows = column(&all, "seed")
        .into_iter()
        .zip(column(&all, "loops"))
        .zip(column(&all, "rooms"));
    let wanted: Vec<_> = rows
        .filter(|&((_, loops), rooms)| loops >= 3.0 && rooms < 20.0)
        .map(|row| row.0.0)
        .collect();
    assert!(wanted.len() > 10 && column(&kept, "seed") == wanted);

    desk.run("survey --count 1 --where lops>3")
        .fails(2, "the nearest is `loops`");
    desk.run("survey --count 1 --jobs 0").fails(2, "--jobs");
    desk.run("survey --count 1 --until regions --where locks>1")
        .fails(1, "only after the stage `doors`");
    assert!(
        desk.run("survey --count 1 --until regions")
            .succeeds()
            .ends_with(",,,\n")
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn tune_writes_a_preset_whose_islands_have_the_wanted_mean() {
    let desk = Desk::new();
    let run = desk.run("tune --seed 0 --target dead_ends=4 --move extra_openings -o few.toml");
    assert!(run.errors.contains("reached") && run.succeeds().is_empty());
    let ends = column(
        &desk
            .run("survey --config few.toml --seed 900000 --count 3000")
            .succeeds(),
        "dead_ends",
    );
    assert!((ends.iter().sum::<f64>() / 3000.0 / 4.0 - 1.0).abs() < 0.05);

    desk.run("tune --target loops=3 -o few.toml")
        .fails(1, "--force");
    desk.run("tune --target locks=40 --move lock_rate")
        .fails(1, "out of reach");
    desk.run("tune --target loops=3,loops=4")
        .fails(1, "two targets");
    desk.run("tune --target loops=3 --move hearts")
        .fails(1, "can't help");
    desk.run("tune --target loops").fails(2, "as in loops=3.5");
}

#[test]
fn set_wins_over_a_config_and_a_stages_own_seed_changes_only_what_follows() {
    let desk = Desk::new();
    desk.write("mine.toml", "seed = 7\nlock_rate = 2\nwall_wear = 0.5\n");
    let first = desk.record("--config mine.toml --set wall-wear=1");
    assert_eq!(
        first,
        desk.record("--seed 7 --set lock_rate=2.0 --set wall_wear=1")
    );

    let other = desk.record("--config mine.toml --set wall_wear=1 --set doors_seed=1");
    // Challenges go with the keys.
    let land = |record: &serde_json::Value| {
        let mut rooms = record["rooms"].as_array().unwrap().clone();
        for room in &mut rooms {
            (room.as_object_mut().unwrap()).retain(|key, _| !key.starts_with("challenge"));
        }
        rooms
    };
    assert!(
        other["inputs"]["doors_seed"].is_string()
            && land(&other) == land(&first)
            && other["keys"] != first["keys"]
    );
    desk.run("island --set wall_wear=2").fails(2, "from 0 to 1");
}

#[test]
fn values_that_cannot_be_met_together_are_refused_with_a_line() {
    let desk = Desk::new();
    desk.write("crowded.toml", "rooms = 8\n\ntablets = 9\n");
    for command in ["check", "island --config", "survey --count 1 --config"] {
        desk.run(&format!("{command} crowded.toml"))
            .fails(1, "crowded.toml:3: 9 tablets need");
    }
}
