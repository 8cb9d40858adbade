//! The cells that hold particles, and the nodes at their corners. Nothing else costs any time.

use bevy::math::{Mat3A, UVec3, Vec3A, Vec4};

use super::{Particle, Pull};
use crate::matter::{Material, Walls, walls::CORNERS};

/// In particles. A node that is lighter still would be flung by the least push.
const LEAST_MASS: f32 = 0.02;

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// What the sweeps need of each node, packed close.
    pub nodes: Vec<Node>,
    /// The rest, in the same order.
    pub sites: Vec<Site>,
    /// The length of the part of a step that the cells' stresses were solved for.
    pub stress_seconds: f32,
    /// For each index of the walls, a slot plus one, or 0 for none.
    cell_slots: Vec<u32>,
    node_slots: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub nodes: [u32; 8],
    /// These two are impulses. The shear is symmetric, with no trace.
    pub pressure: f32,
    pub shear: Mat3A,
    /// How much of each undoes one unit of squeezing or shearing.
    pub pressure_step: f32,
    pub shear_step: f32,
    pub friction: f32,
    /// How fast it should spread, to undo a crowding of particles.
    pub swelling: f32,
    place: UVec3,
    particles: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The velocity that it would have, but for flat walls.
    pub free: Vec3A,
    /// The bounds that flat walls put on its velocity.
    pub least: Vec3A,
    pub most: Vec3A,
    /// One over its mass, in particles of water.
    pub ease: f32,
    pub fullness: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub place: UVec3,
    /// A bit for each of the eight cells around it, in the order of [`CORNERS`].
    pub open: u8,
    pub occupied: u8,
    pub sand_share: f32,
    /// How much of the room around it a body takes up.
    pub displaced: f32,
    /// The velocity that the particles gave it.
    pub before: Vec3A,
}

impl Node {
    pub fn velocity(&self) -> Vec3A {
        self.free.max(self.least).min(self.most)
    }
}

impl Grid {
    pub fn node_slot(&self, index: usize) -> Option<usize> {
        (*self.node_slots.get(index)? as usize).checked_sub(1)
    }

    /// Lays the grid under the particles, and hands it their mass and momentum.
    pub fn gather(&mut self, particles: &mut [Particle], walls: &Walls, friction_factor: f32) {
        self.list_cells(particles, walls);
        self.list_nodes(walls);

        let mut sums = vec![(Vec4::ZERO, 0.0); self.sites.len()];
        for particle in particles {
            particle.cell = self.cell_slots[walls.index(particle.place.as_uvec3())] - 1;
            let cell = &mut self.cells[particle.cell as usize];
            let nature = particle.material.nature();
            cell.particles += 1.0;
            cell.friction += nature.friction;
            let load = particle.velocity.extend(1.0) * nature.weight;
            for (node, share) in cell.nodes.into_iter().zip(shares(particle.place.fract())) {
                let (momentum_and_mass, volume) = &mut sums[node as usize];
                *momentum_and_mass += load * share;
                *volume += share;
            }
        }
        for cell in &mut self.cells {
            cell.friction = cell.friction / cell.particles * friction_factor;
        }

        let extra_weight = Material::Sand.nature().weight - 1.0;
        self.nodes.clear();
        for (site, (sum, volume)) in self.sites.iter_mut().zip(sums) {
            site.before = Vec3A::from_vec4(sum) / sum.w.max(f32::MIN_POSITIVE);
            site.sand_share = ((sum.w / volume - 1.0) / extra_weight).max(0.0);
            self.nodes.push(Node {
                free: site.before,
                least: Vec3A::NEG_INFINITY,
                most: Vec3A::INFINITY,
                ease: 1.0 / sum.w.max(LEAST_MASS),
                // Each open cell beside it would give one particle's worth.
                fullness: volume / site.open.count_ones().max(1) as f32,
            });
        }
    }

    /// `drag` is the share of the speed that is lost each second.
    pub fn accelerate(&mut self, walls: &Walls, pull: Pull, drag: f32, seconds: f32) {
        for (node, site) in self.nodes.iter_mut().zip(&self.sites) {
            let pull = pull.at(walls.to_world(site.place.as_vec3a()));
            node.free += (pull - node.free * drag) * seconds;
        }
    }

    /// Whether the walls beside it differ from those that it was laid against.
    pub fn meets_change(&self, walls: &Walls) -> bool {
        let steps = walls.corner_steps();
        let has_changed = |site: &Site| site.open != open_around(walls, &steps, site.place);
        self.sites.iter().any(has_changed)
    }

    /// A cell that was occupied before keeps its stress, for the solver to start from.
    fn list_cells(&mut self, particles: &[Particle], walls: &Walls) {
        const SEEN: u32 = 1 << 31;
        if self.cell_slots.is_empty() {
            self.cell_slots = vec![0; walls.cell_count()];
            self.node_slots = vec![0; walls.cell_count()];
        }
        let mut places = Vec::with_capacity(self.cells.len());
        for particle in particles {
            let place = particle.place.as_uvec3();
            let slot = &mut self.cell_slots[walls.index(place)];
            if *slot & SEEN == 0 {
                *slot |= SEEN;
                places.push(place);
            }
        }
        // Cells of one parity share no node. So a sweep favours no direction, and the processor
        // can work on several cells at once.
        places.sort_by_cached_key(|&place| {
            u64::from((place % 2).dot(UVec3::new(1, 2, 4))) << 32 | walls.index(place) as u64
        });
        let renew = |place| {
            let slot = (self.cell_slots[walls.index(place)] & !SEEN).checked_sub(1);
            let old = slot.map(|slot| &self.cells[slot as usize]);
            Cell {
                nodes: [0; 8],
                pressure: old.map_or(0.0, |old| old.pressure),
                shear: old.map_or(Mat3A::ZERO, |old| old.shear),
                pressure_step: 0.0,
                shear_step: 0.0,
                friction: 0.0,
                swelling: 0.0,
                place,
                particles: 0.0,
            }
        };
        let cells = places.into_iter().map(renew).collect();
        for old in std::mem::replace(&mut self.cells, cells) {
            self.cell_slots[walls.index(old.place)] = 0;
        }
        for (slot, cell) in (1..).zip(&self.cells) {
            self.cell_slots[walls.index(cell.place)] = slot;
        }
    }

    fn list_nodes(&mut self, walls: &Walls) {
        for old in self.sites.drain(..) {
            self.node_slots[walls.index(old.place)] = 0;
        }
        let steps = walls.corner_steps();
        for cell in &mut self.cells {
            let index = walls.index(cell.place);
            for corner in 0..8 {
                let slot = &mut self.node_slots[index + steps[corner]];
                if *slot == 0 {
                    let place = cell.place + CORNERS[corner];
                    self.sites.push(Site {
                        place,
                        open: open_around(walls, &steps, place),
                        occupied: 0,
                        sand_share: 0.0,
                        displaced: 0.0,
                        before: Vec3A::ZERO,
                    });
                    *slot = self.sites.len() as u32;
                }
                cell.nodes[corner] = *slot - 1;
                self.sites[*slot as usize - 1].occupied |= 1 << (7 - corner);
            }
        }
    }
}

fn open_around(walls: &Walls, steps: &[usize; 8], node: UVec3) -> u8 {
    let lowest = walls.index(node) - steps[7];
    let bit = |corner: usize| u8::from(walls.is_open_index(lowest + steps[corner])) << corner;
    (0..8).map(bit).sum()
}

/// How much of a point within a cell belongs to each corner.
pub(super) fn shares(within: Vec3A) -> [f32; 8] {
    let (near, far) = (1.0 - within, within);
    let face = Vec4::new(near.x, far.x, near.x, far.x) * Vec4::new(near.y, near.y, far.y, far.y);
    let (low, high) = (face * near.z, face * far.z);
    [low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w]
}
