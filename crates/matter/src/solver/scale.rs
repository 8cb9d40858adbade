//! Matter behaves alike at every size and under any gravity, if its speeds and times are measured
//! in the right units. This is Froude's similarity.

use super::Pull;
use crate::{CELL_METRES, Cave, physics::EARTH_GRAVITY};

/// Under weaker gravity than this, in metres a second each second, nothing slows any further.
const LEAST_GRAVITY: f32 = 0.05;

/// The solver's constants are for the game's cell and Earth's gravity, where both of these are 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Multiplies a speed.
    pub speed: f32,
    /// Multiplies a rate, and divides a time.
    pub rate: f32,
}

impl Scale {
    pub fn of(walls: &Cave, pull: Pull) -> Self {
        let length = walls.spacing.min_element() / CELL_METRES;
        let gravity = pull.strength().max(LEAST_GRAVITY) / EARTH_GRAVITY;
        Self {
            speed: (gravity * length).sqrt(),
            rate: (gravity / length).sqrt(),
        }
    }
}
