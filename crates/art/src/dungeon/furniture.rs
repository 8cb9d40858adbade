//! Props that people leave. Each stands on the ground, and on a wall its −z is upwards.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Vec3, vec2, vec3};
use tumbletide_base::{Colour, seed::Stream};

use super::{Grain, ornaments::hoop};
use crate::{
    Shape,
    dyes::{BONE, BRASS, DARK_WOOD, FLAME, GOLD, INK, IRON, ROPE, WOOD},
    primitives::{around, bead, block, crystal, dome, lathe, plate, rod},
};

fn pole() -> Shape {
    rod(
        vec3(-0.7, 0.1, -0.85),
        vec3(0.7, 0.1, -0.85),
        [0.035; 2],
        Colour::hex(BRASS),
    )
    .grained(Grain::Metal)
}

pub(super) fn banner(dye: Colour) -> Shape {
    let outline = [
        (0.55, -0.5),
        (0.55, 0.85),
        (-0.55, 0.85),
        (-0.55, -0.5),
        (0.0, -0.9),
    ];
    let cloth = plate(&outline.map(|(x, y)| vec2(x, y)), 0.02, dye).pitched(-FRAC_PI_2);
    let device = lathe(4, &[(0.36, 0.0), (0.36, 0.02)], Colour::hex(GOLD))
        + lathe(8, &[(0.14, 0.0), (0.14, 0.03)], dye.shade(0.5));
    let stripe = block(1.1, 0.03, 0.08, Colour::hex(BONE)).at(0.0, 0.0, -0.62);
    (cloth + device + stripe).glowing(0.12).at(0.0, 0.08, 0.0) + pole()
}

pub(super) fn tatters(dye: Colour, stream: &mut Stream) -> Shape {
    let strip = |rank: u8| {
        let length = stream.between(0.3, 1.5);
        block(0.15, 0.02, length, dye.shade(stream.between(0.6, 1.2)))
            .at(0.0, 0.0, length / 2.0)
            .yawed(stream.between(-0.1, 0.1))
            .at(f32::from(rank) * 0.2 - 0.5, 0.08, -0.85)
    };
    ((0..6).map(strip).sum::<Shape>() + pole()).yawed(0.2)
}

pub(super) fn mask(dye: Colour) -> Shape {
    let face = dome(0.5, Colour::hex(BONE).mix(dye, 0.4)).stretched(0.85, 0.5, 1.2);
    let eye = bead(0.1, dye)
        .stretched(1.2, 0.6, 0.7)
        .glowing(0.9)
        .at(0.18, 0.2, -0.15);
    let features = eye.paired()
        + block(0.1, 0.14, 0.3, Colour::hex(BONE)).at(0.0, 0.24, 0.03)
        + block(0.3, 0.06, 0.06, Colour::hex(INK)).at(0.0, 0.18, 0.32);
    let ray = |_| block(0.1, 0.04, 0.45, dye).at(0.0, 0.02, 0.68);
    (face + around(12, ray)).grained(Grain::Rough) + features
}

pub(super) fn gears() -> Shape {
    let gear = |radius: f32| {
        let brass = Colour::hex(crate::dyes::BRONZE);
        let tooth = |_| block(0.12, 0.1, 0.16, brass).at(0.0, 0.0, radius + 0.06);
        let spoke = |_| block(0.07, 0.06, 2.0 * radius, brass.shade(0.7));
        (hoop(radius, 0.06, 14) + around((radius * 24.0) as usize, tooth) + around(3, spoke))
            .at(0.0, 0.1, 0.0)
    };
    (gear(0.6) + gear(0.3).at(0.72, 0.0, 0.62)).grained(Grain::Metal)
}

pub(super) fn crates(dye: Colour, stream: &mut Stream) -> Shape {
    let mut one = |side: f32| {
        let strap = block(side + 0.02, side + 0.02, 0.08, dye);
        (block(side, side, side, Colour::hex(WOOD).shade(0.7))
            + strap.clone()
            + strap.yawed(FRAC_PI_2))
        .yawed(stream.between(0.0, 1.5))
        .at(0.0, side / 2.0, 0.0)
    };
    let keg = lathe(
        8,
        &[(0.22, 0.0), (0.29, 0.32), (0.22, 0.64)],
        Colour::hex(DARK_WOOD),
    );
    (one(0.7).at(-0.3, 0.0, 0.0) + one(0.45).at(-0.3, 0.7, 0.0) + keg.at(0.5, 0.0, 0.25))
        .grained(Grain::Rough)
}

pub(super) fn table(dye: Colour) -> Shape {
    let wood = Colour::hex(WOOD).shade(0.7);
    let leg = |_| block(0.09, 0.75, 0.09, wood).at(0.42, 0.37, 0.42);
    let candle = block(0.06, 0.2, 0.06, Colour::hex(BONE))
        + bead(0.05, Colour::hex(GOLD))
            .glowing(1.0)
            .at(0.0, 0.15, 0.0);
    (block(1.1, 0.07, 1.1, wood).at(0.0, 0.77, 0.0) + around(4, leg)).grained(Grain::Rough)
        + block(0.7, 0.01, 0.5, Colour::hex(BONE).mix(dye, 0.2))
            .yawed(0.3)
            .glowing(0.3)
            .at(0.0, 0.81, 0.0)
        + candle.at(0.42, 0.9, -0.4)
}

pub(super) fn rug(dye: Colour) -> Shape {
    let layer = |rank: u8| {
        let colour = [
            dye,
            Colour::hex(GOLD).shade(0.7),
            dye.shade(0.6),
            Colour::hex(BONE),
        ][usize::from(rank)];
        let radius = [1.1, 0.95, 0.85, 0.3][usize::from(rank)];
        lathe(
            8,
            &[(radius, 0.0), (radius, 0.01 + 0.006 * f32::from(rank))],
            colour,
        )
    };
    (0..4).map(layer).sum()
}

pub(super) fn scaffold() -> Shape {
    let wood = Colour::hex(WOOD);
    let post = |_| {
        rod(
            vec3(0.55, 0.0, 0.55),
            vec3(0.55, 2.6, 0.55),
            [0.05; 2],
            wood,
        ) + rod(
            vec3(0.55, 0.3, 0.55),
            vec3(-0.55, 1.7, 0.55),
            [0.03; 2],
            wood.shade(0.7),
        ) + bead(0.08, Colour::hex(ROPE)).at(0.55, 1.75, 0.55)
    };
    (around(4, post) + block(1.4, 0.06, 1.1, wood.shade(0.8)).at(0.0, 1.8, 0.0))
        .grained(Grain::Rough)
}

pub(super) fn campfire(stream: &mut Stream) -> Shape {
    let stone = |_| dome(0.13, Colour::hex(IRON)).at(0.45, 0.0, 0.0);
    let log = |_| {
        rod(
            vec3(0.35, 0.03, 0.0),
            vec3(0.0, 0.25, 0.0),
            [0.05; 2],
            Colour::hex(DARK_WOOD),
        )
    };
    let flame = |_| {
        let colour = Colour::hex(FLAME).mix(Colour::hex(GOLD), stream.between(0.0, 1.0));
        crystal(stream.between(0.35, 0.7), colour)
            .yawed(stream.between(0.0, TAU))
            .moved(Vec3::new(0.1, 0.1, 0.0))
    };
    (around(9, stone) + around(5, log)).grained(Grain::Rough) + around(4, flame).glowing(1.0)
}
