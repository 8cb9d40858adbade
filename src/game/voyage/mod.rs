//! A voyage in the window: the chart's screen, the moves between its legs, and its saves.

mod arrival;
mod endings;
mod helm;
mod legs;
mod mist;
mod parchment;

use bevy::prelude::*;

pub(super) use legs::{begin, climb_out, disembark, embark, next_leg, resume};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((legs::plugin, helm::plugin, arrival::plugin, endings::plugin));
}
