//! What a voyage hides on an island, before and after it is dealt with.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_island::Palette;

use super::{
    Shape,
    dyes::{
        BRASS, CANVAS, DARK_WOOD, GOLD, INK, IRON, MASONRY, NAVY, RED, ROPE, RUNE, STRAW, WOOD,
    },
    items::chest,
    primitives::{around, bead, block, bough, crystal, dome, lathe, rod},
};

const OUTLINE_METRES: f32 = 0.04;
const PLANK_METRES: f32 = 0.45;

pub fn treasure() -> Shape {
    let plinth = lathe(6, &[(0.95, 0.0), (0.8, 0.3)], Colour::hex(MASONRY));
    let casket = chest(Colour::hex(NAVY))
        .at(0.0, 0.3, 0.0)
        .outlined(OUTLINE_METRES);
    plinth
        + casket
        + around(5, |_| {
            crystal(0.6, Colour::hex(RUNE))
                .rolled(-0.3)
                .at(0.85, 0.1, 0.0)
        })
        .glowing(1.0)
}

/// A wicker cage, which lies in pieces once it is opened.
pub fn cage(is_open: bool) -> Shape {
    let straw = Colour::hex(STRAW);
    let ribs = if is_open {
        [
            vec3(0.8, 0.08, 0.0),
            vec3(1.3, 0.15, 0.1),
            vec3(1.7, 0.05, 0.3),
        ]
    } else {
        [
            vec3(0.95, 0.0, 0.0),
            vec3(0.95, 1.2, 0.0),
            vec3(0.0, 2.0, 0.0),
        ]
    };
    let rib = |_| bough(&ribs, [0.05, 0.04], straw);
    lathe(8, &[(1.0, 0.0), (1.0, 0.08)], Colour::hex(DARK_WOOD)) + around(8, rib)
}

pub fn hatch() -> Shape {
    let kerb = around(10, |_| {
        block(0.45, 0.4, 0.85, Colour::hex(MASONRY))
            .at(1.35, 0.1, 0.0)
            .outlined(OUTLINE_METRES)
    });
    let spokes = around(3, |_| block(1.3, 0.08, 0.1, Colour::hex(GOLD))).at(0.0, 0.42, 0.0);
    let glow = lathe(10, &[(1.2, 0.0), (1.2, 0.1)], Colour::hex(RUNE)).glowing(1.0);
    kerb + glow
        + lathe(
            10,
            &[(1.0, 0.0), (1.0, 0.2), (0.5, 0.35)],
            Colour::hex(BRASS),
        )
        + spokes.glowing(0.5)
}

pub fn strongbox(is_open: bool) -> Shape {
    let (iron, brass) = (Colour::hex(IRON), Colour::hex(BRASS));
    let lid = block(1.3, 0.22, 0.95, iron.shade(1.5)).at(0.0, 0.11, 0.47);
    let straps = block(0.14, 0.72, 0.94, brass).at(0.38, 0.36, 0.0).paired();
    let rest = if is_open {
        lid.pitched(-1.9).at(0.0, 0.7, -0.47)
            + block(1.0, 0.04, 0.7, Colour::hex(INK)).at(0.0, 0.72, 0.0)
    } else {
        lid.at(0.0, 0.7, -0.47)
            + block(0.36, 0.4, 0.16, Colour::hex(GOLD))
                .at(0.0, 0.55, 0.53)
                .glowing(0.6)
    };
    (block(1.2, 0.7, 0.88, iron).at(0.0, 0.35, 0.0) + rest).outlined(OUTLINE_METRES) + straps
}

pub fn mound(is_dug: bool, palette: &Palette) -> Shape {
    let earth = palette.trail.shade(0.6);
    if is_dug {
        let pit = lathe(8, &[(0.75, 0.0), (0.75, 0.04)], Colour::hex(INK));
        return pit
            + around(7, |_| {
                dome(0.32, earth).stretched(1.0, 0.7, 1.4).at(0.9, 0.0, 0.0)
            });
    }
    let stroke = |yaw| {
        block(1.5, 0.08, 0.24, Colour::hex(RED))
            .yawed(yaw)
            .at(0.0, 0.36, 0.0)
    };
    let flag = rod(
        Vec3::ZERO,
        vec3(0.1, 1.3, 0.0),
        [0.05, 0.04],
        Colour::hex(DARK_WOOD),
    ) + block(0.45, 0.28, 0.03, Colour::hex(CANVAS)).at(0.32, 1.1, 0.0);
    dome(1.1, earth).stretched(1.0, 0.35, 1.0)
        + (stroke(0.8) + stroke(-0.8)).glowing(0.4)
        + flag.at(0.7, 0.0, -0.5)
}

/// A bridge that runs along +x from the bank, and ends on its islet.
pub fn bridge(metres: f32, half_width: f32, is_mended: bool, palette: &Palette) -> Shape {
    const ISLET_METRES: f32 = 1.1;
    let wood = Colour::hex(WOOD);
    let count = ((metres - ISLET_METRES) / PLANK_METRES).ceil() as usize;
    let plank = |index: usize| {
        let board = block(
            PLANK_METRES - 0.05,
            0.12,
            2.0 * half_width - 0.1,
            wood.shade(if index.is_multiple_of(2) { 1.0 } else { 0.8 }),
        );
        let out = PLANK_METRES * (index as f32 + 0.5);
        match index {
            _ if is_mended || index < 2 => board.at(out, 0.0, 0.0),
            _ if index.is_multiple_of(2) => {
                board.pitched(0.3).yawed(index as f32).at(out, -0.22, 0.3)
            }
            _ => Shape::default(),
        }
    };
    let rail = |side: f32| {
        let tops = [0.5, metres - ISLET_METRES].map(|out| vec3(out, 0.8, side * half_width));
        let posts =
            tops.map(|top| rod(top.with_y(-1.0), top, [0.13, 0.11], Colour::hex(DARK_WOOD)));
        let end = if is_mended {
            tops[1]
        } else {
            tops[0].lerp(tops[1], 0.4).with_y(-0.3)
        };
        posts.into_iter().sum::<Shape>()
            + rod(tops[0], end, [0.05, 0.05], Colour::hex(ROPE))
            + bead(0.1, wood).moved(tops[0])
    };
    let islet = lathe(
        7,
        &[(ISLET_METRES + 0.4, -1.0), (ISLET_METRES + 0.1, 0.02)],
        palette.rock,
    )
    .topped(palette.ground);
    (0..count).map(plank).sum::<Shape>() + rail(1.0) + rail(-1.0) + islet.at(metres, 0.0, 0.0)
}
