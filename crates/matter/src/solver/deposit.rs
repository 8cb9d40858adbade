//! Hands the particles' mass and momentum to the corners of their cells.

use bevy::math::{Vec3A, Vec4};
use wide::{f32x4, f32x8};

use super::{
    Particle,
    grid::{Grid, Node},
    lanes::whole,
};
use crate::{Substance, substance::SAND_FRICTION};

/// The least mass of a node, in particles of water. A lighter node would be flung by any push.
const LEAST_MASS: f32 = 0.02;

/// What the particles of one cell give to its corners, with a SIMD lane for each corner.
#[derive(Clone, Copy, Default)]
struct Load {
    momentum: [f32x8; 3],
    mass: f32x8,
    volume: f32x8,
}

pub(super) fn deposit(particles: &[Particle], grid: &mut Grid, friction_factor: f32) {
    let mut loads = vec![Load::default(); grid.cells.len()];
    for particle in particles {
        loads[particle.cell as usize].add(particle);
    }

    let friction = SAND_FRICTION * friction_factor;
    let mut sums = vec![(Vec4::ZERO, 0.0); grid.sites.len()];
    for (cell, load) in grid.cells.iter_mut().zip(&loads) {
        cell.friction = friction * sand_share(load.mass.reduce_add(), load.volume.reduce_add());
        let (motions, volumes) = (load.by_corner(), load.volume.to_array());
        for corner in 0..8 {
            let (motion, volume) = &mut sums[cell.nodes[corner] as usize];
            *motion += motions[corner];
            *volume += volumes[corner];
        }
    }

    let nodes = grid
        .sites
        .iter_mut()
        .zip(sums)
        .map(|(site, (sum, volume))| {
            site.before = Vec3A::from_vec4(sum) / sum.w.max(f32::MIN_POSITIVE);
            site.sand_share = sand_share(sum.w, volume);
            // A full cell gives each of its corners the volume of one particle.
            let fullness = volume / site.open.count_ones().max(1) as f32;
            // Chance clumps of particles would sink for ever, and chance gaps would rise. So no node
            // is denser than its material, and only one near the air is less dense.
            let mass = sum.w / fullness.max(if site.is_shallow { 1.0 } else { 1e-6 });
            Node {
                free: site.before,
                ease: 1.0 / mass.max(LEAST_MASS),
                fullness,
                ..Node::IDLE
            }
        });
    grid.nodes.clear();
    grid.nodes.extend(nodes);
    grid.nodes.push(Node::IDLE);
}

/// How much of a point within a cell belongs to each corner.
#[inline]
pub(super) fn shares(within: Vec3A) -> f32x8 {
    let either = |far: f32, is_far: [f32; 4]| {
        let is_far = f32x4::new(is_far);
        (1.0 - is_far) + (2.0 * is_far - 1.0) * far
    };
    let face = either(within.x, [0.0, 1.0, 0.0, 1.0]) * either(within.y, [0.0, 0.0, 1.0, 1.0]);
    bytemuck::cast([face * (1.0 - within.z), face * within.z])
}

fn sand_share(mass: f32, volume: f32) -> f32 {
    ((mass / volume - 1.0) / (Substance::Sand.nature().weight - 1.0)).max(0.0)
}

impl Load {
    #[inline]
    fn add(&mut self, particle: &Particle) {
        let volume = shares(particle.place - whole(particle.place)) * particle.volume;
        let mass = volume * particle.material.nature().weight;
        self.volume += volume;
        self.mass += mass;
        for axis in 0..3 {
            self.momentum[axis] += mass * particle.velocity[axis];
        }
    }

    /// Each corner's momentum, and then its mass.
    #[inline]
    fn by_corner(&self) -> [Vec4; 8] {
        let [x, y, z] = self.momentum;
        let parts: [[f32x4; 2]; 4] = bytemuck::cast([x, y, z, self.mass]);
        let face = |half: usize| f32x4::transpose(parts.map(|part| part[half]));
        bytemuck::cast([face(0), face(1)])
    }
}
