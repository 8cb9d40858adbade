//! Birds.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{STRIDE, glaring_eye};
use crate::{
    Joint, Rig, Shape,
    dyes::{CANVAS, FLAME, GOLD, INK},
    primitives::{ball, block, bough, rod},
};

pub(super) fn heron(hide: Colour) -> Rig {
    let neck = [
        Vec3::ZERO,
        vec3(0.0, 0.25, 0.18),
        vec3(0.0, 0.5, 0.02),
        vec3(0.0, 0.75, 0.12),
    ];
    let beak = rod(
        vec3(0.0, 0.78, 0.25),
        vec3(0.0, 0.68, 0.95),
        [0.1, 0.0],
        Colour::hex(GOLD),
    );
    let plume = rod(
        vec3(0.0, 0.88, 0.05),
        vec3(0.0, 0.95, -0.45),
        [0.08, 0.0],
        Colour::hex(INK),
    );
    let head = bough(&neck, [0.15, 0.1], Colour::hex(CANVAS))
        + ball(0.2, Colour::hex(CANVAS)).at(0.0, 0.78, 0.14)
        + beak
        + plume;
    let wing = ball(0.3, hide.shade(0.55))
        .stretched(0.45, 0.8, 2.0)
        .at(0.08, 0.0, -0.4);
    bird(hide, 0.95, wing).with(
        Joint::Head,
        vec3(0.0, 1.2, 0.35),
        head,
        glaring_eye(0.06).at(0.14, 0.85, 0.24).paired(),
    )
}

pub(super) fn skua(hide: Colour) -> Rig {
    let beak = bough(
        &[
            vec3(0.0, 0.0, 0.2),
            vec3(0.0, 0.0, 0.5),
            vec3(0.0, -0.16, 0.58),
        ],
        [0.13, 0.02],
        Colour::hex(FLAME),
    );
    let wing = block(0.7, 0.08, 0.5, hide.shade(0.7)).at(0.35, 0.0, 0.0)
        + block(0.5, 0.08, 0.32, Colour::hex(CANVAS))
            .yawed(0.4)
            .at(0.88, 0.0, -0.12);
    bird(hide, 0.4, wing.rolled(0.35)).with(
        Joint::Head,
        vec3(0.0, 0.95, 0.42),
        ball(0.27, hide.shade(1.5)) + beak,
        glaring_eye(0.07).at(0.16, 0.1, 0.17).paired(),
    )
}

fn bird(hide: Colour, leg_metres: f32, wing: Shape) -> Rig {
    let shank = Colour::hex(FLAME).shade(0.7);
    let leg = rod(Vec3::ZERO, Vec3::NEG_Y * leg_metres, [0.06, 0.05], shank)
        + block(0.2, 0.05, 0.3, shank).at(0.0, 0.03 - leg_metres, 0.08);
    let tail = rod(
        Vec3::ZERO,
        vec3(0.0, -0.05, -0.85),
        [0.25, 0.04],
        hide.shade(0.7),
    );
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * (leg_metres + 0.2),
            ball(0.36, hide).stretched(1.0, 0.9, 1.5) + tail,
            Shape::default(),
        )
        .with_pair([Joint::Claw; 2], vec3(0.28, leg_metres + 0.32, 0.15), wing)
        .with_pair(STRIDE, vec3(0.14, leg_metres, 0.0), leg)
}
