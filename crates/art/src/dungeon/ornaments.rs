//! Props and inscriptions. Each is made standing on the ground, and then fixed to its face.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Vec3, vec2, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{
    Dungeon, Face,
    plan::{Prop, PropKind},
};

use super::{Grain, decay, furniture, seal::seal, signs::dye, waters};
use crate::{
    Shape,
    dyes::{
        BONE, BRONZE, DARK_WOOD, GOLD, INK, IRON, MASONRY, NAVY, RED, RUNE, SAND, STRAW, TEAL, WOOD,
    },
    primitives::{around, block, crystal, dome, lathe, plate},
};

pub(super) fn prop(prop: &Prop, dungeon: &Dungeon, stream: &mut Stream) -> Shape {
    let size = prop.size.map_or(1.0, |size| size.0);
    let cloth = prop.colour.unwrap_or(Colour::hex(RED));
    let shape = match prop.kind {
        PropKind::Lamp => lamp(lamp_colour(prop)).scaled(size),
        PropKind::Fresco => fresco().scaled(size),
        PropKind::Rubble => rubble(stream).stretched(size, size * 0.5, size),
        PropKind::Anvil => anvil().scaled(size),
        PropKind::Jars => shelves(size, stream, jar),
        PropKind::Books => shelves(size, stream, book),
        PropKind::Hoop => hoop(size, 0.05 + size * 0.008, 12 + 4 * size as usize),
        PropKind::Coracle => coracle().scaled(size),
        PropKind::Seal => seal(lamp_colour(prop), stream).stretched(size, 1.0, size),
        PropKind::Banner => furniture::banner(cloth).scaled(size),
        PropKind::Tatters => furniture::tatters(cloth, stream).scaled(size),
        PropKind::Mask => furniture::mask(cloth).scaled(size),
        PropKind::Gears => furniture::gears().scaled(size),
        PropKind::Crates => furniture::crates(cloth, stream).scaled(size),
        PropKind::Table => furniture::table(cloth).scaled(size),
        PropKind::Rug => furniture::rug(cloth).stretched(size, 1.0, size),
        PropKind::Scaffold => furniture::scaffold().scaled(size),
        PropKind::Campfire => furniture::campfire(stream).scaled(size),
        PropKind::Wreckage => decay::wreckage(stream).scaled(size),
        PropKind::Bones => decay::bones(stream).scaled(size),
        PropKind::Vines => decay::vines(stream).scaled(size),
        PropKind::Mushrooms => decay::mushrooms(cloth, stream).scaled(size),
        PropKind::Crystals => decay::crystals(cloth, stream).scaled(size),
        PropKind::Cobweb => decay::cobweb(stream).scaled(size),
        PropKind::Scorch => decay::scorch(stream).scaled(size),
        PropKind::Soil => decay::soil(stream).scaled(size),
        PropKind::Foliage => decay::foliage(stream).scaled(size),
        PropKind::Flood => decay::flood(stream).stretched(size, 1.0, size),
        PropKind::Spring => waters::spring(stream).scaled(size),
        PropKind::Drift => decay::drift(prop.colour.unwrap_or(Colour::hex(SAND))).scaled(size),
        // A vista comes and goes, so it is a model of its own.
        PropKind::Vista => return Shape::default(),
        PropKind::Stars => return stars(*prop.at, size, dungeon, stream),
    };
    shape.fixed(*prop.at, prop.on)
}

pub(super) fn lamp_colour(lamp: &Prop) -> Colour {
    lamp.colour.unwrap_or(Colour::hex(0xff_c8_84))
}

/// A bronze ring, around the y axis.
pub(super) fn hoop(radius: f32, thickness: f32, sides: usize) -> Shape {
    let profile = [
        (radius - thickness, 0.0),
        (radius, -thickness),
        (radius + thickness, 0.0),
        (radius, thickness),
        (radius - thickness, 0.0),
    ];
    let mut ring = lathe(sides, &profile, Colour::hex(BRONZE));
    // `lathe` caps the top of its shape, so remove the cap to open the ring.
    ring.0.retain(|face| {
        face.iter()
            .all(|corner| corner.position.length() > radius / 4.0)
    });
    ring.grained(Grain::Metal)
}

/// Lines of runes on a plate.
pub(super) fn inscription(size: f32, stream: &mut Stream) -> Shape {
    let mut shape = block(1.7, 0.05, 1.1, Colour::hex(INK).shade(1.6));
    for row in [-0.36, -0.12, 0.12, 0.36] {
        let mut x = -0.74;
        while x < 0.7 {
            for _ in 0..2 {
                let (z, lean) = (stream.between(-0.03, 0.03), stream.between(-0.9, 0.9));
                let mut stroke = Shape::default();
                let corners = [
                    vec3(-0.01, 0.0, 0.07),
                    vec3(0.01, 0.0, 0.07),
                    vec3(0.01, 0.0, -0.07),
                    vec3(-0.01, 0.0, -0.07),
                ];
                stroke.quad(corners, Colour::hex(RUNE));
                shape += stroke.glowing(0.7).yawed(lean).at(x, 0.03, row + z);
            }
            x += if stream.chance(0.22) { 0.2 } else { 0.11 };
        }
    }
    shape.scaled(size)
}

/// A sealed globe. It looks the same any way up, so it doesn't give away that the dungeon turns.
fn lamp(colour: Colour) -> Shape {
    let cup = lathe(
        8,
        &[(0.34, 0.0), (0.28, 0.08), (0.12, 0.14), (0.17, 0.24)],
        Colour::hex(BRONZE),
    );
    let globe = [
        (0.1, 0.2),
        (0.18, 0.28),
        (0.21, 0.39),
        (0.18, 0.5),
        (0.1, 0.57),
        (0.0, 0.59),
    ];
    cup.grained(Grain::Metal) + lathe(10, &globe, colour).glowing(1.0)
}

/// A wheel with one house in it four times over, each lying a different way.
fn fresco() -> Shape {
    let disc = |radius: f32, layer: f32, srgb: u32| {
        lathe(
            32,
            &[(radius, 0.0), (radius, layer * 0.004)],
            Colour::hex(srgb),
        )
    };
    let flat = |outline: &[(f32, f32)], layer: f32, srgb: u32| {
        let outline: Vec<_> = outline.iter().map(|&(x, y)| vec2(x, y)).collect();
        plate(&outline, layer * 0.008, Colour::hex(srgb)).pitched(-FRAC_PI_2)
    };
    let house = flat(
        &[(0.11, -0.11), (0.11, 0.07), (-0.11, 0.07), (-0.11, -0.11)],
        4.0,
        BONE,
    ) + flat(&[(0.16, -0.04), (0.0, 0.1), (-0.16, -0.04)], 5.0, RED)
        .at(0.0, 0.0, -0.11)
        + flat(
            &[(0.03, -0.05), (0.03, 0.05), (-0.03, 0.05), (-0.03, -0.05)],
            5.0,
            INK,
        )
        .at(0.0, 0.0, 0.06);
    let arrow = flat(
        &[(0.1, 0.0), (-0.06, 0.07), (-0.02, 0.0), (-0.06, -0.07)],
        4.0,
        GOLD,
    )
    .at(0.0, 0.0, -0.62);
    let tooth = flat(
        &[(0.05, -0.05), (0.035, 0.05), (-0.035, 0.05), (-0.05, -0.05)],
        1.0,
        STRAW,
    )
    .at(0.0, 0.0, -0.95);
    let ray = flat(&[(0.04, -0.04), (0.0, 0.1), (-0.04, -0.04)], 4.0, GOLD).at(0.0, 0.0, -0.22);
    let wheel = disc(0.92, 1.5, STRAW)
        + disc(0.85, 2.0, TEAL)
        + disc(0.38, 3.0, NAVY)
        + disc(0.15, 4.0, GOLD);
    let figures = around(4, |_| {
        house.clone().at(0.0, 0.0, -0.56) + arrow.clone().yawed(TAU / 8.0)
    });
    (wheel + figures + around(20, |_| tooth.clone()) + around(8, |_| ray.clone()))
        .grained(Grain::Rough)
        .glowing(0.08)
}

fn rubble(stream: &mut Stream) -> Shape {
    let stone = |_| {
        let lump = dome(
            stream.between(0.25, 0.55),
            Colour::hex(MASONRY).shade(stream.between(0.45, 0.8)),
        );
        lump.lumpy(Vec3::splat(0.07), stream)
            .at(stream.between(0.1, 0.9), 0.0, 0.0)
    };
    around(7, stone).grained(Grain::Rough)
}

fn anvil() -> Shape {
    let iron = Colour::hex(IRON).shade(1.6);
    let horn = lathe(6, &[(0.12, 0.0), (0.0, 0.45)], iron)
        .rolled(FRAC_PI_2)
        .at(-0.3, 0.82, 0.0);
    let body = block(0.5, 0.12, 0.4, iron).at(0.0, 0.5, 0.0)
        + block(0.26, 0.25, 0.2, iron).at(0.0, 0.65, 0.0)
        + block(0.75, 0.2, 0.3, iron).at(0.05, 0.84, 0.0);
    (body + horn).grained(Grain::Metal)
        + lathe(8, &[(0.42, 0.0), (0.36, 0.45)], Colour::hex(DARK_WOOD))
}

/// Pigeonholes that lie flat to a face, with a thing wedged in each so that it can't fall.
pub(super) fn shelves(size: f32, stream: &mut Stream, thing: fn(&mut Stream) -> Shape) -> Shape {
    const HOLE_METRES: f32 = 0.62;
    let reach = (size / HOLE_METRES) as i32;
    let width = (2 * reach + 1) as f32 * HOLE_METRES;
    let wood = Colour::hex(WOOD).shade(0.6);
    let board = |line: i32| (line as f32 - 0.5) * HOLE_METRES;
    let mut shape = block(width, 0.03, width, Colour::hex(INK));
    shape += (-reach..=reach + 1)
        .map(|line| block(0.05, 0.4, width, wood).at(board(line), 0.0, 0.0))
        .sum();
    shape += (-reach..=reach + 1)
        .map(|line| block(width, 0.38, 0.05, wood).at(0.0, 0.0, board(line)))
        .sum();
    for (column, row) in
        (-reach..=reach).flat_map(|column| (-reach..=reach).map(move |row| (column, row)))
    {
        if stream.chance(0.75) {
            shape += thing(stream).at(column as f32 * HOLE_METRES, 0.03, row as f32 * HOLE_METRES);
        }
    }
    shape
}

fn binding(stream: &mut Stream) -> Colour {
    let dyed = Colour::hex(dye(Face::ALL[stream.below(Face::ALL.len())]));
    dyed.mix(Colour::hex(DARK_WOOD), stream.between(0.45, 0.85))
}

pub(super) fn jar(stream: &mut Stream) -> Shape {
    let girth = stream.between(0.13, 0.22);
    lathe(
        6,
        &[(girth, 0.0), (girth, 0.14), (0.07, 0.22), (0.08, 0.27)],
        binding(stream),
    )
}

pub(super) fn book(stream: &mut Stream) -> Shape {
    let spine =
        |x: f32| block(0.17, 0.26, stream.between(0.4, 0.55), binding(stream)).at(x, 0.02, 0.0);
    [-0.185, 0.0, 0.185].map(spine).into_iter().sum()
}

/// A wicker ring with a hide across its waist.
fn coracle() -> Shape {
    let band = |(index, height): (u8, f32)| {
        let wicker = Colour::hex(STRAW).shade(if index % 2 == 0 { 0.8 } else { 0.5 });
        hoop(1.0 - height.abs() * 0.25, 0.09, 14)
            .each(|vertex| vertex.colour = wicker)
            .at(0.0, height, 0.0)
    };
    let hide = lathe(
        14,
        &[(0.0, -0.22), (0.95, -0.22), (0.95, 0.22)],
        Colour::hex(DARK_WOOD),
    );
    let rib = block(1.8, 0.5, 0.09, Colour::hex(WOOD));
    ((0..)
        .zip([-0.33, -0.2, -0.07, 0.07, 0.2, 0.33])
        .map(band)
        .sum::<Shape>()
        + hide
        + around(3, |_| rib.clone()))
    .grained(Grain::Rough)
}

/// Crystals on every face of a cube, wherever there is rock behind.
fn stars(middle: Vec3, half: f32, dungeon: &Dungeon, stream: &mut Stream) -> Shape {
    let mut sky = Shape::default();
    for &face in Face::ALL.iter().cycle().take(Face::ALL.len() * 70) {
        let aside = Vec3::from_array([(); 3].map(|()| stream.between(-half, half)))
            * (1.0 - face.vector().abs());
        let at = middle + face.vector() * half + aside * 0.97;
        let tint = Colour::hex(0xa8_c8_ff).mix(Colour::hex(0xff_e0_c0), stream.between(0.0, 1.0));
        let girth = 1.5 + 3.5 * stream.between(0.0, 1.0).powi(4);
        if dungeon.room_at(at + face.vector() * 0.1).is_none() {
            sky += crystal(0.1, tint)
                .stretched(girth, girth * 0.4, girth)
                .glowing(1.0)
                .fixed(at, face);
        }
    }
    sky
}
