//! The cells of a layer, in batches of 16, and what each needs before the sweeps.
//!
//! A cell's parity is whether each of its x, y and z is odd. Cells of one parity share no node. So
//! they are solved a batch at a time, in any order, and a sweep favours no direction.

use std::array::from_fn;

use bevy::math::{Vec3A, Vec3Swizzles};
use fearless_simd::prelude::*;

use super::{
    cells::{Cell, Layer},
    lanes::{
        ByEdge, LANES, Lanes, NO_QUADS, Quad, Vectors, edges, load, splat, sum_of_ends, weighed,
    },
    mixing,
    nodes::Plane,
    substep::{Blend, Substep},
};
use crate::{CELL_METRES, Cave, Substance, bits::Bits, cave::CORNERS, substance::SAND_FRICTION};

/// Each cell overshoots the pressure that it needs by this factor, so that news crosses a deep
/// pool in half as many sweeps.
const OVER_RELAXATION: f32 = 1.4;
/// Water that is fuller than this swells back, by `SWELLING_RATE` of the excess each second. The
/// drift of particles evens them out, but can't stop a deep well from packing down as a whole.
const CROWDED_FULLNESS: f32 = 1.02;
const SWELLING_RATE: f32 = 0.5;
/// Sand that is less full than this gives way to pressure, by `PACKING_RATE` of the lack each second.
const LOOSE_FULLNESS: f32 = 0.95;
const PACKING_RATE: f32 = 30.0;

/// The shear is symmetric, with no trace.
#[derive(Clone, Copy, Default)]
pub(super) struct Stress {
    /// The shear's xx, yy and zz, and then the pressure.
    stretch: Quad,
    /// Its xy, yz and zx.
    slip: Quad,
}

/// The cells of a layer, by the parity of their x and y.
#[derive(Clone, Default)]
pub(super) struct Batches(pub [Vec<Batch>; 4]);

/// Up to 16 cells of one parity.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Batch {
    pub edges: [[u32; 4]; LANES],
    pub pressure: Lanes,
    /// The pressure that undoes one unit of squeezing. `shear_step` is the same for shearing.
    pub pressure_step: Lanes,
    /// How fast each cell should spread, to undo a crowding of particles. For loose sand it is negative.
    pub swelling: Lanes,
    pub stretch: [Lanes; 3],
    pub slip: [Lanes; 3],
    pub shear_step: Lanes,
    pub friction: Lanes,
    slots: [u32; LANES],
    pub count: usize,
}

/// A cell's shape. Cells are not quite cubes.
pub(super) struct Shape {
    /// It scales each axis by the shortest side over that axis's side.
    pub slope: Vec3A,
    /// From its middle to each corner, scaled so.
    pub outward: ByEdge,
    /// For each corner, the products xy, yz and zx of that, and then 1.
    ties: ByEdge,
}

impl Shape {
    pub fn of(walls: &Cave) -> Self {
        let slope = walls.spacing.min_element() / walls.spacing;
        let outward = CORNERS.map(|corner| (corner.as_vec3a() * 2.0 - 1.0) * slope);
        let ties = outward.map(|way| (way * way.yzx()).extend(1.0));
        Self {
            slope,
            outward: from_fn(|edge| from_fn(|at| outward[2 * edge + at / 4].extend(0.0)[at % 4])),
            ties: from_fn(|edge| from_fn(|at| ties[2 * edge + at / 4][at % 4])),
        }
    }
}

impl Batches {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn add(&mut self, parity: usize, slot: usize, edges: [u32; 4]) {
        let batches = &mut self.0[parity];
        let batch = match batches.last_mut() {
            Some(batch) if batch.count < LANES => batch,
            _ => batches.push_mut(Batch::default()),
        };
        (batch.slots[batch.count], batch.edges[batch.count]) = (slot as u32, edges);
        batch.count += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.0.iter().flatten()
    }
}

impl Layer {
    /// Works out how far each cell steps in a sweep, and gives it its last stress times `carried`.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        planes: [&Plane; 2],
        deep: &Bits,
        carried: f32,
        step: &Substep,
    ) {
        for cell in &mut self.cells {
            cell.sand_share = match step.blend {
                Blend::Pure(material) => f32::from(material == Substance::Sand),
                Blend::Mixed => mixing::sand_share(cell, planes),
            };
        }
        for batch in self.batches.0.iter_mut().flatten() {
            batch.size_steps(simd, &self.cells, planes, deep, step);
            let (mut stretch, mut slip) = (NO_QUADS, NO_QUADS);
            for (lane, (slot, _)) in batch.cells().enumerate() {
                (stretch[lane], slip[lane]) =
                    (self.stresses[slot].stretch, self.stresses[slot].slip);
            }
            let (stretch, pressure) = Vectors::from_quads(simd, &stretch);
            batch.pressure = (pressure * carried).to_array();
            batch.stretch = (stretch * carried).store();
            batch.slip = (Vectors::from_quads(simd, &slip).0 * carried).store();
        }
    }

    /// Leaves each cell with its stress.
    #[inline(always)]
    pub fn keep_stresses<S: Simd>(&mut self, simd: S) {
        let (mut stretches, mut slips) = (NO_QUADS, NO_QUADS);
        for batch in self.batches.iter() {
            Vectors::load(simd, &batch.stretch)
                .to_quads(load(simd, &batch.pressure), &mut stretches);
            Vectors::load(simd, &batch.slip).to_quads(splat(simd, 0.0), &mut slips);
            for (((slot, _), &stretch), &slip) in batch.cells().zip(&stretches).zip(&slips) {
                self.stresses[slot] = Stress { stretch, slip };
            }
        }
    }
}

impl Batch {
    /// The slot and the edges of each.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = (usize, &[u32; 4])> {
        let slots = self.slots.iter().map(|&slot| slot as usize);
        slots.zip(&self.edges[..self.count])
    }

    #[inline(always)]
    fn size_steps<S: Simd>(
        &mut self,
        simd: S,
        cells: &[Cell],
        planes: [&Plane; 2],
        deep: &Bits,
        step: &Substep,
    ) {
        let (mut ties, mut traits) = (NO_QUADS, NO_QUADS);
        for (((slot, at), ties), traits) in self.cells().zip(&mut ties).zip(&mut traits) {
            let [a, b, c, d] = edges(simd, [&planes[0].eases, &planes[1].eases], at);
            weighed([a, b, c, d], &step.shape.ties, ties);
            let (cell, ease) = (&cells[slot], sum_of_ends((a + b) + (c + d))[0]);
            *traits = [
                ease,
                cell.sand_share,
                f32::from(deep.has(cell.index as usize)),
                0.0,
            ];
        }
        let (ties, fullness) = Vectors::from_quads(simd, &ties);
        let Vectors {
            x: ease,
            y: sand_share,
            z: is_deep,
        } = Vectors::from_quads(simd, &traits).0;
        let (slope, zero) = (step.shape.slope, splat(simd, 0.0));
        // Nothing moves a lane that is unused, or a cell whose corners are all pinned.
        let is_free = ease.simd_gt(0.0);
        let pressure_step = splat(simd, OVER_RELAXATION) / (ease * slope.length_squared());
        self.pressure_step = is_free.select(pressure_step, zero).to_array();
        // Uneven masses tie one part of the shear to another. This bounds how much.
        let ties = Vectors::new(ties.x.abs(), ties.y.abs(), ties.z.abs());
        let ties = ties.sum() - ties.x.min(ties.y).min(ties.z);
        let shear_step = splat(simd, 1.0) / (ease * slope.max_element().powi(2) + ties);
        self.shear_step = is_free.select(shear_step, zero).to_array();

        let friction = mixing::grip(sand_share) * (SAND_FRICTION * step.friction_factor);
        let packing = (fullness / 8.0 - LOOSE_FULLNESS).min(0.0) * is_deep * PACKING_RATE;
        let swelling = (fullness / 8.0 - CROWDED_FULLNESS).max(0.0) * SWELLING_RATE;
        // The spread of a cell is summed over four edges.
        let spread_per_rate = 4.0 * CELL_METRES * step.scale.speed;
        self.friction = friction.to_array();
        self.swelling =
            (friction.simd_gt(0.0).select(packing, swelling) * spread_per_rate).to_array();
    }
}
