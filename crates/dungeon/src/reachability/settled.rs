//! Where sand and water should lie once a turn is over: water level, and sand at its slope.
//!
//! The tests walk every way that this allows on the real sand and water.

use std::collections::BTreeMap;

use bevy::math::{UVec3, Vec3};
use tumbletide_matter::{CELL_METRES, Substance, block};

use crate::{Dungeon, RoomId, Shutter, Stance};

const REPOSE_RADIANS: f32 = 32_f32.to_radians();

#[derive(Clone)]
pub struct Settled {
    pools: Vec<SettledFill>,
    /// Whether each of the dungeon's shutters is open.
    pub is_open: Vec<bool>,
}

/// Sand or water that fills all of one room under a plane.
#[derive(Clone, Copy)]
struct SettledFill {
    room: RoomId,
    material: Substance,
    normal: Vec3,
    level: f32,
}

impl Settled {
    pub fn of(dungeon: &Dungeon, stance: Stance) -> Self {
        let filled = dungeon.fills.iter();
        let cells: BTreeMap<_, _> = filled
            .map(|&(room, _)| (room, cells_of(dungeon, room)))
            .collect();
        let points_in = |room| cells[&room].iter().copied();
        let settings = &dungeon.design.inputs;
        let slope = REPOSE_RADIANS.tan() * settings.friction_percent.0 / 100.0;
        // A charmed pool is too shallow to swim in, or else out of reach.
        let fills = dungeon
            .fills
            .iter()
            .filter(|(_, fill)| fill.charm.is_none());
        let pools: Vec<_> = fills
            .filter_map(|&(room, fill)| {
                let heaped = stance
                    .came_from
                    .filter(|_| fill.material == Substance::Sand);
                let lean = heaped.map_or(Vec3::ZERO, |face| face.vector() * slope);
                let normal = stance.up() - lean;
                let [min, max] = *fill.corners;
                let filled = points_in(room)
                    .filter(|at| at.clamp(*min, *max) == *at)
                    .count();
                let mut heights: Vec<_> = points_in(room).map(|at| at.dot(normal)).collect();
                heights.sort_by(f32::total_cmp);
                let filled = (filled as f32 * settings.share_of(&fill)) as usize;
                let level = level_holding(&heights, filled.min(heights.len()))?;
                Some(SettledFill {
                    room,
                    material: fill.material,
                    normal,
                    level,
                })
            })
            .collect();
        let is_clear = |shutter: &Shutter| {
            let mut own = pools.iter().filter(|pool| pool.room == shutter.room);
            own.all(|pool| {
                let mut under = points_in(pool.room).filter(|at| at.dot(pool.normal) < pool.level);
                !under.any(|at| shutter.holds_back(at, stance.down))
            })
        };
        let is_open = dungeon.shutters.iter().map(is_clear).collect();
        Self { pools, is_open }
    }

    /// How far a point of a room is over that room's sand or water.
    pub fn height_over(&self, material: Substance, room: RoomId, at: Vec3) -> Option<f32> {
        let mut pools = self.pools.iter();
        let pool = pools.find(|pool| pool.room == room && pool.material == material)?;
        Some(at.dot(pool.normal) - pool.level)
    }

    /// Straight out from the surface of a room's sand or water.
    pub fn normal_in(&self, room: RoomId) -> Option<Vec3> {
        let pool = self.pools.iter().find(|pool| pool.room == room);
        pool.map(|pool| pool.normal)
    }

    pub fn is_in(&self, room: RoomId) -> bool {
        self.pools.iter().any(|pool| pool.room == room)
    }
}

/// The middle of each of a room's open cells.
fn cells_of(dungeon: &Dungeon, room: RoomId) -> Vec<Vec3> {
    let [min, max] = dungeon.rooms[room.0].bounds();
    let (min, max) = (min.floor(), max.ceil());
    block(UVec3::ZERO, ((max - min) / CELL_METRES).as_uvec3())
        .map(|cell| min + (cell.as_vec3() + 0.5) * CELL_METRES)
        .filter(|&at| dungeon.walls.is_open(at) && dungeon.room_at(at) == Some(room))
        .collect()
}

/// The level at which the lowest `count` cells would stand, if the last layer were spread thin.
fn level_holding(heights: &[f32], count: usize) -> Option<f32> {
    let last = *heights.get(count.checked_sub(1)?)?;
    let below = heights.partition_point(|&height| height < last - 1e-3);
    let layer = heights.partition_point(|&height| height < last + 1e-3) - below;
    let share = (count - below) as f32 / layer as f32;
    Some(last + (share - 0.5) * CELL_METRES)
}
