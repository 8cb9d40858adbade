//! The window. It watches the rules and draws them, and never changes them but through the controls.

mod camera;
mod capture;
pub(crate) mod dungeon;
mod frame_timer;
pub(crate) mod island;
mod launch;
mod screen;
pub(crate) mod shapes;
mod system_check;
pub(crate) mod ui;

use bevy::prelude::*;

pub(crate) use capture::{Shot, Unready};
pub(crate) use launch::{Ending, Launch, Outset};
pub(crate) use screen::{FromStudio, Screen};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// Shade is baked into the vertices. It can be played with no GPU.
    Low,
    /// Multisampling and bloom, with shadow maps on an island and finer stonework in a dungeon.
    High,
}

/// All that makes and moves models in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Drawing;

fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        camera::plugin,
        capture::plugin,
        frame_timer::plugin,
        ui::plugin,
        island::plugin,
        dungeon::plugin,
    ));
}
