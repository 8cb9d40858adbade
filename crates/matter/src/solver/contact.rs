//! Walls, which push but never pull, and their friction.

use std::{array::from_fn, sync::LazyLock};

use bevy::math::Vec3A;
use wide::f32x4;

use super::{
    grid::{Grid, Node, Site},
    lanes::{LANES, Vectors, share_within},
};
use crate::{Cave, cave::CORNERS, substance::SAND_FRICTION_ON_WALLS};

/// Sand has not reached a wall while the node on it is less full than this share of the node
/// next inside. Without that, it would land a cell above the floor and swell.
const LANDED_SHARE: f32 = 0.85;

/// The shape of the walls at a node, for each pattern of open cells around it.
static CORNERINGS: LazyLock<[Cornering; 256]> = LazyLock::new(|| from_fn(Cornering::of));

/// The nodes that need more than a bound on their velocity: those with friction, or on a lip. A lip
/// is an edge or corner of rock that juts into the open.
pub(super) struct Contacts(Vec<Batch>);

#[derive(Clone, Copy)]
struct Contact {
    node: u32,
    lip: Vec3A,
    friction: f32,
}

/// Four contacts.
struct Batch {
    nodes: [u32; LANES],
    least: Vectors,
    most: Vectors,
    lip: Vectors,
    friction: f32x4,
    /// The changes of velocity that the lip and friction have made so far.
    lip_push: f32x4,
    rub: Vectors,
}

#[derive(Clone, Copy)]
struct Cornering {
    /// On each axis, 1 or −1 points out of a flat wall, and 0 is none.
    flat: [i8; 3],
    /// Points out of an edge or corner that juts into the open, or is zero.
    lip: Vec3A,
}

impl Cornering {
    fn of(open: usize) -> Self {
        let ways = (0..8)
            .filter(|corner| open >> corner & 1 == 1)
            .map(|corner| CORNERS[corner].as_vec3a() * 2.0 - 1.0);
        let (mut lip, count): (Vec3A, _) = (ways.sum(), open.count_ones());
        let flat = from_fn(|axis| {
            let is_flat = lip[axis].abs() as u32 == count;
            if is_flat {
                std::mem::take(&mut lip[axis]).signum() as i8
            } else {
                0
            }
        });
        Self {
            flat,
            lip: lip.normalize_or_zero(),
        }
    }
}

/// For each flat wall that a node lies on: the way out of it, and the fullness of the next node that way.
pub(super) fn flat_walls(
    site: &Site,
    grid: &Grid,
    walls: &Cave,
) -> impl Iterator<Item = (Vec3A, f32)> {
    let flat = CORNERINGS[usize::from(site.open)].flat;
    (0..3)
        .filter(move |&axis| flat[axis] != 0)
        .map(move |axis| {
            let step = isize::from(flat[axis]) * walls.strides()[axis] as isize;
            let inner = grid.node_slot(walls.index(site.place).wrapping_add_signed(step));
            (
                Vec3A::AXES[axis] * f32::from(flat[axis]),
                inner.map_or(0.0, |it| grid.nodes[it].fullness),
            )
        })
}

impl Contacts {
    /// Finds the contacts, and sets the bounds that flat walls put on each node's velocity.
    pub fn find(grid: &mut Grid, walls: &Cave, friction_factor: f32) -> Self {
        let mut contacts = Vec::new();
        for (slot, site) in grid.sites.iter().enumerate() {
            if site.open == u8::MAX {
                continue;
            }
            let lip = CORNERINGS[usize::from(site.open)].lip;
            let mut bounds = [grid.nodes[slot].least, grid.nodes[slot].most];
            for (outward, inner_fullness) in flat_walls(site, grid, walls) {
                let node = &grid.nodes[slot];
                // Water is always stopped. Under deep water, a wall that gave way would leak
                // pressure.
                let is_sand = site.sand_share > 0.5;
                if !is_sand || node.fullness >= LANDED_SHARE * inner_fullness.min(1.0) {
                    let bound = &mut bounds[usize::from(outward.min_element() < 0.0)];
                    *bound = Vec3A::select(outward.cmpeq(Vec3A::ZERO), *bound, Vec3A::ZERO);
                }
            }
            [grid.nodes[slot].least, grid.nodes[slot].most] = bounds;
            let friction = site.sand_share * SAND_FRICTION_ON_WALLS * friction_factor;
            if friction > 0.0 || lip != Vec3A::ZERO {
                contacts.push(Contact {
                    node: slot as u32,
                    lip,
                    friction,
                });
            }
        }
        let idle = Contact {
            node: grid.idle_slot(),
            lip: Vec3A::ZERO,
            friction: 0.0,
        };
        contacts.resize(contacts.len().next_multiple_of(LANES), idle);
        let batches = contacts.as_chunks().0.iter();
        Self(batches.map(|four| Batch::of(four, &grid.nodes)).collect())
    }

    pub fn resolve(&mut self, nodes: &mut [Node]) {
        for batch in &mut self.0 {
            let free = Vectors::join(batch.nodes.map(|node| nodes[node as usize].free));
            for (node, free) in batch.nodes.into_iter().zip(batch.resolve(free).split()) {
                nodes[node as usize].free = free;
            }
        }
    }
}

impl Batch {
    fn of(contacts: &[Contact; LANES], nodes: &[Node]) -> Self {
        let slots = contacts.map(|contact| contact.node);
        Self {
            nodes: slots,
            least: Vectors::join(slots.map(|node| nodes[node as usize].least)),
            most: Vectors::join(slots.map(|node| nodes[node as usize].most)),
            lip: Vectors::join(contacts.map(|contact| contact.lip)),
            friction: f32x4::new(contacts.map(|contact| contact.friction)),
            lip_push: f32x4::ZERO,
            rub: Vectors::default(),
        }
    }

    /// Gives the nodes' new free velocities.
    #[inline]
    fn resolve(&mut self, free: Vectors) -> Vectors {
        let (least, most, lip) = (self.least, self.most, self.lip);
        let bound = |free: Vectors| free.zip(least, f32x4::fast_max).zip(most, f32x4::fast_min);
        let lip_push = (self.lip_push - bound(free).dot(lip)).fast_max(f32x4::ZERO);
        let free = free + lip * (lip_push - self.lip_push);
        self.lip_push = lip_push;

        let velocity = bound(free);
        let limit = self.friction * ((velocity - free).length() + lip_push);
        let wanted = self.rub - (velocity - lip * velocity.dot(lip));
        let rub = wanted * share_within(limit, wanted.length());
        free + (rub - std::mem::replace(&mut self.rub, rub))
    }
}
