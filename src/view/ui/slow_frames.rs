//! Keeps quick clicks and chords whole when a frame is slow.
//!
//! egui sees only where the pointer is, and which modifiers are held, at the end of a frame.

use bevy::{
    input::{InputSystems, keyboard::Key},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPreUpdateSet, egui::Event, input::ModifierKeysState,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            allow_long_clicks,
            hold_modifiers
                .after(InputSystems)
                .after(EguiInputSet::InitReading)
                .before(EguiInputSet::FocusContext),
            pace_buttons
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        ),
    );
}

/// A press and its release are at least a frame apart, and egui would call 0.8 s too long.
fn allow_long_clicks(contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in contexts {
        let context = context.get_mut();
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    }
}

/// Or a Ctrl+Z that began and ended in one frame would be a plain Z.
fn hold_modifiers(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    let was_held = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    (modifiers.ctrl, modifiers.win) = (was_held(Key::Control), was_held(Key::Super));
}

/// One press or release in each frame. Or a slider would follow the pointer on after it was let
/// go, and a click would land where the pointer went next.
fn pace_buttons(mut input: Single<&mut EguiInput>, mut held_back: Local<Vec<Event>>) {
    held_back.append(&mut input.events);
    let first = held_back
        .iter()
        .position(|event| matches!(event, Event::PointerButton { .. }));
    let count = first.map_or(held_back.len(), |first| first + 1);
    input.events = held_back.drain(..count).collect();
}
