//! The nodes of one plane: their mass, and their momentum once gravity has acted.

use std::ops::Range;

use bevy::math::{Vec3A, Vec4};
use fearless_simd::{f32x16, prelude::*};

use super::{
    cells::Layer,
    grid::Outline,
    lanes::{LANES, NO_QUADS, Quad, Quads, Vectors, load, splat},
    sleepers::Sleepers,
    substep::{Blend, SPEED_LIMIT, Substep},
};
use crate::Substance;

/// The least mass of a node, in particles of water. A lighter node would be flung by any push.
const LEAST_MASS: f32 = 0.02;

/// Each list but `sites` is padded to whole batches. Masses are in particles of water.
#[derive(Clone, Default)]
pub(super) struct Plane {
    pub sites: Vec<Site>,
    /// The momentum that each would have, but for flat walls. The fourth value is 0.
    pub momenta: Vec<Quad>,
    /// Along each axis, one over its mass, or 0 if a wall holds it. The fourth value is its fullness.
    pub eases: Vec<Quad>,
    /// The part of its velocity that its particles have kept, and so need not gain.
    pub recalls: Vec<Quad>,
    pub sand_shares: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub index: u32,
    /// Which of the eight cells around the node are open. See [`crate::Cave::open_around`].
    pub open: u8,
    /// Whether a cell around it touches the air.
    pub is_shallow: bool,
}

/// A node, as everything outside the solver's loops sees it.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// Metres a second.
    pub velocity: Vec3A,
    /// The force that it puts on flat walls. Its masses are in particles of water.
    pub push: Vec3A,
    pub fullness: f32,
    pub sand_share: f32,
    pub open: u8,
}

impl Reading {
    pub fn stopped(self) -> Self {
        Self {
            velocity: Vec3A::ZERO,
            ..self
        }
    }
}

impl Plane {
    #[inline]
    pub fn fullness(&self, slot: usize) -> f32 {
        self.eases[slot][3]
    }

    #[inline]
    pub fn velocity(&self, slot: usize) -> Vec3A {
        Vec3A::from_vec4(Vec4::from(self.momenta[slot]) * Vec4::from(self.eases[slot]))
    }

    #[inline]
    pub fn reading(&self, slot: usize, seconds: f32) -> Reading {
        let is_held = Vec3A::from_slice(&self.eases[slot]).cmpeq(Vec3A::ZERO);
        Reading {
            velocity: self.velocity(slot),
            push: Vec3A::select(is_held, Vec3A::from_slice(&self.momenta[slot]), Vec3A::ZERO)
                / seconds,
            fullness: self.fullness(slot),
            sand_share: self.sand_shares[slot],
            open: self.sites[slot].open,
        }
    }

    /// One over the mass of a node that no wall holds.
    pub fn ease(&self, slot: usize) -> f32 {
        self.eases[slot][0]
    }

    /// For a node that no wall holds.
    pub fn set_velocity(&mut self, slot: usize, velocity: Vec3A) {
        self.momenta[slot] = (velocity / self.ease(slot)).extend(0.0).into();
    }

    /// For a node that no wall holds. It keeps its velocity.
    pub fn add_mass(&mut self, slot: usize, mass: f32) {
        let (velocity, ease) = (self.velocity(slot), 1.0 / (1.0 / self.ease(slot) + mass));
        self.eases[slot][..3].fill(ease);
        self.set_velocity(slot, velocity);
    }

    /// Takes what the layers on each side have deposited.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        span: Range<usize>,
        [below, above]: [&Layer; 2],
        (outline, sleepers): (&Outline, &Sleepers),
        step: &Substep,
    ) {
        self.sites.clear();
        for index in outline.nodes.bits.members(span.clone()) {
            self.sites.push(Site {
                index: index as u32,
                open: step.walls.open_around(index),
                is_shallow: outline.shallow.has(index),
            });
        }
        let padded = self.sites.len().next_multiple_of(LANES);
        for list in [&mut self.momenta, &mut self.eases, &mut self.recalls] {
            list.resize(padded, [0.0; 4]);
        }
        self.sand_shares.resize(padded, 0.0);
        for batch in 0..padded / LANES {
            let (momentum, mass) = sum(simd, [&below.faces[1], &above.faces[0]], batch);
            let sand = match step.blend {
                Blend::Pure(Substance::Water) => splat(simd, 0.0),
                Blend::Pure(Substance::Sand) => mass / Substance::Sand.nature().weight,
                Blend::Mixed => sum(simd, [&below.sand_faces[1], &above.sand_faces[0]], batch).1,
            };
            self.weigh(simd, batch, (momentum, mass, sand), step);
        }
        // Matter that a gate has walled in, with no way out, lies still.
        for (site, ease) in self.sites.iter().zip(&mut self.eases) {
            if site.open == 0 {
                ease[..3].fill(0.0);
            }
        }
        for index in outline.pinned.members(span) {
            let slot = outline.nodes.slot_of(index) as usize;
            let fullness = (sleepers.reading(index)).map_or(self.fullness(slot), |it| it.fullness);
            self.eases[slot] = [0.0, 0.0, 0.0, fullness];
        }
    }

    /// `sand` is a volume, in particles.
    #[inline(always)]
    fn weigh<S: Simd>(
        &mut self,
        simd: S,
        batch: usize,
        (momentum, mass, sand): (Vectors<S>, f32x16<S>, f32x16<S>),
        step: &Substep,
    ) {
        let sites = self.sites.chunks(LANES).nth(batch).unwrap_or_default();
        let (mut room, mut least_fullness) = ([1.0; LANES], [1.0; LANES]);
        for (lane, site) in sites.iter().enumerate() {
            // A full cell gives each of its corners the volume of one particle.
            room[lane] = site.open.count_ones().max(1) as f32;
            least_fullness[lane] = if site.is_shallow { 1.0 } else { 1e-6 };
        }
        let volume = mass - sand * (Substance::Sand.nature().weight - 1.0);
        let sand_share = (sand / volume.max(f32::MIN_POSITIVE)).min(1.0);
        let fullness = volume / load(simd, &room);
        let before = momentum * (splat(simd, 1.0) / mass.max(f32::MIN_POSITIVE));
        // Chance clumps of particles would sink for ever, and chance gaps would rise. So no node
        // is denser than its material, and only one near the air is less dense.
        let mass = (mass / fullness.max(load(simd, &least_fullness))).max(LEAST_MASS);

        let free = before + (pulls(simd, sites, step) - before * step.drag) * step.seconds;
        let free = Vectors::new(
            free.x.clamp(-SPEED_LIMIT, SPEED_LIMIT),
            free.y.clamp(-SPEED_LIMIT, SPEED_LIMIT),
            free.z.clamp(-SPEED_LIMIT, SPEED_LIMIT),
        );
        (free * mass).to_quads(splat(simd, 0.0), quads(&mut self.momenta, batch));
        Vectors::all(splat(simd, 1.0) / mass).to_quads(fullness, quads(&mut self.eases, batch));
        (before * step.kept_share()).to_quads(splat(simd, 0.0), quads(&mut self.recalls, batch));
        sand_share.store_array(&mut self.sand_shares.as_chunks_mut().0[batch]);
    }
}

fn quads(list: &mut [Quad], batch: usize) -> &mut Quads {
    &mut list.as_chunks_mut().0[batch]
}

#[inline(always)]
fn sum<S: Simd>(simd: S, faces: [&[Quad]; 2], batch: usize) -> (Vectors<S>, f32x16<S>) {
    let (lower, lower_fourth) = Vectors::from_quads(simd, &faces[0].as_chunks().0[batch]);
    let (upper, upper_fourth) = Vectors::from_quads(simd, &faces[1].as_chunks().0[batch]);
    (lower + upper, lower_fourth + upper_fourth)
}

#[inline(always)]
fn pulls<S: Simd>(simd: S, sites: &[Site], step: &Substep) -> Vectors<S> {
    if step.pull.inward == 0.0 {
        let [x, y, z] = step.pull.uniform.to_array();
        return Vectors::new(splat(simd, x), splat(simd, y), splat(simd, z));
    }
    let mut pulls = NO_QUADS;
    for (pull, site) in pulls.iter_mut().zip(sites) {
        let point = step.walls.point(site.index as usize);
        step.pull.at(point).write_to_slice(pull);
    }
    Vectors::from_quads(simd, &pulls).0
}
