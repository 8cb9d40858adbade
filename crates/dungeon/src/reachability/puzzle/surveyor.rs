//! Maps where a walker can stand, in any state of a machine.

use std::sync::{Arc, OnceLock};

use bevy::math::Vec3;
use bevy_rapier3d::prelude::Collider;

use super::barriers::{Barrier, Solids, barriers};
use crate::{
    Dungeon, Face, RoomId, Stance,
    machine::{Bits, MachineState},
    reachability::{
        Lattice, Settled, Sighting, Ways,
        ways::{Fit, Stand, stand},
    },
};

/// Nothing that is further than this from a point has a say in what a body finds there.
const FELT_METRES: f32 = 1.7;

pub(super) struct Surveyor {
    pub dungeon: Arc<Dungeon>,
    pub lattice: Lattice,
    bounds: [Vec3; 2],
    fixed: Vec<Collider>,
    /// For each point of the lattice, whether rock or a fixture is near enough to be felt.
    is_near_solid: Vec<bool>,
    /// For each down, what a body finds at each point with no matter and no barrier.
    bare: [OnceLock<Vec<Stand>>; Face::ALL.len()],
}

impl Surveyor {
    /// To the map, all but the rooms of `region` is solid rock.
    pub fn new(dungeon: Arc<Dungeon>, region: &[RoomId]) -> Self {
        let lattice = Lattice::of(&dungeon, region);
        let fixed = [
            dungeon.rock_collider(region),
            dungeon.fixtures_collider(region),
        ];
        let fixed: Vec<_> = fixed.into_iter().flatten().collect();
        let is_near = |at: Vec3| {
            (fixed.iter()).any(|solid| solid.distance_to_local_point(at, true).abs() < FELT_METRES)
        };
        Self {
            is_near_solid: lattice
                .points
                .iter()
                .map(|point| is_near(point.at))
                .collect(),
            bounds: dungeon.bounds_of(region),
            dungeon,
            lattice,
            fixed,
            bare: Default::default(),
        }
    }

    pub fn maps(&self, room: RoomId) -> bool {
        !self.lattice.points_in(room).is_empty()
    }

    pub fn barriers(&self, open: Bits, state: &MachineState) -> Vec<Barrier> {
        let [min, max] = self.bounds;
        let mut all = barriers(&self.dungeon, open, state);
        all.retain(|it| it.corners[0].cmple(max).all() && it.corners[1].cmpge(min).all());
        all
    }

    /// Of places that are equally large, the main one is the furthest this way. It is the same
    /// however the room is laid.
    pub fn tie_breaker(&self, room: RoomId) -> Vec3 {
        let placement = self.dungeon.design.layout.rooms.get(room.0);
        (placement.map(|it| it.turn).unwrap_or_default()).vector(Vec3::new(0.13, 0.29, -1.0))
    }

    pub fn solids<'a>(&'a self, barriers: &'a [Barrier]) -> Solids<'a> {
        Solids {
            fixed: &self.fixed,
            barriers,
        }
    }

    /// With a room, maps only that room and a little of what lies beyond its doors.
    pub fn map(
        &self,
        down: Face,
        settled: &Settled,
        barriers: &[Barrier],
        room: Option<RoomId>,
    ) -> Ways {
        let (up, solids, bare) = (-down.vector(), self.solids(barriers), self.bare(down));
        let [min, max] = room.map_or([Vec3::MIN, Vec3::MAX], |room| self.surroundings(room));
        let stand_at = |index: usize| {
            let point = self.lattice.points[index];
            if point.at.clamp(min, max) != point.at {
                return Err(Fit::Blocked);
            }
            match settled.metres_over_matter(point.room, point.at) {
                metres if metres < -FELT_METRES => Err(Fit::Blocked),
                metres
                    if metres > FELT_METRES
                        && !barriers
                            .iter()
                            .any(|it| it.is_within(FELT_METRES, point.at)) =>
                {
                    bare[index]
                }
                _ => stand(point.at, point.room, up, settled, &solids),
            }
        };
        let sighting = Sighting::of_nothing(Stance::level(down));
        Ways::chart(
            &self.dungeon,
            &self.lattice,
            &sighting,
            settled,
            &solids,
            stand_at,
        )
    }

    /// The corners of all that has a say in a room's map.
    pub fn surroundings(&self, room: RoomId) -> [Vec3; 2] {
        let [min, max] = self.dungeon.rooms[room.0].bounds();
        [min - FELT_METRES, max + FELT_METRES]
    }

    fn bare(&self, down: Face) -> &[Stand] {
        self.bare[down as usize].get_or_init(|| {
            let (dry, solids) = (Settled::default(), self.solids(&[]));
            let points = self.lattice.points.iter().zip(&self.is_near_solid);
            let stands = points.map(|(point, &is_near)| {
                if is_near {
                    stand(point.at, point.room, -down.vector(), &dry, &solids)
                } else {
                    Err(Fit::Air)
                }
            });
            stands.collect()
        })
    }
}
