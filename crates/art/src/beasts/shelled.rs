//! Beasts with shells.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{eye, glaring_eye};
use crate::{
    Joint, Rig, Shape,
    dyes::{BONE, GOLD},
    primitives::{around, ball, bead, bough, crystal, rod},
};

pub(super) fn crab(hide: Colour) -> Rig {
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

pub(super) fn scorpion(hide: Colour) -> Rig {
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

pub(super) fn beetle(hide: Colour) -> Rig {
    let gold = Colour::hex(GOLD);
    let wing_case = ball(0.42, hide)
        .stretched(0.8, 0.95, 1.55)
        .at(0.24, 0.0, -0.1);
    let spots = [-0.35, 0.1].map(|z| bead(0.1, gold).at(0.3, 0.34, z).paired());
    let horn = bough(
        &[
            vec3(0.0, 0.0, 0.3),
            vec3(0.0, 0.2, 0.7),
            vec3(0.0, 0.7, 0.8),
        ],
        [0.16, 0.02],
        gold,
    );
    let shell = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.55,
            wing_case.paired(),
            spots.into_iter().sum(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 0.45, 0.45),
            ball(0.34, hide.shade(0.5)).at(0.0, 0.0, 0.1) + horn,
            glaring_eye(0.08).at(0.22, 0.12, 0.3).paired(),
        );
    on_six_legs(shell, hide, 0.42)
}

pub(super) fn urchin(hide: Colour) -> Rig {
    let tip = hide.mix(Colour::hex(BONE), 0.55);
    let ring = |count, lean: f32| {
        around(count, |_| {
            crystal(1.05, tip).stretched(0.6, 1.0, 0.6).pitched(lean)
        })
    };
    let spines = ring(9, 1.45) + ring(7, 0.85) + ring(3, 0.3);
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.6,
            ball(0.58, hide),
            eye(0.15).at(0.2, 0.25, 0.46).paired(),
        )
        .with(
            Joint::Orbit,
            Vec3::Y * 0.55,
            spines.glowing(0.3),
            Shape::default(),
        )
}

fn on_six_legs(shell: Rig, hide: Colour, width: f32) -> Rig {
    let leg = |spread: f32| {
        bough(
            &[Vec3::ZERO, vec3(0.35, 0.15, 0.0), vec3(0.55, -0.4, 0.0)],
            [0.08, 0.04],
            hide.shade(0.6),
        )
        .yawed(spread)
    };
    shell.with_pair(
        [Joint::Legs(1.0), Joint::Legs(-1.0)],
        vec3(width, 0.4, -0.05),
        [-0.2, 0.35, 0.9].map(leg).into_iter().sum(),
    )
}

/// Adds six legs and two pincers to a shell.
fn scuttling(shell: Rig, hide: Colour, width: f32) -> Rig {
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
    on_six_legs(shell, hide, width).with_pair(
        [Joint::Claw; 2],
        vec3(width * 0.9, 0.42, 0.25),
        pincer,
    )
}
