//! Beasts with fur or whiskers.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{STRIDE, glaring_eye, on_four_legs};
use crate::{
    Joint, Rig, Shape,
    dyes::{BONE, CANVAS, INK, SKIN},
    primitives::{ball, bead, block, bough, crystal, lathe, rod},
};

pub(super) fn boar(hide: Colour) -> Rig {
    let bristles = [-0.35, -0.1, 0.15, 0.38].map(|z| {
        crystal(0.4, hide.shade(0.35))
            .stretched(1.6, 1.0, 2.2)
            .pitched(-0.5)
            .at(0.0, 0.36, z)
    });
    let tusk = bough(
        &[
            vec3(0.18, -0.12, 0.4),
            vec3(0.34, -0.02, 0.58),
            vec3(0.33, 0.28, 0.66),
        ],
        [0.09, 0.01],
        Colour::hex(BONE),
    );
    let ear = rod(
        vec3(0.2, 0.2, 0.05),
        vec3(0.42, 0.52, -0.02),
        [0.13, 0.0],
        hide.shade(0.6),
    );
    let snout = rod(
        vec3(0.0, -0.05, 0.3),
        vec3(0.0, -0.08, 0.66),
        [0.22, 0.17],
        Colour::hex(SKIN).shade(0.7),
    );
    let head = ball(0.4, hide.shade(1.2)).at(0.0, 0.0, 0.15) + snout + (tusk + ear).paired();
    let body = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.72,
            ball(0.52, hide).stretched(1.0, 0.95, 1.45),
            bristles.into_iter().sum(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 0.68, 0.52),
            head,
            glaring_eye(0.07).at(0.2, 0.17, 0.42).paired(),
        );
    on_four_legs(body, hide, vec3(0.26, 0.42, 0.36))
}

pub(super) fn wolf(hide: Colour) -> Rig {
    let pale = hide.mix(Colour::hex(CANVAS), 0.6);
    let trunk =
        ball(0.33, hide.shade(0.6)).stretched(1.0, 1.0, 2.0) + ball(0.42, hide).at(0.0, 0.06, 0.32);
    let ear = rod(
        vec3(0.15, 0.15, 0.05),
        vec3(0.22, 0.55, 0.0),
        [0.12, 0.0],
        hide.shade(0.4),
    );
    let head = ball(0.29, hide).at(0.0, 0.0, 0.12)
        + rod(
            vec3(0.0, -0.05, 0.25),
            vec3(0.0, -0.08, 0.66),
            [0.17, 0.09],
            pale,
        )
        + ear.paired();
    let face = glaring_eye(0.065).at(0.13, 0.12, 0.33).paired()
        + bead(0.08, Colour::hex(INK)).at(0.0, -0.03, 0.68);
    let tail = lathe(5, &[(0.06, 0.0), (0.18, 0.4), (0.0, 0.85)], pale).pitched(-1.2);
    let body = Rig::default()
        .with(Joint::Trunk, Vec3::Y * 0.75, trunk, Shape::default())
        .with(Joint::Head, vec3(0.0, 0.98, 0.62), head, face)
        .with(Joint::Tail, vec3(0.0, 0.82, -0.55), tail, Shape::default());
    on_four_legs(body, hide, vec3(0.19, 0.58, 0.38))
}

pub(super) fn monkey(hide: Colour) -> Rig {
    let skin = Colour::hex(SKIN);
    let head = ball(0.34, hide) + bead(0.16, skin).at(0.36, 0.04, 0.0).paired();
    let face = ball(0.24, skin)
        .stretched(1.1, 0.9, 0.7)
        .at(0.0, -0.04, 0.2)
        + glaring_eye(0.065).at(0.1, 0.07, 0.35).paired();
    let curl = [
        Vec3::ZERO,
        vec3(0.0, 0.1, -0.45),
        vec3(0.0, 0.65, -0.65),
        vec3(0.0, 0.9, -0.4),
        vec3(0.0, 0.7, -0.3),
    ];
    let arm = rod(Vec3::ZERO, vec3(0.15, -0.6, 0.2), [0.11, 0.09], hide)
        + bead(0.14, skin).at(0.15, -0.66, 0.22);
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.68,
            ball(0.34, hide.shade(0.8)).stretched(1.0, 1.2, 0.9),
            ball(0.22, skin).at(0.0, -0.03, 0.16),
        )
        .with(Joint::Head, vec3(0.0, 1.25, 0.1), head, face)
        .with(
            Joint::Tail,
            vec3(0.0, 0.45, -0.25),
            bough(&curl, [0.09, 0.05], hide),
            Shape::default(),
        )
        .with_pair([Joint::Claw; 2], vec3(0.32, 0.92, 0.05), arm)
        .with_pair(
            STRIDE,
            vec3(0.17, 0.4, 0.0),
            rod(
                Vec3::ZERO,
                Vec3::NEG_Y * 0.4,
                [0.13, 0.11],
                hide.shade(0.55),
            ),
        )
}

pub(super) fn walrus(hide: Colour) -> Rig {
    let bulk = ball(0.68, hide).stretched(1.0, 0.85, 1.35)
        + ball(0.55, hide.shade(1.1)).at(0.0, 0.35, 0.45);
    let tusk = rod(
        vec3(0.17, -0.15, 0.42),
        vec3(0.22, -0.85, 0.62),
        [0.1, 0.01],
        Colour::hex(BONE),
    );
    let muzzle = ball(0.2, hide.mix(Colour::hex(CANVAS), 0.5)).at(0.15, -0.08, 0.36);
    let face = glaring_eye(0.07).at(0.18, 0.2, 0.3).paired()
        + bead(0.09, Colour::hex(INK)).at(0.0, 0.06, 0.48);
    let flipper = block(0.6, 0.12, 0.36, hide.shade(0.55)).at(0.25, 0.0, 0.0);
    Rig::default()
        .with(Joint::Trunk, vec3(0.0, 0.58, -0.1), bulk, Shape::default())
        .with(
            Joint::Head,
            vec3(0.0, 1.35, 0.55),
            ball(0.38, hide.shade(1.2)) + (muzzle + tusk).paired(),
            face,
        )
        .with(
            Joint::Tail,
            vec3(0.0, 0.15, -0.95),
            flipper.clone().yawed(0.9).paired(),
            Shape::default(),
        )
        .with_pair(
            [Joint::Legs(1.0), Joint::Legs(-1.0)],
            vec3(0.5, 0.12, 0.4),
            flipper,
        )
}
