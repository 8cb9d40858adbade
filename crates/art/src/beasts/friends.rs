//! The six animal friends.

#![expect(clippy::unreadable_literal, reason = "colours are read as six digits")]

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_island::Friend;

use super::{
    parts::{eye, on_four_legs},
    scaled::toad,
};
use crate::{
    Joint, Rig, Shape,
    dyes::{CANVAS, GOLD, INK, NAVY, RED},
    primitives::{around, ball, bead, bough, frond, lathe, rod},
};

const BLOSSOMS: [u32; 5] = [0xff9ec4, 0xfff0a0, 0xc8a8ff, 0xffffff, 0x9ee8ff];
const FOX: u32 = 0xf07828;
const GECKO: u32 = 0x8ce83c;
const HAMSTERS: [u32; 3] = [0xe8b068, 0xf6ecdc, 0xa87850];
const PUP: u32 = 0xf0dcb0;

pub fn friend(friend: Friend, has_hat: bool) -> Rig {
    match friend {
        Friend::Moths => moths(),
        Friend::Gecko => gecko().scaled(0.75),
        Friend::Frog => frog(has_hat).scaled(0.5),
        Friend::Fox => hound(Colour::hex(FOX), 0.75, 1.0).scaled(0.7),
        Friend::Pup => pup(),
        Friend::Hamsters => hamsters(),
    }
}

pub fn pup() -> Rig {
    hound(Colour::hex(PUP), 0.22, -0.6).scaled(0.65)
}

fn moths() -> Rig {
    let moth = |index: usize| {
        let wing = frond(0.3, 0.3, 0.08, 0.14, Colour::hex(BLOSSOMS[index]))
            .yawed(1.3)
            .two_sided();
        wing.paired().at(0.45, 0.22 * (index % 3) as f32, 0.0)
    };
    Rig::default().with(
        Joint::Orbit,
        Vec3::Y * 1.3,
        Shape::default(),
        around(BLOSSOMS.len(), moth).glowing(0.8),
    )
}

fn gecko() -> Rig {
    let hide = Colour::hex(GECKO);
    let leg = |z: f32| {
        rod(
            vec3(0.0, 0.0, z),
            vec3(0.3, -0.15, 1.4 * z),
            [0.07, 0.06],
            hide,
        ) + bead(0.1, Colour::hex(GOLD)).at(0.32, -0.15, 1.4 * z)
    };
    let tail = bough(
        &[Vec3::ZERO, vec3(0.1, 0.0, -0.35), vec3(-0.08, 0.1, -0.7)],
        [0.14, 0.02],
        hide,
    );
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.22,
            ball(0.19, hide).stretched(1.0, 0.8, 2.2),
            Shape::default(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 0.32, 0.48),
            ball(0.21, hide.shade(1.2)),
            eye(0.09).at(0.13, 0.13, 0.05).paired(),
        )
        .with(Joint::Tail, vec3(0.0, 0.2, -0.3), tail, Shape::default())
        .with_pair(
            [Joint::Legs(1.0), Joint::Legs(-1.0)],
            vec3(0.12, 0.2, 0.0),
            leg(0.22) + leg(-0.22),
        )
}

fn frog(has_hat: bool) -> Rig {
    let frog = toad(Colour::hex(GOLD));
    if !has_hat {
        return frog;
    }
    let hat = lathe(
        8,
        &[(0.0, 0.0), (0.5, 0.0), (0.3, 0.08), (0.34, 0.7)],
        Colour::hex(NAVY),
    );
    let band = lathe(8, &[(0.33, 0.1), (0.33, 0.26)], Colour::hex(RED));
    frog.with(Joint::Head, vec3(0.0, 1.02, 0.25), hat, band)
}

/// `half_metres` is the distance from the animal's middle to its hips. Its ears stand up by `perk`,
/// or hang if that is negative.
fn hound(coat: Colour, half_metres: f32, perk: f32) -> Rig {
    let pale = Colour::hex(CANVAS);
    let ends = [half_metres, -half_metres].map(|z| Vec3::Z * z);
    let trunk = rod(ends[0], ends[1], [0.25, 0.25], coat)
        + ends
            .map(|end| ball(0.25, coat).moved(end))
            .into_iter()
            .sum();
    let ear = rod(
        vec3(0.17, 0.17, 0.0),
        vec3(0.36, 0.17 + 0.4 * perk, 0.0),
        [0.13, 0.04],
        coat.shade(0.4),
    );
    let head = ball(0.3, coat)
        + rod(
            vec3(0.0, -0.05, 0.15),
            vec3(0.0, -0.08, 0.5),
            [0.16, 0.09],
            pale,
        )
        + ear.paired();
    let face = bead(0.06, Colour::hex(INK)).at(0.13, 0.12, 0.24).paired()
        + bead(0.08, Colour::hex(INK)).at(0.0, -0.04, 0.52);
    let length = 0.3 + 0.8 * half_metres;
    let tail = lathe(
        5,
        &[(0.06, 0.0), (0.24 * length, 0.55 * length), (0.0, length)],
        coat,
    ) + bead(0.13 * length, pale).at(0.0, 0.92 * length, 0.0);
    let body = Rig::default()
        .with(Joint::Trunk, Vec3::Y * 0.45, trunk, Shape::default())
        .with(Joint::Head, vec3(0.0, 0.72, half_metres + 0.2), head, face)
        .with(
            Joint::Tail,
            vec3(0.0, 0.5, -half_metres - 0.15),
            tail.pitched(-1.0),
            Shape::default(),
        );
    on_four_legs(body, coat, vec3(0.15, 0.3, half_metres))
}

fn hamsters() -> Rig {
    let places = [
        vec3(0.0, 0.0, 0.28),
        vec3(0.28, 0.0, -0.15),
        vec3(-0.28, 0.0, -0.15),
    ];
    (places.into_iter().zip(HAMSTERS).zip([1.0, -1.0, 1.0])).fold(
        Rig::default(),
        |troupe, ((place, coat), half)| {
            let coat = Colour::hex(coat);
            let face = bead(0.035, Colour::hex(INK)).at(0.07, 0.1, 0.16).paired()
                + bead(0.07, coat.shade(0.6)).at(0.12, 0.22, 0.02).paired();
            troupe.with(
                Joint::Limb(half),
                place + Vec3::Y * 0.22,
                ball(0.19, coat).stretched(1.0, 1.15, 1.0),
                face,
            )
        },
    )
}
