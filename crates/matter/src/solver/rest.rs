//! Slows a pool that is nearly still, and puts it to sleep once it is calm. Its speeds and times are
//! those of the game's [`Scale`].

use super::{Pull, scale::Scale};

/// Metres a second. One particle that is faster, such as a falling drop, keeps the pool awake.
const CALM_TOP_SPEED: f32 = 1.5;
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
    /// What the typical speed must be under, for this mix of materials to sleep.
    pub calm: f32,
    /// That of the fastest body in it.
    pub of_bodies: f32,
    /// Whether a body in it is pushed, or is sinking or rising, however slowly.
    pub has_body_adrift: bool,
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

    pub fn drag(&self, scale: Scale) -> f32 {
        SETTLING_DRAG * scale.rate * f32::from(self.recent_speed < SETTLING_SPEED)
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

    pub fn watch(&mut self, speeds: Speeds, scale: Scale, seconds: f32) {
        let (typical, top) = (speeds.typical / scale.speed, speeds.top / scale.speed);
        let seconds = seconds * scale.rate;
        let remembered = self.recent_speed * (1.0 - FORGETTING_RATE * seconds);
        self.recent_speed = remembered.max(typical).max(speeds.of_bodies / scale.speed);
        let is_calm = typical < speeds.calm
            && top < CALM_TOP_SPEED
            && speeds.of_bodies < CALM_BODY_SPEED * scale.speed
            && !speeds.has_body_adrift;
        self.calm_seconds = if is_calm {
            self.calm_seconds + seconds
        } else {
            0.0
        };
    }
}
