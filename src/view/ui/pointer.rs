//! Gives egui one press or release of a button in each frame.
//!
//! egui sees only where the pointer is at the end of a frame. On a slow frame, a slider would
//! follow the pointer on after it was let go, and a click would land where the pointer went next.

use bevy::prelude::*;
use bevy_egui::{EguiInput, egui::Event};

pub(super) fn pace(mut input: Single<&mut EguiInput>, mut held_back: Local<Vec<Event>>) {
    held_back.append(&mut input.events);
    input.events = through_first_button(&mut held_back);
}

fn through_first_button(events: &mut Vec<Event>) -> Vec<Event> {
    let first = events
        .iter()
        .position(|event| matches!(event, Event::PointerButton { .. }));
    events
        .drain(..first.map_or(events.len(), |first| first + 1))
        .collect()
}
