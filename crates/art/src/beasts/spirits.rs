//! Beasts of storm and stone.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{STRIDE, glaring_eye};
use crate::{
    Joint, Rig, Shape,
    dyes::{BONE, FLAME, GOLD, INK},
    primitives::{around, ball, bead, block, bough, crystal, lathe, rod},
};

pub(super) fn wisp(light: Colour) -> Rig {
    let eyes = bead(0.09, Colour::hex(INK))
        .stretched(1.0, 1.6, 1.0)
        .at(0.15, 0.12, 0.36)
        .paired();
    let tail = lathe(5, &[(0.3, 0.0), (0.2, 0.4), (0.0, 0.95)], light.shade(0.5))
        .pitched(-2.3)
        .glowing(0.7);
    let shards = around(3, |_| {
        bead(0.15, Colour::hex(GOLD))
            .stretched(1.0, 2.0, 1.0)
            .at(0.78, 0.0, 0.0)
    })
    .glowing(0.9);
    Rig::default()
        .with(
            Joint::Head,
            Vec3::Y * 1.25,
            (ball(0.43, light)
                + crystal(0.6, light)
                    .stretched(2.2, 1.0, 2.2)
                    .at(0.0, 0.25, 0.0))
            .glowing(0.8),
            eyes,
        )
        .with(Joint::Tail, Vec3::Y * 1.15, tail, Shape::default())
        .with(Joint::Orbit, Vec3::Y * 1.15, shards, Shape::default())
}

pub(super) fn golem(stone: Colour) -> Rig {
    let fire = Colour::hex(FLAME);
    let chest = lathe(
        6,
        &[(0.0, 0.0), (0.5, 0.0), (0.95, 1.0), (0.6, 1.45)],
        stone,
    )
    .stretched(1.0, 1.0, 0.75);
    let spines = crystal(0.9, fire)
        .rolled(-0.45)
        .at(0.55, 1.2, -0.25)
        .paired()
        + bead(0.28, fire).at(0.0, 0.85, 0.62);
    let horn = bough(
        &[
            vec3(0.25, 0.4, 0.0),
            vec3(0.55, 0.55, 0.0),
            vec3(0.55, 0.95, 0.1),
        ],
        [0.12, 0.0],
        Colour::hex(BONE),
    );
    let head = block(0.62, 0.55, 0.58, stone.shade(1.3)).at(0.0, 0.25, 0.1) + horn.paired();
    let arm = ball(0.42, stone.shade(1.2))
        + rod(
            Vec3::ZERO,
            vec3(0.2, -1.1, 0.1),
            [0.25, 0.22],
            stone.shade(0.7),
        )
        + ball(0.48, stone).at(0.22, -1.3, 0.15);
    Rig::default()
        .with(Joint::Trunk, Vec3::Y * 0.85, chest, spines.glowing(1.0))
        .with(
            Joint::Head,
            vec3(0.0, 2.15, 0.2),
            head,
            glaring_eye(0.11).at(0.16, 0.32, 0.4).paired(),
        )
        .with_pair([Joint::Claw; 2], vec3(1.05, 1.95, 0.0), arm)
        .with_pair(
            STRIDE,
            vec3(0.36, 0.9, 0.0),
            block(0.48, 0.9, 0.55, stone.shade(0.7)).at(0.0, -0.45, 0.0),
        )
}
