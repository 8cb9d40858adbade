//! The windowed game. It draws the state of the rules, and affects a visit (one stay on an island
//! or in a dungeon) only through the controls and the settings.

mod address;
mod buttons;
mod camera;
mod captions;
mod capture;
mod cues;
pub(crate) mod dungeon;
mod holds;
pub(crate) mod island;
mod launch;
mod loading_screen;
mod mesh_tasks;
#[cfg(not(target_family = "wasm"))]
mod opengl;
mod preferences;
mod quality;
mod readiness;
mod resolution;
mod screen;
pub(crate) mod shapes;
#[cfg(feature = "sound")]
mod sound;
mod system_check;
mod timing;
pub(crate) mod ui;
mod visits;
mod voyage;
#[cfg(not(target_family = "wasm"))]
mod window_icon;

use bevy::prelude::*;

pub(crate) use capture::{Shot, encode_png};
pub(crate) use launch::{Ending, INTERRUPTED, Launch, LaunchMode};
pub(crate) use preferences::Preferences;
pub(crate) use quality::Quality;
pub(crate) use readiness::{Readiness, Unready};
pub(crate) use screen::{FromStudio, Screen};
pub(crate) use timing::Timing;
pub(crate) use visits::descend;

/// The `Update` systems that make and move models.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Drawing;

fn plugin(app: &mut App) {
    app.add_plugins((
        (screen::plugin, address::plugin),
        (camera::plugin, resolution::plugin),
        readiness::plugin,
        capture::plugin,
        mesh_tasks::plugin,
        loading_screen::plugin,
        timing::plugin,
        ui::plugin,
        island::plugin,
        dungeon::plugin,
        voyage::plugin,
        (buttons::plugin, holds::plugin, captions::plugin),
        #[cfg(not(target_family = "wasm"))]
        window_icon::plugin,
        preferences::plugin,
        #[cfg(feature = "sound")]
        sound::plugin,
    ));
}
