//! Beasts with scales or warts.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{eye, glaring_eye, on_four_legs};
use crate::{
    Joint, Rig, Shape,
    dyes::{BONE, CANVAS, RED, RUNE},
    primitives::{around, ball, bead, block, bough, crystal, rod},
};

pub(super) fn toad(hide: Colour) -> Rig {
    let warts = around(5, |index| {
        bead(0.11, hide.shade(0.25)).at(0.2 + 0.05 * index as f32, 0.38 - 0.025 * index as f32, 0.0)
    })
    .at(0.0, 0.0, -0.08);
    let throat = ball(0.36, Colour::hex(CANVAS).mix(hide, 0.3))
        .stretched(1.15, 0.7, 1.0)
        .at(0.0, -0.14, 0.14);
    let head = ball(0.44, hide.shade(1.15))
        .stretched(1.15, 0.55, 1.0)
        .at(0.0, 0.08, 0.12)
        + throat;
    let haunch = ball(0.27, hide.shade(0.7)).stretched(0.8, 1.0, 1.3)
        + block(0.3, 0.08, 0.45, hide.shade(0.7)).at(0.1, -0.24, 0.25);
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.45,
            ball(0.58, hide).stretched(1.0, 0.78, 1.05),
            warts,
        )
        .with(
            Joint::Head,
            vec3(0.0, 0.66, 0.3),
            head,
            eye(0.16).at(0.26, 0.3, 0.16).paired(),
        )
        .with_pair([Joint::Limb(1.0); 2], vec3(0.52, 0.28, -0.2), haunch)
        .with_pair(
            [Joint::Limb(-1.0); 2],
            vec3(0.34, 0.38, 0.4),
            rod(
                Vec3::ZERO,
                vec3(0.08, -0.38, 0.1),
                [0.1, 0.11],
                hide.shade(0.7),
            ),
        )
}

/// From the tip of the tail to where the neck rears up.
const COILS: [Vec3; 7] = [
    vec3(0.1, 0.1, -1.5),
    vec3(-0.3, 0.14, -1.2),
    vec3(-0.25, 0.18, -0.8),
    vec3(0.25, 0.2, -0.6),
    vec3(0.3, 0.22, -0.2),
    vec3(0.0, 0.3, 0.05),
    vec3(0.0, 1.0, -0.05),
];

fn coiled(hide: Colour, back: Shape, crest: Shape) -> Rig {
    let joints = (1..).zip(&COILS[1..6]).map(|(place, &joint)| {
        ball(
            0.12 + 0.03 * place as f32,
            hide.shade(if place % 2 == 0 { 0.5 } else { 1.1 }),
        )
        .moved(joint)
    });
    let body = bough(&COILS, [0.06, 0.24], hide) + joints.sum();
    let head = ball(0.3, hide.shade(1.15))
        .stretched(1.0, 0.7, 1.4)
        .at(0.0, 0.05, 0.2)
        + crest;
    let tongue = rod(
        vec3(0.0, 0.0, 0.55),
        vec3(0.0, -0.05, 0.9),
        [0.04, 0.02],
        Colour::hex(RED),
    );
    Rig::default()
        .with(Joint::Tail, Vec3::ZERO, body, back)
        .with(
            Joint::Head,
            COILS[6],
            head,
            glaring_eye(0.08).at(0.17, 0.2, 0.32).paired() + tongue,
        )
}

pub(super) fn serpent(hide: Colour) -> Rig {
    let hood = ball(0.46, hide.shade(0.6))
        .stretched(1.1, 1.0, 0.25)
        .at(0.0, -0.15, -0.08);
    coiled(hide, Shape::default(), hood)
}

pub(super) fn eel(hide: Colour) -> Rig {
    let spark = |height| {
        crystal(height, Colour::hex(RUNE))
            .pitched(-0.4)
            .glowing(1.0)
    };
    let fins = COILS[..6].iter().map(|&joint| spark(0.65).moved(joint));
    coiled(
        hide,
        fins.sum(),
        spark(0.7).rolled(0.6).at(-0.1, 0.1, 0.0).paired(),
    )
}

pub(super) fn crocodile(hide: Colour) -> Rig {
    let scutes =
        [-0.5, -0.2, 0.1, 0.4].map(|z| bead(0.13, hide.shade(0.45)).at(0.15, 0.28, z).paired());
    let teeth = [0.35, 0.55, 0.75].map(|z| {
        bead(0.06, Colour::hex(BONE))
            .stretched(1.0, 2.0, 1.0)
            .at(0.2, -0.07, z)
            .paired()
    });
    let jaw = |colour| block(0.42, 0.16, 0.9, colour).at(0.0, 0.0, 0.42);
    let tail = bough(
        &[Vec3::ZERO, vec3(0.0, -0.08, -0.5), vec3(0.1, -0.15, -1.1)],
        [0.28, 0.03],
        hide.shade(0.85),
    );
    let body = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.42,
            ball(0.45, hide).stretched(1.05, 0.65, 1.8),
            scutes.into_iter().sum(),
        )
        .with(
            Joint::Trunk,
            vec3(0.0, 0.3, 0.6),
            jaw(hide.mix(Colour::hex(CANVAS), 0.5)),
            Shape::default(),
        )
        .with(
            Joint::Claw,
            vec3(0.0, 0.48, 0.6),
            jaw(hide.shade(1.2)) + ball(0.14, hide).at(0.15, 0.12, 0.1).paired(),
            glaring_eye(0.08).at(0.16, 0.2, 0.19).paired() + teeth.into_iter().sum(),
        )
        .with(Joint::Tail, vec3(0.0, 0.4, -0.6), tail, Shape::default());
    on_four_legs(body, hide, vec3(0.45, 0.28, 0.4))
}
