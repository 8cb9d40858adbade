//! One stress for each cell, found by projected Gauss-Seidel sweeps.
//!
//! Pressure never pulls, and shear is at most friction times pressure. That is the Drucker-Prager
//! law, as in Daviet and Bertails-Descoubes (2016). Water is sand with no friction.
//!
//! A cell's parity is whether each of its x, y and z is odd. Cells of one parity share no node. So
//! they are solved four at a time, and a sweep favours no direction.

use std::array::from_fn;

use bevy::math::{UVec3, Vec3A};
use wide::f32x4;

use super::{
    grid::{Cell, Grid, Node, Stress},
    lanes::{LANES, Vectors, share_within},
    scale::Scale,
};
use crate::{CELL_METRES, Cave, cave::CORNERS};

/// Water that is fuller than this swells back, by `SWELLING_RATE` of the excess each second. The
/// drift of particles evens them out, but can't stop a deep well from packing down as a whole.
const CROWDED_FULLNESS: f32 = 1.02;
const SWELLING_RATE: f32 = 0.5;
/// Sand that is less full than this gives way to pressure, by `PACKING_RATE` of the lack each second.
const LOOSE_FULLNESS: f32 = 0.95;
const PACKING_RATE: f32 = 30.0;

pub(super) struct Stresses {
    /// For each of the eight parities: its batches of water, and then its batches of sand.
    kinds: [Vec<Batch>; 16],
    /// Cells are not quite cubes. This scales each axis by the shortest side over that axis's side.
    slope: Vec3A,
}

/// For each axis, a vector for each cell of a batch.
type ByAxis = [[Vec3A; LANES]; 3];

/// Up to four cells of one parity, which all have friction or all have none.
struct Batch {
    nodes: [[u32; 8]; LANES],
    cells: [u32; LANES],
    pressure: f32x4,
    stretch: Vectors,
    slip: Vectors,
    /// The pressure that undoes one unit of squeezing. `shear_step` is the same for shearing.
    pressure_step: f32x4,
    shear_step: f32x4,
    friction: f32x4,
    /// How fast each cell should spread, to undo a crowding of particles. For loose sand it is negative.
    swelling: f32x4,
}

impl Stresses {
    /// Works out each cell's `pressure_step` and `shear_step`, and applies the stress that the cell
    /// had in the last substep.
    pub fn start(grid: &mut Grid, walls: &Cave, scale: Scale, seconds: f32) -> Self {
        let earlier_seconds = std::mem::replace(&mut grid.stress_seconds, seconds);
        let carried = f32x4::splat(seconds / earlier_seconds.max(seconds / 2.0));
        let slope = walls.spacing.min_element() / walls.spacing;

        let mut kinds: [Vec<u32>; 16] = Default::default();
        for (slot, cell) in (0..).zip(&grid.cells) {
            let parity = (cell.place % 2).dot(UVec3::new(1, 2, 4)) as usize;
            kinds[2 * parity + usize::from(cell.friction > 0.0)].push(slot);
        }
        let mut kinds = kinds.map(|slots| {
            let batches = slots
                .chunks(LANES)
                .map(|slots| Batch::of(slots, grid, carried));
            batches.collect::<Vec<_>>()
        });
        for batch in kinds.iter_mut().flatten() {
            batch.size_steps(grid, slope, scale);
            let pushes = pushes(slope, batch.pressure, batch.stretch, batch.slip);
            batch.push(&mut grid.nodes, &pushes);
        }
        Self { kinds, slope }
    }

    /// Reading, solving and pushing each get a loop of their own over a few batches. In one loop,
    /// the processor would wait out each batch's square root and division.
    pub fn sweep(&mut self, nodes: &mut [Node]) {
        const RUN: usize = 8;
        let (slope, outward) = (self.slope, outward(self.slope));
        let mut by_axes = [[[Vec3A::ZERO; LANES]; 3]; RUN];
        let mut changes = [f32x4::ZERO; RUN];
        for [water, sand] in self.kinds.as_chunks_mut().0 {
            for run in water.chunks_mut(RUN) {
                for (batch, change) in run.iter_mut().zip(&mut changes) {
                    *change = batch.relax_water(nodes, &outward);
                }
                for (batch, change) in run.iter().zip(&changes) {
                    batch.press(nodes, &outward, change.as_array_ref());
                }
            }
            for run in sand.chunks_mut(RUN) {
                for (batch, rises) in run.iter().zip(&mut by_axes) {
                    batch.read_rises(nodes, rises);
                }
                for (batch, by_axis) in run.iter_mut().zip(&mut by_axes) {
                    *by_axis = batch.relax_sand(by_axis, slope);
                }
                for (batch, pushes) in run.iter().zip(&by_axes) {
                    batch.push(nodes, pushes);
                }
            }
        }
    }

    /// Leaves each cell with its stress.
    pub fn finish(self, cells: &mut [Cell]) {
        for batch in self.kinds.iter().flatten() {
            let (stretch, slip) = (batch.stretch.split(), batch.slip.split());
            for (lane, pressure) in batch.pressure.to_array().into_iter().enumerate() {
                if let Some(cell) = cells.get_mut(batch.cells[lane] as usize) {
                    cell.stress = Stress {
                        pressure,
                        stretch: stretch[lane].into(),
                        slip: slip[lane].into(),
                    };
                }
            }
        }
    }
}

/// From the middle of a cell to its first four corners. The others lie opposite these.
fn outward(slope: Vec3A) -> [Vec3A; 4] {
    from_fn(|corner| (CORNERS[corner].as_vec3a() * 2.0 - 1.0) * slope)
}

impl Batch {
    fn of(slots: &[u32], grid: &Grid, carried: f32x4) -> Self {
        let idle = Cell {
            nodes: [grid.idle_slot(); 8],
            stress: Stress::default(),
            friction: 0.0,
            touches_air: true,
            place: UVec3::ZERO,
        };
        let slots: [u32; LANES] = from_fn(|lane| slots.get(lane).copied().unwrap_or(u32::MAX));
        let cells = slots.map(|slot| grid.cells.get(slot as usize).unwrap_or(&idle));
        let is_sand = cells[0].friction > 0.0;
        let sheared = if is_sand { carried } else { f32x4::ZERO };
        Self {
            nodes: cells.map(|cell| cell.nodes),
            cells: slots,
            pressure: f32x4::new(cells.map(|cell| cell.stress.pressure)) * carried,
            stretch: Vectors::join(cells.map(|cell| cell.stress.stretch.into())) * sheared,
            slip: Vectors::join(cells.map(|cell| cell.stress.slip.into())) * sheared,
            pressure_step: f32x4::ZERO,
            shear_step: f32x4::ZERO,
            friction: f32x4::new(cells.map(|cell| cell.friction)),
            swelling: f32x4::ZERO,
        }
    }

    fn size_steps(&mut self, grid: &Grid, slope: Vec3A, scale: Scale) {
        let nodes = &grid.nodes;
        // The spread of a cell is summed over four edges.
        let spread_per_rate = 4.0 * CELL_METRES * scale.speed;
        // Opposite corners count alike.
        let (mut eases, mut fullness) = ([[0.0; LANES]; 4], [0.0; LANES]);
        for (lane, corners) in self.nodes.iter().enumerate() {
            for low in 0..4 {
                let (node, opposite) = (
                    &nodes[corners[low] as usize],
                    &nodes[corners[7 - low] as usize],
                );
                eases[low][lane] = node.ease + opposite.ease;
                fullness[lane] += node.fullness + opposite.fullness;
            }
        }
        let eases = eases.map(f32x4::new);
        // An unused lane has an inverse mass of 0, which must not be divided by.
        let total = eases.into_iter().sum::<f32x4>().fast_max(1e-9.into());
        self.pressure_step = 1.0 / (total * slope.length_squared());
        if self.friction.as_array_ref()[0] > 0.0 {
            // Uneven masses tie one part of the shear to another. This bounds how much.
            let mut ties = Vectors::default();
            for (ease, way) in eases.into_iter().zip(outward(slope)) {
                let [x, y, z] = [way.x * way.y, way.y * way.z, way.z * way.x].map(f32x4::splat);
                ties = ties + Vectors::new(x, y, z) * ease;
            }
            let ties = ties.map(f32x4::abs);
            let ties = ties.sum() - ties.x.fast_min(ties.y).fast_min(ties.z);
            self.shear_step = 1.0 / (total * slope.max_element().powi(2) + ties);
            let slack = (f32x4::new(fullness) / 8.0 - LOOSE_FULLNESS).fast_min(f32x4::ZERO);
            let is_deep = |slot: u32| {
                grid.cells
                    .get(slot as usize)
                    .is_some_and(|it| !it.touches_air)
            };
            let deep = f32x4::new(self.cells.map(|slot| f32::from(is_deep(slot))));
            self.swelling = deep * slack * (PACKING_RATE * spread_per_rate);
        } else {
            let crowding = (f32x4::new(fullness) / 8.0 - CROWDED_FULLNESS).fast_max(f32x4::ZERO);
            self.swelling = crowding * (SWELLING_RATE * spread_per_rate);
        }
    }

    /// Gives the change of pressure.
    #[inline]
    fn relax_water(&mut self, nodes: &[Node], outward: &[Vec3A; 4]) -> f32x4 {
        let mut spreads = [Vec3A::ZERO; LANES];
        for (spread, corners) in spreads.iter_mut().zip(&self.nodes) {
            let velocity = |corner: usize| nodes[corners[corner] as usize].velocity();
            let [a, b, c, d] = from_fn(|low| (velocity(low) - velocity(7 - low)) * outward[low]);
            *spread = (a + b) + (c + d);
        }
        let wanted = (self.swelling - Vectors::join(spreads).sum()) * self.pressure_step;
        let change = wanted.fast_max(-self.pressure);
        self.pressure += change;
        change
    }

    #[inline]
    fn press(&self, nodes: &mut [Node], outward: &[Vec3A; 4], pressures: &[f32; LANES]) {
        for (corners, &pressure) in self.nodes.iter().zip(pressures) {
            push_corners(nodes, corners, from_fn(|low| outward[low] * pressure));
        }
    }

    /// How the velocity changes across each cell.
    #[inline]
    fn read_rises(&self, nodes: &[Node], rises: &mut ByAxis) {
        for (lane, corners) in self.nodes.iter().enumerate() {
            let velocity = |corner: usize| nodes[corners[corner] as usize].velocity();
            // Along the four diagonals, each of which runs towards +z.
            let [a, b, c, d] = from_fn(|low| velocity(7 - low) - velocity(low));
            rises[0][lane] = (a - b) + (c - d);
            rises[1][lane] = (a + b) - (c + d);
            rises[2][lane] = (a + b) + (c + d);
        }
    }

    /// Updates the sand's stress, and gives the pushes that the change puts on the nodes.
    #[inline]
    fn relax_sand(&mut self, rises: &ByAxis, slope: Vec3A) -> ByAxis {
        let by_x = Vectors::join(rises[0]) * slope.x.into();
        let by_y = Vectors::join(rises[1]) * slope.y.into();
        let by_z = Vectors::join(rises[2]) * slope.z.into();
        let stretching = Vectors::new(by_x.x, by_y.y, by_z.z);
        let slipping = Vectors::new(by_x.y + by_y.x, by_y.z + by_z.y, by_z.x + by_x.z);
        let spread = stretching.sum();

        let pressure =
            (self.pressure + (self.swelling - spread) * self.pressure_step).fast_max(f32x4::ZERO);
        let mean = spread * (1.0 / 3.0);
        let stretch = self.stretch + stretching.map(|part| part - mean) * self.shear_step;
        let slip = self.slip + slipping * (self.shear_step * 0.5);
        let strength = (stretch.dot(stretch) * 0.5 + slip.dot(slip)).sqrt();
        let borne = share_within(self.friction * pressure, strength);
        let (stretch, slip) = (stretch * borne, slip * borne);

        let pushes = pushes(
            slope,
            pressure - self.pressure,
            stretch - self.stretch,
            slip - self.slip,
        );
        (self.pressure, self.stretch, self.slip) = (pressure, stretch, slip);
        pushes
    }

    #[inline]
    fn push(&self, nodes: &mut [Node], [x, y, z]: &ByAxis) {
        for (lane, corners) in self.nodes.iter().enumerate() {
            let (x, bottom, top) = (x[lane], z[lane] + y[lane], z[lane] - y[lane]);
            push_corners(nodes, corners, [bottom + x, bottom - x, top + x, top - x]);
        }
    }
}

/// For each axis, the push that a stress gives to the cell's low side on that axis.
#[inline]
fn pushes(slope: Vec3A, pressure: f32x4, stretch: Vectors, slip: Vectors) -> ByAxis {
    let square_on = stretch.map(|part| part - pressure);
    [
        (Vectors::new(square_on.x, slip.x, slip.z) * slope.x.into()).split(),
        (Vectors::new(slip.x, square_on.y, slip.y) * slope.y.into()).split(),
        (Vectors::new(slip.z, slip.y, square_on.z) * slope.z.into()).split(),
    ]
}

/// Opposite corners get opposite pushes.
#[inline]
fn push_corners(nodes: &mut [Node], corners: &[u32; 8], pushes: [Vec3A; 4]) {
    for (low, push) in pushes.into_iter().enumerate() {
        let node = &mut nodes[corners[low] as usize];
        node.free += push * node.ease;
        let opposite = &mut nodes[corners[7 - low] as usize];
        opposite.free -= push * opposite.ease;
    }
}
