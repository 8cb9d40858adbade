//! The models of the kit's columns, balustrades, ribs, cages and cables.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::math::{Mat3, Quat, Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::{
    architecture::{BALUSTRADE_METRES, cage_arms},
    plan::Element,
};

use super::{Grain, ornaments::hoop};
use crate::{
    Shape,
    dyes::{BRONZE, POLISHED_BRASS},
    primitives::{around, ball, block, lathe, rod},
};

/// Portals and stairs are drawn from their solids, and bays with their walls.
pub(super) fn model(element: &Element, stone: Colour) -> Shape {
    match *element {
        Element::Column { from, to, radius } => {
            let along = Quat::from_rotation_arc(Vec3::Y, (*to - *from).normalize_or(Vec3::Y));
            column(from.distance(*to), radius.0, stone)
                .turned(along)
                .moved(*from)
        }
        Element::Balustrade { from, to, on } => {
            let (up, along) = (-on.vector(), (*to - *from).normalize_or(Vec3::X));
            let turn = Quat::from_mat3(&Mat3::from_cols(along, up, along.cross(up))).normalize();
            balustrade(from.distance(*to), stone)
                .turned(turn)
                .moved(from.midpoint(*to))
        }
        Element::Rib { at, about, half } => rib(half.0, stone).fixed(*at, about),
        Element::Cage { from, to, radius } => cage(*from, *to, radius.0),
        Element::Cable(ref points) => {
            let brass = Colour::hex(POLISHED_BRASS).shade(0.5);
            let lengths = points.windows(2).filter(|ends| ends[0] != ends[1]);
            let lengths = lengths.map(|ends| rod(*ends[0], *ends[1], [0.045; 2], brass));
            let pulleys = points.iter().map(|at| ball(0.1, brass).moved(**at));
            lengths.chain(pulleys).sum::<Shape>().grained(Grain::Metal)
        }
        Element::Portal { .. } | Element::Stair { .. } | Element::Bays { .. } => Shape::default(),
    }
}

/// It has a capital at each end, since either may be the top.
fn column(length: f32, radius: f32, stone: Colour) -> Shape {
    let rings = (length / 1.5).ceil().max(2.0) as u32;
    let swelling = |ring: u32| {
        let share = ring as f32 / rings as f32;
        (radius * (0.78 + 0.1 * (share * PI).sin()), share * length)
    };
    let shaft = lathe(
        12,
        &(0..=rings).map(swelling).collect::<Vec<_>>(),
        stone.shade(1.1),
    );
    let base = [
        (1.15, 0.4),
        (1.2, 0.55),
        (0.95, 0.7),
        (1.02, 0.85),
        (0.78, 1.05),
    ];
    let end = block(2.4, 0.4, 2.4, stone).at(0.0, 0.2, 0.0)
        + lathe(12, &base, stone.shade(1.15))
        + lathe(12, &[(0.84, 1.3), (0.84, 1.6)], Colour::hex(BRONZE));
    let end = end.scaled(radius);
    (shaft + end.clone().pitched(PI).at(0.0, length, 0.0) + end).grained(Grain::Rough)
}

fn balustrade(length: f32, stone: Colour) -> Shape {
    let profile = [
        (0.09, 0.1),
        (0.05, 0.2),
        (0.11, 0.36),
        (0.05, 0.66),
        (0.08, 0.88),
    ];
    let count = (length / 0.36).round().clamp(1.0, 200.0);
    let baluster = |rank: u32| {
        lathe(6, &profile, stone.shade(1.15)).at(
            ((rank as f32 + 0.5) / count - 0.5) * length,
            0.0,
            0.0,
        )
    };
    let rails = [0.05, BALUSTRADE_METRES - 0.06]
        .map(|height| block(length, 0.12, 0.26, stone).at(0.0, height, 0.0));
    (0..count as u32)
        .map(baluster)
        .chain(rails)
        .sum::<Shape>()
        .grained(Grain::Rough)
}

/// It lies flat, round the y axis. Its straight parts are low enough to step over.
fn rib(half: f32, stone: Colour) -> Shape {
    const PROUD_METRES: f32 = 0.12;
    const HALF_WIDTH_METRES: f32 = 0.2;
    let (reach, radius) = (half - PROUD_METRES, (half * 0.3).min(1.3));
    let arc = (0..=6_u8).map(|step| {
        let (sine, cosine) = (f32::from(step) / 6.0 * FRAC_PI_2).sin_cos();
        let inner = vec3(
            reach - radius + radius * cosine,
            0.0,
            reach - radius + radius * sine,
        );
        let outer = if step < 3 {
            inner.with_x(half)
        } else {
            inner.with_z(half)
        };
        [
            inner,
            if step == 3 {
                vec3(half, 0.0, half)
            } else {
                outer
            },
        ]
    });
    let straight = |along: f32| [vec3(reach, 0.0, along), vec3(half, 0.0, along)];
    let last = [vec3(0.0, 0.0, reach), vec3(0.0, 0.0, half)];
    let sections: Vec<_> = [straight(0.0)]
        .into_iter()
        .chain(arc)
        .chain([last])
        .collect();
    let mut quarter = Shape::default();
    for pair in sections.windows(2) {
        let profile = |[inner, outer]: [Vec3; 2]| {
            let (side, chamfer) = (Vec3::Y * HALF_WIDTH_METRES, inner.move_towards(outer, 0.06));
            [
                outer + side,
                chamfer + side,
                inner + side * 0.6,
                inner - side * 0.6,
                chamfer - side,
                outer - side,
            ]
        };
        let [here, next] = [profile(pair[0]), profile(pair[1])];
        for (face, shade) in [1.0, 1.3, 1.1, 1.3, 1.0].into_iter().enumerate() {
            quarter.quad(
                [here[face], here[face + 1], next[face + 1], next[face]],
                stone.shade(shade),
            );
        }
    }
    around(4, |_| quarter.clone()).grained(Grain::Rough)
}

fn cage(from: Vec3, to: Vec3, radius: f32) -> Shape {
    let ([along, ..], wide) = (cage_arms(from, to, radius), radius + 0.08);
    let (length, bronze) = (2.0 * along.length(), Colour::hex(BRONZE));
    let rail = |_| {
        rod(
            vec3(wide, 0.0, 0.0),
            vec3(wide, length, 0.0),
            [0.045; 2],
            bronze,
        )
    };
    let count = (length / 1.2).round().max(1.0);
    let hoops = (0..=count as u32)
        .map(|rank| hoop(wide, 0.05, 14).at(0.0, length * rank as f32 / count, 0.0));
    let socket = [
        (wide, length - 0.35),
        (wide + 0.05, length - 0.3),
        (wide * 0.7, length + 0.05),
        (0.0, length + 0.12),
    ];
    (around(6, rail) + hoops.sum() + lathe(14, &socket, bronze).two_sided())
        .grained(Grain::Metal)
        .turned(Quat::from_rotation_arc(
            Vec3::Y,
            along.normalize_or(Vec3::Y),
        ))
        .moved(from.midpoint(to) - along)
}
