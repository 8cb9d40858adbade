//! The cells that hold particles, and the nodes at their corners. Empty cells cost no time.
//!
//! A slot is an index into one of the grid's lists. `walls` is the `Cave`.

use bevy::math::{UVec3, Vec3, Vec3A};

use super::{Particle, Pull, deposit::shares};
use crate::{Cave, cave::CORNERS};

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// What the sweeps need of each node, packed close. The last is [`Node::IDLE`].
    pub nodes: Vec<Node>,
    /// The rest of each node's data, in the same order as `nodes`.
    pub sites: Vec<Site>,
    /// The length of the substep that the cells' stresses were solved for.
    pub stress_seconds: f32,
    /// For each cell of the cave, its slot plus one, or 0 if it has no slot.
    cell_slots: Vec<u32>,
    node_slots: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub nodes: [u32; 8],
    pub stress: Stress,
    pub friction: f32,
    pub touches_air: bool,
    pub place: UVec3,
}

/// A corner of a cell, as the solver's sweeps see it. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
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
    /// Which of the eight cells around the node are open: a bit each, in the order of [`CORNERS`].
    pub open: u8,
    pub occupied: u8,
    pub sand_share: f32,
    /// Whether a cell around it touches the air.
    pub is_shallow: bool,
    /// The velocity that the particles gave it.
    pub before: Vec3A,
}

/// A cell's stress, as an impulse over one substep. The shear is symmetric, with no trace.
#[derive(Clone, Copy, Default)]
pub(super) struct Stress {
    pub pressure: f32,
    /// The shear's xx, yy and zz.
    pub stretch: Vec3,
    /// Its xy, yz and zx.
    pub slip: Vec3,
}

impl Site {
    /// The corners of the open space that is nearer to it than to any other node, as offsets.
    pub fn reach(&self) -> [Vec3A; 2] {
        let open = (0..8).filter(|corner| self.open >> corner & 1 == 1);
        let ways = open.map(|corner| CORNERS[corner].as_vec3a() - 0.5);
        ways.fold([Vec3A::ZERO; 2], |[low, high], way| {
            [low.min(way), high.max(way)]
        })
    }

    /// Whether an open cell around it is empty.
    pub fn is_in_air(&self) -> bool {
        self.occupied != self.open
    }
}

impl Node {
    /// A dummy node that no push moves. It fills the SIMD lanes left over in a batch of four.
    pub const IDLE: Self = Self {
        free: Vec3A::ZERO,
        least: Vec3A::NEG_INFINITY,
        most: Vec3A::INFINITY,
        ease: 0.0,
        fullness: 0.0,
    };

    #[inline]
    pub fn velocity(&self) -> Vec3A {
        self.free.max(self.least).min(self.most)
    }
}

impl Grid {
    pub fn node_slot(&self, index: usize) -> Option<usize> {
        (*self.node_slots.get(index)? as usize).checked_sub(1)
    }

    pub fn idle_slot(&self) -> u32 {
        self.sites.len() as u32
    }

    pub fn lay_under(&mut self, particles: &mut [Particle], walls: &Cave) {
        self.list_cells(particles, walls);
        self.list_sites(walls);
        for cell in &mut self.cells {
            let nodes = cell.nodes.map(|node| node as usize);
            cell.touches_air = nodes.iter().any(|&node| self.sites[node].is_in_air());
            if cell.touches_air {
                for node in nodes {
                    self.sites[node].is_shallow = true;
                }
            }
        }
    }

    /// The nodes of the cell that holds a point, each with its share of the point.
    pub fn nodes_around(&self, walls: &Cave, point: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let place = walls.to_grid(point);
        let cell = place.floor().as_ivec3().as_uvec3();
        let is_inside = cell.cmplt(walls.size - 1).all();
        let corners = CORNERS
            .into_iter()
            .zip(shares(place - place.floor()).to_array());
        corners
            .filter(move |_| is_inside)
            .filter_map(move |(corner, share)| {
                Some((self.node_slot(walls.index(cell + corner))?, share))
            })
    }

    /// The fullness at a point, and the share of that which is sand.
    pub fn matter_at(&self, walls: &Cave, point: Vec3) -> (f32, f32) {
        let (mut fullness, mut sand) = (0.0, 0.0);
        for (slot, share) in self.nodes_around(walls, point) {
            let part = self.nodes[slot].fullness * share;
            (fullness, sand) = (fullness + part, sand + part * self.sites[slot].sand_share);
        }
        (fullness, sand / f32::max(fullness, 1e-6))
    }

    /// `drag` is the share of the speed that is lost each second.
    pub fn accelerate(&mut self, walls: &Cave, pull: Pull, drag: f32, seconds: f32) {
        for (node, site) in self.nodes.iter_mut().zip(&self.sites) {
            let pull = pull.at(walls.to_world(site.place.as_vec3a()));
            node.free += (pull - node.free * drag) * seconds;
        }
    }

    /// Whether any cell beside a node has opened or shut since the grid was built.
    pub fn meets_change(&self, walls: &Cave) -> bool {
        let steps = walls.corner_steps();
        let has_changed = |site: &Site| site.open != open_around(walls, &steps, site.place);
        self.sites.iter().any(has_changed)
    }

    /// A cell that was occupied before keeps its stress, for the solver to start from.
    fn list_cells(&mut self, particles: &mut [Particle], walls: &Cave) {
        const RENEWED: u32 = 1 << 31;
        if self.cell_slots.is_empty() {
            self.cell_slots = vec![0; walls.cell_count()];
            self.node_slots = vec![0; walls.cell_count()];
        }
        let mut cells = Vec::with_capacity(self.cells.len() * 9 / 8);
        for particle in particles {
            let slot = &mut self.cell_slots[particle.index as usize];
            if *slot & RENEWED == 0 {
                let old = slot.checked_sub(1).map(|old| &self.cells[old as usize]);
                *slot = RENEWED | cells.len() as u32;
                cells.push(Cell {
                    nodes: [0; 8],
                    stress: old.map_or_else(Stress::default, |old| old.stress),
                    friction: 0.0,
                    touches_air: false,
                    place: particle.place.as_uvec3(),
                });
            }
            particle.cell = *slot & !RENEWED;
        }
        for old in std::mem::replace(&mut self.cells, cells) {
            self.cell_slots[walls.index(old.place)] = 0;
        }
        for (slot, cell) in (1..).zip(&self.cells) {
            self.cell_slots[walls.index(cell.place)] = slot;
        }
    }

    fn list_sites(&mut self, walls: &Cave) {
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
                        is_shallow: false,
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

fn open_around(walls: &Cave, steps: &[usize; 8], node: UVec3) -> u8 {
    let lowest = walls.index(node) - steps[7];
    let bit = |corner: usize| u8::from(walls.is_open_index(lowest + steps[corner])) << corner;
    (0..8).map(bit).sum()
}
