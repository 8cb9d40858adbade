//! The built-in models of plants.

use bevy::math::{Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::Palette;

use super::{
    Shape,
    dyes::{BARK, BONE, DARK_WOOD, DRIFTWOOD, GOLD, RUNE, STRAW},
    primitives::{around, ball, bead, bough, dome, frond, lathe, rod},
    props,
};

pub(super) fn built_in(name: &str, palette: &Palette, stream: &mut Stream) -> Option<Shape> {
    Some(match name {
        "palm" => palm(palette, stream),
        "broadleaf" => broadleaf(palette, stream),
        "fern" => around(6, |_| {
            frond(
                stream.between(0.7, 1.0),
                0.36,
                0.5,
                0.3,
                palette.leaf.shade(1.15),
            )
        })
        .swaying(0.07),
        "flowers" => flowers(palette, stream),
        "grass" => blades(
            5,
            0.6,
            palette.ground.mix(palette.leaf, 0.5).shade(1.3),
            stream,
        ),
        "cactus" => cactus(palette, stream),
        "prickly-pear" => prickly_pear(palette, stream),
        "dry-shrub" => blades(
            8,
            0.85,
            Colour::hex(BARK).mix(Colour::hex(STRAW), 0.4),
            stream,
        ),
        "mangrove" => mangrove(palette, stream),
        "dead-tree" => dead_tree(stream),
        "reeds" => reeds(palette, stream),
        "mushrooms" => mushrooms(palette, stream),
        "pine" => pine(palette),
        "stones" => props::stones(palette.rock, stream),
        "bones" => props::bones(),
        "ice-shards" => props::crystals(1.0, palette.accent, 0.25, stream),
        "snowdrift" => dome(0.8, palette.cap).stretched(1.2, 0.4, 0.8),
        "crystals" => props::crystals(0.95, Colour::hex(RUNE), 0.6, stream),
        "crystal-spike" => props::crystals(2.7, palette.accent, 0.55, stream),
        "broken-mast" => props::broken_mast(),
        "plane-tail" => props::plane_tail()
            .pitched(1.0)
            .at(0.0, 1.0, 0.0)
            .scaled(0.9),
        "planks" => props::planks(stream),
        "driftwood" => props::driftwood(),
        "starfish" => props::starfish(),
        _ => return None,
    })
}

fn palm(palette: &Palette, stream: &mut Stream) -> Shape {
    let (bend, height) = (stream.between(0.3, 0.9), stream.between(2.6, 3.5));
    let top = vec3(bend, height, 0.0);
    let trunk = bough(
        &[
            vec3(0.0, -0.3, 0.0),
            vec3(bend * 0.25, height * 0.5, 0.0),
            top,
        ],
        [0.23, 0.13],
        Colour::hex(BARK).shade(1.3),
    );
    let leaf = palette.leaf.mix(Colour::hex(GOLD), 0.06);
    let fronds = around(7, |index| {
        let droop = if index.is_multiple_of(2) { -0.55 } else { 0.0 };
        frond(
            stream.between(1.7, 2.1),
            0.8,
            0.5 + droop * 0.3,
            droop,
            leaf.shade(1.25 + droop * 0.5),
        )
    });
    let nuts = around(2, |_| bead(0.2, Colour::hex(DARK_WOOD)).at(0.2, -0.15, 0.0));
    (trunk + (fronds + nuts).moved(top)).swaying(0.028)
}

fn canopy(radius: f32, leaf: Colour, stream: &mut Stream) -> Shape {
    let puff = |size: f32, colour: Colour, stream: &mut Stream| {
        ball(size, colour).lumpy(Vec3::splat(0.13 * size), stream)
    };
    let skirt = around(2, |_| {
        puff(radius * 0.7, leaf.shade(0.9), stream).at(radius * 0.7, -radius * 0.3, 0.0)
    });
    (skirt + puff(radius, leaf.shade(1.25), stream)).stretched(1.0, 0.75, 1.0)
}

fn broadleaf(palette: &Palette, stream: &mut Stream) -> Shape {
    let trunk = rod(
        vec3(0.0, -0.3, 0.0),
        Vec3::Y * 2.0,
        [0.28, 0.16],
        Colour::hex(BARK),
    );
    (trunk + canopy(1.15, palette.leaf, stream).at(0.0, 2.4, 0.0)).swaying(0.02)
}

fn mangrove(palette: &Palette, stream: &mut Stream) -> Shape {
    let bark = Colour::hex(DARK_WOOD);
    let roots = around(4, |_| {
        bough(
            &[
                vec3(0.0, 1.1, 0.0),
                vec3(0.5, 0.7, 0.0),
                vec3(0.75, -0.3, 0.0),
            ],
            [0.085, 0.06],
            bark,
        )
    });
    let moss = around(3, |_| {
        rod(
            vec3(0.95, 2.4, 0.2),
            vec3(0.95, 1.2, 0.2),
            [0.15, 0.0],
            palette.cap.shade(1.5),
        )
    });
    let crown = canopy(1.2, palette.leaf, stream)
        .stretched(1.1, 0.75, 1.1)
        .at(0.0, 2.6, 0.0);
    (roots + rod(Vec3::Y * 0.9, Vec3::Y * 2.4, [0.22, 0.14], bark) + moss + crown).swaying(0.018)
}

fn dead_tree(stream: &mut Stream) -> Shape {
    let wood = Colour::hex(DRIFTWOOD).shade(0.55);
    let branches = around(3, |index| {
        let (fork, reach) = (0.9 + 0.4 * index as f32, stream.between(0.6, 0.9));
        bough(
            &[
                Vec3::Y * fork,
                vec3(reach, fork + 0.45, 0.0),
                vec3(reach + 0.1, fork + 1.1, 0.2),
            ],
            [0.12, 0.02],
            wood,
        )
    });
    (bough(
        &[
            Vec3::NEG_Y * 0.3,
            vec3(0.08, 1.4, 0.0),
            vec3(-0.15, 2.8, 0.1),
        ],
        [0.26, 0.04],
        wood,
    ) + branches)
        .swaying(0.008)
}

fn pine(palette: &Palette) -> Shape {
    let tier = |index: u8| {
        let (radius, base) = (1.15 - 0.3 * f32::from(index), 0.6 + 0.85 * f32::from(index));
        let needles = lathe(
            6,
            &[(radius, base), (radius * 0.62, base + 0.55)],
            palette.leaf,
        );
        let snow = lathe(
            6,
            &[(radius * 0.68, base + 0.5), (0.0, base + 1.45)],
            palette.cap,
        );
        (needles + snow).yawed(f32::from(index) * 0.5)
    };
    (rod(
        Vec3::NEG_Y * 0.3,
        Vec3::Y * 0.8,
        [0.2, 0.16],
        Colour::hex(DARK_WOOD),
    ) + (0..3).map(tier).sum())
    .swaying(0.012)
}

fn cactus(palette: &Palette, stream: &mut Stream) -> Shape {
    let limb = |radius: f32, height: f32| {
        lathe(
            6,
            &[
                (radius, -0.2),
                (radius * 1.1, height - radius),
                (radius * 0.5, height),
            ],
            palette.leaf,
        )
    };
    let arms = around(2, |_| {
        let elbow = vec3(0.68, stream.between(0.8, 1.4), 0.0);
        rod(
            Vec3::Y * (elbow.y - 0.15),
            elbow,
            [0.17, 0.19],
            palette.leaf,
        ) + limb(0.19, 0.85).moved(elbow)
    });
    limb(0.3, 2.5) + arms + bead(0.16, palette.accent).at(0.0, 2.55, 0.0)
}

fn prickly_pear(palette: &Palette, stream: &mut Stream) -> Shape {
    around(3, |_| {
        let pad = lathe(4, &[(0.06, 0.0), (0.27, 0.42), (0.12, 0.68)], palette.leaf)
            .stretched(1.0, 1.0, 0.45);
        (pad + bead(0.1, palette.accent).at(0.0, 0.72, 0.0)).rolled(stream.between(0.2, 0.7))
    })
}

fn blades(count: usize, height: f32, colour: Colour, stream: &mut Stream) -> Shape {
    let blade = |_| {
        rod(
            vec3(0.08, 0.0, 0.0),
            vec3(stream.between(0.15, 0.7), stream.between(0.6, 1.0), 0.0) * height,
            [0.07, 0.0],
            colour,
        )
    };
    around(count, blade).grounded(height * 0.6).swaying(0.12)
}

fn flowers(palette: &Palette, stream: &mut Stream) -> Shape {
    let petal = [
        palette.accent,
        palette.accent,
        Colour::hex(GOLD),
        Colour::hex(BONE),
    ][stream.below(4)];
    let bloom = |_| {
        let head = lathe(5, &[(0.17, 0.0), (0.0, 0.04)], petal)
            + lathe(
                3,
                &[(0.07, 0.03), (0.0, 0.09)],
                Colour::hex(GOLD).shade(0.8),
            );
        head.glowing(0.2)
            .at(stream.between(0.2, 0.5), stream.between(0.25, 0.5), 0.0)
            + frond(0.5, 0.25, 0.22, 0.1, palette.leaf)
    };
    around(3, bloom).swaying(0.1)
}

fn reeds(palette: &Palette, stream: &mut Stream) -> Shape {
    let reed = |index: usize| {
        let tip = vec3(stream.between(0.2, 0.45), stream.between(0.9, 1.5), 0.0);
        let head = if index.is_multiple_of(2) {
            rod(tip * 0.8, tip * 1.02, [0.08, 0.07], Colour::hex(DARK_WOOD))
        } else {
            Shape::default()
        };
        rod(Vec3::X * 0.12, tip, [0.06, 0.015], palette.cap.shade(1.7)) + head
    };
    around(5, reed).swaying(0.09)
}

fn mushrooms(palette: &Palette, stream: &mut Stream) -> Shape {
    around(3, |_| {
        let cap = lathe(6, &[(0.34, 0.42), (0.2, 0.62)], palette.accent).glowing(0.45);
        let whole = rod(Vec3::ZERO, Vec3::Y * 0.45, [0.085, 0.07], Colour::hex(BONE)) + cap;
        whole.scaled(stream.between(0.5, 1.1)).at(0.3, 0.0, 0.0)
    })
}
