//! What is carried from one era to another, and the sign that marks a deed. Each is centred on the
//! origin.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::{Grain, ornaments::hoop, works::polished};
use crate::{
    Shape,
    dyes::{DARK_WOOD, GOLD, INK, IRON, RED, ROPE, RUNE, STEEL, WOOD},
    primitives::{around, bead, block, bough, lathe, orb, rod},
};

/// Enough for a small thing to be seen across a dark room.
const GLOW: f32 = 0.4;

pub(super) fn glass() -> Shape {
    let lens = orb(0.2, Colour::hex(RUNE)).stretched(1.0, 0.15, 1.0);
    let head = lens.glowing(0.85) + polished(hoop(0.22, 0.025, 20));
    let grip = lathe(
        8,
        &[(0.0, -0.36), (0.04, -0.34), (0.025, -0.1)],
        Colour::hex(DARK_WOOD),
    );
    head.pitched(FRAC_PI_2).yawed(0.8).at(0.0, 0.12, 0.0) + grip.glowing(GLOW)
}

pub(super) fn acorn() -> Shape {
    let nut = [(0.0, -0.22), (0.04, -0.19), (0.12, -0.1), (0.14, 0.04)];
    let cup = [
        (0.14, 0.02),
        (0.165, 0.05),
        (0.13, 0.14),
        (0.02, 0.18),
        (0.015, 0.26),
    ];
    (lathe(10, &nut, Colour::hex(0xc8_88_38)) + lathe(10, &cup, Colour::hex(DARK_WOOD)))
        .glowing(GLOW)
}

pub(super) fn oil() -> Shape {
    let tin = Colour::hex(STEEL).shade(0.7);
    let can = [
        (0.0, -0.3),
        (0.17, -0.3),
        (0.17, -0.08),
        (0.05, 0.03),
        (0.05, 0.07),
    ];
    let spout = [
        vec3(0.0, 0.05, 0.0),
        vec3(0.05, 0.2, 0.0),
        vec3(0.24, 0.32, 0.0),
    ];
    let band = lathe(12, &[(0.175, -0.24), (0.175, -0.14)], Colour::hex(RED));
    let handle = hoop(0.09, 0.015, 10)
        .pitched(FRAC_PI_2)
        .at(-0.2, -0.16, 0.0);
    (lathe(12, &can, tin) + bough(&spout, [0.03, 0.01], tin) + band + handle).glowing(GLOW)
}

pub(super) fn purse() -> Shape {
    let bag = [
        (0.0, -0.3),
        (0.16, -0.28),
        (0.21, -0.15),
        (0.15, -0.02),
        (0.05, 0.06),
        (0.12, 0.16),
    ];
    let cord = lathe(9, &[(0.065, 0.03), (0.065, 0.07)], Colour::hex(GOLD));
    let coin = |_| lathe(8, &[(0.04, 0.0), (0.04, 0.015)], Colour::hex(STEEL)).at(0.25, -0.32, 0.0);
    (lathe(9, &bag, Colour::hex(RED).shade(0.7)) + cord + around(3, coin)).glowing(GLOW)
}

pub(super) fn crank() -> Shape {
    let iron = Colour::hex(IRON).shade(2.2);
    let bends = [
        vec3(-0.14, -0.24, 0.0),
        vec3(-0.14, 0.0, 0.0),
        vec3(0.16, 0.0, 0.0),
        vec3(0.16, 0.08, 0.0),
    ];
    let grip = rod(
        vec3(0.16, 0.06, 0.0),
        vec3(0.16, 0.32, 0.0),
        [0.05; 2],
        Colour::hex(WOOD),
    );
    let socket = block(0.12, 0.12, 0.12, iron).at(-0.14, -0.27, 0.0);
    (bough(&bends, [0.035; 2], iron) + socket + grip).glowing(GLOW)
}

pub(super) fn mallet() -> Shape {
    let head = lathe(
        10,
        &[(0.0, -0.19), (0.1, -0.19), (0.12, 0.0), (0.1, 0.19)],
        Colour::hex(WOOD),
    );
    let haft = rod(
        Vec3::NEG_Y * 0.33,
        Vec3::Y * 0.1,
        [0.035; 2],
        Colour::hex(DARK_WOOD),
    );
    (head.rolled(FRAC_PI_2).at(0.0, 0.18, 0.0) + haft).glowing(GLOW)
}

pub(super) fn pitch() -> Shape {
    let pot = [
        (0.0, -0.32),
        (0.15, -0.32),
        (0.21, -0.14),
        (0.17, 0.0),
        (0.2, 0.04),
    ];
    let tar = lathe(10, &[(0.205, 0.0), (0.205, 0.05)], Colour::hex(INK));
    let brush = rod(
        Vec3::ZERO,
        vec3(0.14, 0.34, 0.0),
        [0.025; 2],
        Colour::hex(ROPE),
    );
    (lathe(10, &pot, Colour::hex(0xb8_60_38)) + tar + brush).glowing(GLOW)
}

/// An hourglass. It is bright once its deed is on offer, and dull until then.
pub fn deed_sign(is_offered: bool) -> Shape {
    let (sand, glow) = if is_offered {
        (GOLD, 0.95)
    } else {
        (STEEL, 0.25)
    };
    let bulb = lathe(
        8,
        &[(0.008, 0.0), (0.06, 0.07), (0.06, 0.12)],
        Colour::hex(sand),
    );
    let post = |_| {
        rod(
            vec3(0.08, 0.0, 0.0),
            vec3(0.08, 0.12, 0.0),
            [0.007; 2],
            Colour::hex(IRON),
        )
    };
    let end = lathe(
        8,
        &[(0.0, 0.12), (0.095, 0.12), (0.095, 0.14)],
        Colour::hex(DARK_WOOD),
    );
    let half = bulb.glowing(glow) + around(3, post) + end + bead(0.012, Colour::hex(sand));
    (half.clone().pitched(PI) + half)
        .grained(Grain::Plain)
        .scaled(1.3)
}
