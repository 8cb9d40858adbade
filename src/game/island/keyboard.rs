//! Turns keyboard, mouse and gamepad input into the `Controls` that the rules read.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use tumbletide_island::Move;
use tumbletide_rules::{
    Autoplay,
    island::{Controls, CurrentIsland},
};

use super::spyglass::Spyglass;
use crate::game::{Screen, buttons::Buttons, holds::Holds, preferences::Action};

/// The spin's own key holds the swing for the player, for long enough to wind it.
const SPIN_HOLD_SECONDS: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    let is_players_turn = in_state(Screen::Playing)
        .and_then(not(resource_exists::<Autoplay>))
        .and_then(resource_exists::<CurrentIsland>);
    app.add_systems(
        RunFixedMainLoop,
        work_controls
            .run_if(is_players_turn)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// What to press, and what it does.
pub(in crate::game) fn legend(buttons: &Buttons, has_friends: bool) -> Vec<(String, &'static str)> {
    let actions = [
        (Action::Sprint, "sprint"),
        (Action::Swing, "swing"),
        (Action::Dodge, "dodge"),
        (Action::Interact, "take, sail"),
        (Action::Map, "map"),
        (Action::Spyglass, "look afar"),
    ];
    let actions = actions
        .into_iter()
        .chain(has_friends.then_some((Action::Call, "call friends")));
    [(buttons.walking_cap(), "walk")]
        .into_iter()
        .chain(actions.map(|(action, meaning)| (buttons.cap(action), meaning)))
        .chain([(buttons.pause_cap(), "pause")])
        .collect()
}

/// What to press for a move.
pub(in crate::game) fn cap_of(wanted: Move, buttons: &Buttons) -> String {
    let cap = buttons.cap(action_of(wanted));
    match wanted {
        Move::Spin if buttons.preferences.ease.toggle => buttons.cap(Action::Spin),
        Move::Spin => format!("Hold {cap}"),
        Move::Dash => format!("{}, {cap}", buttons.cap(Action::Dodge)),
        _ => cap,
    }
}

fn action_of(wanted: Move) -> Action {
    match wanted {
        Move::Spin | Move::Dash => Action::Swing,
        Move::Parry => Action::Parry,
        Move::Harpoon => Action::Harpoon,
        Move::Keg => Action::Keg,
        Move::Grapple => Action::Grapple,
    }
}

fn work_controls(
    (buttons, holds, time): (Buttons, Res<Holds>, Res<Time>),
    mut spin_seconds: Local<f32>,
    mouse: Res<ButtonInput<MouseButton>>,
    (interface, spyglass): (Res<EguiWantsInput>, Res<Spyglass>),
    mut controls: ResMut<Controls>,
) {
    let is_clicked = |button| mouse.just_pressed(button) && !interface.is_pointer_over_area();
    // The camera looks north, so towards the player is +z.
    controls.heading = (buttons.stride() + buttons.arrows()).clamp_length_max(1.0);
    controls.heading *= f32::from(!holds.has(Action::Spyglass) || spyglass.openness() == 0.0);
    controls.sprint = holds.has(Action::Sprint) || buttons.is_spare_down(KeyCode::ShiftRight);
    controls.swing |= buttons.is_down(Action::Swing)
        || buttons.is_spare_down(KeyCode::KeyX)
        || is_clicked(MouseButton::Left);
    controls.dodge |= buttons.is_pressed(Action::Dodge)
        || buttons.is_spare_pressed(KeyCode::KeyK)
        || is_clicked(MouseButton::Right);
    controls.interact |= buttons.is_pressed(Action::Interact);
    controls.is_swing_held = buttons.is_down(Action::Swing)
        || buttons.is_spare_down(KeyCode::KeyX)
        || mouse.pressed(MouseButton::Left) && !interface.is_pointer_over_area();
    if buttons.is_pressed(Action::Spin) {
        (controls.swing, *spin_seconds) = (true, SPIN_HOLD_SECONDS);
    }
    *spin_seconds -= time.delta_secs();
    controls.is_swing_held |= *spin_seconds > 0.0;
    let mut specials = [Move::Parry].into_iter().chain(Move::TOOLS);
    controls.special = specials
        .find(|&it| buttons.is_pressed(action_of(it)))
        .or(controls.special);
    controls.call |= buttons.is_pressed(Action::Call);
}
