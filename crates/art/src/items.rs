//! What can be picked up, broken or opened.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec2, Vec3, vec2, vec3};
use tumbletide_base::Colour;
use tumbletide_island::{BreakableKind, KeyId, LootKind, Palette, layout::OPENING_RADIUS};

use super::{
    Emblem, Shape,
    dyes::{DARK_WOOD, GOLD, GREEN, INK, IRON, MASONRY, RED, RUNE, STEEL, WOOD},
    primitives::{around, ball, bead, block, dome, frond, lathe, plate, rod},
};

const OUTLINE_METRES: f32 = 0.04;

pub fn coin() -> Shape {
    lathe(
        8,
        &[(0.0, -0.04), (0.22, -0.04), (0.22, 0.04)],
        Colour::hex(GOLD),
    )
    .pitched(FRAC_PI_2)
    .glowing(0.55)
    .outlined(0.03)
}

pub fn fruit() -> Shape {
    ball(0.3, Colour::hex(RED))
        .glowing(0.45)
        .outlined(OUTLINE_METRES)
        + frond(0.4, 0.25, 0.2, 0.15, Colour::hex(GREEN)).at(0.0, 0.28, 0.0)
}

pub fn key(id: KeyId) -> Shape {
    let emblem = Emblem::of(id);
    let colour = Colour::hex(emblem.srgb);
    let shaft = block(0.15, 0.95, 0.12, colour).at(0.0, -0.25, 0.0);
    let teeth = [-0.62, -0.36].map(|height| block(0.26, 0.14, 0.12, colour).at(0.2, height, 0.0));
    let bow = plate(&emblem.outline(), 0.34, colour)
        .scaled(0.46)
        .at(0.0, 0.5, 0.0);
    (shaft + teeth.into_iter().sum() + bow)
        .glowing(0.7)
        .outlined(0.05)
}

pub fn loot(kind: LootKind) -> Shape {
    let gold = Colour::hex(GOLD);
    let shape = match kind {
        LootKind::Chest => chest(Colour::hex(DARK_WOOD)),
        LootKind::Hoard => {
            chest(Colour::hex(RED)).scaled(1.25)
                + around(5, |_| dome(0.3, gold).at(0.85, 0.0, 0.0)).glowing(0.4)
        }
        LootKind::Heart => plate(&Emblem::heart_outline(), 0.5, Colour::hex(RED))
            .scaled(0.55)
            .glowing(0.6),
        LootKind::Whetstone => (block(0.95, 0.28, 0.4, Colour::hex(STEEL))
            + block(1.1, 0.16, 0.52, Colour::hex(WOOD)).at(0.0, -0.2, 0.0))
        .rolled(0.4)
        .glowing(0.4),
        LootKind::Boots => {
            let boot = block(0.26, 0.6, 0.3, Colour::hex(RED))
                + block(0.28, 0.22, 0.58, Colour::hex(RED)).at(0.0, -0.3, 0.13)
                + block(0.34, 0.14, 0.38, gold).at(0.0, 0.3, 0.0);
            boot.at(0.22, 0.0, 0.0).paired().glowing(0.4)
        }
        LootKind::Spyglass => lathe(
            6,
            &[
                (0.0, -0.6),
                (0.1, -0.6),
                (0.1, -0.2),
                (0.15, -0.2),
                (0.15, 0.2),
                (0.21, 0.2),
                (0.21, 0.6),
            ],
            gold,
        )
        .rolled(-1.1)
        .glowing(0.5),
    };
    shape.outlined(OUTLINE_METRES)
}

pub(super) fn chest(wood: Colour) -> Shape {
    let gold = Colour::hex(GOLD);
    let end = [
        vec2(0.36, -0.35),
        vec2(0.36, 0.15),
        vec2(0.2, 0.36),
        vec2(-0.2, 0.36),
        vec2(-0.36, 0.15),
        vec2(-0.36, -0.35),
    ];
    let slice = |width: f32, colour: Colour| plate(&end, width, colour).yawed(FRAC_PI_2);
    let trim = slice(0.12, gold).scaled(1.07).at(0.34, 0.0, 0.0).paired()
        + block(0.18, 0.22, 0.08, gold).at(0.0, 0.08, 0.38);
    (slice(1.1, wood) + trim.glowing(0.4)).at(0.0, 0.36, 0.0)
}

/// An upright tablet, centred on the origin because it floats.
pub fn tablet() -> Shape {
    let outline = [
        vec2(0.5, -0.7),
        vec2(0.5, 0.42),
        vec2(0.28, 0.72),
        vec2(-0.28, 0.72),
        vec2(-0.5, 0.42),
        vec2(-0.5, -0.7),
    ];
    let rune = Colour::hex(RUNE);
    let lines = [(0.62, -0.05), (0.45, -0.27), (0.62, -0.49)]
        .map(|(width, height)| block(width, 0.09, 0.27, rune).at(0.0, height, 0.0));
    let writing = lines.into_iter().sum::<Shape>()
        + bead(0.22, rune).stretched(1.0, 1.0, 0.9).at(0.0, 0.32, 0.0);
    plate(&outline, 0.22, Colour::hex(IRON).shade(1.5)).outlined(0.05) + writing.glowing(1.0)
}

/// The one that wakes the hunter. It is larger, with horns, and its writing burns red.
pub fn hunters_tablet() -> Shape {
    let red = Colour::hex(super::dyes::DANGER);
    let horns = block(0.16, 0.6, 0.16, red)
        .rolled(-0.5)
        .at(0.5, 0.85, 0.0)
        .paired();
    let stone = tablet().each(|it| it.colour = it.colour.mix(red, it.glow));
    (stone + horns.outlined(0.05).glowing(1.0)).scaled(1.25)
}

pub fn breakable(kind: BreakableKind, palette: &Palette) -> Shape {
    match kind {
        BreakableKind::Bush => {
            let leaf = debris_colour(kind, palette);
            let lobes = around(4, |_| ball(0.33, leaf.shade(0.75)).at(0.3, 0.28, 0.0))
                + ball(0.38, leaf).at(0.0, 0.6, 0.0);
            let berries = around(4, |index| {
                bead(0.11, Colour::hex(RED)).at(
                    0.42 - 0.16 * (index % 2) as f32,
                    0.56 + 0.3 * (index % 2) as f32,
                    0.0,
                )
            });
            lobes.outlined(OUTLINE_METRES) + berries.glowing(0.4)
        }
        BreakableKind::Crate => {
            let frame = Colour::hex(WOOD).shade(0.6);
            let side = |_| {
                block(0.14, 0.86, 0.14, frame).at(0.37, 0.0, 0.37)
                    + block(0.8, 0.13, 0.13, frame).at(0.0, 0.37, 0.37)
                    + block(0.95, 0.12, 0.06, frame)
                        .rolled(0.78)
                        .at(0.0, 0.0, 0.4)
            };
            (block(0.8, 0.8, 0.8, Colour::hex(WOOD).shade(1.2)).outlined(0.1) + around(4, side))
                .at(0.0, 0.42, 0.0)
        }
        BreakableKind::Barrel => barrel(),
    }
}

pub(super) fn barrel() -> Shape {
    let hoop = |height: f32| {
        lathe(
            8,
            &[(0.48, height), (0.48, height + 0.1)],
            Colour::hex(IRON),
        )
    };
    let staves = lathe(
        8,
        &[
            (0.0, 0.0),
            (0.36, 0.0),
            (0.48, 0.35),
            (0.48, 0.7),
            (0.36, 1.05),
        ],
        Colour::hex(WOOD).shade(0.85),
    );
    staves.outlined(OUTLINE_METRES) + hoop(0.22) + hoop(0.73)
}

pub fn debris_colour(kind: BreakableKind, palette: &Palette) -> Colour {
    match kind {
        BreakableKind::Bush => palette.leaf.shade(1.5),
        BreakableKind::Crate | BreakableKind::Barrel => Colour::hex(WOOD),
    }
}

/// One piece of something that has burst.
pub fn shard(colour: Colour) -> Shape {
    bead(1.0, colour).stretched(1.0, 0.55, 0.7).glowing(0.45)
}

/// A palisade along x, banded in its key's colour.
pub fn gate(id: KeyId) -> Shape {
    const STAKES: u8 = 11;
    let (colour, stone) = (Colour::hex(Emblem::of(id).srgb), Colour::hex(MASONRY));
    let stake = |index: u8| {
        let share = f32::from(index) / f32::from(STAKES - 1) * 2.0 - 1.0;
        let (foot, top) = (
            Vec3::X * share * (OPENING_RADIUS - 0.45),
            2.3 - 0.5 * share * share,
        );
        let wood = Colour::hex(DARK_WOOD).shade(if index.is_multiple_of(2) { 1.5 } else { 1.1 });
        rod(foot, foot.with_y(top), [0.25, 0.23], wood)
            + rod(foot.with_y(top), foot.with_y(top + 0.4), [0.23, 0.0], wood)
    };
    let bands = [0.55, 1.4].map(|height| {
        block(2.0 * OPENING_RADIUS, 0.22, 0.58, colour)
            .at(0.0, height, 0.0)
            .glowing(0.45)
    });
    let post = block(0.8, 2.7, 0.95, stone)
        .at(0.0, 1.35, 0.0)
        .grounded(2.0)
        + bead(0.36, colour).at(0.0, 3.05, 0.0).glowing(0.9);
    (0..STAKES).map(stake).chain(bands).sum::<Shape>()
        + post.moved(vec3(OPENING_RADIUS, 0.0, 0.0)).paired()
}

/// The key's symbol on a dark shield, to hang over its door.
pub fn crest(id: KeyId) -> Shape {
    let emblem = Emblem::of(id);
    let colour = Colour::hex(emblem.srgb);
    let round: Vec<_> = (0..12_u8)
        .map(|index| Vec2::from_angle(f32::from(index) * std::f32::consts::TAU / 12.0))
        .collect();
    (plate(&round, 0.1, colour).scaled(0.92) + plate(&emblem.outline(), 0.4, colour).scaled(0.58))
        .glowing(0.85)
        + plate(&round, 0.18, Colour::hex(INK)).scaled(0.8)
}
