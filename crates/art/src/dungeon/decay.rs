//! Props that time and calamity leave. Each stands on the ground, and on a wall its −z is upwards.

use std::f32::consts::TAU;

use bevy::math::{Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};

use super::{Grain, waters::FLOOD_METRES};
use crate::{
    Shape, Vertex,
    dyes::{BONE, DARK_WOOD, FLAME, GREEN, INK, WOOD},
    primitives::{around, ball, bead, block, bough, crystal, dome, lathe, rod},
};

/// Scatters `count` things at random within `metres`, each facing a random way.
fn strewn(
    count: usize,
    metres: f32,
    stream: &mut Stream,
    make: impl Fn(&mut Stream) -> Shape,
) -> Shape {
    around(count, |_| {
        make(stream)
            .yawed(stream.between(0.0, TAU))
            .at(stream.between(0.0, metres), 0.0, 0.0)
    })
}

pub(super) fn wreckage(stream: &mut Stream) -> Shape {
    let plank = |stream: &mut Stream| {
        block(
            stream.between(0.5, 1.3),
            0.05,
            0.16,
            Colour::hex(WOOD).shade(stream.between(0.35, 0.8)),
        )
        .rolled(stream.between(0.0, 0.45))
        .at(0.0, 0.12, 0.0)
    };
    strewn(9, 0.7, stream, plank).grained(Grain::Rough)
}

pub(super) fn bones(stream: &mut Stream) -> Shape {
    let white = Colour::hex(BONE);
    let bone = |_: &mut Stream| {
        rod(
            vec3(-0.22, 0.04, 0.0),
            vec3(0.22, 0.04, 0.0),
            [0.025; 2],
            white,
        ) + bead(0.05, white).at(0.22, 0.04, 0.0).paired()
    };
    let skull = ball(0.15, white) + bead(0.045, Colour::hex(INK)).at(0.06, 0.02, 0.12).paired();
    strewn(7, 0.7, stream, bone) + skull.yawed(stream.between(0.0, TAU)).at(0.0, 0.14, 0.0)
}

pub(super) fn vines(stream: &mut Stream) -> Shape {
    let mut shape = Shape::default();
    for strand in 0..5_u8 {
        let (x, joints) = (f32::from(strand) * 0.42 - 0.85, 4 + stream.below(4));
        let points: Vec<_> = (0..joints)
            .map(|joint| {
                vec3(
                    x + stream.between(-0.15, 0.15),
                    0.05,
                    joint as f32 * 0.42 - 1.2,
                )
            })
            .collect();
        shape += bough(&points, [0.04, 0.015], Colour::hex(DARK_WOOD));
        for &point in &points {
            let leaf = bead(0.17, Colour::hex(GREEN).shade(stream.between(0.5, 1.2)))
                .stretched(1.0, 0.3, 1.3);
            shape += leaf
                .yawed(stream.between(0.0, TAU))
                .glowing(0.1)
                .moved(point + vec3(stream.between(-0.15, 0.15), 0.04, 0.0));
        }
    }
    shape
}

pub(super) fn mushrooms(dye: Colour, stream: &mut Stream) -> Shape {
    let one = |stream: &mut Stream| {
        let stalk = rod(Vec3::ZERO, Vec3::Y * 0.4, [0.06, 0.04], Colour::hex(BONE));
        (stalk
            + dome(0.24, dye)
                .stretched(1.0, 0.6, 1.0)
                .glowing(0.6)
                .at(0.0, 0.36, 0.0))
        .scaled(stream.between(0.4, 1.3))
    };
    strewn(7, 0.8, stream, one)
}

pub(super) fn crystals(dye: Colour, stream: &mut Stream) -> Shape {
    let one = |stream: &mut Stream| {
        crystal(
            stream.between(0.3, 1.0),
            dye.shade(stream.between(0.7, 1.3)),
        )
        .rolled(stream.between(0.0, 0.6))
        .glowing(0.55)
    };
    strewn(9, 0.7, stream, one)
}

pub(super) fn cobweb(stream: &mut Stream) -> Shape {
    const SPOKES: usize = 8;
    let silk = |from: Vec3, to: Vec3| {
        let (mut thread, side) = (
            Shape::default(),
            (to - from).cross(Vec3::Y).normalize() * 0.008,
        );
        thread.quad(
            [from + side, to + side, to - side, from - side],
            Colour::hex(BONE),
        );
        thread
    };
    let point = |turns: f32, radius: f32| {
        vec3(
            (turns * TAU).cos() * radius,
            0.3 * (1.0 - radius) + 0.02,
            (turns * TAU).sin() * radius,
        )
    };
    let sector = |_| {
        let rings = [0.25, 0.45, 0.65, 0.85].map(|radius| {
            silk(
                point(0.0, radius),
                point(1.0 / SPOKES as f32, radius * stream.between(0.92, 1.0)),
            )
        });
        silk(point(0.0, 0.0), point(0.0, 1.05)) + rings.into_iter().sum()
    };
    around(SPOKES, sector).glowing(0.35)
}

pub(super) fn scorch(stream: &mut Stream) -> Shape {
    let soot = |stream: &mut Stream| {
        let radius = stream.between(0.25, 0.55);
        lathe(
            7,
            &[(radius, 0.0), (radius, stream.between(0.005, 0.03))],
            Colour::hex(INK).shade(0.6),
        )
        .stretched(1.4, 1.0, 0.7)
    };
    let ember = |_: &mut Stream| {
        bead(0.025, Colour::hex(FLAME))
            .glowing(0.9)
            .at(0.0, 0.03, 0.0)
    };
    strewn(8, 0.6, stream, soot) + strewn(5, 0.5, stream, ember)
}

pub(super) fn soil(stream: &mut Stream) -> Shape {
    let bed = dome(1.0, Colour::hex(DARK_WOOD).shade(0.5)).stretched(1.0, 0.22, 1.0);
    let shoot = |_: &mut Stream| {
        crystal(0.2, Colour::hex(GREEN))
            .glowing(0.3)
            .at(0.0, 0.12, 0.0)
    };
    bed.grained(Grain::Rough) + strewn(6, 0.7, stream, shoot)
}

pub(super) fn foliage(stream: &mut Stream) -> Shape {
    let clump = |stream: &mut Stream| {
        let green = Colour::hex(GREEN).shade(stream.between(0.6, 1.2));
        (ball(0.45, green).lumpy(Vec3::splat(0.08), stream)).at(0.0, stream.between(0.0, 0.5), 0.0)
    };
    strewn(7, 0.7, stream, clump).glowing(0.12)
}

/// The lily pads on a flood.
pub(super) fn flood(stream: &mut Stream) -> Shape {
    let [side, depth] = FLOOD_METRES;
    let pad = |stream: &mut Stream| {
        let radius = stream.between(0.12, 0.3);
        lathe(
            7,
            &[(radius, 0.0), (radius, depth + stream.between(0.005, 0.02))],
            Colour::hex(GREEN),
        )
    };
    strewn(24, side / 2.0 - 0.4, stream, pad).glowing(0.2)
}

/// A low heap of sand or silt.
pub(super) fn drift(colour: Colour) -> Shape {
    let slope = [
        (1.0, 0.0),
        (0.75, 0.05),
        (0.4, 0.2),
        (0.12, 0.33),
        (0.0, 0.35),
    ];
    let lean = |vertex: &mut Vertex| {
        vertex.normal =
            Some((vertex.position.with_y(0.0).normalize_or_zero() * 0.35 + Vec3::Y).normalize());
    };
    lathe(16, &slope, colour).each(lean).grained(Grain::Sand)
}
