//! A lattice of points, one at the middle of every open cell of the dungeon.

use bevy::math::{IVec3, UVec3, Vec3};
use tumbletide_matter::{CELL_METRES, block};

use crate::{Dungeon, RoomId};

pub(super) struct Lattice {
    pub points: Vec<LatticePoint>,
    size: UVec3,
    /// For each cell, its index in `points` plus one, or 0 if it has no point.
    slots: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct LatticePoint {
    pub at: Vec3,
    pub room: RoomId,
    cell: IVec3,
}

impl Lattice {
    pub fn of(dungeon: &Dungeon) -> Self {
        let [min, max] = dungeon.bounds();
        let size = ((max - min) / CELL_METRES).as_uvec3();
        let (mut points, mut slots) = (Vec::new(), Vec::new());
        for cell in block(UVec3::ZERO, size) {
            let at = min + (cell.as_vec3() + 0.5) * CELL_METRES;
            let room = dungeon
                .walls
                .is_open(at)
                .then(|| dungeon.room_at(at))
                .flatten();
            points.extend(room.map(|room| LatticePoint {
                at,
                room,
                cell: cell.as_ivec3(),
            }));
            slots.push(room.map_or(0, |_| points.len() as u32));
        }
        Self {
            points,
            size,
            slots,
        }
    }

    /// The point that is some cells away from another.
    pub fn beside(&self, point: usize, step: IVec3) -> Option<usize> {
        let cell = (self.points[point].cell + step).as_uvec3();
        let index = || (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize;
        let slot = cell.cmplt(self.size).all().then(|| self.slots[index()])?;
        (slot as usize).checked_sub(1)
    }
}
