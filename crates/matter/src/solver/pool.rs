//! A pool: filling it, waking it, and splitting its steps.

use bevy::{
    math::{Vec3, Vec3A},
    prelude::Component,
};
use fearless_simd::Level;
use tumbletide_base::seed::Seed;

use super::{
    Body, Pull, Stride,
    batches::Shape,
    grid::Grid,
    particles::{Particle, Swarm},
    rest::Rest,
    scale::Scale,
    substep::{Blend, Substep},
};
use crate::{
    Cave, Substance,
    cave::{Frame, block},
    physics::STEP_SECONDS,
};

/// A step is split into substeps, so that in each one nothing moves further than this, and nothing
/// falls further from rest than `MOST_DROP_CELLS`.
const MOST_TRAVEL_CELLS: f32 = 0.8;
const MOST_DROP_CELLS: f32 = 0.012;
/// Particles start this far off their lattice, in cells, so that they don't flow in ranks.
const SCATTER_CELLS: f32 = 0.04;
/// With fewer particles awake, handing work to another thread costs more than it saves.
const SHARED_PARTICLES: usize = 30_000;

/// A body of sand, water or both, with eight particles to a cell.
#[derive(Component, Clone, Default)]
pub struct Pool {
    swarm: Swarm,
    pub(super) grid: Grid,
    /// Of its particles, awake or asleep.
    count: usize,
    /// It is `None` while the pool is empty.
    blend: Option<Blend>,
    rest: Rest,
    /// Metres a second.
    top_speed: f32,
    /// The cave's frame and revision, when the pool last saw them.
    pub(super) frame: Option<Frame>,
    revision: u64,
    /// The share by which friction is above the material's own.
    extra_friction: f32,
    substeps: u32,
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
        self.grid.sleepers.wake_all(&mut self.swarm, walls);
        let earlier = self.count;
        let mut stream = Seed::from(0).stream("particles");
        let halves = |corner| (walls.to_grid(corner) * 2.0).round().as_uvec3();
        for half in block(halves(min), halves(max)) {
            let scatter = [(); 3].map(|()| stream.between(-SCATTER_CELLS, SCATTER_CELLS));
            let place = half.as_vec3a() / 2.0 + 0.25 + Vec3A::from(scatter);
            if walls.is_open_cell(place.as_ivec3()) && is_clear(walls.to_world(place)) {
                self.add_particle(Particle::at(place, material, walls), walls);
            }
        }
        self.count - earlier
    }

    /// Removes all but the `count` lowest particles.
    #[doc(hidden)]
    pub fn keep_lowest(&mut self, walls: &Cave, count: usize, up: Vec3) {
        self.move_into(walls);
        let height = |particle: &Particle| particle.place(walls.frame()).dot(up.into());
        let mut particles = self.particles();
        let mut heights: Vec<_> = particles.iter().map(height).collect();
        if count < heights.len() {
            let level = *heights.select_nth_unstable_by(count, f32::total_cmp).1;
            particles.retain(|particle| height(particle) < level);
            self.refill(particles, walls);
        }
    }

    /// Multiplies the friction of its sand.
    #[doc(hidden)]
    pub fn scale_friction(&mut self, factor: f32) {
        self.extra_friction = factor - 1.0;
        self.rest = Rest::default();
    }

    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether all of it has come to rest, and so costs next to nothing.
    #[must_use]
    pub fn is_asleep(&self) -> bool {
        self.rest.is_asleep()
    }

    /// How many particles the next step will move. Parts that are still, and far from any that
    /// moves, sleep by themselves.
    #[must_use]
    pub fn awake_count(&self) -> usize {
        if self.is_asleep() {
            0
        } else {
            self.swarm.len()
        }
    }

    pub(crate) fn wake(&mut self) {
        self.rest.wake();
    }

    /// In the order in which they were filled.
    pub(super) fn particles(&self) -> Vec<Particle> {
        let all = || self.swarm.iter().chain(self.grid.sleepers.particles());
        let mut particles = all()
            .next()
            .map_or_else(Vec::new, |any| vec![any; self.count]);
        for particle in all() {
            particles[particle.number as usize] = particle;
        }
        particles
    }

    /// The pool must not be empty. A number past the last wraps round.
    pub(super) fn particle(&self, number: usize) -> Particle {
        let number = (number % self.count) as u32;
        let asleep = || (self.grid.sleepers.particles()).find(|it| it.number == number);
        (self.swarm.find(number).or_else(asleep)).expect("each number has a particle")
    }

    /// Moves the pool on by one step, and leaves each body with the motion that it then has.
    pub(crate) fn step(
        &mut self,
        walls: &Cave,
        pull: Pull,
        bodies: &mut [Body],
        waders: &[Stride],
    ) {
        self.step_with(Level::new(), walls, pull, bodies, waders);
    }

    pub(crate) fn step_with(
        &mut self,
        level: Level,
        walls: &Cave,
        pull: Pull,
        bodies: &mut [Body],
        waders: &[Stride],
    ) {
        self.move_into(walls);
        let mut disturbed = self.meet_new_walls(walls);
        let is_steady = self.rest.feel(pull);
        if !is_steady {
            self.grid.sleepers.wake_all(&mut self.swarm, walls);
        }
        disturbed.extend((waders.iter()).flat_map(|it| it.nodes(&self.grid, walls).map(|it| it.0)));
        if self.is_asleep() && !(disturbed.is_empty() && self.hold_up(walls, bodies)) {
            self.rest.wake();
        }
        let Some(blend) = self.blend.filter(|_| !self.is_asleep()) else {
            return;
        };
        let mut bodies = self.free_bodies(bodies, blend, walls, &mut disturbed);

        let cell_metres = walls.spacing.min_element();
        let travel = self.top_speed * STEP_SECONDS / cell_metres;
        let drop = pull.strength() * STEP_SECONDS.powi(2) / cell_metres;
        let parts = (travel / MOST_TRAVEL_CELLS).max((drop / MOST_DROP_CELLS).sqrt());
        let parts = parts.ceil().max(1.0);
        let has_water = blend != Blend::Pure(Substance::Sand);
        let scale = Scale::of(walls, pull, if has_water { self.grid.length() } else { 0 });
        for _ in 0..parts as usize {
            self.substeps = self.substeps.wrapping_add(1);
            let step = Substep {
                walls,
                pull,
                scale,
                shape: Shape::of(walls),
                seconds: STEP_SECONDS / parts,
                drag: self.rest.drag(scale) + pull.drag,
                friction_factor: 1.0 + self.extra_friction,
                blend,
                count: self.substeps,
                level,
                is_shared: self.swarm.len() >= SHARED_PARTICLES,
            };
            if is_steady {
                (self.grid).tend_sleepers(&mut self.swarm, &disturbed, &step);
            }
            let mut take = || step.take(&mut self.grid, &mut self.swarm, &mut bodies, waders);
            // From inside Rayon's pool, each pass is handed over without waking a thread.
            let speeds = if step.is_shared {
                rayon::scope(|_| take())
            } else {
                take()
            };
            self.top_speed = speeds.top;
            self.rest.watch(speeds, scale, step.seconds);
        }
    }

    fn add_particle(&mut self, particle: Particle, walls: &Cave) {
        let (number, pure) = (self.count as u32, Blend::Pure(particle.material));
        self.swarm.add(Particle { number, ..particle }, walls);
        self.count += 1;
        self.blend = Some(if self.blend.is_none_or(|it| it == pure) {
            pure
        } else {
            Blend::Mixed
        });
    }

    fn refill(&mut self, particles: Vec<Particle>, walls: &Cave) {
        (self.swarm, self.grid) = (Swarm::default(), Grid::default());
        (self.count, self.blend) = (0, None);
        for particle in particles {
            self.add_particle(particle, walls);
        }
    }

    /// If the cave has a new size or place, keeps each particle where it is in the world, and drops
    /// those that are now in rock.
    fn move_into(&mut self, walls: &Cave) {
        let before = self.frame.replace(walls.frame());
        let Some(before) = before.filter(|before| *before != walls.frame()) else {
            return;
        };
        let kept = self.particles().into_iter().filter_map(|particle| {
            let point = before.to_world(particle.place(before));
            (walls.is_open(point)).then(|| particle.moved_to(walls.to_grid(point), walls))
        });
        self.refill(kept.collect(), walls);
        self.rest.wake();
    }

    /// Gets particles out of cells that have shut, and gives the cells that the change disturbs.
    fn meet_new_walls(&mut self, walls: &Cave) -> Vec<usize> {
        if std::mem::replace(&mut self.revision, walls.revision) == walls.revision {
            return Vec::new();
        }
        let is_caught = |particle: Particle| !walls.open.has(particle.cell as usize);
        if (self.swarm.iter().chain(self.grid.sleepers.particles())).any(is_caught) {
            self.grid.sleepers.wake_all(&mut self.swarm, walls);
            let freed =
                |it: Particle| it.moved_to(walls.nearest_open(it.place(walls.frame())), walls);
            self.swarm = Swarm::of(self.swarm.iter().map(freed), walls);
            self.rest.wake();
        }
        let nodes = self.grid.changed_nodes(walls);
        (nodes.flat_map(|node| walls.corner_steps().map(|step| node - step))).collect()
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

    /// Holds still the bodies that touch only sleeping matter, and gives the others. One that
    /// moves, or touches both kinds, wakes what it touches. So does any in sand, which could
    /// otherwise fall asleep under half of it.
    fn free_bodies<'a>(
        &self,
        bodies: &'a mut [Body],
        blend: Blend,
        walls: &Cave,
        disturbed: &mut Vec<usize>,
    ) -> Vec<&'a mut Body> {
        let mut free = Vec::new();
        for body in bodies {
            let nodes: Vec<_> = body.nodes_within(0.0, &self.grid, walls).collect();
            let is_asleep = |node: &&usize| self.grid.sleepers.reading(**node).is_some();
            let asleep = nodes.iter().filter(is_asleep).count();
            let is_astir = !body.is_still() || self.rest.is_disturbed();
            if is_astir
                || (1..nodes.len()).contains(&asleep)
                || blend == Blend::Pure(Substance::Sand)
            {
                disturbed.extend(nodes);
            } else if asleep > 0 {
                body.hold();
                continue;
            }
            free.push(body);
        }
        free
    }
}
