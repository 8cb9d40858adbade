//! Hands the grid's motion back to the particles, and moves them.
//!
//! The blend of FLIP and PIC is from Zhu and Bridson (2005).

use bevy::math::{Vec3A, Vec4};
use fearless_simd::{f32x4, f32x8, prelude::*, u8x32};

use super::{
    cells::Cell,
    drift::EVENING_RATE,
    grid::Border,
    lanes::{Lanes, at_both_ends, edges, load, sum_of_ends},
    nodes::Plane,
    particles::Particles,
    substep::Substep,
};
use crate::Substance;

/// What a particle gets in a cell, as the factors of 1, y, z and yz. Each has four quads: its
/// stride at the low x and at the high x, and then its gain of velocity at each.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Field([Lanes; 4]);

/// Notes each cell's speed, and moves the particles, which may then be outside their cells.
#[inline(always)]
pub(super) fn carry<S: Simd>(
    simd: S,
    (cells, particles): (&mut [Cell], &mut Particles),
    (planes, borders): ([&Plane; 2], [&Border; 2]),
    step: &Substep,
    fields: &mut Vec<Field>,
) {
    let momenta = planes.map(|plane| &plane.momenta[..]);
    let eases = planes.map(|plane| &plane.eases[..plane.momenta.len()]);
    let recalls = planes.map(|plane| &plane.recalls[..plane.momenta.len()]);
    let crowding = borders.map(|border| &border.crowding[..]);
    let cells_per_speed = (step.seconds / step.walls.spacing).extend(0.0);
    let cells_per_speed = at_both_ends(simd, &cells_per_speed.to_array());
    let [in_water, in_sand] = [Substance::Water, Substance::Sand]
        .map(|material| (material.nature().stirring_speed * step.scale.speed).powi(-2));

    fields.resize(fields.len().max(cells.len()), Field::default());
    for (cell, field) in cells.iter_mut().zip(&mut *fields) {
        let (momenta, eases) = (
            edges(simd, momenta, &cell.edges),
            edges(simd, eases, &cell.edges),
        );
        let mut flows = momenta;
        for (flow, ease) in flows.iter_mut().zip(eases) {
            *flow *= ease;
        }
        note_speed(cell, flows, eases);
        let stirring = cell.square
            * if cell.sand_share > 0.5 {
                in_sand
            } else {
                in_water
            };
        let rate = EVENING_RATE * step.scale.rate * step.seconds * stirring.min(1.0);
        let slopes = slopes(factors(edges(simd, crowding, &cell.edges)));
        let (flows, recalls) = (factors(flows), factors(edges(simd, recalls, &cell.edges)));
        for (term, field) in field.0.iter_mut().enumerate() {
            let stride = flows[term] * cells_per_speed - slopes[term] * rate;
            stride
                .combine(flows[term] - recalls[term])
                .store_array(field);
        }
    }

    let kept = f32x4::load_array(simd, Vec3A::splat(step.kept_share()).extend(1.0).into());
    for (grain, &slot) in particles.grains.iter_mut().zip(&particles.slots) {
        let (Field([one, by_y, by_z, by_both]), [x, y, z, _]) =
            (&fields[slot as usize], grain.within);
        let near = load(simd, one) + load(simd, by_y) * y;
        let (strides, gains) = (near + (load(simd, by_z) + load(simd, by_both) * y) * z).split();
        let (stride, gain) = (between_ends(strides, x), between_ends(gains, x));
        (f32x4::load_array(simd, grain.within) + stride).store_array(&mut grain.within);
        let velocity = f32x4::load_array(simd, grain.velocity);
        (velocity * kept + gain).store_array(&mut grain.velocity);
    }
}

/// A corner counts by its fullness, so that one in the air counts for little.
#[inline(always)]
fn note_speed<S: Simd>(cell: &mut Cell, flows: [f32x8<S>; 4], eases: [f32x8<S>; 4]) {
    const FOURTH_BYTES: [u8; 32] = {
        let (mut bytes, mut at) = ([0; 32], 0);
        while at < 32 {
            (bytes[at], at) = (12 + at as u8 % 4, at + 1);
        }
        bytes
    };
    let simd = flows[0].simd;
    let (fourth, one) = (
        u8x32::load_array(simd, FOURTH_BYTES),
        at_both_ends(simd, &[0.0, 0.0, 0.0, 1.0]),
    );
    let mut sum = f32x8::splat(simd, 0.0);
    for (flow, ease) in flows.into_iter().zip(eases) {
        sum += (flow + one) * ease.swizzle_dyn_within_blocks(fourth);
    }
    let sum = Vec4::from(sum_of_ends(sum).to_array());
    cell.square = Vec3A::from_vec4(sum).length_squared() / (sum.w * sum.w).max(f32::MIN_POSITIVE);
    cell.fullness = sum.w / 8.0;
}

/// From a value on each edge to its factors of 1, y, z and yz.
#[inline(always)]
fn factors<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    [a, b - a, c - a, (d - c) - (b - a)]
}

/// From the factors of a value to those of its gradient.
#[inline(always)]
fn slopes<S: Simd>(factors: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let [_, by_y, by_z, by_both] = factors;
    let simd = by_y.simd;
    let x = f32x8::load_array(simd, [1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0]);
    let y = at_both_ends(simd, &[0.0, 1.0, 0.0, 0.0]);
    let z = at_both_ends(simd, &[0.0, 0.0, 1.0, 0.0]);
    let mut along = factors;
    for factor in &mut along {
        let (low, high) = factor.split();
        *factor = (high.combine(low) - *factor) * x;
    }
    [
        along[0] + by_y * y + by_z * z,
        along[1] + by_both * z,
        along[2] + by_both * y,
        along[3],
    ]
}

#[inline(always)]
fn between_ends<S: Simd>(edge: f32x8<S>, share: f32) -> f32x4<S> {
    let (low, high) = edge.split();
    low + (high - low) * share
}
