//! Keys and mouse buttons, as the controls that the rules read.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::screen::Screen;
use crate::play::{Bot, Controls, Visit};

/// What to press, and what it does.
pub(super) const LEGEND: [(&str, &str); 7] = [
    ("WASD", "walk"),
    ("Shift", "sprint"),
    ("J", "swing"),
    ("Space", "dodge"),
    ("E", "take, sail"),
    ("M", "map"),
    ("Esc", "pause"),
];

/// The camera looks north, so up the screen is −z.
const HEADINGS: [([KeyCode; 2], Vec2); 4] = [
    ([KeyCode::KeyW, KeyCode::ArrowUp], Vec2::NEG_Y),
    ([KeyCode::KeyS, KeyCode::ArrowDown], Vec2::Y),
    ([KeyCode::KeyA, KeyCode::ArrowLeft], Vec2::NEG_X),
    ([KeyCode::KeyD, KeyCode::ArrowRight], Vec2::X),
];

pub(super) fn plugin(app: &mut App) {
    let is_players_turn = in_state(Screen::Playing).and_then(not(resource_exists::<Bot>));
    app.add_systems(
        RunFixedMainLoop,
        work_controls
            .run_if(is_players_turn)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    app.add_systems(Update, switch_screen);
}

fn work_controls(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    interface: Res<EguiWantsInput>,
    mut controls: ResMut<Controls>,
) {
    // On a slow frame, a tap may begin and end between two looks.
    let is_down = |codes: &[KeyCode]| {
        codes
            .iter()
            .any(|&code| keys.pressed(code) || keys.just_pressed(code))
    };
    let is_clicked = |button| mouse.just_pressed(button) && !interface.is_pointer_over_area();

    let heading: Vec2 = HEADINGS
        .iter()
        .filter(|(codes, _)| is_down(codes))
        .map(|(_, way)| way)
        .sum();
    controls.heading = heading.normalize_or_zero();
    controls.sprint = is_down(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    controls.swing |= is_down(&[KeyCode::KeyJ, KeyCode::KeyX]) || is_clicked(MouseButton::Left);
    controls.dodge |=
        keys.any_just_pressed([KeyCode::Space, KeyCode::KeyK]) || is_clicked(MouseButton::Right);
    controls.interact |= keys.just_pressed(KeyCode::KeyE);
}

fn switch_screen(
    keys: Res<ButtonInput<KeyCode>>,
    visit: Res<Visit>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let (escape, map) = (
        keys.just_pressed(KeyCode::Escape),
        keys.just_pressed(KeyCode::KeyM),
    );
    match screen.get() {
        Screen::Playing if visit.outcome.is_some() => {}
        Screen::Playing if escape => next.set(Screen::Paused),
        Screen::Playing if map => next.set(Screen::Map),
        Screen::Map if escape || map => next.set(Screen::Playing),
        Screen::Paused if escape => next.set(Screen::Playing),
        _ => {}
    }
}
