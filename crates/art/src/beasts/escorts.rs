//! The critters that have a role in a group. Each shows its role in its outline.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{STRIDE, glaring_eye, on_four_legs};
use crate::{
    Joint, Rig, Shape,
    dyes::{BONE, DARK_WOOD, GREEN, INK, SKIN, STRAW},
    primitives::{around, ball, bead, crystal, dome, lathe, rod},
};

/// Its shield is a model of its own, since it can be torn off.
pub(super) fn tortoise(hide: Colour) -> Rig {
    let soft_back = ball(0.34, Colour::hex(SKIN)).at(0.0, 0.12, -0.55);
    let studs = around(5, |_| bead(0.13, hide.shade(0.5)).at(0.36, 0.5, 0.0));
    let body = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.4,
            dome(0.68, hide) + soft_back,
            studs,
        )
        .with(
            Joint::Head,
            vec3(0.0, 1.15, 0.35),
            ball(0.26, hide.shade(1.4)),
            glaring_eye(0.07).at(0.12, 0.1, 0.2).paired(),
        );
    on_four_legs(body, hide, vec3(0.42, 0.42, 0.32))
}

pub(super) fn mole(hide: Colour) -> Rig {
    let pink = Colour::hex(SKIN);
    let snout = rod(
        vec3(0.0, 0.0, 0.25),
        vec3(0.0, 0.08, 0.7),
        [0.2, 0.07],
        pink,
    );
    let nails = [-0.12, 0.0, 0.12].map(|x| {
        rod(
            vec3(0.2 + x, 0.0, 0.3),
            vec3(0.25 + 1.6 * x, -0.1, 0.7),
            [0.07, 0.0],
            Colour::hex(BONE),
        )
    });
    let paw = ball(0.24, pink).at(0.2, 0.0, 0.2) + nails.into_iter().sum();
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.6,
            ball(0.55, hide).stretched(1.0, 1.15, 1.0),
            Shape::default(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 1.2, 0.15),
            ball(0.36, hide.shade(1.2)) + snout,
            bead(0.05, Colour::hex(INK)).at(0.17, 0.17, 0.29).paired(),
        )
        .with_pair([Joint::Claw; 2], vec3(0.38, 0.8, 0.1), paw)
}

/// A masked thing in a grass cloak, with a lantern on its staff.
pub(super) fn shaman(hide: Colour) -> Rig {
    let cloak = lathe(
        7,
        &[(0.0, 0.0), (0.5, 0.0), (0.3, 0.7), (0.12, 0.95)],
        Colour::hex(STRAW),
    );
    let mask = ball(0.34, Colour::hex(BONE))
        .stretched(0.9, 1.3, 0.5)
        .at(0.0, 0.1, 0.15);
    let plumes = [-0.7, 0.0, 0.7].map(|tilt| crystal(0.6, hide).rolled(tilt).at(0.0, 0.4, 0.05));
    let staff = rod(
        vec3(0.15, -0.8, 0.2),
        vec3(0.15, 1.0, 0.2),
        [0.05, 0.05],
        Colour::hex(DARK_WOOD),
    );
    Rig::default()
        .with(Joint::Trunk, Vec3::Y * 0.3, cloak, Shape::default())
        .with(
            Joint::Head,
            Vec3::Y * 1.3,
            mask + plumes.into_iter().sum(),
            glaring_eye(0.07).at(0.12, 0.18, 0.3).paired(),
        )
        .with(
            Joint::Claw,
            vec3(0.4, 0.9, 0.0),
            staff,
            ball(0.24, Colour::hex(GREEN).mix(hide, 0.6))
                .at(0.15, 1.15, 0.2)
                .glowing(1.0),
        )
        .with_pair(
            STRIDE,
            vec3(0.15, 0.35, 0.0),
            rod(
                Vec3::ZERO,
                Vec3::NEG_Y * 0.35,
                [0.08, 0.08],
                hide.shade(0.4),
            ),
        )
}
