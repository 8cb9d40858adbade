//! A dungeon's art.

mod bays;
mod creatures;
mod decay;
mod fittings;
mod folk;
mod footprint;
mod furniture;
mod kit;
mod lamplight;
mod masonry;
mod ornaments;
mod prizes;
mod seal;
pub mod signs;
mod tools;
mod vista;
mod wanderers;
mod waters;
pub mod works;

use bevy::math::{Mat3, Quat, Vec3};
use tumbletide_dungeon::Face;

use super::{Grain, Shape};

pub use bays::{Window, windows};
pub use creatures::{denizen, tadpole, witch};
pub use fittings::{lantern, lever_handle};
pub use footprint::footprint;
pub use lamplight::Lamplight;
pub use masonry::{hidden_runes, mover, room};
pub use prizes::prize;
pub use tools::deed_sign;
pub use vista::vistas;
pub use wanderers::wanderer;
pub use waters::waters;

/// Turns a model that stands on the ground to stand on a face. On a wall, its −z is upwards.
pub fn standing_on(face: Face) -> Quat {
    let out = -face.vector();
    let back = if out.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z };
    Quat::from_mat3(&Mat3::from_cols(out.cross(back), out, back))
}

impl Shape {
    fn grained(self, grain: Grain) -> Self {
        self.each(|vertex| vertex.grain = grain)
    }

    fn fixed(self, at: Vec3, on: Face) -> Self {
        self.turned(standing_on(on)).moved(at)
    }
}
