//! The built-in models of props that lie on the ground.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec2, vec3};
use tumbletide_base::{Colour, seed::Stream};

use super::{
    Shape,
    dyes::{BONE, CANVAS, DARK_WOOD, DRIFTWOOD, FLAME, INK, RED, STEEL},
    primitives::{around, ball, bead, block, bough, crystal, frond, lathe, plate, rod},
};

pub(super) fn stones(rock: Colour, stream: &mut Stream) -> Shape {
    around(3, |_| {
        let stone = lathe(
            5,
            &[(1.0, -0.1), (0.65, 0.6)],
            rock.shade(stream.between(1.0, 1.5)),
        );
        stone.scaled(stream.between(0.14, 0.36)).at(0.33, 0.0, 0.0)
    })
}

pub(super) fn crystals(height: f32, colour: Colour, glow: f32, stream: &mut Stream) -> Shape {
    let side = |_| {
        crystal(height * stream.between(0.4, 0.7), colour.shade(0.75))
            .rolled(stream.between(0.4, 0.7))
    };
    (crystal(height, colour) + around(3, side))
        .grounded(height)
        .glowing(glow)
}

/// One rib, arching over from +x.
pub(super) fn rib(span: f32, height: f32, thickness: f32) -> Shape {
    let curve = [
        vec3(0.9, -0.1, 0.0),
        vec3(1.0, 0.4, 0.0),
        vec3(0.7, 0.82, 0.0),
        vec3(0.0, 1.0, 0.0),
    ];
    bough(
        &curve.map(|point| point * vec3(span, height, 1.0)),
        [thickness * 0.7, thickness],
        Colour::hex(BONE),
    )
}

pub(super) fn skull() -> Shape {
    let bone = Colour::hex(BONE);
    let horn = bough(
        &[
            vec3(0.2, 0.25, 0.0),
            vec3(0.5, 0.3, 0.0),
            vec3(0.58, 0.55, 0.1),
        ],
        [0.08, 0.0],
        bone,
    );
    let socket = bead(0.085, Colour::hex(INK)).at(0.14, 0.3, 0.17);
    ball(0.28, bone)
        .stretched(1.0, 0.8, 1.4)
        .at(0.0, 0.15, 0.08)
        + (horn + socket).paired()
}

pub(super) fn bones() -> Shape {
    let ribs = (1..3_u8).map(|index| {
        rib(0.3, 0.35, 0.06)
            .paired()
            .at(0.0, 0.0, -0.2 - 0.3 * f32::from(index))
    });
    skull() + ribs.sum()
}

pub(super) fn planks(stream: &mut Stream) -> Shape {
    around(2, |index| {
        let plank = block(
            stream.between(0.9, 1.5),
            0.08,
            0.26,
            Colour::hex(DRIFTWOOD).shade(0.5),
        );
        plank
            .rolled(0.12 * index as f32)
            .yawed(stream.between(0.0, 1.2))
            .at(0.15, 0.08, 0.0)
    })
}

pub(super) fn driftwood() -> Shape {
    let wood = Colour::hex(DRIFTWOOD);
    bough(
        &[
            vec3(-0.9, 0.1, 0.0),
            vec3(0.0, 0.15, 0.12),
            vec3(0.9, 0.2, -0.1),
        ],
        [0.19, 0.1],
        wood,
    ) + rod(
        vec3(0.0, 0.15, 0.12),
        vec3(0.5, 0.45, 0.55),
        [0.08, 0.03],
        wood,
    )
}

pub(super) fn starfish() -> Shape {
    around(5, |_| frond(0.42, 0.2, 0.12, 0.03, Colour::hex(FLAME))).at(0.0, 0.06, 0.0)
}

pub(super) fn broken_mast() -> Shape {
    let wood = Colour::hex(DARK_WOOD);
    let mut rag = Shape::default();
    for (left, right, hem) in [(-1.0, -0.2, 1.3), (-0.3, 0.5, 0.9), (0.4, 1.0, 1.7)] {
        rag.triangle(
            [
                vec3(left, 2.6, 0.18),
                vec3(f32::midpoint(left, right), hem, 0.4),
                vec3(right, 2.6, 0.18),
            ],
            Colour::hex(CANVAS).shade(0.7),
        );
    }
    let spars = rod(Vec3::NEG_Y * 0.3, Vec3::Y * 3.3, [0.18, 0.12], wood)
        + rod(
            vec3(-1.15, 2.6, 0.12),
            vec3(1.15, 2.6, 0.12),
            [0.09, 0.09],
            wood,
        );
    (spars + rag.two_sided().swaying(0.03)).rolled(0.18)
}

/// The back half of an aeroplane, broken off towards +z.
pub(super) fn plane_tail() -> Shape {
    let metal = Colour::hex(STEEL).shade(0.7);
    let body = lathe(6, &[(0.0, -1.3), (0.2, -1.2), (0.55, 1.3)], metal).pitched(FRAC_PI_2);
    let fin = [
        vec2(0.5, -0.3),
        vec2(0.45, 0.75),
        vec2(0.1, 0.75),
        vec2(-0.55, -0.3),
    ];
    let rudder = plate(&fin, 0.08, Colour::hex(RED))
        .yawed(FRAC_PI_2)
        .at(0.0, 0.4, -0.8);
    body + rudder + block(2.0, 0.08, 0.55, metal).at(0.0, 0.05, -0.9)
}
