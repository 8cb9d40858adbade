//! What a walker finds under its feet and within its grip.

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_dungeon::{
    Dungeon, Face, Fixing,
    machine::Bits,
    stature::{self, Footing, GRIP, HOVER, Probe, RADIUS},
};
use tumbletide_matter::{Cave, Pool, Substance};

use super::{
    CurrentDungeon, FillIndex, Moving, Walker,
    solids::{FEET, Solids},
};

/// A floor this far under the feet is still felt, so that a walker runs down a stair and does not
/// bounce. Sand, water and a raft are felt only as far as the second.
pub(super) const STAIR_METRES: f32 = 0.9;
pub(super) const STEP_DOWN_METRES: f32 = 0.5;
/// Sand and water are sampled from under the feet to over the head, in steps of this size.
const SOUNDING_METRES: f32 = 0.15;
const SOUNDINGS: u8 = 17;
/// A swimmer feels the current this far ahead, or their own wake would carry them along.
const WAKE_METRES: f32 = 1.0;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    pub dungeon: Res<'w, CurrentDungeon>,
    pub solids: Solids<'w, 's>,
    walls: Res<'w, Cave>,
    pools: Query<'w, 's, (&'static FillIndex, &'static Pool)>,
    movers: Query<'w, 's, (&'static Moving, &'static Transform), Without<Walker>>,
}

pub(super) struct Senses {
    pub ground: Option<Level>,
    pub is_on_sand: bool,
    /// The normal of ground that is too steep to stand on.
    pub slope: Option<Vec3>,
    pub water: Option<Level>,
    /// Whether there is anything to hold, and whether it is steep enough to climb.
    pub has_hold: bool,
    pub can_climb: bool,
    /// How far above the feet the ledge is that the stride leads to, if there is room on it.
    pub ledge: Option<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// How far the level is under the middle of the body. It is negative if the level is above.
    pub metres: f32,
    pub velocity: Vec3,
}

impl Surroundings<'_, '_> {
    pub fn sense(&self, middle: Vec3, stride: Vec3, up: Vec3) -> Senses {
        let (floor, slope) = match self.solids.footing(middle, up, FEET, HOVER + STAIR_METRES) {
            Footing::Firm(hit) => (
                Some(Level {
                    metres: hit.metres,
                    velocity: Vec3::ZERO,
                }),
                None,
            ),
            Footing::Steep(normal) => (None, Some(normal)),
            Footing::None => (None, None),
        };
        let sand = self.sound(Substance::Sand, middle, Vec3::ZERO, up);
        let sand = sand.filter(|sand| floor.is_none_or(|floor| sand.metres < floor.metres));
        let rungs = self.dungeon.rungs.iter().map(|rungs| rungs.ends);
        let holds = rungs.chain(
            self.movers
                .iter()
                .filter_map(|(moving, pose)| link(&self.dungeon, *moving, pose)),
        );
        let holds: Vec<_> = holds
            .filter(|&ends| stature::is_in_grip(ends, middle, up, GRIP))
            .collect();
        Senses {
            ground: sand.or(floor),
            is_on_sand: sand.is_some(),
            slope,
            water: self.sound(Substance::Water, middle, stride * WAKE_METRES, up),
            has_hold: !holds.is_empty(),
            can_climb: holds.iter().any(|&ends| stature::is_steep(ends, up)),
            ledge: stride
                .try_normalize()
                .and_then(|way| self.ledge(middle, way, up)),
        }
    }

    /// Feels up, ahead and down again, as a hand would.
    fn ledge(&self, middle: Vec3, way: Vec3, up: Vec3) -> Option<f32> {
        const OVERHEAD_METRES: f32 = 1.4;
        const AHEAD_METRES: f32 = 0.6;
        let solids = &self.solids;
        let rise = (solids.cast(middle, up, OVERHEAD_METRES))
            .map_or(OVERHEAD_METRES, |hit| hit.metres - 0.05);
        let hand = middle + up * rise + way * AHEAD_METRES;
        let is_clear = solids.cast(middle + up * rise, way, AHEAD_METRES).is_none();
        let top = solids.cast(hand, -up, rise + HOVER - STEP_DOWN_METRES)?;
        let metres = rise + HOVER - top.metres;
        let has_room = |at: Vec3| solids.fits(at + up * metres, up, RADIUS - 0.05);
        (is_clear
            && top.normal.dot(up) > 0.9
            && has_room(middle)
            && has_room(middle + way * AHEAD_METRES))
        .then_some(metres)
    }

    /// The nearest point, in a clear line, at which nothing will close on a body or swing into it.
    pub fn refuge(&self, middle: Vec3, up: Vec3, caught: Bits) -> Vec3 {
        const STEP_METRES: f32 = 0.25;
        let steps = (0..16_u8)
            .flat_map(|step| Face::each().map(move |face| face.vector() * f32::from(step)));
        let mut points = steps.map(|step| middle + step * STEP_METRES);
        let is_refuge = |&point: &Vec3| {
            !self.dungeon.machine.is_swept(caught, point)
                && (point == middle
                    || self.solids.sees(middle, point) && self.solids.fits(point, up, RADIUS))
        };
        points.find(is_refuge).unwrap_or(middle)
    }

    /// Whether there is water about the raft that a body stands on.
    pub fn is_afloat(&self, middle: Vec3, up: Vec3) -> bool {
        self.sound(Substance::Water, middle - up * HOVER, Vec3::ZERO, up)
            .is_some()
    }

    /// How far the top of the sand is under a point, if it is near. It is negative if it is above.
    pub fn metres_over_sand(&self, point: Vec3, up: Vec3) -> Option<f32> {
        Some(self.sound(Substance::Sand, point, Vec3::ZERO, up)?.metres)
    }

    /// The top of the lowest layer of matter about the body, and its flow `ahead` of that.
    fn sound(&self, material: Substance, middle: Vec3, ahead: Vec3, up: Vec3) -> Option<Level> {
        let mut pools = self
            .pools
            .iter()
            .filter(|(pool, _)| pool.material == material);
        pools.find_map(|(_, matter)| {
            let depth =
                |sounding: u8| HOVER + STEP_DOWN_METRES - f32::from(sounding) * SOUNDING_METRES;
            let excess =
                |sounding| matter.fullness_at(&self.walls, middle - up * depth(sounding)) - 0.5;
            let bottom = (0..SOUNDINGS).find(|&sounding| excess(sounding) > 0.0)?;
            let top = (bottom..SOUNDINGS)
                .take_while(|&sounding| excess(sounding) > 0.0)
                .last()?;
            let share = excess(top) / (excess(top) - excess(top + 1).min(0.0));
            let metres = depth(top) - share * SOUNDING_METRES;
            let velocity =
                matter.flow_at(&self.walls, middle + ahead - up * (metres + 0.3).max(0.0));
            Some(Level { metres, velocity })
        })
    }
}

/// The ends of a mover that is a link of a chain.
pub(super) fn link(dungeon: &Dungeon, moving: Moving, pose: &Transform) -> Option<[Vec3; 2]> {
    match dungeon.movers[moving.0].fixing {
        Fixing::Link { half, .. } => Some([-half, half].map(|end| pose.transform_point(end))),
        _ => None,
    }
}
