//! The particles, and the order of the work in each step.

use bevy::{
    math::{UVec3, Vec3, Vec3A},
    prelude::Component,
};
use tumbletide_base::seed::Seed;

use super::{
    Body, advection, bodies::Clump, contact::Contacts, deposit, grid, grid::Grid, rest::Rest,
    scale::Scale, stress::Stresses, wetting::Wetting,
};
use crate::{
    Cave, Substance,
    cave::{Frame, block},
    physics::STEP_SECONDS,
};

/// Solver sweeps in a substep. Fifty give almost the same result, and with two the dam-break test
/// fails.
const SWEEPS: usize = 12;
/// A step is split into substeps, so that in each one nothing moves further than this, and nothing
/// falls further from rest than `MOST_DROP_CELLS`.
const MOST_TRAVEL_CELLS: f32 = 0.8;
const MOST_DROP_CELLS: f32 = 0.012;
/// Particles start this far off their lattice, in cells, so that they don't flow in ranks.
const SCATTER_CELLS: f32 = 0.04;

/// A body of sand, water or both, with eight particles to a cell.
#[derive(Component, Clone, Default)]
pub struct Pool {
    pub(super) particles: Vec<Particle>,
    pub(super) grid: Grid,
    rest: Rest,
    /// Metres a second.
    top_speed: f32,
    /// The cave's frame and revision, when the pool last saw them.
    frame: Option<Frame>,
    revision: u64,
    /// The share by which friction is above the material's own.
    extra_friction: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Particle {
    /// In grid units.
    pub(super) place: Vec3A,
    /// Metres a second.
    pub(super) velocity: Vec3A,
    pub(super) material: Substance,
    /// It is 1, except in a stand-in for what a body displaces.
    pub(super) volume: f32,
    /// The index of the particle's cell in the cave. `cell` is the same cell's slot in the grid.
    pub(super) index: u32,
    pub(super) cell: u32,
}

impl Particle {
    pub(super) fn new(place: Vec3A, velocity: Vec3A, material: Substance, walls: &Cave) -> Self {
        Self {
            place,
            velocity,
            material,
            volume: 1.0,
            index: walls.index(place.as_uvec3()) as u32,
            cell: 0,
        }
    }

    pub(super) fn move_to(&mut self, place: Vec3A, walls: &Cave) {
        (self.place, self.index) = (place, walls.index(place.as_uvec3()) as u32);
    }
}

/// The acceleration of matter, in metres a second each second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pull {
    pub uniform: Vec3,
    pub centre: Vec3,
    /// Towards the centre.
    pub inward: f32,
    /// The share of its speed that matter loses each second.
    pub drag: f32,
}

impl Pull {
    pub(super) fn strength(self) -> f32 {
        self.uniform.length() + self.inward
    }

    pub(super) fn at(self, point: Vec3) -> Vec3A {
        (self.uniform + (self.centre - point).clamp_length_max(1.0) * self.inward).into()
    }
}

impl Pool {
    /// Fills what is open between two corners, eight particles to a cell, and says how many it
    /// took.
    #[doc(hidden)]
    pub fn fill(
        &mut self,
        walls: &Cave,
        material: Substance,
        [min, max]: [Vec3; 2],
        is_clear: impl Fn(Vec3) -> bool,
    ) -> usize {
        self.move_into(walls);
        let earlier = self.particles.len();
        let mut stream = Seed::from(0).stream("particles");
        let halves = |corner| (walls.to_grid(corner) * 2.0).round().as_uvec3();
        for half in block(halves(min), halves(max)) {
            let scatter = [(); 3].map(|()| stream.between(-SCATTER_CELLS, SCATTER_CELLS));
            let place = half.as_vec3a() / 2.0 + 0.25 + Vec3A::from(scatter);
            if walls.is_open_cell(place.as_ivec3()) && is_clear(walls.to_world(place)) {
                self.particles
                    .push(Particle::new(place, Vec3A::ZERO, material, walls));
            }
        }
        self.particles.len() - earlier
    }

    /// Removes all but the `count` lowest particles.
    #[doc(hidden)]
    pub fn keep_lowest(&mut self, count: usize, up: Vec3) {
        let height = |particle: &Particle| particle.place.dot(up.into());
        let mut heights: Vec<_> = self.particles.iter().map(height).collect();
        if count < heights.len() {
            let level = *heights.select_nth_unstable_by(count, f32::total_cmp).1;
            self.particles.retain(|particle| height(particle) < level);
        }
    }

    /// Multiplies the friction of its sand.
    #[doc(hidden)]
    pub fn scale_friction(&mut self, factor: f32) {
        self.extra_friction = factor - 1.0;
        self.rest.wake();
    }

    /// Where each particle is, in the order in which they were filled.
    #[must_use]
    pub fn points(&self, walls: &Cave) -> impl ExactSizeIterator<Item = Vec3> {
        let frame = self.frame_in(walls);
        (self.particles.iter()).map(move |particle| frame.to_world(particle.place))
    }

    /// Where one particle is. The pool must not be empty. An index past the last wraps round, since
    /// a pool may be filled again with fewer particles.
    #[doc(hidden)]
    pub fn point(&self, walls: &Cave, particle: usize) -> Vec3 {
        let place = self.particles[particle % self.particles.len()].place;
        self.frame_in(walls).to_world(place)
    }

    /// The frame that the particles' places are in. Until the pool's next step, that is the frame
    /// of the cave that it last saw.
    pub(crate) fn frame_in(&self, walls: &Cave) -> Frame {
        self.frame.unwrap_or_else(|| walls.frame())
    }

    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    pub(crate) fn wake(&mut self) {
        self.rest.wake();
    }

    /// Whether it has come to rest, and so costs next to nothing.
    #[must_use]
    pub fn is_asleep(&self) -> bool {
        self.rest.is_asleep()
    }

    /// About 1 inside the matter, a half at its surface and 0 outside.
    #[must_use]
    pub fn fullness_at(&self, walls: &Cave, point: Vec3) -> f32 {
        let nodes = self.nodes_around(walls, point);
        nodes.map(|(node, share)| node.fullness * share).sum()
    }

    /// Its velocity at a point, in metres a second.
    #[must_use]
    pub fn flow_at(&self, walls: &Cave, point: Vec3) -> Vec3 {
        let nodes = self.nodes_around(walls, point);
        let flow: Vec3A = nodes.map(|(node, share)| node.velocity() * share).sum();
        if self.is_asleep() {
            Vec3::ZERO
        } else {
            flow.into()
        }
    }

    /// The fullness at each corner of each cell that holds a particle.
    pub(crate) fn node_fullness(&self) -> impl Iterator<Item = (UVec3, f32)> + Clone {
        let nodes = self.grid.nodes.iter().zip(&self.grid.sites);
        nodes.map(|(node, site)| (site.place, node.fullness))
    }

    /// Moves the pool on by one step, and leaves each body with the motion that it then has.
    pub(crate) fn step(&mut self, walls: &Cave, pull: Pull, bodies: &mut [Body]) {
        self.move_into(walls);
        if std::mem::replace(&mut self.revision, walls.revision) != walls.revision {
            self.meet_new_walls(walls);
        }
        self.rest.feel(pull);
        if self.is_asleep() && !self.hold_up(walls, bodies) {
            self.rest.wake();
        }
        if self.is_asleep() {
            return;
        }
        let cell_metres = walls.spacing.min_element();
        let travel = self.top_speed * STEP_SECONDS / cell_metres;
        let drop = pull.strength() * STEP_SECONDS.powi(2) / cell_metres;
        let parts = (travel / MOST_TRAVEL_CELLS).max((drop / MOST_DROP_CELLS).sqrt());
        let parts = parts.ceil().max(1.0);
        for _ in 0..parts as usize {
            self.advance(walls, pull, bodies, STEP_SECONDS / parts);
        }
    }

    fn advance(&mut self, walls: &Cave, pull: Pull, bodies: &mut [Body], seconds: f32) {
        let (grid, factor) = (&mut self.grid, 1.0 + self.extra_friction);
        let (scale, count) = (Scale::of(walls, pull), self.particles.len());
        let wettings: Vec<_> = (bodies.iter())
            .map(|body| Wetting::of(body, grid, walls, pull, &mut self.particles))
            .collect();
        grid.lay_under(&mut self.particles, walls);
        deposit::deposit(&self.particles, grid, factor);
        self.particles.truncate(count);
        grid.accelerate(walls, pull, self.rest.drag(scale) + pull.drag, seconds);
        let mut contacts = Contacts::find(grid, walls, factor);
        let mut clumps: Vec<_> = bodies
            .iter_mut()
            .zip(wettings)
            .filter_map(|(body, wetting)| Clump::form(body, wetting, grid, walls, pull, seconds))
            .collect();

        let mut stresses = Stresses::start(grid, walls, scale, seconds);
        for sweep in 0..=SWEEPS {
            if sweep > 0 {
                stresses.sweep(&mut grid.nodes);
            }
            contacts.resolve(&mut grid.nodes);
            for clump in &mut clumps {
                clump.stiffen(grid);
            }
        }
        stresses.finish(&mut grid.cells);

        let mut speeds = advection::carry(&mut self.particles, grid, walls, pull, seconds);
        speeds.of_bodies = clumps.iter().map(Clump::speed).fold(0.0, f32::max);
        speeds.has_body_adrift = clumps.iter().any(Clump::is_adrift);
        for clump in clumps {
            clump.release(&mut self.particles, walls, scale, seconds);
        }
        self.top_speed = speeds.top;
        self.rest.watch(speeds, scale, seconds);
    }

    /// If the cave has a new size or place, keeps each particle where it is in the world, and drops
    /// those that are now in rock.
    fn move_into(&mut self, walls: &Cave) {
        let before = self.frame.replace(walls.frame());
        let Some(before) = before.filter(|before| *before != walls.frame()) else {
            return;
        };
        self.particles.retain_mut(|particle| {
            let point = before.to_world(particle.place);
            let is_kept = walls.is_open(point);
            if is_kept {
                particle.move_to(walls.to_grid(point), walls);
            }
            is_kept
        });
        self.grid = Grid::default();
        self.rest.wake();
    }

    fn meet_new_walls(&mut self, walls: &Cave) {
        for particle in &mut self.particles {
            particle.move_to(walls.nearest_open(particle.place), walls);
        }
        if self.grid.meets_change(walls) {
            self.rest.wake();
        }
    }

    /// Holds still the bodies that lie in the sleeping pool. Gives false, and holds none, if any of
    /// them is moving.
    fn hold_up(&self, walls: &Cave, bodies: &mut [Body]) -> bool {
        let mut touching: Vec<_> = bodies
            .iter_mut()
            .filter(|body| body.is_within(0.0, &self.grid, walls))
            .collect();
        let are_still = touching.iter().all(|body| body.is_still());
        if are_still {
            for body in &mut touching {
                body.hold();
            }
        }
        are_still
    }

    fn nodes_around(&self, walls: &Cave, point: Vec3) -> impl Iterator<Item = (&grid::Node, f32)> {
        let is_current = self.frame == Some(walls.frame());
        let nodes = self
            .grid
            .nodes_around(walls, point)
            .filter(move |_| is_current);
        nodes.map(|(slot, share)| (&self.grid.nodes[slot], share))
    }
}
