use std::{fs, path::Path};

use bevy_egui::egui::{Event, Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::Studio;

impl Studio {
    fn open_tables(&mut self, path: &Path) -> &mut Self {
        self.click("Tables").fill(
            Role::TextInput,
            "A text or CSV file",
            &path.display().to_string(),
        );
        self.click("Open")
    }

    fn rewrite(&mut self, text: &str) -> &mut Self {
        self.0.get_by_role(Role::MultilineTextInput).focus();
        self.settle()
            .0
            .key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.settle()
    }
}

#[test]
fn rolls_odds_and_faults_follow_the_text_and_undo_brings_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gems.txt");
    fs::write(&path, ">>Gem\nCarnelian^3\nJet").unwrap();
    let mut studio = Studio::new();
    studio
        .open_tables(&path)
        .until(|studio| studio.says("75.00%"));
    studio
        .rewrite(">>Gem\n[Gme]")
        .until(|studio| studio.says("gems.txt:2: unknown table `Gme`"));
    studio
        .rewrite(">>Gem\nOpal [^if $zone = ice: 9]\nJet")
        .until(|studio| studio.says("100.00%"));
    studio
        .fill(Role::TextInput, "Inputs", "zone=ice")
        .until(|studio| studio.says("90.00%"));
    studio.click("Undo").until(|studio| studio.says("75.00%"));
}

#[test]
fn saving_asks_again_before_it_replaces_what_another_program_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gems.txt");
    fs::write(&path, ">>Gem\nJet").unwrap();
    let mut studio = Studio::new();
    studio.open_tables(&path).rewrite(">>Gem\nOpal");
    fs::write(&path, ">>Gem\nRuby").unwrap();
    assert!(studio.click("Save").says("has changed since"));
    assert_eq!(fs::read_to_string(&path).unwrap(), ">>Gem\nRuby");
    studio.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), ">>Gem\nOpal");
}

#[test]
fn a_file_is_saved_as_excel_needs_it_and_one_that_is_misencoded_is_not_opened() {
    let folder = tempfile::tempdir().unwrap();
    let [marked, old] = ["marked.csv", "old.csv"].map(|name| folder.path().join(name));
    fs::write(&marked, "\u{feff}Name\r\nRené\r\n").unwrap();
    fs::write(&old, b"Name\n\xc2\xee\xeb\xea\n").unwrap();
    let mut studio = Studio::new();
    studio
        .open_tables(&marked)
        .rewrite("Name\nZoë\n")
        .click("Save");
    assert_eq!(
        fs::read_to_string(&marked).unwrap(),
        "\u{feff}Name\r\nZoë\r\n"
    );
    assert!(
        studio
            .open_tables(&old)
            .says("old.csv:2: this line is not valid UTF-8")
    );
    assert!(studio.0.query_by_role(Role::MultilineTextInput).is_none());
}

#[test]
fn an_edit_of_the_games_tables_outlives_a_crash_and_once_saved_names_the_island() {
    let folder = tempfile::tempdir().unwrap();
    let (recovery, assets) = (folder.path().join("work"), folder.path().join("mine"));
    let names = include_str!("../../../assets/tables/names.txt")
        .replace("[Odd name]", "[Odd name]\nMine^1000000000");
    let mut studio = Studio::with(Some(&recovery), None, 1.0);
    studio
        .click("Tables")
        .click("names.txt")
        .rewrite(&names)
        .0
        .run_steps(8);
    drop(studio);

    let mut studio = Studio::with(Some(&recovery), None, 1.0);
    studio.click("names.txt (edited)").fill(
        Role::TextInput,
        "A folder for your assets",
        &assets.display().to_string(),
    );
    studio.click("Save").click("Island");
    assert_eq!(
        fs::read_to_string(assets.join("tables/names.txt")).unwrap(),
        names
    );
    assert_eq!(studio.island().name.unwrap(), "Mine");
}

#[test]
#[cfg(unix)]
fn an_edit_in_a_folder_with_a_relative_name_outlives_a_crash() {
    let [recovery, assets] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::create_dir(assets.path().join("tables")).unwrap();
    fs::write(assets.path().join("tables/mine.txt"), ">>Mine\nold").unwrap();
    let to_root = "../".repeat(std::env::current_dir().unwrap().iter().count());
    let relative = Path::new(&to_root).join(assets.path().strip_prefix("/").unwrap());
    Studio::with(Some(recovery.path()), Some(&relative), 1.0)
        .click("Tables")
        .click("mine.txt")
        .rewrite(">>Mine\nnew")
        .0
        .run_steps(8);
    assert!(Studio::with(Some(recovery.path()), None, 1.0).says("mine.txt (edited)"));
}
