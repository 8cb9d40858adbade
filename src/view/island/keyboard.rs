//! Keys and mouse buttons, as the controls that the rules read.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::screen::{self, Screen};
use crate::play::{
    Autoplay,
    island::{Ashore, Controls},
};

/// What to press, and what it does.
pub(in crate::view) const LEGEND: [(&str, &str); 7] = [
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
    let is_players_turn = in_state(Screen::Playing)
        .and_then(not(resource_exists::<Autoplay>))
        .and_then(resource_exists::<Ashore>);
    app.add_systems(
        RunFixedMainLoop,
        work_controls
            .run_if(is_players_turn)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

fn work_controls(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    interface: Res<EguiWantsInput>,
    mut controls: ResMut<Controls>,
) {
    let is_down = |codes: &[KeyCode]| codes.iter().any(|&code| screen::is_down(&keys, code));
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
