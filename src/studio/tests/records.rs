//! Records that were edited by hand, whose edits nothing may drop.

use std::{fs, path::PathBuf};

use tumbletide_island::{
    Class, Content, Difficulty, Zone,
    chart::{Chart, Inputs, Size},
    generate_island,
};

use super::*;

/// Writes a record of an island whose critters are removed and whose name is changed.
fn edited_record(folder: &Path) -> (PathBuf, Island) {
    let mut island = generate_island(Zone::Swamp, Difficulty::Normal, 7);
    island
        .spawns
        .retain(|spawn| spawn.class() != Class::Critter);
    island.name = Some("My own".to_owned());
    let path = folder.join("mine.json");
    island.write(&mut fs::File::create(&path).unwrap()).unwrap();
    (path, island)
}

#[test]
fn an_edited_island_comes_back_exactly_though_its_file_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let reopened = || Studio::with(Some(folder.path()), None, 1.0);
    let (path, island) = edited_record(folder.path());
    reopened().file("Open", &path);
    fs::remove_file(path).unwrap();
    let mut studio = reopened();
    assert!(studio.island() == island && studio.says("mine.json") && !studio.says("(changed)"));

    assert_ne!(studio.click("Re-roll").island(), island);
    assert!(!studio.says("mine.json"));
    drop(studio);
    assert_eq!(reopened().click("History 2").island(), island);
}

#[test]
fn a_lock_holds_for_a_record_and_the_change_is_shown_until_it_is_saved() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (path, island) = edited_record(folder.path());
    let rolled = studio
        .file("Open", &path)
        .click_nth("Lock", 6)
        .click("Re-roll")
        .island();
    assert_eq!(
        (&rolled.spawns, &rolled.rooms, &rolled.name),
        (&island.spawns, &island.rooms, &island.name)
    );
    assert_ne!(rolled.decorations, island.decorations);
    assert!(
        studio.says("mine.json (changed)")
            && studio.click("Copy command").says("Save the record first")
    );

    studio.file("Save record", &folder.path().join("rolled.json"));
    assert!(!studio.says("(changed)") && studio.click("Copy command").says("rolled.json'"));
    assert_ne!(studio.click("Close").island().spawns, island.spawns);
    assert_eq!(studio.click("Undo").island(), rolled);
}

#[test]
fn a_record_can_be_rolled_again_from_any_stage() {
    let folder = tempfile::tempdir().unwrap();
    let (path, island) = edited_record(folder.path());
    for lock in 2..6 {
        let mut studio = Studio::new();
        let rolled = studio
            .file("Open", &path)
            .click_nth("Lock", lock)
            .click("Re-roll")
            .island();
        assert_eq!(studio.get::<Made>().refusal(), None);
        assert!(
            rolled.name == island.name
                && rolled.beaches == island.beaches
                && rolled.spawns != island.spawns
        );
    }
}

#[test]
fn editing_a_copy_of_a_prefab_leaves_a_record_as_it_is() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (path, island) = edited_record(folder.path());
    let assets = folder.path().join("assets").display().to_string();
    studio
        .file("Open", &path)
        .click("Prefabs")
        .click("Show nook-glade");
    studio
        .fill(Role::TextInput, "A folder for your assets", &assets)
        .click("Edit a copy");
    assert!(studio.get::<Library>().folder.is_some());
    assert_eq!(studio.click("Island").island(), island);
}

#[test]
fn opening_a_record_keeps_a_note_that_was_typed_on_its_island() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (path, mut island) = edited_record(folder.path());
    island.notes = Some("Stored".to_owned());
    island.write(&mut fs::File::create(&path).unwrap()).unwrap();
    studio
        .fill(Role::MultilineTextInput, "Note", "Typed")
        .file("Open", &path);
    assert_eq!(studio.project().note(None), "Stored\nTyped");
}

#[test]
fn an_edited_chart_keeps_its_edits_through_a_restart_and_a_new_size() {
    let folder = tempfile::tempdir().unwrap();
    let reopened = || Studio::with(Some(folder.path()), None, 1.0);
    let mut chart =
        Chart::generate(5.into(), Inputs::of_size(Size::SHEET), &Content::built_in()).unwrap();
    (chart.name, chart.islands[0].name) = (Some("My sea".to_owned()), "Renamed".to_owned());
    let path = folder.path().join("sea.json");
    chart.write(&mut fs::File::create(&path).unwrap()).unwrap();
    reopened().file("Open", &path);
    let mut studio = reopened();
    assert_eq!(studio.chart(), chart);
    assert!(
        studio
            .until(|studio| studio.says("MY SEA"))
            .says("sea.json")
    );

    let wider = studio
        .fill(Role::SpinButton, "Columns", "12")
        .key(Key::Enter)
        .chart();
    assert!(wider.islands.len() > chart.islands.len() && wider.islands.starts_with(&chart.islands));
    wider
        .verify(&tumbletide_base::files::TextFile::decode("", Vec::new()).unwrap())
        .unwrap();
    assert!(studio.says("sea.json (changed)"));
}
