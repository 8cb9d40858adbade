//! A record holds all that it needs, whatever becomes of the assets.

use std::{fs, path::Path};

use bevy::prelude::*;
use serde_json::{Value, json};
use tumbletide::{Difficulty, Island, IslandPlugin, IslandRequest, Recipe, Room, Zone};

use crate::Desk;

/// Each was written by a release, and is never made again. Seed 84 has set pieces that version 1
/// built at another turn than it recorded.
const VERSION_1: &str = include_str!("samples/island-84-v1.json");
const VERSION_2: &str = include_str!("samples/island-v2.json");

/// Edits each built-in file of a folder into the desk's folder `mine`.
fn edit_all(desk: &Desk, folder: &str, edit: impl Fn(&mut toml::Table)) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for path in fs::read_dir(root.join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let mut keys: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        edit(&mut keys);
        desk.write(
            &format!("mine/{folder}/{}", path.file_name().unwrap().display()),
            keys.to_string(),
        );
    }
}

/// A rock takes the place of the first critter of each dead end.
fn add_rock(keys: &mut toml::Table) {
    let spawns = keys["spawns"].as_table_mut().unwrap();
    let at = spawns["critter"].as_array_mut().unwrap().remove(0);
    if (keys.get("open")).is_some_and(|open| open.as_array().unwrap().len() == 1) {
        let mut rock: toml::Table = "kind = 'rock'\nradius = 0.3".parse().unwrap();
        rock.insert("at".to_owned(), at);
        keys["obstacles"].as_array_mut().unwrap().push(rock.into());
    }
}

fn scene(desk: &Desk, arguments: &str) -> Vec<u8> {
    desk.run(&format!("render {arguments} --force -o scene.glb"))
        .succeeds();
    desk.read("scene.glb")
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_record_made_with_assets_is_the_same_island_without_them() {
    let desk = Desk::new();
    edit_all(&desk, "prefabs", add_rock);
    edit_all(&desk, "critters", |keys| keys["health"] = 9.into());
    desk.write(
        "mine/zones/volcano.toml",
        include_str!("../../examples/assets/zones/volcano.toml"),
    );
    desk.run("island --seed 3 --assets mine --set own_zone=volcano -o own.json")
        .succeeds();
    assert!(scene(&desk, "own.json") == scene(&desk, "own.json --assets mine"));
    let play = |flags| {
        desk.run(&format!("play own.json --autoplay --headless {flags}"))
            .output
    };
    assert!(play("").contains("outcome") && play("") == play("--assets mine"));
}

#[test]
fn no_edit_of_the_assets_changes_or_breaks_a_stored_island() {
    let desk = Desk::new();
    edit_all(&desk, "prefabs", add_rock);
    for record in [VERSION_1, VERSION_2] {
        desk.write("old.json", record);
        desk.run("check old.json --assets mine").succeeds();
        assert!(scene(&desk, "old.json") == scene(&desk, "old.json --assets mine"));
    }
}

#[test]
fn a_record_of_version_1_still_takes_the_assets_that_it_was_made_with() {
    let desk = Desk::new();
    edit_all(&desk, "critters", |keys| keys["health"] = 9.into());
    desk.write("old.json", VERSION_1);
    assert!(scene(&desk, "old.json") != scene(&desk, "old.json --assets mine"));
}

#[test]
fn a_record_of_version_1_opens_flat_with_plain_keys() {
    let old: Island = serde_json::from_str(VERSION_1).unwrap();
    assert!(
        old.rooms()
            .iter()
            .all(|it| it.level() == 0 && it.challenge().is_none())
    );
    assert!(old.passages().is_empty() && old.bells().is_empty());
    assert_eq!(json!(old)["inputs"]["terraces"], 0);
}

#[test]
fn a_file_of_defaults_needs_none_of_the_settings_that_came_after_it() {
    let desk = Desk::new();
    desk.write("mine/settings/defaults.toml", "size_spread = 0.5\n");
    let inputs = &desk.record("--seed 1 --assets mine")["inputs"];
    assert!(inputs["size_spread"] == 0.5 && inputs["terraces"] == 3);
}

#[test]
fn a_fault_in_a_records_own_assets_is_named() {
    let desk = Desk::new();
    let mut record = desk.record("--seed 1");
    record["assets"]["critters"]["hunter"]["speed"] = json!(99);
    desk.write("edited.json", record.to_string());
    desk.run("check edited.json").fails(
        1,
        "edited.json:1: in `assets.critters.hunter`: 99 is not from 0 to 12",
    );
}

#[test]
fn a_set_piece_is_built_at_the_turn_that_is_recorded() {
    let mut app = App::new();
    app.add_plugins(IslandPlugin::default());
    for seed in (0..40).chain([84]) {
        app.world_mut().spawn(IslandRequest::new(
            Recipe::new(Zone::Desert, Difficulty::Hard),
            seed,
        ));
    }
    app.update();
    let mut rooms = app.world_mut().query::<(&Room, &Transform)>();
    let specials: Vec<_> = rooms
        .iter(app.world())
        .filter(|(room, _)| room.special().is_some())
        .collect();
    assert!(specials.len() > 20);
    for (room, pose) in specials {
        let recorded =
            Quat::from_rotation_y(-f32::from(room.rotation()) * std::f32::consts::FRAC_PI_3);
        assert!(
            pose.rotation.angle_between(recorded) < 1e-2
                && room.special_rotation() == Some(room.rotation())
        );
    }

    let old: Island = serde_json::from_str(VERSION_1).unwrap();
    let room = old
        .rooms()
        .iter()
        .find(|room| room.hex() == [2, -3])
        .unwrap();
    assert_eq!((room.rotation(), room.special_rotation()), (3, Some(1)));
}

#[test]
fn serde_gives_no_island_that_breaks_a_promise() {
    let sound: Value = serde_json::from_str(VERSION_2).unwrap();
    assert_eq!(
        json!(serde_json::from_value::<Island>(sound.clone()).unwrap())["rooms"],
        sound["rooms"]
    );
    for (key, value, cause) in [
        ("keys", json!([]), "which is nowhere"),
        ("version", json!(99), "newer than this program's"),
        ("format", json!("other"), "`tumbletide-island` was expected"),
    ] {
        let mut record = sound.clone();
        record[key] = value;
        let error = serde_json::from_value::<Island>(record)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_zone_is_a_file_that_can_have_special_rooms_of_its_own() {
    let desk = Desk::new();
    let shrine = include_str!("../../assets/specials/moss-shrine.toml");
    let mut shrine: toml::Table = shrine.parse().unwrap();
    (shrine["special"]["zone"], shrine["special"]["frequency"]) = ("Bog".into(), 1.0.into());
    desk.write("mine/specials/bog-shrine.toml", shrine.to_string());
    desk.run("check mine").fails(1, "unknown zone `bog`");

    desk.write(
        "mine/zones/bog.toml",
        include_str!("../../assets/zones/swamp.toml"),
    );
    desk.write("mine/zones/fen.toml", "like = 'swamp'");
    let record = |flags: &str| {
        desk.record(&format!(
            "--seed 3 --assets mine --set special_factor=10 {flags}"
        ))
    };
    let specials =
        |zone: &str| record(&format!("--zone {zone}"))["plan"]["size"]["specials"].to_string();
    assert_eq!(specials("BOG"), r#"["bog-shrine"]"#);
    assert_eq!(specials("fen"), specials("swamp"));
    assert!(specials("fen").contains("stilt-hut") && !specials("jungle").contains("bog"));

    desk.write("new.toml", "zone = 'bog'");
    desk.write("old.toml", "zone = 'desert'\nown_zone = 'bog'");
    for flags in [
        "--config new.toml",
        "--config old.toml",
        "--set own_zone=bog",
    ] {
        assert_eq!(record(flags), record("--zone bog"), "{flags}");
    }
    desk.write("bog.json", record("--zone bog").to_string());
    assert!(
        desk.run("render bog.json")
            .succeeds()
            .contains("Bog island")
    );
    desk.run("island --zone bgo --assets mine")
        .fails(2, "the nearest is `bog`");
}

#[test]
fn a_glb_adds_a_plant_and_a_body_or_replaces_one_and_a_record_opens_without_it() {
    const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    const SNAIL: &[u8] = include_bytes!("../../examples/assets/models/snail.glb");
    let desk = Desk::new();
    let record = desk.record(&format!(
        "--seed 3 --rooms 12 --zone bog --assets {EXAMPLES}"
    ));
    assert_eq!(
        record["assets"]["models"].to_string(),
        r#"{"lantern-cap":{},"snail":{}}"#
    );
    desk.write("bog.json", record.to_string());
    desk.run("check bog.json").succeeds();

    let render = |flags: &str| {
        let run = desk.run(&format!("render {flags} --force -o out.glb"));
        assert_eq!(run.status, Some(0), "{}", run.errors);
        (desk.read("out.glb"), run.errors)
    };
    let (with_the_snail, warning) = render(&format!("bog.json --assets {EXAMPLES}"));
    assert_eq!(warning, "");
    let (without, warning) = render("bog.json");
    assert!(
        without != with_the_snail && warning.contains("models/lantern-cap.glb, models/snail.glb"),
        "{warning}"
    );

    desk.write("plain.json", desk.record("--seed 3 --rooms 12").to_string());
    desk.write("mine/models/Palm.GLB", SNAIL);
    assert!(render("plain.json --assets mine").0 != render("plain.json").0);

    desk.write("mine/models/cut.glb", &SNAIL[..900]);
    for command in [
        "check mine",
        "check mine/models/cut.glb",
        "render plain.json --assets mine -o a.glb",
    ] {
        desk.run(command).fails(1, "cut.glb: is damaged");
    }
    desk.write(
        "mine/zones/bog.toml",
        "like = 'swamp'\ntall_plants = ['cutt']",
    );
    desk.run("island --assets mine").fails(
        1,
        "bog.toml:2: unknown plant or prop `cutt`; the nearest is `cut`",
    );
}
