//! A voyage in the window: the chart's screen, the moves between its legs, and its saves.

mod arrival;
mod endings;
mod harbour;
mod helm;
pub(super) mod holdings;
mod legs;
mod logbook;
mod mist;
mod offering;
mod parchment;

use bevy::prelude::*;

pub(super) use arrival::Arrival;
pub(super) use legs::{begin, climb_out, disembark, embark, next_leg, resume};
pub(super) use logbook::OpenLogbook;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        legs::plugin,
        helm::plugin,
        arrival::plugin,
        endings::plugin,
        offering::plugin,
        logbook::plugin,
    ));
}
