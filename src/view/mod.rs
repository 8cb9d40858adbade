//! The window. It draws the rules, and reaches into a visit only by the controls and the settings.

mod buttons;
mod camera;
mod capture;
mod curtain;
pub(crate) mod dungeon;
pub(crate) mod island;
mod launch;
mod preferences;
mod quality;
mod readiness;
mod screen;
pub(crate) mod shapes;
#[cfg(feature = "sound")]
mod sound;
mod system_check;
mod timing;
pub(crate) mod ui;
mod visits;
mod voyage;
mod workshop;

use bevy::prelude::*;

pub(crate) use capture::{Shot, encode_png};
pub(crate) use launch::{Ending, INTERRUPTED, Launch, Outset};
pub(crate) use preferences::Preferences;
pub(crate) use quality::Quality;
pub(crate) use readiness::Unready;
pub(crate) use screen::{FromStudio, Screen};
pub(crate) use timing::Timing;

/// All that makes and moves models in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Drawing;

fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        camera::plugin,
        readiness::plugin,
        capture::plugin,
        workshop::plugin,
        curtain::plugin,
        timing::plugin,
        ui::plugin,
        island::plugin,
        dungeon::plugin,
        voyage::plugin,
        buttons::plugin,
        preferences::plugin,
        #[cfg(feature = "sound")]
        sound::plugin,
    ));
}
