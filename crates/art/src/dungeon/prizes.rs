//! What the player takes, and the mounts that hold it.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::PrizeKind;

use super::{Grain, fittings::brass, ornaments::hoop, tools, works::polished};
use crate::{
    Shape,
    dyes::{BONE, DARK_WOOD, GOLD, GREEN, INK, RED, ROPE, RUNE, TEAL, WOOD},
    primitives::{around, block, bough, frond, lathe, orb},
};

/// A prize, centred on the origin.
pub fn prize(kind: PrizeKind) -> Shape {
    match kind {
        PrizeKind::Elixir => elixir(),
        PrizeKind::Key => super::works::winding_key(),
        PrizeKind::Root => root().yawed(-FRAC_PI_2),
        PrizeKind::Powders => powders(),
        PrizeKind::Eggs => {
            let egg = |_| {
                orb(0.1, Colour::hex(0xb8_e8_d8))
                    .stretched(1.0, 1.4, 1.0)
                    .at(0.12, 0.0, 0.0)
            };
            around(3, egg).glowing(0.8)
        }
        PrizeKind::Jewel => lathe(
            7,
            &[(0.0, -0.22), (0.24, 0.06), (0.14, 0.18)],
            Colour::hex(0xff_50_a0),
        )
        .glowing(0.85),
        PrizeKind::Cask => {
            let staves = lathe(
                9,
                &[(0.0, -0.26), (0.17, -0.26), (0.23, 0.0), (0.17, 0.26)],
                Colour::hex(0xb0_70_38),
            );
            (staves
                + hoop(0.21, 0.02, 9).at(0.0, 0.12, 0.0)
                + hoop(0.21, 0.02, 9).at(0.0, -0.12, 0.0))
            .glowing(0.6)
        }
        PrizeKind::Timetable => (hoop(0.2, 0.03, 12)
            + around(3, |_| block(0.4, 0.03, 0.03, Colour::hex(RUNE))))
        .glowing(0.8),
        PrizeKind::Treasure => treasure(),
        PrizeKind::Glass => tools::glass(),
        PrizeKind::Acorn => tools::acorn(),
        PrizeKind::Oil => tools::oil(),
        PrizeKind::Purse => tools::purse(),
        PrizeKind::Crank => tools::crank(),
        PrizeKind::Mallet => tools::mallet(),
        PrizeKind::Pitch => tools::pitch(),
    }
}

/// The mount that holds a prize in place while the dungeon tumbles. It stays when the prize is
/// taken.
pub(super) fn fastening(kind: PrizeKind) -> Shape {
    let claws = |count: usize, bends: [Vec3; 3]| {
        brass(|colour| around(count, |_| bough(&bends, [0.025, 0.015], colour)))
    };
    match kind {
        PrizeKind::Elixir | PrizeKind::Eggs | PrizeKind::Jewel | PrizeKind::Cask => claws(
            3,
            [
                vec3(0.15, -0.36, 0.0),
                vec3(0.3, -0.1, 0.0),
                vec3(0.18, 0.14, 0.0),
            ],
        ),
        PrizeKind::Root => claws(
            7,
            [
                vec3(0.3, -0.42, 0.0),
                vec3(0.36, 0.2, 0.0),
                vec3(0.0, 0.55, 0.0),
            ],
        ),
        PrizeKind::Powders => claws(
            2,
            [
                vec3(0.24, -0.4, 0.0),
                vec3(0.2, 0.0, 0.0),
                vec3(0.0, 0.02, 0.0),
            ],
        ),
        PrizeKind::Key => super::works::boss().at(0.0, -0.35, 0.0),
        PrizeKind::Treasure | PrizeKind::Timetable => {
            block(0.4, 0.05, 0.55, Colour::hex(DARK_WOOD)).at(0.0, -0.03, 0.0)
        }
        // These are found only where nothing tumbles.
        _ => Shape::default(),
    }
}

/// A flask of liquid light, in a harness of brass.
fn elixir() -> Shape {
    let liquid = [
        (0.0, -0.3),
        (0.12, -0.29),
        (0.21, -0.22),
        (0.25, -0.1),
        (0.235, 0.0),
    ];
    let glass = [
        (0.235, 0.0),
        (0.17, 0.1),
        (0.07, 0.17),
        (0.055, 0.3),
        (0.085, 0.33),
        (0.085, 0.35),
    ];
    let deep = Colour::hex(0xe0_50_18);
    let draught = lathe(16, &liquid, deep).each(|vertex| {
        vertex.colour = deep.mix(Colour::hex(GOLD), 1.0 + vertex.position.y / 0.3);
    });
    let strap = [
        vec3(0.075, 0.19, 0.0),
        vec3(0.18, 0.11, 0.0),
        vec3(0.25, 0.0, 0.0),
    ];
    let harness = hoop(0.245, 0.014, 16)
        + hoop(0.07, 0.014, 12).at(0.0, 0.19, 0.0)
        + around(6, |_| bough(&strap, [0.012; 2], deep));
    let seal = lathe(
        10,
        &[(0.06, 0.35), (0.07, 0.41), (0.03, 0.44)],
        Colour::hex(RED),
    );
    draught.glowing(0.8)
        + lathe(16, &glass, Colour::hex(0x88_c8_c0)).glowing(0.3)
        + polished(harness)
        + seal.glowing(0.2)
}

/// A mandrake, fast asleep.
fn root() -> Shape {
    let flesh = Colour::hex(0xd8_a8_68);
    let trunk = [
        (0.0, -0.2),
        (0.09, -0.15),
        (0.125, -0.03),
        (0.1, 0.05),
        (0.12, 0.13),
        (0.05, 0.22),
    ];
    let leg = [
        vec3(0.05, -0.13, 0.0),
        vec3(0.1, -0.25, 0.03),
        vec3(0.05, -0.33, 0.0),
        vec3(0.11, -0.41, 0.02),
    ];
    let arm = [
        vec3(0.09, 0.02, 0.0),
        vec3(0.19, -0.05, 0.03),
        vec3(0.14, -0.13, 0.1),
    ];
    let lid = block(0.045, 0.01, 0.02, Colour::hex(INK))
        .rolled(0.2)
        .at(0.045, 0.125, 0.102);
    let limbs = bough(&leg, [0.06, 0.008], flesh) + bough(&arm, [0.04, 0.008], flesh);
    let leaf = |rank: usize| {
        let length = 0.2 + 0.05 * (rank % 3) as f32;
        frond(length, 0.13, length * 0.7, length * 0.6, Colour::hex(GREEN)).two_sided()
    };
    let twine = hoop(0.105, 0.012, 10).each(|vertex| vertex.colour = Colour::hex(RED));
    ((lathe(10, &trunk, flesh) + limbs.paired()).grained(Grain::Rough)
        + around(7, leaf).at(0.0, 0.2, 0.0)
        + twine.at(0.0, 0.05, 0.0))
    .glowing(0.3)
        + lid.paired()
}

/// An open case of corked phials.
fn powders() -> Shape {
    let phial = |(index, srgb): (u8, u32)| {
        let powder = lathe(
            10,
            &[(0.07, 0.0), (0.085, 0.05), (0.085, 0.16)],
            Colour::hex(srgb),
        );
        let glass = [(0.085, 0.16), (0.04, 0.23), (0.035, 0.28), (0.05, 0.29)];
        let cork = lathe(8, &[(0.03, 0.29), (0.038, 0.34)], Colour::hex(ROPE));
        let label = lathe(10, &[(0.088, 0.08), (0.088, 0.12)], Colour::hex(BONE));
        (powder.glowing(0.75)
            + (lathe(10, &glass, Colour::hex(0x88_c8_c0)) + cork + label).glowing(0.25))
        .at((f32::from(index) - 1.5) * 0.22, -0.1, 0.0)
    };
    (tray(1.0, 0.34).at(0.0, -0.17, 0.0) + (0..).zip([RED, RUNE, GOLD, TEAL]).map(phial).sum())
        .yawed(FRAC_PI_2)
}

fn treasure() -> Shape {
    let coin = |layer: usize| {
        let gold = Colour::hex(GOLD).shade(if layer.is_multiple_of(2) { 1.0 } else { 0.6 });
        lathe(10, &[(0.04, 0.0), (0.04, 0.014)], gold)
            .at(0.005, 0.015 * layer as f32, 0.0)
            .yawed(layer as f32 * 2.4)
    };
    let stack = |rank: usize| {
        let coins = (0..3 + rank * 5 % 8).map(coin).sum::<Shape>();
        coins
            .at(0.06 + 0.045 * (rank % 2) as f32, 0.02, 0.0)
            .yawed(0.2)
    };
    let gem = orb(0.03, Colour::hex(RED)).at(0.0, 0.05, 0.19);
    tray(0.34, 0.5)
        + (around(7, stack).grained(Grain::Metal) + around(2, |_| gem.clone())).glowing(0.5)
}

/// A shallow box with brass corners, whose floor is at the origin.
fn tray(x: f32, z: f32) -> Shape {
    let wood = Colour::hex(WOOD).shade(0.55);
    let half = block(x, 0.1, 0.03, wood).at(0.0, 0.04, z / 2.0)
        + block(0.03, 0.1, z, wood).at(x / 2.0, 0.04, 0.0);
    let corner = polished(block(0.05, 0.11, 0.05, wood)).at(x / 2.0, 0.04, z / 2.0);
    (block(x, 0.03, z, wood) + around(2, |_| half.clone()))
        .grained(Grain::Wood)
        .glowing(0.15)
        + around(2, |_| corner.clone().paired())
}
