use tumbletide_island::{Generator, Recipe, SETTINGS, Stage, hexes::centre};

use super::*;
use crate::{game::island::on_ground, studio::island::Viewer};

const LOCK_BEACHES: usize = 3;

#[test]
fn every_setting_has_a_slider_with_its_unit_range_default_and_meaning() {
    let studio = Studio::new();
    for setting in SETTINGS {
        let default = (setting.get)(&studio.island().inputs.settings);
        let rail = studio.node(Role::Slider, setting.name).rect();
        let mut numbers = studio.0.get_all_by_role(Role::SpinButton);
        let number = numbers.find(|number| number.rect().y_range().contains(rail.center().y));
        assert!(
            number
                .and_then(|number| number.value())
                .unwrap()
                .ends_with(setting.unit)
        );
        for words in [
            setting.meaning,
            &format!("default {default}"),
            &format!("{} to {}", setting.range.start(), setting.range.end()),
        ] {
            assert!(studio.says(words), "{}: {words}", setting.name);
        }
    }
    assert!(studio.project().config.changes.iter().next().is_none());
}

#[test]
fn the_island_changes_in_the_very_frame_in_which_a_slider_moves() {
    let mut studio = Studio::new();
    let at = studio.node(Role::Slider, "base_rooms").rect().left_center() + egui::vec2(55.0, 0.0);
    studio.0.hover_at(at);
    studio.0.step();
    studio.press(at, PointerButton::Primary, true);
    studio.0.step();
    let rooms = studio.island().rooms.len();
    assert!(
        rooms > 60 && studio.says(&format!("quota: {rooms} rooms")),
        "{rooms}"
    );
}

#[test]
fn a_large_island_is_made_in_the_background() {
    let mut studio = Studio::new();
    studio
        .slide("base_rooms", &[0.72])
        .until(|studio| studio.get::<Made>().island.rooms.len() > 6000);
    assert_eq!(studio.get::<Made>().recipe.config, studio.project().config);
}

#[test]
fn the_timeline_shows_each_stage_as_it_left_the_island() {
    let mut studio = Studio::new();
    assert!(
        studio.says(" µs") && studio.says(&format!("{} beaches", studio.island().beaches.len()))
    );
    for &stage in Stage::ALL {
        let steps = studio.0.get_all_by_label(&stage.title()).count();
        let made = studio.click_nth(&stage.title(), steps - 1).get::<Made>();
        assert_eq!(
            *made.shown,
            Generator::new().generate(&made.recipe.clone().until(stage), 7.into())
        );
        assert_eq!(studio.says("Nothing is placed yet"), stage < Stage::Regions);
    }
}

#[test]
fn a_reroll_leaves_the_locked_stages_as_they_were_and_the_record_makes_it_again() {
    for (index, &locked) in Stage::ALL.iter().enumerate().take(7) {
        let mut studio = Studio::new();
        let (before, recipe) = (studio.island(), studio.get::<Made>().recipe.clone());
        let after = studio.click_nth("Lock", index).click("Re-roll").island();
        assert!(after.decorations != before.decorations && after.seed == before.seed);

        let record: Island = serde_json::from_str(&serde_json::to_string(&after).unwrap()).unwrap();
        let again = Recipe::from_config(
            record.inputs.config(&recipe.content),
            recipe.content.clone(),
        )
        .unwrap();
        assert_eq!(Generator::new().generate(&again, record.seed), after);
        let [mut old, new] = [recipe, again]
            .map(|recipe| Generator::new().generate(&recipe.until(locked), after.seed));
        old.inputs = new.inputs.clone();
        assert_eq!(old, new, "{locked}");
    }
}

#[test]
fn a_locked_setting_will_not_move_and_a_later_one_leaves_the_land_alone() {
    let mut studio = Studio::new();
    let before = studio.click_nth("Lock", LOCK_BEACHES).island();
    assert_eq!(
        studio
            .slide("wall_wear", &[0.9])
            .slide("base_rooms", &[0.3])
            .island(),
        before
    );
    let after = studio.slide("lock_rate", &[0.9]).island();
    let land = |island: &Island| {
        let rooms = island.rooms.iter();
        rooms
            .map(|it| (it.hex, it.exits, it.level, it.prefab.clone()))
            .collect::<Vec<_>>()
    };
    assert!(land(&after) == land(&before) && after.keys.len() > before.keys.len());
}

#[test]
fn each_edit_is_one_step_of_undo_and_of_redo() {
    let edits: [fn(&mut Studio) -> &mut Studio; 7] = [
        |studio| studio.slide("base_rooms", &[0.1, 0.2, 0.25]),
        |studio| studio.choose("Zone", "swamp"),
        |studio| studio.fill(Role::TextInput, "Seed", "gull").key(Key::Enter),
        |studio| {
            studio
                .fill(Role::MultilineTextInput, "Note", "Mind the toads")
                .key(Key::Escape)
        },
        |studio| studio.click_nth("Lock", LOCK_BEACHES),
        |studio| studio.key(Key::R),
        |studio| studio.click("History 3"),
    ];
    let mut studio = Studio::new();
    let mut states = vec![(studio.project(), studio.island())];
    for edit in edits {
        let project = edit(&mut studio).project();
        assert_ne!(project, states[states.len() - 1].0);
        states.push((project, studio.island()));
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!((studio.click("Undo").project(), studio.island()), *state);
    }
    for state in &states[1..] {
        studio.0.key_press_modifiers(Modifiers::COMMAND, Key::Y);
        assert_eq!(studio.settle().project(), state.0);
    }
}

#[test]
fn a_thumbnail_brings_back_its_seed_with_all_its_settings() {
    let mut studio = Studio::new();
    let wanted = studio
        .slide("wall_wear", &[0.8])
        .click_nth("Lock", LOCK_BEACHES)
        .click("Re-roll")
        .island();
    studio
        .click_nth("Lock", 0)
        .choose("Difficulty", "hard")
        .click("Re-roll");
    assert_eq!(studio.click("History 3").island(), wanted);
}

#[test]
fn a_click_picks_the_room_under_it_at_either_scale_and_after_any_move_of_the_view() {
    for scale in [1.0, 2.0] {
        let mut studio = Studio::with(None, None, scale);
        let middle = Pos2::new(640.0, 300.0);
        for button in [PointerButton::Primary, PointerButton::Secondary] {
            for hex in studio.island().rooms.iter().map(|room| room.hex) {
                let at = studio.on_screen(on_ground(centre(hex) + Vec2::new(5.0, -5.0)));
                assert_eq!(studio.click_at(at).get::<Viewer>().selected, Some(hex));
            }
            studio.drag(
                &[
                    middle,
                    middle + egui::vec2(15.0, 0.0),
                    middle + egui::vec2(30.0, -10.0),
                ],
                button,
            );
        }
        let (index, room) = studio
            .get::<Made>()
            .room(studio.get::<Viewer>().selected.unwrap())
            .unwrap();
        assert!(index > 0 && studio.says(room.prefab.as_str()));
    }
}

#[test]
fn only_the_canvas_moves_the_camera() {
    let mut studio = Studio::new();
    let (middle, orbit) = (Pos2::new(640.0, 300.0), |studio: &mut Studio| {
        studio.get::<Viewer>().orbit
    });
    let scroll = |studio: &mut Studio, at: Pos2| {
        studio.0.hover_at(at);
        studio.0.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, 2.0),
            modifiers: Modifiers::NONE,
            phase: egui::TouchPhase::Move,
        });
        studio.0.hover_at(middle);
        studio.settle();
    };
    let first = orbit(&mut studio);
    scroll(&mut studio, middle);
    let zoomed = orbit(&mut studio);
    assert_ne!(zoomed, first);
    for panel in [
        Pos2::new(270.0, 300.0),
        Pos2::new(1250.0, 480.0),
        Pos2::new(900.0, 670.0),
        Pos2::new(640.0, 10.0),
    ] {
        scroll(&mut studio, panel);
        studio.drag(
            &[panel, panel.lerp(middle, 0.5), middle],
            PointerButton::Primary,
        );
        assert_eq!(orbit(&mut studio), zoomed, "{panel}");
    }
    assert_ne!(
        orbit(studio.drag(&[middle, Pos2::new(700.0, 300.0)], PointerButton::Primary)),
        zoomed
    );
}

#[test]
fn every_tab_and_overlay_lives_through_a_window_of_any_size() {
    let mut studio = Studio::new();
    for overlay in ["Worn walls", "Colliders", "Navigation"] {
        studio.click(overlay);
    }
    studio.choose("Tint", "danger");
    let before = studio.on_screen(Vec3::ZERO);
    for &tab in Tab::ALL.iter().rev() {
        studio.0.state_mut().insert_resource(tab);
        for size in [
            [0.0, 0.0],
            [1.0, 1.0],
            [300.0, 900.0],
            [4000.0, 60.0],
            [1280.0, 720.0],
        ] {
            studio.0.set_size(size.into());
            let lens = studio.settle().get::<View>().0;
            assert!(
                lens.is_none_or(|lens| lens.eye.is_finite()),
                "{tab} {size:?}"
            );
        }
    }
    assert!(studio.on_screen(Vec3::ZERO).distance(before) < 1.0);
}

#[test]
fn settings_that_cannot_be_met_are_named_and_the_last_island_stays() {
    let mut studio = Studio::new();
    let before = studio.island();
    assert_eq!(studio.slide("tablets", &[0.99]).island(), before);
    assert!(studio.says("24 tablets need 25 rooms"));
    assert!(!studio.click("Undo").says("24 tablets need"));
}
