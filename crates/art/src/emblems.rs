//! The colour and symbol that a key shares with its doors. Either alone tells the keys apart.

#![expect(clippy::unreadable_literal, reason = "colours are read as six digits")]

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Vec2, vec2};
use tumbletide_island::KeyId;

#[derive(Clone, Copy)]
pub struct Emblem {
    pub name: &'static str,
    pub srgb: u32,
    figure: Figure,
}

#[derive(Clone, Copy)]
enum Figure {
    /// A star's number of points, and the radius of the dips between them as a share of theirs.
    Star(usize, f32),
    /// The left half, from the top down.
    Mirrored(&'static [(f32, f32)]),
}

const EMBLEMS: [(&str, u32, Figure); KeyId::COUNT] = [
    ("triangle", 0xff5a4c, Figure::Star(3, 0.5)),
    (
        "square",
        0x4aa8ff,
        Figure::Mirrored(&[(0.0, 0.75), (-0.75, 0.75), (-0.75, -0.75), (0.0, -0.75)]),
    ),
    ("star", 0xffd23c, Figure::Star(5, 0.45)),
    (
        "cross",
        0x5ce070,
        Figure::Mirrored(&[
            (0.0, 0.95),
            (-0.3, 0.95),
            (-0.3, 0.3),
            (-0.95, 0.3),
            (-0.95, -0.3),
            (-0.3, -0.3),
            (-0.3, -0.95),
            (0.0, -0.95),
        ]),
    ),
    ("diamond", 0xc878ff, Figure::Star(2, 0.6)),
    ("heart", 0xff8cc0, Emblem::HEART),
    (
        "arrow",
        0xff9a2c,
        Figure::Mirrored(&[
            (0.0, 1.0),
            (-0.9, 0.0),
            (-0.35, 0.0),
            (-0.35, -0.95),
            (0.0, -0.95),
        ]),
    ),
    (
        "drop",
        0x50e8e0,
        Figure::Mirrored(&[
            (0.0, 1.05),
            (-0.62, -0.1),
            (-0.65, -0.5),
            (-0.35, -0.88),
            (0.0, -0.95),
        ]),
    ),
    (
        "hourglass",
        0xc8e04c,
        Figure::Mirrored(&[
            (0.0, 0.9),
            (-0.75, 0.9),
            (-0.14, 0.0),
            (-0.75, -0.9),
            (0.0, -0.9),
        ]),
    ),
    (
        "crown",
        0xd8a070,
        Figure::Mirrored(&[
            (0.0, 0.9),
            (-0.35, 0.15),
            (-0.95, 0.7),
            (-0.7, -0.7),
            (0.0, -0.7),
        ]),
    ),
    ("sun", 0x9aa4ff, Figure::Star(9, 0.6)),
    ("moon", 0xf4f4f4, Figure::Star(8, 1.0)),
];

impl Emblem {
    const HEART: Figure = Figure::Mirrored(&[
        (0.0, 0.45),
        (-0.25, 0.8),
        (-0.6, 0.87),
        (-0.92, 0.62),
        (-0.97, 0.22),
        (-0.7, -0.22),
        (0.0, -0.92),
    ]);

    pub fn of(key: KeyId) -> Self {
        let (name, srgb, figure) = EMBLEMS[usize::from(key.0)];
        Self { name, srgb, figure }
    }

    /// The shape that also stands for health.
    pub fn heart_outline() -> Vec<Vec2> {
        Self::HEART.outline()
    }

    /// The symbol's corners, anticlockwise and about a unit from the origin. The whole outline can
    /// be seen from the origin, so a fan of triangles fills it.
    pub fn outline(self) -> Vec<Vec2> {
        self.figure.outline()
    }
}

impl Figure {
    fn outline(self) -> Vec<Vec2> {
        match self {
            Self::Star(points, dip) => {
                let corner = |index: usize| {
                    let radius = if index.is_multiple_of(2) { 1.0 } else { dip };
                    let (y, x) =
                        libm::sincosf(FRAC_PI_2 + TAU * index as f32 / (2 * points) as f32);
                    vec2(x, y) * radius
                };
                (0..2 * points).map(corner).collect()
            }
            Self::Mirrored(left) => {
                let right = left[1..left.len() - 1]
                    .iter()
                    .rev()
                    .map(|&(x, y)| vec2(-x, y));
                left.iter().map(|&(x, y)| vec2(x, y)).chain(right).collect()
            }
        }
    }
}
