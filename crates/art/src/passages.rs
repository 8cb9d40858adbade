//! Stairs, ledges, ladders, gates, causeways, pontoons, ropes and bells.
//!
//! A model for an opening stands on the middle of it, and its x axis leads out of the room.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::{
    Palette,
    layout::OPENING_RADIUS,
    terrain::{
        CAUSEWAY_METRES, HANG_METRES, LADDER_METRES, MAST_METRES, STAIRS_METRES, STRAND_METRES,
    },
};

use super::{
    Shape,
    dyes::{BONE, BRASS, DARK_WOOD, GOLD, INK, IRON, MASONRY, RED, ROPE, RUNE, STRAW, WOOD},
    primitives::{around, bead, block, bough, dome, lathe, rod},
};

const WIDTH_METRES: f32 = 2.0 * OPENING_RADIUS + 1.0;
const OUTLINE_METRES: f32 = 0.04;

/// A flight that climbs from `-STAIRS_METRES` to `STAIRS_METRES`.
pub(super) fn stairs(rise: f32, palette: &Palette, stream: &mut Stream) -> Shape {
    const STEPS: u8 = 8;
    let tread = 2.0 * STAIRS_METRES / f32::from(STEPS);
    let step = |index: u8| {
        let (along, top) = (
            f32::from(index) + 0.5,
            rise * (f32::from(index) + 0.8) / f32::from(STEPS),
        );
        let stone = (Colour::hex(MASONRY).mix(palette.rock, 0.4))
            .shade(stream.between(0.9, 1.1) * if index.is_multiple_of(2) { 1.0 } else { 0.82 });
        block(tread + 0.04, 0.8, WIDTH_METRES, stone.shade(0.6))
            .topped(stone)
            .at(
                along * tread - STAIRS_METRES,
                top - 0.4,
                stream.between(-0.1, 0.1),
            )
    };
    (0..STEPS).map(step).sum()
}

/// A face of bedded rock, `drop` metres deep below the origin and `width` wide.
pub(super) fn rock_face(drop: f32, width: f32, palette: &Palette, stream: &mut Stream) -> Shape {
    let beds = (drop / 0.65).ceil();
    let bed = |index: usize| {
        let rock = palette
            .rock
            .shade(stream.between(0.85, 1.15) * (1.0 - 0.35 * index as f32 / beds));
        block(0.8, drop / beds, width, rock).at(
            stream.between(-0.42, -0.22),
            -0.03 - (index as f32 + 0.5) * drop / beds,
            0.0,
        )
    };
    (0..beds as usize).map(bed).sum()
}

/// A jumping board at the top, and a heap of straw where the jump lands.
pub(super) fn ledge(drop: f32, stream: &mut Stream) -> Shape {
    let plank = |index: i8| {
        let wood = Colour::hex(WOOD).shade(stream.between(0.8, 1.15));
        block(2.0, 0.12, 0.52, wood).at(stream.between(-0.75, -0.5), 0.03, 0.58 * f32::from(index))
    };
    let planks: Shape = (-2..=2).map(plank).sum();
    let barb = block(0.95, 0.03, 0.2, Colour::hex(BONE))
        .at(-0.4, 0.0, 0.0)
        .glowing(0.5);
    let arrow = (barb.clone().yawed(0.7) + barb.yawed(-0.7)).at(-0.2, 0.11, 0.0);
    let tuft =
        |_| dome(0.6, Colour::hex(STRAW).shade(stream.between(0.9, 1.25))).at(0.62, 0.0, 0.0);
    planks + arrow + around(6, tuft).stretched(0.9, 0.4, 1.4).at(1.4, -drop, 0.0)
}

/// A rope ladder from the origin down to the room below, or rolled up at the top.
pub fn ladder(drop: f32, is_dropped: bool) -> Shape {
    let (wood, rope) = (Colour::hex(WOOD), Colour::hex(ROPE));
    let half = OPENING_RADIUS - 0.5;
    let post = |side: f32| {
        rod(
            vec3(-0.3, 0.0, side * half),
            vec3(-0.3, 1.1, side * half),
            [0.2, 0.17],
            Colour::hex(DARK_WOOD),
        )
    };
    let posts = post(1.0) + post(-1.0);
    if !is_dropped {
        let roll = lathe(7, &[(0.0, -half), (0.42, -half), (0.42, half)], wood).pitched(FRAC_PI_2);
        let tie = |along: f32| {
            lathe(7, &[(0.46, -0.1), (0.46, 0.1)], Colour::hex(RED))
                .pitched(FRAC_PI_2)
                .at(0.0, 0.0, along)
        };
        return posts + (roll.outlined(OUTLINE_METRES) + tie(1.0) + tie(-1.0)).at(-0.45, 0.42, 0.0);
    }
    let (top, foot, rungs) = (
        vec3(0.05, 0.05, 0.0),
        vec3(LADDER_METRES, -drop, 0.0),
        (drop / 0.38).ceil(),
    );
    let rung = |index: usize| {
        block(0.16, 0.1, 2.0 * half, wood).moved(top.lerp(foot, index as f32 / rungs))
    };
    let line = |across: f32| {
        rod(
            top + Vec3::Z * across,
            foot + Vec3::Z * across,
            [0.06, 0.06],
            rope,
        )
    };
    posts
        + (0..rungs as usize)
            .map(rung)
            .chain([-half, 0.0, half].map(line))
            .sum()
}

/// A gate that can be seen through. Its bar is on the side that it opens from.
pub fn barred_gate(is_open: bool) -> Shape {
    let dark = Colour::hex(DARK_WOOD);
    let leaf = || {
        let slat = |index: u8| {
            block(0.12, 1.7, 0.14, Colour::hex(WOOD)).at(0.0, 0.95, -0.25 - 0.5 * f32::from(index))
        };
        let rail = |height| block(0.16, 0.14, 2.4, dark).at(0.0, height, -1.2);
        let leaf = (0..5)
            .map(slat)
            .chain([0.45, 1.45].map(rail))
            .sum::<Shape>();
        leaf.yawed(if is_open { 1.45 } else { 0.0 })
            .at(0.0, 0.0, OPENING_RADIUS - 0.15)
            + block(0.45, 2.9, 0.45, dark).at(0.0, 0.75, OPENING_RADIUS - 0.1)
    };
    let bar = block(0.26, 0.3, 3.6, Colour::hex(BRASS))
        .glowing(0.4)
        .outlined(OUTLINE_METRES);
    let gate = leaf() + leaf().mirrored().yawed(2.0 * FRAC_PI_2);
    if is_open {
        gate
    } else {
        gate + bar.at(-0.3, 1.0, 0.0)
    }
}

/// Loose boulders that pass for wall. The tell is a cairn of white stones on each side.
pub fn secret_wall(is_open: bool, palette: &Palette, stream: &mut Stream) -> Shape {
    let mut stone = |radius: f32, at: Vec3| {
        let rock = palette.rock.shade(stream.between(0.85, 1.2));
        (dome(radius, rock).topped(rock.mix(palette.cap, 0.5)))
            .lumpy(Vec3::splat(0.13 * radius), stream)
            .stretched(1.0, if is_open { 0.25 } else { 1.35 }, 1.0)
            .grounded(radius)
            .moved(at)
    };
    let wall: Shape = if is_open {
        [-2.0, -0.9, 0.3, 1.9]
            .map(|along| stone(0.5, vec3(along * 0.3, 0.0, along)))
            .into_iter()
            .sum()
    } else {
        let low = [-1.8, 0.0, 1.8].map(|along| stone(1.35, vec3(0.0, -0.3, along)));
        low.into_iter().sum::<Shape>()
            + stone(1.0, vec3(0.1, 1.0, -0.9))
            + stone(1.0, vec3(-0.1, 1.0, 0.9))
    };
    let cairn = [(0.4, 0.0), (0.3, 0.32), (0.2, 0.58)]
        .map(|(radius, height)| dome(radius, Colour::hex(BONE)).at(0.0, height, 0.0));
    let cairn = cairn.into_iter().sum::<Shape>().outlined(0.03)
        + bead(0.13, Colour::hex(RUNE))
            .at(0.0, 0.95, 0.0)
            .glowing(1.0);
    wall + cairn.clone().at(-1.7, 0.0, 1.2) + cairn.at(1.7, 0.0, -1.2)
}

/// Points at even steps along a course, each with the way that it runs there.
fn stations(course: &[Vec2], metres: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    course.windows(2).flat_map(move |ends| {
        let count = (ends[0].distance(ends[1]) / metres).round().max(1.0);
        (0..count as usize).map(move |index| {
            (
                ends[0].lerp(ends[1], (index as f32 + 0.5) / count),
                (ends[1] - ends[0]).normalize(),
            )
        })
    })
}

/// The stakes that mark a tidal way while it is under water. A causeway's are white-topped.
pub(super) fn stakes(course: &[Vec2], is_causeway: bool) -> Shape {
    let stake = rod(
        Vec3::Y * -1.4,
        Vec3::Y * 0.6,
        [0.14, 0.11],
        Colour::hex(DARK_WOOD),
    ) + bead(0.2, Colour::hex(if is_causeway { BONE } else { RED }))
        .at(0.0, 0.7, 0.0)
        .glowing(0.4);
    let pair = |(at, way): (Vec2, Vec2)| {
        [1.0, -1.0].map(|side| {
            stake
                .clone()
                .on(at + way.perp() * side * (STRAND_METRES + 0.4), 0.0)
        })
    };
    stations(course, 2.4).flat_map(pair).sum()
}

pub(super) fn causeway(course: &[Vec2], palette: &Palette, stream: &mut Stream) -> Shape {
    let mut shape = Shape::default();
    for (at, way) in stations(course, 1.1).filter(|(at, _)| {
        [0, course.len() - 1]
            .iter()
            .all(|&end| course[end].distance(*at) > 0.7)
    }) {
        for across in [-1.1, 0.0, 1.1] {
            let stone =
                (Colour::hex(MASONRY).mix(palette.rock, 0.3)).shade(stream.between(0.75, 1.0));
            let slab =
                lathe(6, &[(0.6, -0.3), (0.52, 0.03)], stone).yawed(stream.between(0.0, 1.0));
            shape += slab.on(
                at + way.perp() * across + way * stream.between(-0.1, 0.1),
                CAUSEWAY_METRES,
            );
        }
    }
    shape
}

/// Rafts along a course, afloat at the height of the banks.
pub fn pontoons(course: &[Vec2]) -> Shape {
    let raft = |(at, way): (Vec2, Vec2)| {
        let half = if course.len() > 2 {
            STRAND_METRES + 0.15
        } else {
            OPENING_RADIUS - 0.2
        };
        let plank = |index: i8| {
            let wood = Colour::hex(WOOD).shade(if index % 2 == 0 { 1.05 } else { 0.85 });
            block(0.44, 0.1, 2.0 * half, wood).at(0.48 * f32::from(index), -0.03, 0.0)
        };
        let float = |side: f32| {
            lathe(6, &[(0.0, -0.7), (0.3, -0.7), (0.3, 0.7)], Colour::hex(RED))
                .rolled(FRAC_PI_2)
                .at(0.0, -0.15, side * half)
        };
        (-1..=1)
            .map(plank)
            .chain([1.0, -1.0].map(float))
            .sum::<Shape>()
            .along(way)
            .on(at, 0.0)
    };
    stations(course, 1.5).map(raft).sum()
}

/// A tripod that stands astride the point from which a rope is boarded.
pub(super) fn mast() -> Shape {
    let top = Vec3::Y * (MAST_METRES + 0.3);
    let leg = |_| {
        rod(
            vec3(1.15, -0.1, 0.0),
            top,
            [0.15, 0.1],
            Colour::hex(DARK_WOOD),
        )
    };
    let pennant = block(1.1, 0.5, 0.04, Colour::hex(RED))
        .at(0.55, 0.7, 0.0)
        .swaying(0.12);
    around(3, leg).yawed(0.5)
        + lathe(8, &[(1.0, 0.0), (1.0, 0.06)], Colour::hex(WOOD))
        + (pennant + bead(0.3, Colour::hex(BRASS)).glowing(0.4)).moved(top)
}

/// The rope between the masts that stand on two points.
pub fn rope(from: Vec3, to: Vec3) -> Shape {
    let [from, to] = [from, to].map(|foot| foot + Vec3::Y * MAST_METRES);
    bough(&[from, to], [0.09, 0.09], Colour::hex(ROPE)).glowing(0.3)
}

/// A handle on a line `metres` long, over the feet of whoever holds it.
pub fn sling(metres: f32) -> Shape {
    const HAND_METRES: f32 = HANG_METRES - 0.6;
    let line = rod(
        Vec3::ZERO,
        Vec3::Y * metres,
        [0.05, 0.05],
        Colour::hex(ROPE),
    );
    let handle = block(1.1, 0.14, 0.14, Colour::hex(GOLD))
        .glowing(0.6)
        .outlined(OUTLINE_METRES);
    (line + handle).at(0.0, HAND_METRES, 0.0)
}

pub const BELL_METRES: f32 = 2.5;

pub(super) fn belfry() -> Shape {
    let dark = Colour::hex(DARK_WOOD);
    let post = block(0.24, BELL_METRES + 0.2, 0.24, dark).at(0.95, BELL_METRES / 2.0, 0.0);
    let gauge = (0..3_u8).map(|mark| {
        block(0.3, 0.14, 0.3, Colour::hex(RUNE)).at(0.95, 0.4 + 0.45 * f32::from(mark), 0.0)
    });
    (post + gauge.sum::<Shape>().glowing(0.6)).paired()
        + block(2.5, 0.22, 0.32, dark).at(0.0, BELL_METRES + 0.1, 0.0)
}

/// It hangs from the origin.
pub fn bell() -> Shape {
    let profile = [
        (0.0, -1.0),
        (0.66, -1.1),
        (0.46, -0.8),
        (0.36, -0.25),
        (0.12, -0.05),
    ];
    lathe(8, &profile, Colour::hex(BRASS))
        .glowing(0.35)
        .outlined(0.05)
        + bead(0.15, Colour::hex(IRON)).at(0.0, -1.2, 0.0)
        + rod(
            Vec3::Y * -1.9,
            Vec3::Y * -1.2,
            [0.05, 0.05],
            Colour::hex(INK),
        )
}
