//! The few solids that every model is put together from.

use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};

use bevy::math::{Quat, Vec2, Vec3, vec3};
use tumbletide_base::Colour;

use super::Shape;

/// Turns a profile of (radius, height), from the bottom up, about the y axis. The top is capped.
pub(super) fn lathe(sides: usize, profile: &[(f32, f32)], colour: Colour) -> Shape {
    let point = |(radius, height): (f32, f32), side: usize| {
        let (sine, cosine) = ((side % sides) as f32 * TAU / sides as f32).sin_cos();
        vec3(radius * sine, height, radius * cosine)
    };
    let rings: Vec<_> = profile
        .iter()
        .copied()
        .chain(profile.last().map(|&(_, top)| (0.0, top)))
        .collect();
    let mut shape = Shape::default();
    for band in rings.windows(2) {
        for side in 0..sides {
            shape.quad(
                [
                    point(band[0], side),
                    point(band[0], side + 1),
                    point(band[1], side + 1),
                    point(band[1], side),
                ],
                colour,
            );
        }
    }
    shape
}

/// A ball, centred on the origin.
pub fn ball(radius: f32, colour: Colour) -> Shape {
    lathe(
        6,
        &[
            (0.0, -1.0),
            (0.74, -0.62),
            (1.04, 0.0),
            (0.74, 0.62),
            (0.0, 1.0),
        ],
        colour,
    )
    .scaled(radius)
}

/// A finer ball, for what is seen from close by.
pub(super) fn orb(radius: f32, colour: Colour) -> Shape {
    let ring = |rank: u8| {
        let (sine, cosine) = (f32::from(rank) * TAU / 12.0).sin_cos();
        (radius * sine.max(0.0), -radius * cosine)
    };
    lathe(10, &(0..=6).map(ring).collect::<Vec<_>>(), colour)
}

/// A cheap ball, for what is small.
pub(super) fn bead(radius: f32, colour: Colour) -> Shape {
    lathe(4, &[(0.0, -radius), (radius, 0.0), (0.0, radius)], colour)
}

/// Half a ball, for what sits on the ground.
pub(super) fn dome(radius: f32, colour: Colour) -> Shape {
    lathe(
        6,
        &[(0.95, -0.3), (1.0, 0.3), (0.6, 0.8), (0.0, 0.95)],
        colour,
    )
    .scaled(radius)
}

/// A box, centred on the origin.
pub(super) fn block(x: f32, y: f32, z: f32, colour: Colour) -> Shape {
    let corner = SQRT_2 / 2.0;
    lathe(4, &[(0.0, -0.5), (corner, -0.5), (corner, 0.5)], colour)
        .yawed(FRAC_PI_4)
        .stretched(x, y, z)
}

/// A pole that tapers from one radius to another.
pub(super) fn rod(from: Vec3, to: Vec3, radii: [f32; 2], colour: Colour) -> Shape {
    let sides = if radii[0] < 0.09 { 3 } else { 5 };
    lathe(
        sides,
        &[(radii[0], 0.0), (radii[1], from.distance(to))],
        colour,
    )
    .turned(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()))
    .moved(from)
}

/// Rods through a run of points, tapering all the way.
pub(super) fn bough(points: &[Vec3], radii: [f32; 2], colour: Colour) -> Shape {
    let radius =
        |index: usize| radii[0] + (radii[1] - radii[0]) * index as f32 / (points.len() - 1) as f32;
    let piece = |(index, ends): (usize, &[Vec3])| {
        rod(ends[0], ends[1], [radius(index), radius(index + 1)], colour)
    };
    points.windows(2).enumerate().map(piece).sum()
}

/// A pointed prism, one metre wide for each four of height.
pub(super) fn crystal(height: f32, colour: Colour) -> Shape {
    lathe(5, &[(0.11, 0.0), (0.17, 0.68), (0.0, 1.0)], colour).scaled(height)
}

/// A creased leaf, facing up, that arches out along +z and ends at the height `tip`.
pub(super) fn frond(length: f32, width: f32, arch: f32, tip: f32, colour: Colour) -> Shape {
    let (crest, end) = (vec3(0.0, arch, length * 0.5), vec3(0.0, tip, length));
    let edge = vec3(width / 2.0, arch - width * 0.22, length * 0.48);
    let mut half = Shape::default();
    half.triangle([Vec3::ZERO, crest, edge], colour.shade(0.85));
    half.triangle([crest, end, edge], colour.shade(1.15));
    half.paired()
}

/// An outline in x and y, given anticlockwise around the origin, with a thickness in z.
pub(super) fn plate(outline: &[Vec2], thickness: f32, colour: Colour) -> Shape {
    let (front, back) = (thickness / 2.0, -thickness / 2.0);
    let mut shape = Shape::default();
    for (index, &here) in outline.iter().enumerate() {
        let next = outline[(index + 1) % outline.len()];
        shape.triangle(
            [Vec3::Z * front, here.extend(front), next.extend(front)],
            colour,
        );
        shape.triangle(
            [Vec3::Z * back, next.extend(back), here.extend(back)],
            colour,
        );
        shape.quad(
            [
                here.extend(front),
                here.extend(back),
                next.extend(back),
                next.extend(front),
            ],
            colour,
        );
    }
    shape
}

/// `count` things, turned evenly about the y axis.
pub(super) fn around(count: usize, mut make: impl FnMut(usize) -> Shape) -> Shape {
    (0..count)
        .map(|index| make(index).yawed(index as f32 * TAU / count as f32))
        .sum()
}
