use std::fs;

use tumbletide_base::files::{SizeLimit, TextFile};
use tumbletide_island::{Config, Content, Generator, Recipe, hexes::centre};

use super::*;
use crate::game::island::on_ground;

const VERSION_1: &str = include_str!("studio-v1.json");
const VERSION_2: &str = include_str!("studio-v2.json");

fn tuned(mut studio: Studio) -> Studio {
    studio
        .choose("Zone", "desert")
        .slide("wall_wear", &[0.77])
        .click_nth("Lock", 4)
        .click("Re-roll");
    studio
}

fn write_on_first_room(studio: &mut Studio, text: &str) {
    let at = studio.on_screen(on_ground(centre(studio.island().rooms[0].hex)));
    studio
        .click_at(at)
        .fill(Role::MultilineTextInput, "Note", text);
}

#[test]
fn a_preset_makes_the_same_island_as_a_config_and_in_another_studio() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), tuned(Studio::new()));
    studio.file("Save preset", &folder.path().join("mine"));
    let path = folder.path().join("mine.toml");
    let recipe = Recipe::read(
        &TextFile::read(&path, SizeLimit::EDITED).unwrap(),
        &default(),
        Content::built_in(),
    )
    .unwrap();
    assert_eq!(
        Generator::new().generate(&recipe, recipe.seed()),
        studio.island()
    );
    assert_eq!(
        Studio::new().click("Re-roll").file("Open", &path).island(),
        studio.island()
    );
}

#[test]
fn a_file_is_replaced_only_after_a_second_yes() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let path = folder.path().join("old.toml");
    fs::write(&path, "precious").unwrap();
    assert!(studio.file("Save preset", &path).says("already exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    studio.click_nth("Cancel", 0).key(Key::Escape);
    // The extension is added after the dialogue has closed, so this overwrite is unconfirmed too.
    let unended = path.with_extension("");
    assert!(studio.file("Save preset", &unended).says("already exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    studio.file("Save preset", &path).click("Overwrite");
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .starts_with("seed = \"7\"")
    );
}

#[test]
fn a_bad_preset_is_refused_with_its_line_and_changes_nothing() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (path, before) = (folder.path().join("bad.toml"), studio.project());
    fs::write(&path, "zone = 'swamp'\nwall_ware = 1").unwrap();
    assert!(
        studio
            .file("Open", &path)
            .says("bad.toml:2: unknown setting `wall_ware`")
    );
    assert_eq!(studio.project(), before);
}

#[test]
fn a_record_keeps_its_notes_and_opens_as_it_is_without_the_generator() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), tuned(Studio::new()));
    let (path, note) = (folder.path().join("isle.json"), "<b>\"Here\" & now</b>");
    write_on_first_room(&mut studio, note);
    studio.file("Save record", &path);
    let mut record: Island = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert_eq!(record.rooms[0].notes.as_deref(), Some(note));

    record.decorations.clear();
    fs::write(&path, serde_json::to_string(&record).unwrap()).unwrap();
    let mut other = Studio::new();
    assert_eq!(other.file("Open", &path).island(), record);
    assert_eq!(other.project().annotated(record.clone()), record);
}

#[test]
fn a_note_on_a_room_that_is_drowned_is_still_shown_and_saved() {
    let mut studio = Studio::new();
    write_on_first_room(studio.slide("base_rooms", &[0.35]), "The far north");
    assert!(
        studio
            .slide("base_rooms", &[0.05])
            .says("not land now: The far north")
    );
    assert!(
        studio
            .project()
            .annotated(studio.island())
            .notes
            .unwrap()
            .ends_with("]: The far north")
    );
}

#[test]
fn a_drowned_note_is_not_doubled_by_saving_and_opening() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let path = folder.path().join("isle.json");
    write_on_first_room(studio.slide("base_rooms", &[0.35]), "The far north");
    studio
        .slide("base_rooms", &[0.05])
        .file("Save record", &path)
        .file("Open", &path);
    let notes = studio.project().annotated(studio.island()).notes.unwrap();
    assert_eq!(notes.matches("The far north").count(), 1);
    assert!(
        studio
            .slide("base_rooms", &[0.1])
            .says("no longer from the record")
    );
}

#[test]
fn the_next_dialogue_begins_in_the_last_folder_and_the_studios_keys_rest_meanwhile() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    studio.file("Save preset", &folder.path().join("a.toml"));
    let before = studio.project();
    assert_eq!(studio.click("Open").key(Key::R).project(), before);
    studio
        .key(Key::Escape)
        .key(Key::Escape)
        .click("Save record")
        .key(Key::Enter);
    assert!(folder.path().join("island.json").exists());
}

#[test]
fn work_that_could_not_be_written_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::with(Some(folder.path()), None, 1.0);
    let path = folder.path().join("studio-1.json");
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    studio
        .click("Re-roll")
        .until(|studio| studio.says("can't be kept"));
    fs::remove_dir(&path).unwrap();
    studio.until(|_| path.is_file());
}

#[test]
fn the_copied_command_makes_this_island_and_quotes_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let assets = folder.path().join("it's $mine");
    fs::create_dir(&assets).unwrap();
    let mut studio = tuned(Studio::with(None, Some(&assets), 1.0));
    let notice = studio
        .click("Copy command")
        .get::<sheet::Notice>()
        .text
        .clone();
    let (flags, assets) = notice
        .strip_prefix("Copied: tumbletide play ")
        .unwrap()
        .split_once(" --assets ")
        .unwrap();
    assert!(cfg!(windows) || assets.ends_with(r"it'\''s $mine'"));
    let set = |flag: &str| {
        flag.trim()
            .trim_start_matches("set ")
            .replace(' ', "=")
            .parse::<Config>()
            .unwrap()
    };
    let config = flags
        .split("--")
        .skip(1)
        .fold(Config::default(), |config, flag| {
            config.overridden_by(&set(flag))
        });
    assert_eq!(config, studio.project().config);
}

#[test]
fn work_that_was_never_saved_comes_back_after_a_crash_even_in_mid_note() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = tuned(Studio::with(Some(folder.path()), None, 1.0));
    write_on_first_room(&mut studio, "Half a thou");
    let (project, island) = (studio.settle().project(), studio.island());
    let mut second = Studio::with(Some(folder.path()), None, 1.0);
    assert_ne!(second.project().seed(), project.seed());
    second.click("Re-roll").settle();
    drop(studio);

    let studio = Studio::with(Some(folder.path()), None, 1.0);
    assert_eq!((studio.project(), studio.island()), (project, island));
    assert!(studio.says("History 4"));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_tab_the_assets_and_the_dungeons_state_come_back_too() {
    let [folder, assets] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let reopened = || Studio::with(Some(folder.path()), None, 1.0);
    Studio::with(Some(folder.path()), Some(assets.path()), 1.0)
        .click("Dungeon")
        .until(|studio| studio.says("Down is -y"))
        .click_nth("+x", 0)
        .until(|studio| studio.says("Down is +x"))
        .settle();

    let mut studio = reopened();
    studio.until(|studio| studio.says("Down is +x"));
    assert_eq!(
        studio.get::<Library>().folder.as_deref(),
        Some(assets.path())
    );
    drop((studio, assets));
    assert!(reopened().says("has gone"));
}

#[test]
fn work_of_each_version_comes_back_whole_and_damaged_work_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("studio-1.json");
    for sample in [VERSION_1, VERSION_2] {
        fs::write(&path, sample).unwrap();
        let project = Studio::with(Some(folder.path()), None, 1.0).project();
        // Compare by way of text, so that each number has the digits that a file gives it.
        let parsed = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(
            parsed(&serde_json::to_string(&project).unwrap()),
            parsed(sample)["draft"]
        );
    }

    fs::write(&path, &VERSION_1[..90]).unwrap();
    assert!(Studio::with(Some(folder.path()), None, 1.0).says("can't be read"));
    assert_eq!(
        fs::read_to_string(folder.path().join("studio-1.unread-1.json")).unwrap(),
        VERSION_1[..90]
    );
}

#[test]
fn a_saved_asset_updates_the_gallery_and_a_broken_one_shows_its_error_over_the_last_good_version() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    studio.click("Prefabs").click("Show nook-glade");
    studio
        .fill(
            Role::TextInput,
            "A folder for your assets",
            &folder.path().display().to_string(),
        )
        .click("Edit a copy");
    let path = folder.path().join("prefabs/nook-glade.toml");
    let mut plan: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
    let critters = plan["spawns"]["critter"].as_array_mut().unwrap();
    assert!(studio.says(&format!("critters: {}", critters.len())));

    critters.pop();
    let fewer = format!("critters: {}", critters.len());
    fs::write(&path, plan.to_string()).unwrap();
    studio.until(|studio| studio.says(&fewer));
    fs::write(&path, "open = [\"n\"]\nspawns = 3").unwrap();
    assert!(
        studio
            .until(|studio| studio.says("nook-glade.toml:2"))
            .says(&fewer)
    );
    fs::write(&path, plan.to_string()).unwrap();
    studio.until(|studio| !studio.says("nook-glade.toml:2"));
}

#[test]
fn each_tab_exports_its_own_world_and_asks_before_it_replaces_a_file() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let name = studio.island().name.unwrap();
    for (tab, entry, file, words) in [
        ("Island", "Key, as Markdown", "a.md", &*name),
        ("Island", "Hex map, for Tiled", "a.tmx", "hexagonal"),
        ("Chart", "Map, as SVG", "b.svg", "sea chart"),
    ] {
        let path = folder.path().join(file);
        studio
            .click(tab)
            .until(|studio| tab != "Chart" || studio.says("lanes"));
        studio
            .click("Export")
            .file(entry, &path)
            .until(|studio| studio.says("Exported") && studio.says(file));
        assert!(fs::read_to_string(&path).unwrap().contains(words), "{file}");
    }
    studio
        .click("Export")
        .file("Map, as SVG", &folder.path().join("b.svg"));
    assert!(studio.says("already exists"));
}

#[test]
fn an_export_is_finished_though_the_studio_is_closed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    Studio::new().click("Export").file("Map, as PNG", &path);
    assert!(path.exists());
}

#[test]
fn a_zone_from_the_assets_is_in_the_menu_and_in_the_copied_command() {
    let assets = tempfile::tempdir().unwrap();
    fs::create_dir(assets.path().join("zones")).unwrap();
    fs::write(assets.path().join("zones/bog.toml"), "like = 'swamp'").unwrap();
    let mut studio = Studio::with(None, Some(assets.path()), 1.0);
    assert_eq!(studio.choose("Zone", "bog").island().zone_name(), "bog");
    assert!(studio.click("Copy command").says("--zone bog"));
    assert_eq!(studio.choose("Zone", "swamp").island().zone_name(), "swamp");
}
