//! The fixed step: timers that count it, and games that take it as fast as they can.

use bevy::prelude::*;
use tumbletide_matter::physics::{self, STEP_SECONDS};

use super::{Report, Visit};

pub(super) fn headless_app() -> App {
    physics::headless_app(super::plugin)
}

/// Steps a game until it has an outcome.
pub(super) fn play_out(app: &mut App) -> Report {
    loop {
        app.update();
        if let Some(report) = app.world().resource::<Visit>().report() {
            return report;
        }
    }
}

/// Counts a timer down by one step, and says whether it has run out.
pub(super) fn tick(seconds_left: &mut f32) -> bool {
    *seconds_left = (*seconds_left - STEP_SECONDS).max(0.0);
    *seconds_left == 0.0
}
