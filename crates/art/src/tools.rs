//! The captain's tools, the caches that they open, and what else a voyage's fights show.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_island::{Move, Palette};

use super::{
    Shape,
    dyes::{
        BRASS, CANVAS, DARK_WOOD, FLAME, GOLD, INK, IRON, MASONRY, NAVY, RED, ROPE, RUNE, STEEL,
        WOOD,
    },
    items::{barrel, chest},
    primitives::{around, ball, bead, block, bough, crystal, dome, lathe, rod},
};

const OUTLINE_METRES: f32 = 0.04;

/// Its point is at the origin.
pub fn harpoon() -> Shape {
    rod(
        Vec3::NEG_Z * 1.9,
        Vec3::NEG_Z * 0.4,
        [0.06, 0.06],
        Colour::hex(WOOD),
    ) + rod(
        Vec3::NEG_Z * 0.5,
        Vec3::ZERO,
        [0.2, 0.0],
        Colour::hex(STEEL),
    )
    .glowing(0.6)
}

/// A metre of rope, along +z.
pub fn line() -> Shape {
    rod(Vec3::ZERO, Vec3::Z, [0.06, 0.06], Colour::hex(ROPE)).glowing(0.5)
}

pub fn keg() -> Shape {
    let fuse = rod(
        Vec3::Y * 0.8,
        vec3(0.15, 1.25, 0.0),
        [0.04, 0.04],
        Colour::hex(ROPE),
    );
    barrel().scaled(0.85).shaded(0.45)
        + fuse
        + bead(0.17, Colour::hex(FLAME))
            .at(0.15, 1.3, 0.0)
            .glowing(1.0)
}

/// What a shield-bearer holds before it.
pub fn shield() -> Shape {
    let face = lathe(
        8,
        &[(0.0, 0.0), (0.85, 0.0), (0.8, 0.1), (0.0, 0.25)],
        Colour::hex(STEEL),
    );
    (face.outlined(OUTLINE_METRES) + bead(0.2, Colour::hex(BRASS)).at(0.0, 0.25, 0.0))
        .pitched(1.3)
        .at(0.0, 0.75, 0.8)
}

/// The earth over a burrower.
pub fn molehill(palette: &Palette) -> Shape {
    let earth = palette.trail.shade(0.6);
    (dome(0.7, earth).stretched(1.0, 0.7, 1.0)
        + around(6, |_| bead(0.2, earth.shade(0.8)).at(0.8, 0.05, 0.0)))
    .outlined(OUTLINE_METRES)
}

/// An altar with three gifts over it, until one is taken.
pub fn shrine(is_done: bool) -> Shape {
    let stone = Colour::hex(MASONRY);
    let altar = lathe(
        6,
        &[
            (1.2, 0.0),
            (1.1, 0.25),
            (0.6, 0.3),
            (0.5, 0.9),
            (0.95, 1.05),
            (0.95, 1.2),
        ],
        stone,
    )
    .outlined(OUTLINE_METRES);
    let gift = |(x, dye): (f32, u32)| {
        crystal(0.9, Colour::hex(dye))
            .stretched(1.6, 1.0, 1.6)
            .at(x, 1.9 - 0.5 * x.abs(), 0.0)
    };
    let gifts = [(-0.7, RED), (0.0, GOLD), (0.7, RUNE)].map(gift);
    altar
        + gifts
            .into_iter()
            .filter(|_| !is_done)
            .sum::<Shape>()
            .glowing(1.0)
}

/// A chest, and what keeps it until a move is used on it.
pub fn cache(opener: Move, is_open: bool, palette: &Palette) -> Shape {
    let casket = chest(Colour::hex(NAVY)).scaled(0.8);
    let shut = match opener {
        _ if is_open => {
            return around(7, |_| {
                bead(0.22, Colour::hex(MASONRY).shade(0.8)).at(0.9, 0.05, 0.0)
            });
        }
        Move::Spin => bells() + casket,
        Move::Dash => brambles(palette) + casket,
        Move::Parry => sentry().at(0.0, 0.0, -0.7) + casket.at(0.0, 0.0, 0.5),
        Move::Harpoon => gibbet() + casket.at(0.2, 2.6, 0.0),
        Move::Keg => cracked_boulder(palette),
        Move::Grapple => ringed_pillar() + casket.at(0.0, 3.2, 0.0),
    };
    shut.outlined(OUTLINE_METRES)
}

fn bells() -> Shape {
    let bell = lathe(
        6,
        &[(0.26, 0.0), (0.16, 0.35), (0.0, 0.42)],
        Colour::hex(BRASS),
    )
    .at(1.45, 0.95, 0.0);
    let post = bough(
        &[
            vec3(1.1, 0.0, 0.0),
            vec3(1.1, 1.5, 0.0),
            vec3(1.45, 1.4, 0.0),
        ],
        [0.07, 0.05],
        Colour::hex(DARK_WOOD),
    );
    around(6, |_| post.clone() + bell.clone())
}

fn brambles(palette: &Palette) -> Shape {
    let cane = bough(
        &[
            vec3(1.3, 0.0, 0.0),
            vec3(1.1, 1.0, 0.4),
            vec3(0.2, 1.6, 0.3),
        ],
        [0.12, 0.04],
        palette.leaf.shade(0.4),
    );
    around(8, |_| {
        cane.clone()
            + crystal(0.45, Colour::hex(RED))
                .rolled(-1.0)
                .at(1.1, 0.9, 0.35)
    })
}

fn sentry() -> Shape {
    let stone = Colour::hex(MASONRY);
    lathe(6, &[(0.7, 0.0), (0.45, 1.2), (0.6, 1.7), (0.0, 1.9)], stone)
        + ball(0.36, stone).at(0.0, 2.1, 0.0)
        + rod(
            vec3(0.7, 1.3, 0.2),
            vec3(0.9, 3.1, 0.3),
            [0.14, 0.03],
            Colour::hex(STEEL),
        )
        + bead(0.09, Colour::hex(FLAME))
            .at(0.14, 2.15, 0.32)
            .paired()
            .glowing(1.0)
}

fn gibbet() -> Shape {
    let ring = |(radius, dye, depth)| {
        lathe(
            10,
            &[(0.0, 0.0), (radius, 0.0), (radius, depth)],
            Colour::hex(dye),
        )
    };
    let target: Shape = [(0.6, RED, 0.04), (0.4, CANVAS, 0.08), (0.2, RED, 0.12)]
        .map(ring)
        .into_iter()
        .sum();
    bough(
        &[
            vec3(-1.0, 0.0, 0.0),
            vec3(-1.0, 4.6, 0.0),
            vec3(0.3, 4.6, 0.0),
        ],
        [0.14, 0.08],
        Colour::hex(DARK_WOOD),
    ) + target.pitched(1.0).at(0.2, 4.0, 0.1)
}

fn cracked_boulder(palette: &Palette) -> Shape {
    let crack = [
        vec3(0.1, 1.5, 0.0),
        vec3(0.85, 1.15, 0.2),
        vec3(1.2, 0.7, -0.1),
        vec3(1.45, 0.1, 0.1),
    ];
    dome(1.45, palette.rock.shade(0.7))
        + around(5, |_| bough(&crack, [0.1, 0.07], Colour::hex(GOLD))).glowing(0.8)
}

fn ringed_pillar() -> Shape {
    let ring = around(8, |_| {
        block(0.1, 0.1, 0.36, Colour::hex(IRON)).at(0.4, 0.0, 0.0)
    })
    .pitched(1.2);
    rod(Vec3::ZERO, Vec3::Y * 3.2, [0.5, 0.4], Colour::hex(MASONRY))
        + (ring + bead(0.12, Colour::hex(INK))).at(0.0, 2.4, 0.55)
}
