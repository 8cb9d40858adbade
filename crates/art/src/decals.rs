//! Flat, see-through shapes that lie on the ground.

use std::f32::consts::{PI, TAU};

use bevy::math::{Vec2, vec3};
use tumbletide_base::Colour;

use super::{Shape, Vertex};

const SEGMENTS: usize = 24;

/// Rings of (radius, opacity), from the middle out.
pub fn disc(rings: &[(f32, f32)], colour: Colour) -> Shape {
    lane(0.0, rings, colour)
}

/// A disc that is stretched into a capsule along +z.
pub fn lane(length: f32, rings: &[(f32, f32)], colour: Colour) -> Shape {
    let rim = |half: usize, shift: f32| {
        (0..=SEGMENTS / 2).map(move |step| {
            (
                Vec2::from_angle(PI * half as f32 + TAU * step as f32 / SEGMENTS as f32),
                shift,
            )
        })
    };
    let spokes: Vec<_> = rim(0, length)
        .chain(rim(1, 0.0))
        .chain([(Vec2::X, length)])
        .collect();
    sheet(&spokes, rings, colour, |_| 1.0)
}

/// The trail of a blade across the front, from the right hand to the left.
pub fn slash(reach: f32, colour: Colour) -> Shape {
    let spokes: Vec<_> = (0..=12_u8)
        .map(|step| (Vec2::from_angle(0.25 + 0.22 * f32::from(step)), 0.0))
        .collect();
    sheet(
        &spokes,
        &[(0.45 * reach, 0.0), (0.9 * reach, 0.85), (reach, 1.0)],
        colour,
        |spoke| 1.0 - spoke as f32 / 12.0,
    )
}

/// Joins neighbouring spokes, each a direction and a shift along z, ring by ring.
fn sheet(
    spokes: &[(Vec2, f32)],
    rings: &[(f32, f32)],
    colour: Colour,
    strength: impl Fn(usize) -> f32,
) -> Shape {
    let corner = |spoke: usize, (radius, opacity): (f32, f32)| {
        let (direction, shift) = spokes[spoke];
        let position = vec3(direction.x * radius, 0.0, direction.y * radius + shift);
        Vertex {
            opacity: opacity * strength(spoke),
            ..Vertex::new(position, colour)
        }
    };
    let mut shape = Shape::default();
    for spoke in 1..spokes.len() {
        for band in rings.windows(2) {
            let [a, b, c, d] = [(spoke - 1, 0), (spoke, 0), (spoke, 1), (spoke - 1, 1)]
                .map(|(spoke, ring)| corner(spoke, band[ring]));
            shape.0.extend([[a, b, c], [a, c, d]]);
        }
    }
    shape
}
