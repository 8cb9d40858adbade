//! One stress for each cell, found by projected Gauss-Seidel sweeps with over-relaxation.
//!
//! Pressure never pulls, and shear is at most friction times pressure. That is the Drucker-Prager
//! law, as in Daviet and Bertails-Descoubes (2016). Water is sand with no friction.

use bevy::math::Vec3A;
use fearless_simd::{f32x8, f32x16, prelude::*};

use super::{
    batches::{Batch, Batches, Shape},
    lanes::{
        LANES, Lanes, NO_QUADS, Quad, Quads, Vectors, add_to_edge, at_both_ends, by_edge, edges,
        load, share_within, splat, sum_of_ends, weighed,
    },
    nodes::Plane,
    substep::{Blend, Substep},
};
use crate::Substance;

/// Reading, solving and pushing each get a loop of their own over this many batches. In one loop,
/// the processor would wait out each batch's square root and division.
const RUN: usize = 4;

/// For each axis, a vector for each cell of a batch.
type ByAxis = [Quads; 3];

/// Room to work in, which a thread keeps from layer to layer.
#[repr(align(64))]
pub(super) struct Scratch([ByAxis; RUN]);

/// The nodes below a layer, and above it.
pub(super) struct Nodes<'a> {
    momenta: [&'a mut [Quad]; 2],
    eases: [&'a [Quad]; 2],
}

impl Default for Scratch {
    fn default() -> Self {
        Self([[NO_QUADS; 3]; RUN])
    }
}

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn between([below, above]: &'a mut [Plane; 2]) -> Self {
        // With lengths that are plainly equal, one check of bounds serves both lists.
        let counts = [below.momenta.len(), above.momenta.len()];
        Self {
            momenta: [&mut below.momenta, &mut above.momenta],
            eases: [&below.eases[..counts[0]], &above.eases[..counts[1]]],
        }
    }

    #[inline(always)]
    fn velocities<S: Simd>(&self, simd: S, at: &[u32; 4]) -> [f32x8<S>; 4] {
        let [a, b, c, d] = edges(simd, [self.momenta[0], self.momenta[1]], at);
        let eases = edges(simd, self.eases, at);
        [a * eases[0], b * eases[1], c * eases[2], d * eases[3]]
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, at: [u32; 4], pushes: [f32x8<S>; 4]) {
        add_to_edge(self.momenta[0], at[0], pushes[0]);
        add_to_edge(self.momenta[0], at[1], pushes[1]);
        add_to_edge(self.momenta[1], at[2], pushes[2]);
        add_to_edge(self.momenta[1], at[3], pushes[3]);
    }
}

impl Batches {
    /// Applies the stress that each cell starts with.
    #[inline(always)]
    pub fn start<S: Simd>(&self, simd: S, mut nodes: Nodes, step: &Substep, scratch: &mut Scratch) {
        for run in self.0.iter().flat_map(|batches| batches.chunks(RUN)) {
            if step.blend == Blend::Pure(Substance::Water) {
                for batch in run {
                    batch.press(simd, &mut nodes, &step.shape, &batch.pressure);
                }
                continue;
            }
            for (batch, pushes) in run.iter().zip(&mut scratch.0) {
                let shear = [&batch.stretch, &batch.slip];
                let shear = [Vectors::load(simd, shear[0]), Vectors::load(simd, shear[1])];
                pushes_of(step.shape.slope, load(simd, &batch.pressure), shear, pushes);
            }
            for (batch, pushes) in run.iter().zip(&scratch.0) {
                batch.push(simd, &mut nodes, pushes);
            }
        }
    }

    #[inline(always)]
    pub fn sweep_water<S: Simd>(
        &mut self,
        simd: S,
        mut nodes: Nodes,
        shape: &Shape,
        scratch: &mut Scratch,
    ) {
        let mut changes = [[0.0; LANES]; RUN];
        for batches in &mut self.0 {
            for run in batches.chunks_mut(RUN) {
                for (batch, [spreads, ..]) in run.iter().zip(&mut scratch.0) {
                    batch.read_spreads(simd, &nodes, shape, spreads);
                }
                for ((batch, [spreads, ..]), change) in
                    run.iter_mut().zip(&scratch.0).zip(&mut changes)
                {
                    let spread = Vectors::from_quads(simd, spreads).0.sum();
                    batch.relax_pressure(spread).1.store_array(change);
                }
                for (batch, change) in run.iter().zip(&changes) {
                    batch.press(simd, &mut nodes, shape, change);
                }
            }
        }
    }

    #[inline(always)]
    pub fn sweep_sand<S: Simd>(
        &mut self,
        simd: S,
        mut nodes: Nodes,
        shape: &Shape,
        scratch: &mut Scratch,
    ) {
        for batches in &mut self.0 {
            for run in batches.chunks_mut(RUN) {
                for (batch, rises) in run.iter().zip(&mut scratch.0) {
                    batch.read_rises(simd, &nodes, rises);
                }
                for (batch, by_axis) in run.iter_mut().zip(&mut scratch.0) {
                    batch.relax_sand(simd, by_axis, shape.slope);
                }
                for (batch, pushes) in run.iter().zip(&scratch.0) {
                    batch.push(simd, &mut nodes, pushes);
                }
            }
        }
    }
}

impl Batch {
    /// Each cell's spread is the sum of its quad.
    #[inline(always)]
    fn read_spreads<S: Simd>(&self, simd: S, nodes: &Nodes, shape: &Shape, spreads: &mut Quads) {
        for (at, spread) in self.edges[..self.count].iter().zip(spreads) {
            weighed(nodes.velocities(simd, at), &shape.outward, spread);
        }
    }

    /// Gives the new pressure, and its change.
    #[inline(always)]
    fn relax_pressure<S: Simd>(&mut self, spread: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let (simd, before) = (spread.simd, load(spread.simd, &self.pressure));
        let wanted = (load(simd, &self.swelling) - spread) * load(simd, &self.pressure_step);
        let pressure = (before + wanted).max(0.0);
        self.pressure = pressure.to_array();
        (pressure, pressure - before)
    }

    #[inline(always)]
    fn press<S: Simd>(&self, simd: S, nodes: &mut Nodes, shape: &Shape, pressures: &Lanes) {
        let [a, b, c, d] = by_edge(simd, &shape.outward);
        for (&at, &by) in self.edges[..self.count].iter().zip(pressures) {
            nodes.push(at, [a * by, b * by, c * by, d * by]);
        }
    }

    /// How the velocity changes across each cell.
    #[inline(always)]
    fn read_rises<S: Simd>(&self, simd: S, nodes: &Nodes, [by_x, by_y, by_z]: &mut ByAxis) {
        for (((at, by_x), by_y), by_z) in self.edges[..self.count]
            .iter()
            .zip(by_x)
            .zip(by_y)
            .zip(by_z)
        {
            let [a, b, c, d] = nodes.velocities(simd, at);
            let (low, high) = ((a + b) + (c + d)).split();
            (high - low).store_array(by_x);
            sum_of_ends((b - a) + (d - c)).store_array(by_y);
            sum_of_ends((c + d) - (a + b)).store_array(by_z);
        }
    }

    /// Updates the stress from the rises, and leaves in their place the pushes of its change.
    #[inline(always)]
    fn relax_sand<S: Simd>(&mut self, simd: S, by_axis: &mut ByAxis, slope: Vec3A) {
        let by_x = Vectors::from_quads(simd, &by_axis[0]).0 * slope.x;
        let by_y = Vectors::from_quads(simd, &by_axis[1]).0 * slope.y;
        let by_z = Vectors::from_quads(simd, &by_axis[2]).0 * slope.z;
        let stretching = Vectors::new(by_x.x, by_y.y, by_z.z);
        let slipping = Vectors::new(by_x.y + by_y.x, by_y.z + by_z.y, by_z.x + by_x.z);
        let spread = stretching.sum();
        let (pressure, pressing) = self.relax_pressure(spread);

        let before = [
            Vectors::load(simd, &self.stretch),
            Vectors::load(simd, &self.slip),
        ];
        let step = load(simd, &self.shear_step);
        let stretch = before[0] + (stretching - Vectors::all(spread * (1.0 / 3.0))) * step;
        let slip = before[1] + slipping * (step * 0.5);
        let strength = (stretch.dot(stretch) * 0.5 + slip.dot(slip)).sqrt();
        let borne = share_within(load(simd, &self.friction) * pressure, strength);
        let (stretch, slip) = (stretch * borne, slip * borne);
        (self.stretch, self.slip) = (stretch.store(), slip.store());
        pushes_of(
            slope,
            pressing,
            [stretch - before[0], slip - before[1]],
            by_axis,
        );
    }

    /// Opposite sides get opposite pushes.
    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, nodes: &mut Nodes, [x, y, z]: &ByAxis) {
        let ends = f32x8::load_array(simd, [1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0]);
        for (((&at, x), y), z) in self.edges[..self.count].iter().zip(x).zip(y).zip(z) {
            let (x, y, z) = (
                at_both_ends(simd, x) * ends,
                at_both_ends(simd, y),
                at_both_ends(simd, z),
            );
            let (below, above) = (x + z, x - z);
            nodes.push(at, [below + y, below - y, above + y, above - y]);
        }
    }
}

/// For each axis, the push that a stress gives to the cell's low side on that axis.
#[inline(always)]
fn pushes_of<S: Simd>(
    slope: Vec3A,
    pressure: f32x16<S>,
    [stretch, slip]: [Vectors<S>; 2],
    [x, y, z]: &mut ByAxis,
) {
    let (square_on, zero) = (stretch - Vectors::all(pressure), splat(pressure.simd, 0.0));
    (Vectors::new(square_on.x, slip.x, slip.z) * slope.x).to_quads(zero, x);
    (Vectors::new(slip.x, square_on.y, slip.y) * slope.y).to_quads(zero, y);
    (Vectors::new(slip.z, slip.y, square_on.z) * slope.z).to_quads(zero, z);
}
