//! Slows a pool that is nearly still, and puts it to sleep once it is calm.

use super::Pull;

/// Metres a second. One particle that is faster, such as a falling drop, keeps the pool awake.
const CALM_TOP_SPEED: f32 = 1.5;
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
    /// What the typical speed must be under, for this mix of materials to sleep.
    pub calm: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    pull: Pull,
    recent_speed: f32,
    calm_seconds: f32,
}

impl Rest {
    pub fn is_asleep(&self) -> bool {
        self.calm_seconds >= CALM_SECONDS
    }

    pub fn drag(&self) -> f32 {
        SETTLING_DRAG * f32::from(self.recent_speed < SETTLING_SPEED)
    }

    pub fn wake(&mut self) {
        self.calm_seconds = 0.0;
        self.recent_speed = self.recent_speed.max(2.0 * SETTLING_SPEED);
    }

    pub fn feel(&mut self, pull: Pull) {
        if std::mem::replace(&mut self.pull, pull) != pull {
            self.wake();
        }
    }

    pub fn watch(&mut self, speeds: Speeds, seconds: f32) {
        let remembered = self.recent_speed * (1.0 - FORGETTING_RATE * seconds);
        self.recent_speed = remembered.max(speeds.typical);
        let is_calm = speeds.typical < speeds.calm && speeds.top < CALM_TOP_SPEED;
        self.calm_seconds = if is_calm {
            self.calm_seconds + seconds
        } else {
            0.0
        };
    }
}
