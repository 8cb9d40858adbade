//! What makes matter fall.

use bevy::math::{Vec3, Vec3A};

/// The acceleration of matter, in metres a second each second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pull {
    pub uniform: Vec3,
    pub centre: Vec3,
    /// Towards the centre.
    pub inward: f32,
    /// The share of its speed that matter loses each second.
    pub drag: f32,
}

impl Pull {
    pub(super) fn strength(self) -> f32 {
        self.uniform.length() + self.inward
    }

    pub(super) fn at(self, point: Vec3) -> Vec3A {
        (self.uniform + (self.centre - point).clamp_length_max(1.0) * self.inward).into()
    }
}
