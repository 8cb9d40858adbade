//! The ground that has a rule: vines, quicksand, mud, lily pads, ice and leaning gravity.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::{
    Palette,
    layout::{Footing, Footprint},
};

use super::{
    Shape,
    dyes::{BONE, GREEN, RUNE},
    primitives::{bead, block, bough, crystal, dome, frond, lathe},
};

const ARROW_METRES: f32 = 2.0;
const BRIAR: u32 = 0x5a_24_38;
const ICE: u32 = 0x8f_d0_f0;
const MUD: u32 = 0x4a_36_26;

/// What of a patch never moves. `layer` lifts it clear of the patches that it lies on.
pub(super) fn still(
    kind: Footing,
    patch: Footprint,
    layer: usize,
    palette: &Palette,
    stream: &mut Stream,
) -> Shape {
    let height = 0.02 + 0.002 * layer as f32;
    let sheet =
        |inset: f32, lift: f32, colour| sheet(patch, inset, colour).at(0.0, height + lift, 0.0);
    match kind {
        Footing::Quicksand => {
            let rings = (patch.radius / 0.45) as usize;
            let ring = |index: usize| {
                let depth = 0.8 - 0.45 * index as f32 / rings as f32;
                let sand = palette
                    .trail
                    .shade(depth * if index.is_multiple_of(2) { 1.0 } else { 0.84 });
                sheet(0.45 * index as f32, 0.002 * index as f32, sand)
            };
            let stone = |at: Vec2| dome(0.22, palette.rock.shade(0.7)).on(at, 0.0);
            (0..rings).map(ring).sum::<Shape>()
                + sheet(-0.15, -0.004, palette.rock.shade(0.6))
                + patch.outline(8).map(stone).sum()
                + scatter(patch, 0.04, stream, |_| dome(0.2, Colour::hex(BONE)))
        }
        Footing::Mud => {
            let mud = Colour::hex(MUD);
            sheet(-0.2, 0.0, mud.mix(palette.ground, 0.35))
                + sheet(0.15, 0.004, mud)
                + scatter(patch, 0.35, stream, |it| {
                    dome(it.between(0.12, 0.3), mud.shade(1.9)).stretched(1.0, 0.5, 1.0)
                })
        }
        Footing::Ice => {
            let ice = Colour::hex(ICE);
            let glint = |it: &mut Stream| {
                block(it.between(0.5, 1.5), 0.01, 0.07, Colour(Vec3::ONE))
                    .yawed(0.7)
                    .at(0.0, 0.07, 0.0)
            };
            (sheet(-0.1, 0.0, ice.shade(0.6))
                + sheet(0.1, 0.004, ice)
                + sheet(0.5 * patch.radius, 0.008, ice.shade(0.85)))
            .glowing(0.35)
                + scatter(patch, 0.3, stream, glint).glowing(0.8)
        }
        Footing::Lean => {
            let stone = |at: Vec2| crystal(0.55, palette.accent).glowing(0.8).on(at, 0.0);
            sheet(0.0, 0.0, palette.accent.mix(palette.ground, 0.5)).glowing(0.5)
                + sheet(0.14, 0.004, palette.ground.shade(0.5))
                + patch.outline(6).map(stone).sum()
        }
        Footing::Vines | Footing::LilyPad => Shape::default(),
    }
}

/// What of a patch is cut, sinks or swings round, with the patch's middle as its origin. A lean's
/// arrows point along +x.
pub fn moving(kind: Footing, patch: Footprint, palette: &Palette, stream: &mut Stream) -> Shape {
    let patch = patch.moved(|point| point - patch.middle());
    match kind {
        Footing::Vines => scatter(patch, 2.4, stream, |it| {
            let (green, top) = (
                palette.leaf.shade(it.between(0.45, 0.8)),
                it.between(0.6, 1.1),
            );
            let stem = [
                vec3(-0.6, 0.0, 0.0),
                vec3(-0.35, top, 0.15),
                vec3(0.3, top * 0.9, -0.1),
                vec3(0.6, 0.0, 0.0),
            ];
            let leaf = frond(0.6, 0.45, 0.15, 0.0, green.shade(1.9)).moved(stem[1]);
            let bloom = bead(0.09, palette.accent).moved(stem[2]).glowing(0.5);
            let thorn = |index: usize| {
                crystal(0.22, Colour::hex(BONE)).moved(stem[index].midpoint(stem[index + 1]))
            };
            (bough(&stem, [0.12, 0.08], green.mix(Colour::hex(BRIAR), 0.7))
                + leaf
                + bloom
                + thorn(0)
                + thorn(1))
            .swaying(0.04)
            .yawed(it.between(0.0, TAU))
        }),
        Footing::LilyPad => {
            let (radius, green) = (patch.radius, Colour::hex(GREEN));
            lathe(10, &[(radius - 0.1, 0.0), (radius, 0.16)], green.shade(0.6))
                + lathe(
                    10,
                    &[(radius - 0.1, 0.1), (radius - 0.12, 0.17)],
                    green.shade(1.2),
                )
                + bead(0.17, palette.accent)
                    .at(0.6 * radius, 0.25, 0.0)
                    .glowing(0.5)
        }
        Footing::Lean => {
            let barb = block(1.0, 0.03, 0.18, Colour::hex(RUNE)).at(-0.45, 0.0, 0.0);
            let arrow = barb.clone().yawed(0.7) + barb.yawed(-0.7);
            // They cover the patch, since something may stand in its middle.
            let reach = (patch.radius / ARROW_METRES) as i8;
            let spots = (-reach..=reach).flat_map(|x| {
                (-reach..=reach).map(move |z| Vec2::new(x.into(), z.into()) * ARROW_METRES)
            });
            (spots.filter(|at| at.length() < (patch.radius - 0.7).max(0.1)))
                .map(|at| arrow.clone().on(at + Vec2::X * 0.4, 0.07))
                .sum::<Shape>()
                .glowing(0.9)
        }
        Footing::Quicksand | Footing::Mud | Footing::Ice => Shape::default(),
    }
}

fn sheet(patch: Footprint, inset: f32, colour: Colour) -> Shape {
    let rim: Vec<_> = Footprint {
        radius: patch.radius - inset,
        ..patch
    }
    .outline(10)
    .collect();
    let mut shape = Shape::default();
    for (index, &corner) in rim.iter().enumerate() {
        let corners = [patch.middle(), rim[(index + 1) % rim.len()], corner];
        shape.triangle(corners.map(|at| vec3(at.x, 0.0, at.y)), colour);
    }
    shape
}

/// `density` is in things to the square metre.
fn scatter(
    patch: Footprint,
    density: f32,
    stream: &mut Stream,
    mut make: impl FnMut(&mut Stream) -> Shape,
) -> Shape {
    let area = patch.radius * (TAU / 2.0 * patch.radius + 2.0 * patch.from.distance(patch.to));
    let thing = |_| {
        let out = Vec2::from_angle(stream.between(0.0, TAU)) * stream.between(0.0, 1.0).sqrt();
        let at = patch.from.lerp(patch.to, stream.between(0.0, 1.0)) + out * (patch.radius - 0.4);
        make(stream).on(at, 0.0)
    };
    (0..(area * density).ceil() as usize).map(thing).sum()
}
