//! Walls, which push but never pull, and their friction.

use std::sync::LazyLock;

use bevy::math::Vec3A;

use super::grid::Grid;
use crate::matter::{Material, Walls, walls::CORNERS};

/// Sand has not reached a wall while the node on it is less full than this share of the node
/// next inside. Without that, it would land a cell above the floor and swell.
const LANDED_SHARE: f32 = 0.85;

/// For each pattern of open cells around a node.
static CORNERINGS: LazyLock<[Cornering; 256]> =
    LazyLock::new(|| std::array::from_fn(Cornering::of));

/// The nodes that need more than a bound on their velocity.
pub(super) struct Contacts(Vec<Contact>);

struct Contact {
    node: usize,
    lip: Vec3A,
    friction: f32,
    /// The changes of velocity that the lip and friction have made so far.
    lip_push: f32,
    rub: Vec3A,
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
        let flat = std::array::from_fn(|axis| {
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

impl Contacts {
    /// Also gives each node its bounds.
    pub fn find(grid: &mut Grid, walls: &Walls, friction_factor: f32) -> Self {
        let (strides, cornerings) = (walls.strides(), &*CORNERINGS);
        let mut contacts = Vec::new();
        for (slot, site) in grid.sites.iter().enumerate() {
            if site.open == u8::MAX {
                continue;
            }
            let Cornering { flat, lip } = cornerings[usize::from(site.open)];
            for axis in (0..3).filter(|&axis| flat[axis] != 0) {
                let step = isize::from(flat[axis]) * strides[axis] as isize;
                let inner = grid.node_slot(walls.index(site.place).wrapping_add_signed(step));
                let inner_fullness = inner.map_or(0.0, |inner| grid.nodes[inner].fullness);
                let node = &mut grid.nodes[slot];
                // Under deep water, a wall that gave way would be a leak of pressure.
                let is_sand = site.sand_share > 0.5;
                if !is_sand || node.fullness >= LANDED_SHARE * inner_fullness.min(1.0) {
                    let bound = if step > 0 {
                        &mut node.least
                    } else {
                        &mut node.most
                    };
                    bound[axis] = 0.0;
                }
            }
            let friction =
                site.sand_share * Material::Sand.nature().wall_friction * friction_factor;
            if friction > 0.0 || lip != Vec3A::ZERO {
                contacts.push(Contact {
                    node: slot,
                    lip,
                    friction,
                    lip_push: 0.0,
                    rub: Vec3A::ZERO,
                });
            }
        }
        Self(contacts)
    }

    pub fn resolve(&mut self, grid: &mut Grid) {
        for contact in &mut self.0 {
            let node = &mut grid.nodes[contact.node];
            let lip_push = (contact.lip_push - node.velocity().dot(contact.lip)).max(0.0);
            node.free += contact.lip * (lip_push - contact.lip_push);
            contact.lip_push = lip_push;

            let velocity = node.velocity();
            let friction_limit = contact.friction * ((velocity - node.free).length() + lip_push);
            let sliding = velocity - contact.lip * velocity.dot(contact.lip);
            let rub = (contact.rub - sliding).clamp_length_max(friction_limit);
            node.free += rub - contact.rub;
            contact.rub = rub;
        }
    }
}
