//! The parts of a pool that sleep while others move. They cost nothing, and are like rock to the
//! matter beside them, until something stirs nearby.

use std::collections::BTreeMap;

use super::{
    batches::Stress,
    grid::Grid,
    nodes::Reading,
    particles::{Particle, Swarm},
    substep::{Blend, Substep},
};
use crate::{Cave, Substance, bits::Bits};

/// Metres a second. A cell that is faster is stirred.
const STIRRED_SPEED: f32 = 0.08;
/// A cell falls asleep if nothing within reach of it has stirred for this long.
const QUIET_SECONDS: f32 = 0.75;
/// Sand is awake within the first number of cells of a stirred one, and wakes when one comes
/// within the second. A pool with water is awake as far as it is joined, since pressure reaches as far.
const SAND_REACH_CELLS: usize = 8;
const WAKING_CELLS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Sleepers {
    /// It has no words while nothing sleeps.
    pub cells: Bits,
    beds: BTreeMap<usize, Bed>,
    /// Their nodes, as they last were.
    readings: BTreeMap<usize, Reading>,
    /// The stresses of the cells that have just woken.
    woken: BTreeMap<usize, Stress>,
    /// The cells that have stirred in the last `seconds`.
    stirred: Bits,
    seconds: f32,
}

/// A sleeping cell.
#[derive(Clone, Default)]
struct Bed {
    particles: Vec<Particle>,
    stress: Stress,
}

impl Sleepers {
    #[inline]
    pub fn reading(&self, node: usize) -> Option<Reading> {
        self.readings.get(&node).copied()
    }

    pub fn readings(&self) -> impl Iterator<Item = (usize, Reading)> {
        self.readings.iter().map(|(&node, &it)| (node, it))
    }

    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        (self.beds.values()).flat_map(|bed| bed.particles.iter().copied())
    }

    pub fn stress_on_waking(&self, cell: usize) -> Stress {
        self.woken.get(&cell).copied().unwrap_or_default()
    }

    /// Once the cells that woke are in the grid again.
    pub fn forget_woken(&mut self, walls: &Cave) {
        if !std::mem::take(&mut self.woken).is_empty() {
            let nodes = self.cells.corners(walls.strides());
            self.readings.retain(|&node, _| nodes.has(node));
        }
    }

    /// Nothing then falls asleep until it has been watched afresh.
    pub fn wake_all(&mut self, swarm: &mut Swarm, walls: &Cave) {
        self.wake(&self.cells.clone(), swarm, walls);
        (self.stirred, self.seconds) = Default::default();
    }

    fn wake(&mut self, cells: &Bits, swarm: &mut Swarm, walls: &Cave) {
        for (cell, bed) in self.beds.extract_if(.., |&cell, _| cells.has(cell)) {
            self.cells.set(cell, false);
            self.woken.insert(cell, bed.stress);
            for particle in bed.particles {
                swarm.add(particle, walls);
            }
        }
        if self.beds.is_empty() {
            self.cells = Bits::default();
        }
    }
}

impl Grid {
    /// Wakes what lies near the cells that stir, and now and then puts the rest to sleep.
    /// `disturbed` are cells that count as stirred, however slow they are.
    pub fn tend_sleepers(&mut self, swarm: &mut Swarm, disturbed: &[usize], step: &Substep) {
        let (walls, strides) = (step.walls, step.walls.strides());
        let matter = self.outline.cells.bits.or(&self.sleepers.cells);
        let mut stirred = Bits::empty(matter.span());
        let square = (STIRRED_SPEED * step.scale.speed).powi(2);
        for layer in &self.layers[self.outline.layers.clone()] {
            for cell in layer.cells.iter().filter(|cell| cell.square > square) {
                stirred.set(cell.index as usize, true);
            }
        }
        for &cell in disturbed.iter().filter(|&&cell| matter.has(cell)) {
            stirred.set(cell, true);
        }
        let reach = match step.blend {
            Blend::Pure(Substance::Sand) => SAND_REACH_CELLS,
            _ => usize::MAX,
        };
        // What lies under a pour must feel its weight, however deep it is.
        let reached = |stirred: &Bits| {
            (stirred.sunk(&matter, downward(step))).flooded(&matter, reach, strides)
        };
        let sleepers = &mut self.sleepers;
        let is_near = |cells: &Bits| {
            !stirred
                .flooded(&matter, WAKING_CELLS, strides)
                .and(cells)
                .is_empty()
        };
        if !sleepers.beds.is_empty() && is_near(&sleepers.cells) {
            sleepers.wake(&reached(&stirred), swarm, walls);
        }

        sleepers.stirred = sleepers.stirred.or(&stirred);
        sleepers.seconds += step.seconds * step.scale.resting_rate;
        if sleepers.seconds > QUIET_SECONDS {
            sleepers.seconds = 0.0;
            let stirred = std::mem::take(&mut sleepers.stirred);
            // With nothing stirring, it is for the whole pool to sleep.
            if !stirred.is_empty() {
                // A particle may have moved on by a cell since the grid was laid.
                let awake = reached(&stirred).grown(strides);
                self.put_to_sleep(&awake, swarm, walls);
            }
        }
    }

    fn put_to_sleep(&mut self, awake: &Bits, swarm: &mut Swarm, walls: &Cave) {
        let mut cells = Bits::empty(self.outline.cells.bits.span());
        for (z, particles) in swarm.0.iter_mut().enumerate() {
            for at in (0..particles.cells.len()).rev() {
                let cell = particles.cells[at] as usize;
                if !awake.has(cell) {
                    cells.set(cell, true);
                    let bed = self.sleepers.beds.entry(cell).or_default();
                    bed.particles.push(particles.take(at).stopped());
                    if let Some(slot) = self.outline.cells.slot(cell) {
                        bed.stress = self.layers[z].stresses[slot];
                    }
                }
            }
        }
        if cells.is_empty() {
            return;
        }
        for node in cells.corners(walls.strides()).members(cells.span()) {
            if let Some(reading) = self.reading(node, walls) {
                self.sleepers.readings.insert(node, reading.stopped());
            }
        }
        self.sleepers.cells = self.sleepers.cells.or(&cells);
    }
}

/// How far the index moves for one cell along the axis that is nearest to down.
fn downward(step: &Substep) -> isize {
    let (pull, axis) = (step.pull.uniform, step.pull.uniform.abs().max_position());
    step.walls.strides()[axis] as isize * pull[axis].signum() as isize
}
