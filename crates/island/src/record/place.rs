//! Where a spawn or a plant stands.

use bevy::math::{I16Vec2, Vec2};
use hexx::Hex;

use crate::hexes::centre;

/// A hex and a point in it, to the centimetre. It is small because a large island has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    hex: I16Vec2,
    centimetres: I16Vec2,
}

impl Place {
    /// A point too far out to store (hundreds of metres) is clamped, but stays outside its hex.
    pub fn new(hex: Hex, at: Vec2) -> Self {
        Self {
            hex: I16Vec2::new(hex.x as i16, hex.y as i16),
            centimetres: (at * 100.0).round().as_i16vec2(),
        }
    }

    pub fn hex(self) -> Hex {
        Hex::new(self.hex.x.into(), self.hex.y.into())
    }

    /// Metres from the middle of the hex.
    pub fn at(self) -> Vec2 {
        self.centimetres.as_vec2() / 100.0
    }

    pub fn in_world(self) -> Vec2 {
        centre(self.hex()) + self.at()
    }
}
