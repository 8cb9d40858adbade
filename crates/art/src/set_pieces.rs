//! The landmarks of special rooms. Each is made to fill a footprint of radius 2.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::math::{Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::Palette;

use super::{
    Shape,
    boat::hull,
    dyes::{
        BARK, BONE, DARK_WOOD, FLAME, GOLD, INK, IRON, MASONRY, NAVY, RED, RUNE, STEEL, STRAW, WOOD,
    },
    primitives::{around, ball, bead, block, bough, crystal, dome, lathe, rod},
    props::{broken_mast, crystals, plane_tail, rib, skull},
};

pub(super) const MODEL_RADIUS: f32 = 2.0;
/// The length along x of the set pieces that are long rather than round.
pub(super) const MODEL_LENGTH: f32 = 9.6;

fn steps(count: u8, width: f32, stone: Colour) -> Shape {
    let step = |index: u8| {
        let (index, shade) = (f32::from(index), 0.8 + 0.12 * f32::from(index));
        block(
            width - 0.6 * index,
            0.42,
            width - 0.6 * index,
            stone.shade(shade),
        )
        .at(0.0, 0.2 + 0.42 * index, 0.0)
    };
    (0..count).map(step).sum()
}

fn fire(size: f32) -> Shape {
    let tongues = around(3, |_| {
        crystal(0.75, Colour::hex(FLAME))
            .stretched(1.6, 1.0, 1.6)
            .rolled(0.35)
    });
    (tongues + crystal(1.15, Colour::hex(GOLD)).stretched(1.5, 1.0, 1.5))
        .scaled(size)
        .glowing(1.0)
        .swaying(0.2)
}

pub(super) fn shrine(palette: &Palette) -> Shape {
    let stone = Colour::hex(MASONRY);
    let posts = around(4, |_| block(0.28, 1.7, 0.28, stone).at(0.85, 2.1, 0.85));
    let roof = lathe(
        4,
        &[(0.0, 2.9), (1.75, 2.9), (0.8, 3.4), (0.0, 4.1)],
        palette.cap.shade(0.8),
    )
    .yawed(FRAC_PI_4);
    let gem = bead(0.4, Colour::hex(RUNE))
        .stretched(1.0, 1.4, 1.0)
        .at(0.0, 1.9, 0.3)
        .glowing(1.0);
    let stair = block(1.0, 0.25, 1.7, stone.shade(1.1))
        .pitched(0.85)
        .at(0.0, 0.6, 1.5);
    steps(3, 3.3, stone)
        + posts
        + roof
        + gem
        + stair
        + bead(0.22, Colour::hex(GOLD)).at(0.0, 4.2, 0.0)
}

pub(super) fn idol(palette: &Palette) -> Shape {
    let stone = Colour::hex(MASONRY).shade(0.7);
    let eye = block(0.5, 0.26, 0.1, Colour::hex(GOLD))
        .at(0.55, 2.65, 1.02)
        .glowing(1.0);
    let ear = block(0.3, 1.4, 0.5, stone).at(1.25, 2.3, 0.0);
    let face = block(2.3, 0.35, 0.5, stone.shade(1.15)).at(0.0, 3.1, 1.0)
        + lathe(4, &[(0.5, 1.7), (0.15, 2.95)], stone.shade(1.2)).at(0.0, 0.0, 1.05)
        + block(1.2, 0.2, 0.1, Colour::hex(INK)).at(0.0, 1.2, 1.02);
    let head = block(2.2, 3.4, 2.0, stone).at(0.0, 2.1, 0.0) + face + (eye + ear).paired();
    steps(1, 3.2, stone)
        + (head
            + dome(1.2, palette.cap)
                .stretched(1.0, 0.4, 1.0)
                .at(0.0, 3.8, 0.0))
        .pitched(-0.14)
}

pub(super) fn obelisk() -> Shape {
    let stone = Colour::hex(BONE).mix(Colour::hex(STRAW), 0.35);
    let needle = lathe(4, &[(1.25, 1.0), (0.8, 6.4)], stone)
        + lathe(4, &[(0.82, 6.4), (0.0, 7.6)], Colour::hex(GOLD)).glowing(0.6);
    let glyph = |index: u8| {
        let height = 2.1 + 1.05 * f32::from(index);
        bead(0.3, Colour::hex(RUNE))
            .stretched(1.0, 1.2, 0.3)
            .at(0.0, height, 0.93 - 0.06 * height)
            .glowing(0.8)
    };
    steps(3, 3.4, stone) + needle.yawed(FRAC_PI_4) + (0..4).map(glyph).sum()
}

pub(super) fn ribcage() -> Shape {
    let hoop = |index: u8| {
        let (along, girth) = (
            f32::from(index) * 1.05 - 3.9,
            1.0 - 0.04 * (f32::from(index) - 3.0).powi(2),
        );
        (rib(1.9 * girth, 2.9 * girth, 0.2).paired()
            + ball(0.36, Colour::hex(BONE)).at(0.0, 2.9 * girth, 0.0))
        .at(0.0, 0.0, along)
    };
    let spine = bough(
        &[
            vec3(0.0, 0.0, -4.8),
            vec3(0.0, 2.0, -3.8),
            vec3(0.0, 2.9, -0.8),
            vec3(0.0, 2.3, 1.6),
            vec3(0.0, 1.0, 3.0),
        ],
        [0.15, 0.25],
        Colour::hex(BONE),
    );
    ((0..6).map(hoop).sum::<Shape>() + spine + skull().scaled(3.6).at(0.0, 0.0, 3.0))
        .yawed(FRAC_PI_2)
}

pub(super) fn hut() -> Shape {
    let (wood, dark) = (Colour::hex(WOOD).shade(0.75), Colour::hex(DARK_WOOD));
    let stilts = around(6, |_| {
        rod(
            vec3(1.75, -0.2, 0.0),
            vec3(1.55, 1.9, 0.0),
            [0.13, 0.1],
            dark,
        )
    });
    let cabin = lathe(8, &[(0.0, 1.1), (2.0, 1.1), (2.0, 1.3)], wood)
        + lathe(8, &[(1.35, 1.3), (1.3, 3.0)], wood.shade(0.8)).yawed(0.39);
    let thatch = lathe(
        8,
        &[(1.85, 2.9), (1.0, 3.7)],
        Colour::hex(STRAW).shade(0.75),
    ) + lathe(8, &[(1.2, 3.6), (0.0, 4.9)], Colour::hex(STRAW));
    let doorway = block(0.6, 1.1, 0.1, Colour::hex(FLAME))
        .at(0.0, 1.9, 1.24)
        .glowing(1.0);
    let ladder = (0..3_u8).map(|rung| {
        block(0.8, 0.08, 0.22, dark).at(
            0.0,
            0.25 + 0.32 * f32::from(rung),
            2.3 - 0.14 * f32::from(rung),
        )
    });
    stilts + cabin + thatch + doorway + ladder.sum()
}

pub(super) fn elder_tree(palette: &Palette, stream: &mut Stream) -> Shape {
    // It is wide enough to hide a whole fight.
    let canopy = |shape: Shape| shape.each(|vertex| vertex.opacity = 0.17);
    let bark = Colour::hex(BARK).shade(0.6);
    let trunk = lathe(7, &[(1.6, -0.2), (1.0, 1.0), (0.8, 2.8), (1.1, 4.2)], bark)
        .lumpy(Vec3::splat(0.12), stream);
    let limbs = around(5, |_| {
        let tip = vec3(stream.between(1.8, 2.4), stream.between(4.4, 5.0), 0.0);
        let leaves = ball(1.35, palette.leaf.shade(stream.between(1.0, 1.5)))
            .lumpy(Vec3::splat(0.18), stream)
            .stretched(1.0, 0.6, 1.0);
        let lamp = bead(0.2, palette.accent)
            .at(tip.x + 0.7, 2.9, 0.0)
            .glowing(1.0)
            + rod(
                vec3(tip.x + 0.7, 3.0, 0.0),
                tip + Vec3::X * 0.7,
                [0.03, 0.03],
                bark,
            );
        rod(vec3(0.7, 1.0, 0.0), vec3(2.1, -0.1, 0.3), [0.45, 0.2], bark)
            + canopy(
                rod(Vec3::Y * 3.2, tip, [0.4, 0.15], bark)
                    + (leaves.moved(tip) + lamp).swaying(0.012),
            )
    });
    trunk
        + limbs
        + canopy(
            ball(1.6, palette.leaf.shade(1.6))
                .stretched(1.0, 0.6, 1.0)
                .at(0.0, 5.6, 0.0),
        )
}

pub(super) fn wreck(palette: &Palette, stream: &mut Stream) -> Shape {
    let ship = hull(9.4, 3.7, Colour::hex(DARK_WOOD), Colour::hex(NAVY)).stretched(1.0, 1.5, 1.0)
        + broken_mast().scaled(1.3).at(0.8, 0.0, 0.0)
        + block(1.8, 1.1, 2.0, Colour::hex(DARK_WOOD))
            .topped(palette.cap)
            .at(-2.7, 0.55, 0.0);
    let drifts = [-3.4, -0.8, 2.6].map(|x| {
        let drift = dome(1.1, palette.cap).stretched(1.3, 0.7, 0.7)
            + crystals(1.4, palette.accent, 0.25, stream).at(0.9, 0.0, 0.0);
        drift.at(x, 0.0, 1.3)
            + dome(1.1, palette.cap)
                .stretched(1.3, 0.8, 0.7)
                .at(-x, 0.0, -1.3)
    });
    ship.pitched(0.18).rolled(0.08).at(0.0, 1.1, 0.0) + drifts.into_iter().sum()
}

pub(super) fn beacon(palette: &Palette) -> Shape {
    let stone = Colour::hex(MASONRY).shade(0.6);
    let tower = lathe(
        8,
        &[
            (2.0, -0.1),
            (1.9, 0.7),
            (1.5, 0.8),
            (1.15, 3.6),
            (1.6, 3.9),
            (1.6, 4.2),
        ],
        stone,
    )
    .topped(palette.cap);
    let merlons = around(8, |_| {
        block(0.55, 0.5, 0.3, stone)
            .topped(palette.cap)
            .at(0.0, 4.4, 1.35)
    });
    let band = lathe(8, &[(1.42, 1.8), (1.32, 2.6)], Colour::hex(RED));
    tower
        + merlons
        + band
        + lathe(6, &[(0.4, 4.2), (0.85, 4.7)], Colour::hex(IRON))
        + fire(1.7).at(0.0, 4.6, 0.0)
}

pub(super) fn plane() -> Shape {
    let (metal, red) = (Colour::hex(STEEL).shade(0.7), Colour::hex(RED));
    let body = lathe(8, &[(0.85, -0.6), (1.0, 1.2), (0.9, 3.0)], metal)
        + lathe(8, &[(0.92, 3.0), (0.7, 3.8), (0.0, 4.3)], red);
    let roundel = lathe(8, &[(0.45, 0.0), (0.45, 0.13)], Colour::hex(NAVY))
        + lathe(8, &[(0.2, 0.0), (0.2, 0.15)], red);
    let wing = (block(2.6, 0.2, 1.8, metal) + roundel.at(0.5, 0.0, 0.0)).at(1.3, 0.0, 0.0);
    let wings = wing.clone().rolled(0.75).at(0.6, -0.3, 1.5)
        + wing
            .stretched(0.6, 1.0, 1.0)
            .rolled(-0.2)
            .at(0.6, -0.3, 1.5)
            .mirrored();
    let propeller = around(3, |_| {
        block(0.22, 0.06, 1.2, Colour::hex(INK)).at(0.0, 0.0, 0.7)
    })
    .pitched(FRAC_PI_2)
    .at(0.0, 0.0, 4.05);
    let cockpit = ball(0.6, Colour::hex(RUNE))
        .stretched(0.9, 0.9, 1.7)
        .at(0.0, 0.85, 1.7)
        .glowing(0.4);
    let front = body.pitched(FRAC_PI_2) + wings + propeller + cockpit;
    (front.pitched(0.1) + plane_tail().scaled(1.5).yawed(0.2).at(-0.3, 0.0, -2.7))
        .at(0.0, 0.9, 0.0)
        .yawed(FRAC_PI_2)
}

pub(super) fn spire(palette: &Palette, stream: &mut Stream) -> Shape {
    let floating = around(5, |index| {
        bead(0.3, Colour::hex(RUNE))
            .stretched(1.0, 1.6, 1.0)
            .at(1.9, 2.8 + 0.5 * index as f32, 0.0)
    });
    dome(2.0, palette.rock).stretched(1.0, 0.5, 1.0)
        + crystals(6.0, palette.accent, 0.75, stream)
        + floating.glowing(1.0).swaying(0.06)
}

pub(super) fn crater(palette: &Palette, stream: &mut Stream) -> Shape {
    let profile = [
        (2.15, -0.2),
        (1.75, 0.55),
        (1.3, 1.35),
        (1.1, 1.4),
        (0.9, 1.0),
    ];
    let cone = lathe(11, &profile, palette.rock).lumpy(vec3(0.08, 0.1, 0.08), stream);
    let lava = lathe(11, &[(1.02, 1.0), (1.02, 1.16)], Colour::hex(FLAME)).glowing(1.0);
    let run = |turn: usize| {
        let points = [
            vec3(1.2, 1.42, 0.0),
            vec3(1.55, 0.98, 0.08),
            vec3(1.85 + 0.1 * turn as f32, 0.45, -0.05),
        ];
        bough(&points, [0.09, 0.04], Colour::hex(FLAME)).glowing(1.0)
    };
    cone.grounded(1.2) + lava + around(3, run) + fire(0.6).at(0.0, 1.1, 0.0)
}

pub(super) fn iceberg(stream: &mut Stream) -> Shape {
    const ICE: u32 = 0xa8_dc_f8;
    let mut shard = |height: f32, out: f32| {
        crystal(height, Colour::hex(ICE).shade(stream.between(0.75, 1.1)))
            .stretched(2.0, 1.0, 2.0)
            .rolled(-0.12 * out)
            .at(out, -0.1, 0.0)
    };
    (shard(3.6, 0.0) + around(6, |turn| shard(1.7 + 0.35 * (turn % 3) as f32, 1.25))).glowing(0.25)
}
