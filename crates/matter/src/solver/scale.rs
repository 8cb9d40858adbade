//! Matter behaves alike at every size and under any gravity, if its speeds and times are measured
//! in the right units. This is Froude's similarity.

use super::Pull;
use crate::{CELL_METRES, Cave, physics::EARTH_GRAVITY};

/// Under weaker gravity than this, in metres a second each second, nothing slows any further.
const LEAST_GRAVITY: f32 = 0.05;

/// The length of water that the times for coming to rest are meant for.
const ROOM_CELLS: f32 = 18.0;

/// The solver's constants are for the game's cell and Earth's gravity, where both of these are 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Multiplies a speed.
    pub speed: f32,
    /// Multiplies a rate, and divides a time.
    pub rate: f32,
    /// Multiplies a rate of coming to rest. Long water sloshes slowly, and would otherwise be taken
    /// to have stopped at the still moment of a slosh.
    pub resting_rate: f32,
}

impl Scale {
    /// `water_cells` is the length of the pool, or 0 if it has no water.
    pub fn of(walls: &Cave, pull: Pull, water_cells: usize) -> Self {
        let length = walls.spacing.min_element() / CELL_METRES;
        let gravity = pull.strength().max(LEAST_GRAVITY) / EARTH_GRAVITY;
        let rate = (gravity / length).sqrt();
        Self {
            speed: (gravity * length).sqrt(),
            rate,
            resting_rate: rate * (ROOM_CELLS / water_cells as f32).min(1.0),
        }
    }
}
