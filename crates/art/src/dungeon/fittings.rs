//! What the player handles: rungs, chains, spikes, levers and the lantern.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Quat, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{Face, Rungs};

use super::{Grain, ornaments::hoop};
use crate::{
    Shape,
    dyes::{BRASS, FLAME, IRON, RED, STEEL},
    primitives::{around, ball, block, bough, lathe, rod},
};

const RUNG_PITCH_METRES: f32 = 0.42;
const SPIKE_PITCH_METRES: f32 = 0.68;

pub(super) fn brass(shape: impl FnOnce(Colour) -> Shape) -> Shape {
    shape(Colour::hex(BRASS).shade(0.6)).grained(Grain::Metal)
}

pub(super) fn rungs(
    Rungs {
        ends: [from, to],
        out,
    }: Rungs,
) -> Shape {
    let count = (from.distance(to) / RUNG_PITCH_METRES).round().max(1.0);
    let side = (to - from).cross(out).normalize_or(Vec3::X) * 0.27;
    let staple = |rung: u32| {
        let at = from.lerp(to, (rung as f32 + 0.5) / count);
        let bends = [
            at - side * 1.2 - out * 0.22,
            at - side + out * 0.03,
            at + side + out * 0.03,
            at + side * 1.2 - out * 0.22,
        ];
        bough(&bends, [0.04; 2], Colour::hex(IRON).shade(1.6)).grained(Grain::Metal)
    };
    (0..count as u32).map(staple).sum()
}

/// The links of one rigid body of a chain, from `-half` to `half`.
pub(super) fn links(half: Vec3) -> Shape {
    let ring = hoop(0.075, 0.022, 6)
        .pitched(FRAC_PI_2)
        .stretched(1.0, half.length() * 5.6, 1.0);
    let rings = (0..3_u8).map(|ring_number| {
        let number = f32::from(ring_number);
        ring.clone()
            .yawed(number * 1.3)
            .at(0.0, (number - 1.0) * half.length() / 1.5, 0.0)
    });
    rings
        .sum::<Shape>()
        .turned(Quat::from_rotation_arc(Vec3::Y, half.normalize()))
}

pub(super) fn spikes([min, max]: [Vec3; 2], face: Face, stream: &mut Stream) -> Shape {
    let depth = (max - min).dot(face.vector().abs());
    let size = (super::standing_on(face).inverse() * (max - min)).abs();
    let reach = ((size - 0.3) / 2.0 / SPIKE_PITCH_METRES).as_ivec3();
    let mut bed = Shape::default();
    for (x, z) in (-reach.x..=reach.x).flat_map(|x| (-reach.z..=reach.z).map(move |z| (x, z))) {
        let profile = [(0.13, 0.0), (0.0, depth * stream.between(1.1, 1.5))];
        let spike = lathe(4, &profile, Colour::hex(STEEL).shade(0.3)).grounded(depth);
        bed += spike.yawed(stream.between(0.0, 1.5)).at(
            x as f32 * SPIKE_PITCH_METRES,
            0.0,
            z as f32 * SPIKE_PITCH_METRES,
        );
    }
    bed.grained(Grain::Metal)
        .fixed(min.midpoint(max) + face.vector() * depth / 2.0, face)
}

/// The lever's pivot is this far under the point that the player reaches for.
const LEVER_PIVOT_METRES: f32 = 0.25;

pub(super) fn lever_base() -> Shape {
    let cheek =
        brass(|colour| lathe(10, &[(0.0, 0.0), (0.3, 0.0), (0.3, 0.05)], colour)).rolled(FRAC_PI_2);
    (block(0.5, 0.12, 0.9, Colour::hex(IRON)) + cheek.at(0.14, 0.0, 0.0).paired()).at(
        0.0,
        -LEVER_PIVOT_METRES,
        0.0,
    )
}

/// The handle, and how far its pivot lies under the point that the player reaches for.
pub fn lever_handle() -> (Shape, f32) {
    let knob = ball(0.11, Colour::hex(RED)).glowing(0.5).at(0.0, 0.85, 0.0);
    (
        super::works::polished(brass(|colour| {
            rod(Vec3::ZERO, Vec3::Y * 0.8, [0.05, 0.035], colour)
        })) + knob,
        LEVER_PIVOT_METRES,
    )
}

/// A lantern, with its flame at the origin.
pub fn lantern() -> Shape {
    let bar = |_| {
        brass(|colour| {
            rod(
                vec3(0.34, -0.45, 0.0),
                vec3(0.4, 0.4, 0.0),
                [0.035; 2],
                colour,
            )
        })
    };
    let cap = brass(|colour| {
        lathe(
            6,
            &[(0.0, 0.38), (0.5, 0.4), (0.14, 0.7), (0.1, 0.85)],
            colour,
        )
    });
    let foot = brass(|colour| lathe(6, &[(0.44, -0.6), (0.38, -0.42)], colour));
    let glass = lathe(
        12,
        &[(0.26, -0.42), (0.36, -0.1), (0.36, 0.15), (0.28, 0.4)],
        Colour::hex(FLAME).mix(Colour::hex(0xff_f0_b0), 0.6),
    );
    (around(6, bar).yawed(FRAC_PI_2) + cap + foot).shaded(0.35) + glass.glowing(1.0)
}
