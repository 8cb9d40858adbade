//! A boot's print in sand.

use tumbletide_base::Colour;

use super::Grain;
use crate::{Shape, primitives::lathe};

/// It lies on the ground, with its toe towards −z. A raised rim and a dark floor stand in for a
/// dent, which the sand's own surface would hide.
pub fn footprint(sand: Colour) -> Shape {
    let dent = |width: f32, length: f32| {
        let rim = lathe(10, &[(1.35, -0.2), (1.1, 0.9), (1.0, 0.3)], sand);
        let floor = lathe(10, &[(1.05, 0.45)], sand.shade(0.62));
        (rim + floor).stretched(width, 0.025, length)
    };
    (dent(0.06, 0.1).at(0.0, 0.0, -0.06) + dent(0.048, 0.05).at(0.0, 0.0, 0.11))
        .grained(Grain::Sand)
}
