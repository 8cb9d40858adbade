//! The order of the work in a substep, and how it is shared between threads.
//!
//! Each pass goes over the layers or planes, and none reads what another thread is writing. So the
//! result is the same on any number of threads.

use fearless_simd::{Level, dispatch};
use rayon::{iter::MinLen, prelude::*};

use super::{
    Body, Pull, Stride, advection,
    batches::Shape,
    bodies::Clump,
    deposit, drift,
    grid::{Grid, Masses},
    mixing,
    particles::Swarm,
    rest::{Speeds, Tally},
    scale::Scale,
    stress::{Nodes, Scratch},
    wetting::Wetting,
};
use crate::{Cave, Substance};

/// Metres a second, along each axis. It bounds the number of substeps in a step.
pub(super) const SPEED_LIMIT: f32 = 60.0;
/// How fast a particle takes on its neighbours' velocity, each second. More would kill a slosh.
const SMOOTHING_RATE: f32 = 1.8;
/// Fifty give almost the same result.
const SWEEPS: usize = 6;

/// What holds throughout one substep.
pub(super) struct Substep<'a> {
    pub walls: &'a Cave,
    pub pull: Pull,
    pub scale: Scale,
    pub shape: Shape,
    pub seconds: f32,
    /// The share of its speed that matter loses each second.
    pub drag: f32,
    /// It multiplies the friction of sand.
    pub friction_factor: f32,
    pub blend: Blend,
    /// How many substeps the pool has taken.
    pub count: u32,
    /// The vector instructions to use.
    pub level: Level,
    pub is_shared: bool,
}

/// What a pool is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Pure(Substance),
    Mixed,
}

impl Substep<'_> {
    /// The share of its own velocity that a particle keeps.
    pub fn kept_share(&self) -> f32 {
        1.0 - SMOOTHING_RATE * self.scale.rate * self.seconds
    }

    /// Work that is not shared stays on the thread that asks for it.
    pub fn share<Work: IndexedParallelIterator>(&self, work: Work) -> MinLen<Work> {
        work.with_min_len(if self.is_shared { 1 } else { usize::MAX })
    }

    /// Gives the speeds that it ends with.
    pub fn take(
        &self,
        grid: &mut Grid,
        swarm: &mut Swarm,
        bodies: &mut [&mut Body],
        waders: &[Stride],
    ) -> Speeds {
        let walls = self.walls;
        let wettings: Vec<_> = (bodies.iter())
            .map(|body| Wetting::of(body, grid, walls, self.pull, swarm))
            .collect();
        let wakes: Vec<Vec<_>> = waders
            .iter()
            .map(|it| it.nodes(grid, walls).collect())
            .collect();
        self.deposit(grid, swarm);
        self.gather(grid);
        for (wader, nodes) in waders.iter().zip(&wakes) {
            wader.drag(nodes, grid, self);
        }
        let mut clumps: Vec<_> = (bodies.iter_mut().zip(wettings))
            .filter_map(|(body, wetting)| Clump::form(body, wetting, grid, self))
            .collect();
        self.prepare(grid);
        for sweep in 0..=SWEEPS {
            self.sweep(grid, sweep, 0);
            self.sweep(grid, sweep, 1);
            for clump in &mut clumps {
                clump.stiffen(grid);
            }
        }
        self.carry(grid, swarm);

        let layers = grid.layers[grid.outline.layers.clone()].iter();
        let mut speeds = Speeds::of(layers.map(|layer| layer.speeds), self.blend);
        speeds.of_bodies = clumps.iter().map(Clump::speed).fold(0.0, f32::max);
        speeds.is_disturbed |=
            clumps.iter().any(Clump::is_adrift) || wakes.iter().any(|it| !it.is_empty());
        for clump in clumps {
            clump.release(swarm, self);
        }
        speeds
    }

    /// Lists the cells that hold particles, and hands them the particles' mass and momentum.
    fn deposit(&self, grid: &mut Grid, swarm: &mut Swarm) {
        let earlier = grid.outline(swarm, self);
        let (outline, sleepers, used) =
            (&grid.outline, &grid.sleepers, grid.outline.layers.clone());
        let work = (
            &mut grid.layers[used.clone()],
            &mut swarm.0[used.clone()],
            used,
        );
        let span = |z: usize| self.walls.indices(z..z + 1);
        (self.share(work.into_par_iter())).for_each_init(Vec::new, |loads, (layer, particles, z)| {
            dispatch!(self.level, simd => {
                layer.list(span(z), (outline, &earlier), sleepers, self.walls);
                let nodes = [outline.nodes.count(span(z)), outline.nodes.count(span(z + 1))];
                let is_mixed = self.blend == Blend::Mixed;
                deposit::deposit(simd, (layer, particles), (&outline.cells, nodes), is_mixed, loads);
            });
        });
        grid.sleepers.forget_woken(self.walls);
    }

    fn gather(&self, grid: &mut Grid) {
        let (layers, used) = (&grid.layers, grid.outline.layers.clone());
        let context = (&grid.outline, &grid.sleepers);
        let work = (&mut grid.planes[used.clone()], used).into_par_iter();
        self.share(work).for_each(|(plane, z)| {
            // The first plane has no nodes, so it does not matter what is below it.
            let (span, sides) = (
                self.walls.indices(z..z + 1),
                [&layers[z.max(1) - 1], &layers[z]],
            );
            dispatch!(self.level, simd => plane.gather(simd, span, sides, context, self));
        });
    }

    /// Does all that needs the masses of more than one plane, before the sweeps change any.
    fn prepare(&self, grid: &mut Grid) {
        let earlier_seconds = std::mem::replace(&mut grid.seconds, self.seconds);
        let carried = self.seconds / earlier_seconds.max(self.seconds / 2.0);
        let (planes, outline, used) = (&grid.planes, &grid.outline, grid.outline.layers.clone());
        let masses = Masses { planes, outline };
        let work = (
            &mut grid.layers[used.clone()],
            &mut grid.borders[used.clone()],
            used,
        );
        (self.share(work.into_par_iter())).for_each(|(layer, border, z)| {
            dispatch!(self.level, simd => {
                border.contacts.find(z, masses, self);
                drift::find_crowding(z, masses, self, &mut border.crowding);
                layer.prepare(simd, [&planes[z], &planes[z + 1]], &outline.deep, carried, self);
            });
        });
    }

    /// Goes over the even layers or the odd ones, which share no plane. The first sweep applies
    /// the stresses that the cells start with. The walls have their say after the odd layers.
    fn sweep(&self, grid: &mut Grid, sweep: usize, parity: usize) {
        let used = grid.outline.layers.clone();
        let used = (used.start + (used.start + parity) % 2).min(used.end)..used.end;
        let work = (
            grid.layers[used.clone()].as_chunks_mut::<2>().0,
            grid.planes[used.clone()].as_chunks_mut::<2>().0,
            grid.borders[used].as_chunks_mut::<2>().0,
        );
        let work = self.share(work.into_par_iter());
        work.for_each_init(
            Scratch::default,
            |scratch, ([layer, _], planes, borders)| {
                dispatch!(self.level, simd => {
                    let (batches, nodes) = (&mut layer.batches, Nodes::between(planes));
                    if sweep == 0 {
                        batches.start(simd, nodes, self, scratch);
                    } else if self.blend == Blend::Pure(Substance::Water) {
                        batches.sweep_water(simd, nodes, &self.shape, scratch);
                    } else {
                        batches.sweep_sand(simd, nodes, &self.shape, scratch);
                    }
                    if parity == 1 {
                        for (border, plane) in borders.iter_mut().zip(planes) {
                            border.contacts.resolve(simd, plane);
                        }
                    }
                });
            },
        );
    }

    fn carry(&self, grid: &mut Grid, swarm: &mut Swarm) {
        let (planes, borders, used) = (&grid.planes, &grid.borders, grid.outline.layers.clone());
        let masses = Masses {
            planes,
            outline: &grid.outline,
        };
        let work = (
            &mut grid.layers[used.clone()],
            &mut swarm.0[used.clone()],
            used.clone(),
        );
        (self.share(work.into_par_iter())).for_each_init(
            Vec::new,
            |fields, (layer, particles, z)| {
                let sides = ([&planes[z], &planes[z + 1]], [&borders[z], &borders[z + 1]]);
                dispatch!(self.level, simd => {
                    layer.keep_stresses(simd);
                    advection::carry(simd, (&mut layer.cells, particles), sides, self, fields);
                    let is_cloudy = self.blend == Blend::Mixed
                    && mixing::mix(&mut layer.cells, particles, masses, self);
                    particles.cross_cells(self.walls);
                layer.speeds = Tally::of(&layer.cells, is_cloudy);
                });
            },
        );
        swarm.migrate(used, self.walls);
    }
}
