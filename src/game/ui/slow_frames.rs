//! Keeps quick clicks and keyboard shortcuts from being lost when a frame is slow.
//!
//! egui sees only where the pointer is, and which modifiers are held, at the end of a frame.

use bevy::{
    input::{InputSystems, keyboard::Key},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPreUpdateSet,
    egui::{self, Event},
    input::ModifierKeysState,
};

/// What a click opens is laid out in one frame, and can take a click or the keyboard in the next.
const LAYOUT_FRAMES: u32 = 2;
const DOUBLE_CLICK_SECONDS: f64 = 0.3;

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

/// Relaxes egui's time limits on clicks, since it times them by the frames in which it sees them.
fn allow_long_clicks(time: Res<Time<Real>>, contexts: Query<&mut EguiContext>) {
    let between_releases = f64::from(LAYOUT_FRAMES + 2) * time.delta_secs_f64();
    for mut context in contexts {
        context.get_mut().options_mut(|options| {
            options.input_options.max_click_duration = f64::INFINITY;
            options.input_options.max_double_click_delay = DOUBLE_CLICK_SECONDS + between_releases;
        });
    }
}

/// Counts a modifier that was just released as held. Otherwise a Ctrl+Z that began and ended in one
/// frame would be a plain Z.
fn hold_modifiers(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    let was_held = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    (modifiers.ctrl, modifiers.win) = (was_held(Key::Control), was_held(Key::Super));
}

fn pace_buttons(mut input: Single<&mut EguiInput>, mut backlog: Local<Backlog>) {
    backlog.pace(&mut input);
}

#[derive(Default)]
struct Backlog {
    events: Vec<Event>,
    screen: Option<egui::Rect>,
    frames_to_wait: u32,
    modifiers: egui::Modifiers,
}

impl Backlog {
    /// Passes on one press or release in each frame, or a slider would follow the pointer after it
    /// was let go. After a click or a resize, input waits until its target has been laid out.
    fn pace(&mut self, input: &mut egui::RawInput) {
        // `bevy_egui` repeats the modifiers in every frame, and any event makes egui ask for another.
        input.events.retain(|event| match *event {
            Event::ModifiersChanged(held) => std::mem::replace(&mut self.modifiers, held) != held,
            _ => true,
        });
        self.events.append(&mut input.events);
        if std::mem::replace(&mut self.screen, input.screen_rect) != input.screen_rect {
            self.frames_to_wait = LAYOUT_FRAMES;
        }
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            return;
        }
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let first = self.events.iter().position(is_button);
        let count = first.map_or(self.events.len(), |first| first + 1);
        input.events = self.events.drain(..count).collect();
        if let Some(Event::PointerButton { pressed: false, .. }) = input.events.last() {
            self.frames_to_wait = LAYOUT_FRAMES;
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Pos2, RawInput, TextEdit, pos2, vec2};

    use super::*;

    fn click(pos: Pos2) -> [Event; 3] {
        let button = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        [Event::PointerMoved(pos), button(true), button(false)]
    }

    #[test]
    fn modifiers_are_passed_on_only_when_they_change() {
        let mut backlog = Backlog::default();
        let passed = [true, true, false, false].map(|ctrl| {
            let mut input = RawInput::default();
            let held = egui::Modifiers { ctrl, ..default() };
            input.events.push(Event::ModifiersChanged(held));
            backlog.pace(&mut input);
            input.events.len()
        });
        assert_eq!(passed, [1, 0, 1, 0]);
    }

    #[test]
    fn in_one_long_frame_a_field_can_be_opened_clicked_and_typed_in() {
        let (context, mut backlog) = (egui::Context::default(), Backlog::default());
        let (mut is_open, mut text) = (false, String::new());
        let mut events = [click(pos2(20.0, 210.0)), click(pos2(20.0, 10.0))].concat();
        events.push(Event::Text("here".to_owned()));
        let row = |top| egui::Rect::from_min_size(pos2(0.0, top), vec2(200.0, 20.0));
        for _ in 0..20 {
            let mut input = RawInput {
                screen_rect: Some(row(0.0).union(row(400.0))),
                events: std::mem::take(&mut events),
                ..default()
            };
            backlog.pace(&mut input);
            let mut output = context.run_ui(input, |ui| {
                if is_open {
                    ui.put(row(0.0), TextEdit::singleline(&mut text));
                }
                is_open |= ui.put(row(200.0), egui::Button::new("Open")).clicked();
            });
            output.textures_delta.clear();
        }
        assert_eq!(text, "here");
    }
}
