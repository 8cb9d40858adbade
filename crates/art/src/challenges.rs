//! The pieces of challenges. Each has a part that stands still, and one that shows its charge.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Seed};
use tumbletide_island::{
    Palette,
    layout::{
        BOULDER_RADIUS, Interior, OPENING_RADIUS, PLINTH_METRES, PLINTH_RADIUS, POST_RADIUS,
        PieceKind,
    },
};

use super::{
    Shape,
    dyes::{BONE, BRASS, DANGER, DARK_WOOD, FLAME, GOLD, INK, IRON, MASONRY, RED, RUNE, STEEL},
    items::tablet,
    primitives::{around, bead, block, crystal, lathe, rod},
};

const OUTLINE_METRES: f32 = 0.04;

/// The plinth, the still parts of the pieces, and the inlaid lines that join those to the prize.
pub(super) fn fixed(interior: &Interior, palette: &Palette, turn: impl Fn(Vec2) -> Vec2) -> Shape {
    let Some(challenge) = &interior.challenge else {
        return Shape::default();
    };
    let (prize, stone) = (turn(interior.spots.key), Colour::hex(MASONRY));
    let profile = [
        (PLINTH_RADIUS + 0.25, 0.0),
        (PLINTH_RADIUS, 0.15),
        (PLINTH_RADIUS, PLINTH_METRES),
    ];
    let mut shape = lathe(8, &profile, stone)
        .outlined(OUTLINE_METRES)
        .on(prize, 0.0);
    for (kind, at) in challenge.pieces(&interior.spots) {
        let at = turn(at);
        shape += still_part(kind, palette).on(at, 0.0);
        if matches!(
            kind,
            PieceKind::Plate
                | PieceKind::Hollow
                | PieceKind::Gong
                | PieceKind::Post
                | PieceKind::Ring
        ) {
            shape += inlay(
                at.move_towards(prize, kind.radius() + 0.3),
                prize.move_towards(at, 1.0),
            );
        }
    }
    shape
}

fn inlay(from: Vec2, to: Vec2) -> Shape {
    let studs = (from.distance(to) / 0.55).floor();
    let stud = |index: usize| {
        block(0.3, 0.06, 0.14, Colour::hex(BRASS))
            .along(to - from)
            .on(from.lerp(to, (index as f32 + 0.5) / studs), 0.0)
    };
    (0..studs as usize).map(stud).sum::<Shape>().glowing(0.3)
}

fn disc(sides: usize, radius: f32, top: f32, colour: Colour) -> Shape {
    lathe(sides, &[(radius, 0.0), (radius - 0.04, top)], colour)
}

fn still_part(kind: PieceKind, palette: &Palette) -> Shape {
    let (stone, ink, radius) = (Colour::hex(MASONRY), Colour::hex(INK), kind.radius());
    let kerb = |count, radius: f32| {
        around(count, |_| {
            block(0.26, 0.2, 4.6 * radius / count as f32, stone).at(radius, 0.0, 0.0)
        })
    };
    match kind {
        PieceKind::Cage => disc(10, radius + 0.12, 0.05, Colour::hex(IRON)),
        PieceKind::Plate => {
            disc(8, radius, 0.06, ink) + disc(8, radius - 0.12, 0.12, Colour::hex(BRASS).shade(0.8))
        }
        PieceKind::Hollow => disc(10, radius, 0.03, ink.mix(palette.trail, 0.2)) + kerb(10, radius),
        PieceKind::Spikes => {
            let holes = around(5, |_| disc(4, 0.16, 0.07, ink).at(0.62, 0.0, 0.0))
                + disc(4, 0.16, 0.07, ink);
            disc(8, radius - 0.08, 0.05, Colour::hex(IRON).shade(1.6)) + holes
        }
        PieceKind::Slab => disc(6, radius + 0.05, 0.02, ink.shade(0.3)).glowing(1.0),
        PieceKind::Rune => rune(Colour::hex(DARK_WOOD), 0.15),
        PieceKind::Gong => {
            let dark = Colour::hex(DARK_WOOD);
            let gong = lathe(
                10,
                &[(0.0, -0.05), (0.62, -0.05), (0.62, 0.05), (0.0, 0.16)],
                Colour::hex(BRASS),
            );
            block(0.16, 2.0, 0.16, dark).at(0.75, 1.0, 0.0).paired()
                + block(1.9, 0.16, 0.2, Colour::hex(RED)).at(0.0, 2.0, 0.0)
                + gong
                    .pitched(FRAC_PI_2 - 0.3)
                    .glowing(0.3)
                    .outlined(OUTLINE_METRES)
                    .at(0.0, 1.15, 0.0)
        }
        PieceKind::Post => lathe(6, &[(POST_RADIUS + 0.15, 0.0), (POST_RADIUS, 0.45)], stone),
        PieceKind::Totem => {
            let head = |tier: u8| {
                let wood = Colour::hex(if tier == 1 { RED } else { DARK_WOOD });
                let eyes = block(0.16, 0.14, 0.1, Colour::hex(BONE))
                    .at(0.2, 0.12, 0.42)
                    .paired();
                (block(0.85, 0.72, 0.85, wood).outlined(OUTLINE_METRES) + eyes).at(
                    0.0,
                    0.38 + 0.76 * f32::from(tier),
                    0.0,
                )
            };
            (0..3).map(head).sum()
        }
        PieceKind::Ring => kerb(20, radius),
        PieceKind::Bait | PieceKind::Haunt | PieceKind::Start | PieceKind::Shot => Shape::default(),
    }
}

fn rune(colour: Colour, height: f32) -> Shape {
    around(3, |_| block(1.3, 0.04, 0.2, colour)).at(0.0, height, 0.0)
}

/// The part of a piece that rises, falls, grows or shrinks with its charge.
pub fn moving_part(kind: PieceKind, palette: &Palette) -> Shape {
    let (lit, radius) = (Colour::hex(RUNE), kind.radius());
    match kind {
        PieceKind::Cage => {
            let (iron, top) = (Colour::hex(IRON), Vec3::Y * 2.9);
            let bar = |_| {
                rod(Vec3::X * radius, vec3(radius, 2.4, 0.0), [0.05, 0.05], iron)
                    + rod(vec3(radius, 2.4, 0.0), top, [0.05, 0.05], iron)
            };
            around(9, bar) + bead(0.16, Colour::hex(BRASS)).moved(top)
        }
        // Its tell is that its writing does not shine.
        PieceKind::Bait => tablet().glowing(0.15).pitched(-0.5).at(0.0, 1.35, 0.0),
        PieceKind::Plate => disc(8, radius - 0.1, 0.15, lit).glowing(1.0),
        PieceKind::Hollow => {
            boulder(palette).at(0.0, -0.45, 0.0)
                + rune(lit, 0.36).stretched(0.6, 1.0, 0.6).glowing(1.0)
        }
        PieceKind::Spikes => {
            let spike = crystal(1.0, Colour::hex(STEEL)).outlined(0.03)
                + bead(0.09, Colour::hex(DANGER))
                    .at(0.0, 0.92, 0.0)
                    .glowing(0.8);
            around(5, |_| spike.clone().at(0.62, 0.0, 0.0)) + spike
        }
        PieceKind::Slab => {
            let stone = Colour::hex(MASONRY).mix(palette.rock, 0.25);
            let crack = block(1.2, 0.02, 0.05, stone.shade(0.4)).at(0.2, 0.125, 0.1);
            disc(6, radius - 0.05, 0.12, stone) + crack.clone().yawed(0.5) + crack.yawed(2.2)
        }
        PieceKind::Rune => rune(lit, 0.19).glowing(1.0),
        // A ring that closes in as the note dies, and a flame over the frame.
        PieceKind::Gong => {
            let ring = around(20, |_| block(0.3, 0.14, 0.75, lit).at(2.2, 0.1, 0.0));
            (ring.outlined(OUTLINE_METRES)
                + crystal(1.3, lit).stretched(2.2, 1.0, 2.2).at(0.0, 2.1, 0.0))
            .glowing(1.0)
        }
        PieceKind::Post => {
            let crack = |turn: u8| {
                block(0.08, 0.9, 0.1, Colour::hex(FLAME))
                    .rolled(0.4)
                    .at(0.0, 0.9 + 0.3 * f32::from(turn % 3), 0.42)
                    .yawed(f32::from(turn) * 1.1)
            };
            lathe(
                6,
                &[(POST_RADIUS - 0.04, 0.4), (POST_RADIUS - 0.08, 2.4)],
                Colour::hex(MASONRY),
            )
            .outlined(OUTLINE_METRES)
                + (0..6).map(crack).sum::<Shape>().glowing(0.9)
        }
        PieceKind::Totem => bead(0.45, Colour::hex(FLAME))
            .at(0.0, 2.7, 0.0)
            .glowing(1.0),
        PieceKind::Ring => around(24, |_| {
            block(0.4, 0.14, 0.6, Colour::hex(GOLD)).at(radius - 0.25, 0.03, 0.0)
        })
        .glowing(1.0),
        PieceKind::Haunt | PieceKind::Start | PieceKind::Shot => Shape::default(),
    }
}

/// Centred on the origin. Its band shows it turning.
pub fn boulder(palette: &Palette) -> Shape {
    let rings: Vec<_> = (0..=6_u8)
        .map(|ring| (f32::from(ring) * FRAC_PI_2 / 3.0).sin_cos())
        .map(|(sine, cosine)| (sine, -cosine))
        .collect();
    let rock = lathe(9, &rings, palette.rock.mix(Colour::hex(MASONRY), 0.5))
        .lumpy(Vec3::splat(0.03), &mut Seed::from(0).stream("boulder"));
    let band = lathe(9, &[(1.04, -0.13), (1.04, 0.13)], Colour::hex(BRASS)).glowing(0.3);
    (rock.outlined(0.05) + band.clone().rolled(0.9) + band.rolled(-0.9)).scaled(BOULDER_RADIUS)
}

/// Stakes across an opening, along z.
pub fn seal() -> Shape {
    let stake = |index: i8| {
        let foot = Vec3::Z * f32::from(index) / 5.0 * (OPENING_RADIUS - 0.2);
        rod(
            foot.with_y(-1.2),
            foot.with_y(1.5),
            [0.2, 0.17],
            Colour::hex(IRON),
        ) + rod(
            foot.with_y(1.5),
            foot.with_y(2.1),
            [0.17, 0.0],
            Colour::hex(DANGER),
        )
        .glowing(0.6)
    };
    (-5..=5).map(stake).sum()
}
