//! Where sand and water should lie once a turn is over: water level, and sand at its slope.
//!
//! The tests walk every way that this allows on the real sand and water.

use std::collections::BTreeMap;

use bevy::math::{UVec3, Vec3};
use tumbletide_matter::{CELL_METRES, Substance, block};

use crate::{Dungeon, Face, RoomId, Shutter, Stance};

const REPOSE_RADIANS: f32 = 32_f32.to_radians();

#[derive(Clone, Default)]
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
    /// With each fill in the room that it starts in.
    pub fn of(dungeon: &Dungeon, stance: Stance) -> Self {
        Self::within(dungeon, stance, &dungeon.fill_homes())
    }

    /// With each fill in a given room, or left out. A machine turns either way and at any moment,
    /// so its sand is taken to lie level, which is true along the middle of a room.
    pub fn lying(dungeon: &Dungeon, down: Face, rooms: &[Option<RoomId>]) -> Self {
        Self::within(dungeon, Stance::level(down), rooms)
    }

    fn within(dungeon: &Dungeon, stance: Stance, rooms: &[Option<RoomId>]) -> Self {
        let laid = dungeon.fills.iter().zip(rooms).filter(|it| it.1.is_some());
        let homes = laid.map(|(fill, _)| fill.0);
        let mut cells = BTreeMap::new();
        for room in homes.chain(rooms.iter().copied().flatten()) {
            cells.entry(room).or_insert_with(|| cells_of(dungeon, room));
        }
        let points_in = |room| cells[&room].iter().copied();
        let settings = &dungeon.design.inputs;
        let slope = REPOSE_RADIANS.tan() * settings.friction_percent.0 / 100.0;
        // A charmed pool is too shallow to swim in, or else out of reach.
        let fills = dungeon
            .fills
            .iter()
            .zip(rooms)
            .filter(|((_, fill), _)| fill.charm.is_none());
        let pools: Vec<_> = fills
            .filter_map(|(&(home, fill), &room)| {
                let room = room?;
                let heaped = stance
                    .came_from
                    .filter(|_| fill.material == Substance::Sand);
                let lean = heaped.map_or(Vec3::ZERO, |face| face.vector() * slope);
                let normal = stance.up() - lean;
                let [min, max] = *fill.corners;
                let filled = points_in(home)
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

    /// How far a point of a room is over the highest of its sand and water.
    pub fn metres_over_matter(&self, room: RoomId, at: Vec3) -> f32 {
        let own = self.pools.iter().filter(|pool| pool.room == room);
        (own.map(|pool| at.dot(pool.normal) - pool.level)).fold(f32::INFINITY, f32::min)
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

impl Dungeon {
    /// For each shutter, the floors that open it, whichever way the last turn came from.
    pub fn shutter_floors(&self) -> &[Vec<Face>] {
        self.shutter_floors.get_or_init(|| {
            let stances = Stance::tour().filter(|_| !self.shutters.is_empty());
            let rests: Vec<_> = stances
                .map(|(_, it)| (it.down, Settled::of(self, it)))
                .collect();
            let floors = |shutter: usize| {
                let opens = |face: &Face| {
                    rests
                        .iter()
                        .all(|(down, it)| down != face || it.is_open[shutter])
                };
                Face::each().filter(opens).collect()
            };
            (0..self.shutters.len()).map(floors).collect()
        })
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
