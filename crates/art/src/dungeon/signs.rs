//! The emblem and the colour of each of a dungeon's six faces. Walls, doors and the HUD share them.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::math::{Vec2, vec2, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::{Dungeon, Face, plan::Era};

use crate::{Shape, primitives::lathe};

/// What an emblem is set in.
pub const SIGN_GROUND: u32 = 0xf4_ec_d8;

/// As sRGB.
pub fn dye(face: Face) -> u32 {
    match face {
        Face::MinusY => 0x86_5c_38,
        Face::PlusY => 0x38_44_8c,
        Face::PlusX => 0xd4_5a_2c,
        Face::MinusX => 0x84_48_84,
        Face::PlusZ => 0x1c_88_9c,
        Face::MinusZ => 0x4c_88_44,
    }
}

/// The colour of an era's stone in the portal, as sRGB.
pub fn era_dye(era: Era) -> u32 {
    [0xff_90_40, 0xff_e0_70, 0x90_b8_ff, 0x70_ff_90][era as usize]
}

/// The colour of the bands in a wall. In a temporal dungeon, it is new in the Heyday and then fades.
pub(super) fn inlay(dungeon: &Dungeon, face: Face) -> Colour {
    Colour::hex(match dungeon.moment.era {
        _ if !dungeon.design.layout.temporal => dye(face),
        Era::Infant | Era::Child => 0xc0_48_30,
        Era::Adult => 0x60_50_68,
        Era::Aged => 0x38_58_38,
    })
}

/// The emblem's triangles, within a circle of radius 1, with y up.
pub fn sign(face: Face) -> Vec<[Vec2; 3]> {
    let spoke = |turns: f32| Vec2::from_angle(FRAC_PI_2 + turns * TAU);
    match face {
        Face::MinusY => vec![
            [vec2(-0.9, -0.45), vec2(0.45, -0.45), vec2(-0.22, 0.72)],
            [vec2(0.0, -0.45), vec2(0.9, -0.45), vec2(0.45, 0.3)],
        ],
        Face::PlusY => strip(10, |share| {
            let is_point = (share * 10.0).round() % 2.0 == 0.0;
            [Vec2::ZERO, spoke(share) * if is_point { 1.0 } else { 0.42 }]
        }),
        Face::PlusX => {
            let ray = |rank: u8| {
                [(-0.3, 0.62), (0.0, 1.0), (0.3, 0.62)]
                    .map(|(aside, far)| spoke((f32::from(rank) + aside) / 10.0) * far)
            };
            let disc = strip(16, |share| [Vec2::ZERO, spoke(share) * 0.52]);
            disc.into_iter().chain((0..10).map(ray)).collect()
        }
        Face::MinusX => strip(12, |share| {
            let rim = Vec2::from_angle((0.3 + 1.4 * share) * PI) * 0.9;
            [rim + Vec2::X * 0.62 * (share * PI).sin(), rim]
        }),
        Face::PlusZ => {
            let wave = |height: f32| {
                strip(12, move |share| {
                    let middle = vec2(share * 1.6 - 0.8, height + 0.16 * (share * 1.5 * TAU).sin());
                    [middle + Vec2::Y * 0.13, middle - Vec2::Y * 0.13]
                })
            };
            [wave(0.28), wave(-0.28)].concat()
        }
        Face::MinusZ => {
            let half = |side: f32| {
                strip(8, move |share| {
                    let rib = vec2(side * 0.04, share * 1.8 - 0.9);
                    [
                        rib,
                        rib + Vec2::X * side * 0.5 * (share.powf(0.75) * PI).sin(),
                    ]
                    .map(|point| Vec2::from_angle(-0.5).rotate(point))
                })
            };
            [half(1.0), half(-1.0)].concat()
        }
    }
}

/// The band between two curves.
fn strip(pieces: u8, edges: impl Fn(f32) -> [Vec2; 2]) -> Vec<[Vec2; 3]> {
    let piece = |piece: u8| {
        let [[a, b], [c, d]] =
            [piece, piece + 1].map(|it| edges(f32::from(it) / f32::from(pieces)));
        [[a, b, d], [a, d, c]]
    };
    (0..pieces).flat_map(piece).collect()
}

/// A disc of radius 1 that lies on the ground, with the emblem's top towards −z.
pub(super) fn medallion(face: Face) -> Shape {
    let colour = Colour::hex(dye(face));
    let mut shape = lathe(16, &[(1.0, 0.0), (0.97, 0.03)], colour)
        + lathe(16, &[(0.9, 0.03), (0.88, 0.04)], Colour::hex(SIGN_GROUND));
    for [a, b, c] in sign(face) {
        let corners = if (b - a).perp_dot(c - a) > 0.0 {
            [a, b, c]
        } else {
            [a, c, b]
        };
        shape.triangle(
            corners.map(|it| vec3(it.x * 0.8, 0.05, -it.y * 0.8)),
            colour,
        );
    }
    shape.glowing(0.25)
}
