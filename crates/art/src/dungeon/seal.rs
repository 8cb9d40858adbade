//! An alchemist's seal, inlaid in a wall. It is round, so that it has no up.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3Swizzles};
use tumbletide_base::{Colour, seed::Stream};

use crate::Shape;

const LIFT_METRES: f32 = 0.015;
const RIM_STROKES: usize = 40;
const RUNES: usize = 20;

/// One metre in radius, with a star of seven to nine points.
pub(super) fn seal(colour: Colour, stream: &mut Stream) -> Shape {
    let mut shape = Shape::default();
    let mut stroke = |from: Vec2, to: Vec2, width: f32| {
        let aside = (to - from).normalize_or_zero().perp() * width / 2.0;
        let corners = [from - aside, from + aside, to + aside, to - aside];
        shape.quad(corners.map(|at| at.extend(LIFT_METRES).xzy()), colour);
    };
    let spoke = |step: usize, steps: usize| Vec2::from_angle(step as f32 * TAU / steps as f32);
    for (radius, width) in [(1.0, 0.03), (0.78, 0.016), (0.2, 0.016)] {
        for step in 0..RIM_STROKES {
            let [from, to] = [step, step + 1].map(|step| spoke(step, RIM_STROKES) * radius);
            stroke(from, to, width);
        }
    }
    let points = 7 + stream.below(3);
    for point in 0..points {
        let [from, to] = [point, point + (points - 1) / 2].map(|point| spoke(point, points) * 0.78);
        stroke(from, to, 0.016);
    }
    for rune in 0..RUNES {
        let out = spoke(rune, RUNES);
        stroke(out * 0.83, out * 0.94, 0.012);
        for _ in 0..2 {
            let root = out * stream.between(0.86, 0.91);
            stroke(
                root,
                root + Vec2::from_angle(stream.between(0.0, TAU)) * 0.06,
                0.012,
            );
        }
    }
    shape.shaded(0.6).glowing(0.45)
}
