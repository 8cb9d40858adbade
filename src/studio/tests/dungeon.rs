use std::fs;

use tumbletide_dungeon::{
    Dungeon,
    metrics::{Measures, Metric},
    verify::prove,
};

use super::*;
use crate::studio::dungeon::Referee;

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_referee_turns_the_model_and_is_told_how_the_partys_room_then_lies() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    studio
        .click("Dungeon")
        .until(|studio| studio.says("Down is -y") && !studio.says("Mapping"));
    let dungeon = Dungeon::alchemist();
    let (index, sand_room) = dungeon
        .rooms
        .iter()
        .enumerate()
        .find(|(_, room)| room.title == "Sand Room")
        .unwrap();
    let before = studio.on_screen(sand_room.middle);
    let library = studio.on_screen(dungeon.rooms[2].middle);
    assert_eq!(studio.click_at(library).project().dungeon.party, 2);
    studio
        .choose("The party is in", "Sand Room")
        .fill(Role::MultilineTextInput, "Note", "A rope");
    assert!(studio.says("Floor: the Hill floor") && studio.says("anvil (under the sand)"));
    assert!(studio.says("then +x") && studio.says("or +z") && studio.says("shut"));
    assert!(studio.says("While my sand lies on the plate"));

    studio
        .slide("Scrub", &[0.5])
        .until(|studio| studio.says("-y to +x, 50%"));
    assert!(studio.on_screen(sand_room.middle).distance(before) > 30.0);
    studio
        .click_nth("+y", 0)
        .until(|studio| studio.says("Down is +y"));
    assert!(studio.says("Ceiling: the Hill floor") && !studio.says("anvil (under"));
    studio
        .click("Turn, lever down")
        .until(|studio| studio.says("+y to -z"));

    let path = folder.path().join("mine.json");
    studio.slide("Water", &[0.99]).file("Save record", &path);
    let record: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert_eq!(record["layout"]["rooms"][index]["notes"], "A rope");
    assert_eq!(record["inputs"]["water_percent"], 200.0);
    assert_eq!(
        Studio::new().file("Open", &path).project().dungeon.notes[&index],
        "A rope"
    );
}

#[test]
fn a_file_is_read_afresh_on_each_opening_and_comes_back_though_it_has_gone() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let path = folder.path().join("mine.json");
    let mut design = Dungeon::alchemist().design;
    for title in ["First draft", "Second draft"] {
        design.layout.title = title.to_owned();
        design.write(&mut fs::File::create(&path).unwrap()).unwrap();
        studio
            .file("Open", &path)
            .until(|studio| studio.says(title));
    }
    fs::remove_file(&path).unwrap();
    studio.click("Alchemist's").click("Undo");
    assert!(studio.says("mine.json") && studio.says("Second draft"));
}

#[test]
fn a_note_stays_with_its_dungeon_through_any_slider_or_click() {
    let mut studio = Studio::new();
    let write = |studio: &mut Studio, text| {
        studio.until(|studio| studio.says("The party is in")).fill(
            Role::MultilineTextInput,
            "Note",
            text,
        );
    };
    let note = |studio: &Studio| studio.project().dungeon.notes.get(&0).cloned();
    write(studio.click("Dungeon"), "A rope");
    write(studio.click("Tumbling"), "A lamp");
    assert_eq!(note(studio.slide("Gates", &[0.9])), None);
    assert!(studio.says("A rope") && studio.says("A lamp"));
    assert_eq!(
        note(studio.click("Tumbling, seed 0, 8 rooms")).unwrap(),
        "A lamp"
    );
    assert_eq!(note(studio.click("Alchemist's")).unwrap(), "A rope");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_generator_follows_its_sliders_and_its_solution_is_stepped_through() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    studio
        .click("Dungeon")
        .click("Tumbling")
        .until(|studio| studio.says("Proved fair"));
    studio
        .click("States")
        .slide("Rooms", &[0.5, 0.99])
        .until(|studio| studio.says("Leave by the entrance"));
    let path = folder.path().join("mine.json");
    studio.file("Save record", &path);
    let record: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert!(record["layout"]["rooms"].as_array().unwrap().len() > 120);

    studio
        .click("Temporal")
        .click("Model")
        .until(|studio| studio.says("The shortest solution has"));
    studio.click("Step on").until(|studio| studio.says("1 of "));
    for _ in 0..40 {
        if studio.project().dungeon.party == 0 {
            studio.click("Step on");
        }
    }
    assert_ne!(studio.project().dungeon.party, 0);
    studio
        .click("Many seeds")
        .until(|studio| studio.says("1000 dungeons") || studio.says("1,000 dungeons"));
    assert!(studio.says("journeys") && studio.says("10 to 12"));
}

#[test]
fn many_seeds_that_were_cancelled_can_be_run_again() {
    let mut studio = Studio::new();
    studio
        .click("Dungeon")
        .click("Tumbling")
        .until(|studio| studio.says("Proved fair"))
        .click("States")
        .slide("Rooms", &[0.5, 0.99])
        .click("Many seeds")
        .until(|studio| studio.says("Cancel"));
    assert!(!studio.says("Run again"));
    assert!(!studio.click("Cancel").says("Cancel"));
    studio
        .click("Run again")
        .until(|studio| studio.says("Cancel"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_dungeon_whose_path_is_not_unicode_is_refused_by_name() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(OsStr::from_bytes(b"caf\xe9.json"));
    let mut file = fs::File::create(&path).unwrap();
    Dungeon::alchemist().design.write(&mut file).unwrap();
    let refusal = Document::read(&path, &Library::open(None).unwrap()).err();
    assert!(refusal.unwrap().to_string().contains("not Unicode"));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_generated_dungeon_gives_its_command_and_is_played_from_the_partys_room() {
    let mut studio = Studio::new();
    assert!(
        studio
            .click("Dungeon")
            .click("Tumbling")
            .click("Hard")
            .click("Copy command")
            .says("tumbletide dungeon --seed 0 --difficulty hard")
    );
    studio.until(|studio| studio.says("Down is -y"));
    let requests = studio
        .click("Play from here")
        .get::<Messages<crate::studio::dungeon::DescentRequest>>();
    let expedition = requests
        .iter_current_update_messages()
        .last()
        .unwrap()
        .0
        .clone();
    let report = expedition.run_headless(tumbletide_rules::dungeon::Bot::of(&expedition.dungeon));
    assert_eq!(report.outcome, tumbletide_rules::Outcome::Won);
    assert!(
        studio
            .slide("Loops", &[0.5, 0.9])
            .click("Copy command")
            .says("--set 'generator.loops_percent=")
    );
}

#[test]
fn a_mechanism_is_swapped_turned_and_pinned_through_other_seeds() {
    let mut studio = Studio::new();
    let pins = |studio: &Studio| studio.project().dungeon.settings.generator.unwrap().pins;
    studio
        .click("Dungeon")
        .click("Tumbling")
        .until(|studio| studio.says("Proved fair"));
    studio.click("States");
    assert!((0..40).any(|_| studio.click("Step on").says("PUZZLE 1")));
    studio.choose("Mechanism", "water-lock");
    assert!(studio.says("Puzzle 1: water-lock") && studio.says("Proved fair"));
    studio.click("Turn it");
    let turned = pins(&studio);
    assert!(turned.len() == 1 && turned[0].floor.is_some());
    studio.fill(Role::TextInput, "Seed", "5");
    assert_eq!(pins(&studio), turned);
    let referee = studio.get::<Referee>();
    let design = referee.design(&studio.project().dungeon).unwrap();
    assert!(design.mechanisms.contains_key(&turned[0].mechanism));
    assert!(
        studio
            .click("Copy command")
            .says("--set 'generator.pins=[{")
    );

    assert!((0..40).any(|_| studio.click("Step on").says("PUZZLE 2")));
    studio.click("Pin it").slide("Rooms", &[0.5, 0.0]);
    assert!(studio.says("The pin on puzzle 2 can't be met") && studio.says("Proved fair"));
    studio.click_nth("Lift", 1);
    assert!(!studio.says("The pin on puzzle 2") && pins(&studio) == turned);
}

#[test]
fn dungeons_that_meet_a_condition_are_found_and_opened() {
    let mut studio = Studio::new();
    studio
        .click("Dungeon")
        .click("Tumbling")
        .until(|studio| studio.says("Proved fair"));
    studio
        .click("Find seeds")
        .fill(
            Role::TextInput,
            "Find dungeons where",
            "deeds >= 4 and off-path < 3",
        )
        .click("Find");
    studio.until(|studio| studio.says("12 dungeons in the first"));
    let seed = (0..1000)
        .rev()
        .find(|it| studio.says(&format!("Seed {it}")))
        .unwrap();
    studio.click(&format!("Seed {seed}"));
    let design = studio
        .get::<Referee>()
        .design(&studio.project().dungeon)
        .unwrap();
    let measures = Measures::of(&design, &prove(&design).unwrap());
    assert!(measures[Metric::Deeds] >= 4 && measures[Metric::Detours] < 3);
}
