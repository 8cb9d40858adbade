//! Where sand and water should lie once a turn is over: water level, and sand at its slope.
//!
//! The tests walk every way that this allows on the real sand and water.

use bevy::math::Vec3;

use super::Lattice;
use crate::{
    dungeon::{Dungeon, RoomId, Shutter, Stance},
    matter::Material,
};

const REPOSE_RADIANS: f32 = 32_f32.to_radians();

#[derive(Clone)]
pub(crate) struct Settled {
    pools: Vec<Pool>,
    /// For each shutter.
    pub is_open: Vec<bool>,
}

/// All of one room that is under a plane.
#[derive(Clone, Copy)]
struct Pool {
    room: RoomId,
    material: Material,
    normal: Vec3,
    level: f32,
}

impl Settled {
    pub(super) fn of(dungeon: &Dungeon, lattice: &Lattice, stance: Stance) -> Self {
        let points_in = |room| {
            let points = lattice.points.iter();
            points
                .filter(move |point| point.room == room)
                .map(|point| point.at)
        };
        let settings = &dungeon.design.inputs;
        let slope = REPOSE_RADIANS.tan() * settings.friction_percent.0 / 100.0;
        // A charmed pool is too shallow to swim in, or else out of reach.
        let fills = dungeon
            .fills
            .iter()
            .filter(|(_, fill)| fill.charm.is_none());
        let pools: Vec<_> = fills
            .filter_map(|&(room, fill)| {
                let heaped = stance.came_from.filter(|_| fill.material == Material::Sand);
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
                Some(Pool {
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
    pub fn height_over(&self, material: Material, room: RoomId, at: Vec3) -> Option<f32> {
        let mut pools = self.pools.iter();
        let pool = pools.find(|pool| pool.room == room && pool.material == material)?;
        Some(at.dot(pool.normal) - pool.level)
    }

    pub(super) fn is_in(&self, room: RoomId) -> bool {
        self.pools.iter().any(|pool| pool.room == room)
    }
}

/// The level at which the lowest `count` cells would stand, if the last layer were spread thin.
fn level_holding(heights: &[f32], count: usize) -> Option<f32> {
    let last = *heights.get(count.checked_sub(1)?)?;
    let below = heights.partition_point(|&height| height < last - 1e-3);
    let layer = heights.partition_point(|&height| height < last + 1e-3) - below;
    let share = (count - below) as f32 / layer as f32;
    Some(last + (share - 0.5) * crate::matter::CELL_METRES)
}
