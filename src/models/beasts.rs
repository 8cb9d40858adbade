//! The critters and the hunter.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};

use super::{
    Joint, Rig, Shape,
    dyes::{BONE, CANVAS, FLAME, GOLD, INK, SKIN},
    primitives::{around, ball, bead, block, bough, crystal, lathe, rod},
};
use crate::island::{Body, Colour};

const STRIDE: [Joint; 2] = [Joint::Limb(1.0), Joint::Limb(-1.0)];
const OFF_STRIDE: [Joint; 2] = [Joint::Limb(-1.0), Joint::Limb(1.0)];

pub(crate) fn beast(body: Body, hide: Colour) -> Rig {
    match body {
        Body::Crab => crab(hide).scaled(1.1),
        Body::Scorpion => scorpion(hide).scaled(1.1),
        Body::Boar => boar(hide).scaled(1.1),
        Body::Wolf => wolf(hide).scaled(1.15),
        Body::Toad => toad(hide).scaled(1.1),
        Body::Wisp => wisp(hide),
        Body::Golem => golem(hide),
    }
}

fn eye(radius: f32) -> Shape {
    ball(radius, Colour::hex(CANVAS)).glowing(0.5)
        + bead(radius * 0.62, Colour::hex(INK)).at(0.0, radius * 0.3, radius * 0.7)
}

fn glaring_eye(radius: f32) -> Shape {
    bead(radius, Colour::hex(FLAME)).glowing(1.0)
}

/// Adds six legs and two pincers to a shell.
fn scuttling(shell: Rig, hide: Colour, width: f32) -> Rig {
    let leg = |spread: f32| {
        bough(
            &[Vec3::ZERO, vec3(0.35, 0.15, 0.0), vec3(0.55, -0.4, 0.0)],
            [0.08, 0.04],
            hide.shade(0.6),
        )
        .yawed(spread)
    };
    let finger = |bend: f32| {
        rod(
            vec3(0.2 + bend, 0.1, 0.5),
            vec3(0.2 + bend * 0.4, 0.1, 0.95),
            [0.13, 0.0],
            hide.mix(Colour::hex(BONE), 0.3),
        )
    };
    let pincer = rod(Vec3::ZERO, vec3(0.2, 0.1, 0.35), [0.09, 0.1], hide)
        + ball(0.23, hide.shade(1.2)).at(0.2, 0.1, 0.45)
        + finger(0.12)
        + finger(-0.12);
    shell
        .with_pair(
            [Joint::Legs(1.0), Joint::Legs(-1.0)],
            vec3(width, 0.4, -0.05),
            [-0.2, 0.35, 0.9].map(leg).into_iter().sum(),
        )
        .with_pair([Joint::Claw; 2], vec3(width * 0.9, 0.42, 0.25), pincer)
}

fn crab(hide: Colour) -> Rig {
    let eyes = eye(0.12).at(0.18, 0.36, 0.3).paired()
        + bead(0.09, hide.mix(Colour::hex(BONE), 0.4))
            .at(0.25, 0.22, -0.1)
            .paired();
    let shell = ball(0.6, hide).yawed(FRAC_PI_2).stretched(1.0, 0.52, 0.85);
    scuttling(
        Rig::default().with(Joint::Trunk, Vec3::Y * 0.48, shell, eyes),
        hide,
        0.42,
    )
}

fn scorpion(hide: Colour) -> Rig {
    let curl = [
        vec3(0.0, 0.1, -0.1),
        vec3(0.0, 0.38, -0.3),
        vec3(0.0, 0.72, -0.3),
        vec3(0.0, 0.98, -0.08),
    ];
    let tail: Shape = curl
        .into_iter()
        .map(|joint| ball(0.2, hide.shade(1.2)).moved(joint))
        .sum();
    let sting = rod(
        curl[3],
        vec3(0.0, 0.95, 0.5),
        [0.15, 0.0],
        Colour::hex(GOLD),
    );
    let shell = ball(0.42, hide).stretched(1.0, 0.62, 1.5);
    let body = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.42,
            shell,
            glaring_eye(0.08).at(0.12, 0.2, 0.42).paired(),
        )
        .with(
            Joint::Claw,
            vec3(0.0, 0.42, -0.5),
            tail + sting,
            Shape::default(),
        );
    scuttling(body, hide, 0.28)
}

fn on_four_legs(body: Rig, hide: Colour, hip: Vec3) -> Rig {
    let leg = rod(
        Vec3::Y * 0.1,
        Vec3::NEG_Y * hip.y,
        [0.15, 0.09],
        hide.shade(0.55),
    );
    body.with_pair(STRIDE, hip, leg.clone())
        .with_pair(OFF_STRIDE, hip.with_z(-hip.z), leg)
}

fn boar(hide: Colour) -> Rig {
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

fn wolf(hide: Colour) -> Rig {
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

fn toad(hide: Colour) -> Rig {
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

fn wisp(light: Colour) -> Rig {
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

fn golem(stone: Colour) -> Rig {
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
