//! A lattice of points, one at the middle of every open cell of some of a dungeon's rooms.

use bevy::math::{IVec3, UVec3, Vec3};
use tumbletide_matter::{CELL_METRES, block};

use crate::{Dungeon, RoomId};

pub(super) struct Lattice {
    pub points: Vec<LatticePoint>,
    /// For each room, its points.
    rooms: Vec<Vec<usize>>,
    min: Vec3,
    size: UVec3,
    /// For each cell, its index in `points` plus one, or 0 if it has no point.
    slots: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct LatticePoint {
    pub at: Vec3,
    pub room: RoomId,
    /// Its index among its room's points.
    pub rank: usize,
    pub cell: IVec3,
}

impl Lattice {
    pub fn of(dungeon: &Dungeon, region: &[RoomId]) -> Self {
        let [min, max] = dungeon.bounds_of(region);
        let size = ((max - min) / CELL_METRES).as_uvec3();
        let (mut points, mut slots) = (Vec::new(), Vec::new());
        let mut rooms = vec![Vec::new(); dungeon.rooms.len()];
        let is_mapped: Vec<_> = (dungeon.room_ids().iter())
            .map(|room| region.contains(room))
            .collect();
        for cell in block(UVec3::ZERO, size) {
            let at = min + (cell.as_vec3() + 0.5) * CELL_METRES;
            let room = dungeon
                .walls
                .is_open(at)
                .then(|| dungeon.room_at(at))
                .flatten()
                .filter(|room| is_mapped[room.0]);
            if let Some(room) = room {
                let (rank, cell) = (rooms[room.0].len(), cell.as_ivec3());
                rooms[room.0].push(points.len());
                points.push(LatticePoint {
                    at,
                    room,
                    rank,
                    cell,
                });
            }
            slots.push(room.map_or(0, |_| points.len() as u32));
        }
        Self {
            points,
            rooms,
            min,
            size,
            slots,
        }
    }

    /// The point that is some cells away from another.
    pub fn beside(&self, point: usize, step: IVec3) -> Option<usize> {
        self.point_in(self.points[point].cell + step)
    }

    pub fn point_at(&self, at: Vec3) -> Option<usize> {
        self.point_in(((at - self.min) / CELL_METRES).floor().as_ivec3())
    }

    /// The point in whose cell something is, and those around it, the nearest first.
    pub fn points_about(&self, at: Vec3) -> Vec<usize> {
        let middle = ((at - self.min) / CELL_METRES).floor().as_ivec3();
        let cells = block(UVec3::ZERO, UVec3::splat(3)).map(|it| middle + it.as_ivec3() - 1);
        let mut points: Vec<_> = cells.filter_map(|cell| self.point_in(cell)).collect();
        points.sort_by_key(|&point| self.points[point].at.distance_squared(at).to_bits());
        points
    }

    pub fn points_in(&self, room: RoomId) -> &[usize] {
        &self.rooms[room.0]
    }

    fn point_in(&self, cell: IVec3) -> Option<usize> {
        let cell = cell.as_uvec3();
        let index = || (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize;
        let slot = cell.cmplt(self.size).all().then(|| self.slots[index()])?;
        (slot as usize).checked_sub(1)
    }
}
