//! Slows a pool that is nearly still, and puts it to sleep once it is calm. Its speeds and times are
//! those of the game's [`Scale`].

use super::{
    Pull,
    cells::Cell,
    scale::Scale,
    substep::{Blend, SPEED_LIMIT},
};
use crate::Substance;

/// Metres a second.
const CALM_BODY_SPEED: f32 = 0.03;
const CALM_SECONDS: f32 = 0.75;
/// Water would slosh for minutes, so once its recent speed is under this, it is given a drag.
const SETTLING_SPEED: f32 = 0.2;
/// The share of its speed that it then loses each second.
const SETTLING_DRAG: f32 = 2.0;
/// How fast a peak of speed is forgotten, each second. It must outlast the still moment of a slosh.
const FORGETTING_RATE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Speeds {
    /// The root of the mean square.
    pub typical: f32,
    pub top: f32,
    /// What those two must be under, for this mix of materials to sleep.
    pub calm: [f32; 2],
    /// That of the fastest body in it.
    pub of_bodies: f32,
    /// Whether someone wades in it, or anything in it is pushed, sinking or rising, however slowly.
    pub is_disturbed: bool,
}

/// The speeds of one layer's cells, summed by the thread that moves it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Each square is weighted by its cell's fullness.
    squares: f32,
    fullness: f32,
    top_square: f32,
    /// Whether sand is falling through water.
    is_cloudy: bool,
}

impl Tally {
    pub fn of(cells: &[Cell], is_cloudy: bool) -> Self {
        let one = |cell: &Cell| Self {
            squares: cell.square * cell.fullness,
            fullness: cell.fullness,
            top_square: cell.square,
            is_cloudy,
        };
        cells.iter().map(one).fold(Self::default(), Self::and)
    }

    fn and(self, other: Self) -> Self {
        Self {
            squares: self.squares + other.squares,
            fullness: self.fullness + other.fullness,
            top_square: self.top_square.max(other.top_square),
            is_cloudy: self.is_cloudy || other.is_cloudy,
        }
    }
}

impl Speeds {
    pub fn of(layers: impl Iterator<Item = Tally>, blend: Blend) -> Self {
        let all = layers.fold(Tally::default(), Tally::and);
        let material = match blend {
            Blend::Pure(material) => material,
            Blend::Mixed => Substance::Sand,
        };
        Self {
            typical: (all.squares / all.fullness.max(f32::MIN_POSITIVE)).sqrt(),
            top: all.top_square.sqrt().min(SPEED_LIMIT),
            calm: material.nature().calm_speeds,
            of_bodies: 0.0,
            is_disturbed: all.is_cloudy,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    pull: Pull,
    recent_speed: f32,
    calm_seconds: f32,
    is_disturbed: bool,
}

impl Rest {
    pub fn is_asleep(&self) -> bool {
        self.calm_seconds >= CALM_SECONDS
    }

    pub fn is_disturbed(&self) -> bool {
        self.is_disturbed
    }

    pub fn drag(&self, scale: Scale) -> f32 {
        SETTLING_DRAG * scale.resting_rate * f32::from(self.recent_speed < SETTLING_SPEED)
    }

    pub fn wake(&mut self) {
        self.calm_seconds = 0.0;
        self.recent_speed = self.recent_speed.max(2.0 * SETTLING_SPEED);
    }

    /// Gives whether the pull is as it was.
    pub fn feel(&mut self, pull: Pull) -> bool {
        let is_steady = std::mem::replace(&mut self.pull, pull) == pull;
        if !is_steady {
            self.wake();
        }
        is_steady
    }

    pub fn watch(&mut self, speeds: Speeds, scale: Scale, seconds: f32) {
        let (typical, top) = (speeds.typical / scale.speed, speeds.top / scale.speed);
        let seconds = seconds * scale.resting_rate;
        let remembered = self.recent_speed * (1.0 - FORGETTING_RATE * seconds);
        self.recent_speed = remembered.max(typical).max(speeds.of_bodies / scale.speed);
        let is_calm = typical < speeds.calm[0]
            && top < speeds.calm[1]
            && speeds.of_bodies < CALM_BODY_SPEED * scale.speed
            && !speeds.is_disturbed;
        self.is_disturbed = speeds.is_disturbed;
        self.calm_seconds = if is_calm {
            self.calm_seconds + seconds
        } else {
            0.0
        };
    }
}
