//! What the reachability map of one rig shows of its prefab: its floor, its mouths (the places in
//! its stubs of hall), and where a walker can wait.

use std::collections::BTreeSet;

use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;

use super::{Deed, Flaw, Reachability, Rig, SpotId, Support};
use crate::{
    Face, Lever, RoomId, Stance,
    plan::{Prefab, PrizeKind},
    stature::THRESHOLD,
};

/// A place with fewer spots is a ledge, and does not count as a floor.
const LEAST_SPOTS: usize = 24;

/// The stance of a reachability map, and one of its places.
type Whereabouts = (usize, usize);

pub(super) struct RigFindings<'a> {
    pub rig: &'a Rig,
    pub reachability: &'a Reachability,
    pub prefab: &'a Prefab,
}

impl RigFindings<'_> {
    pub fn down(&self, stance: usize) -> Face {
        self.rig
            .turn
            .drawn(self.reachability.stances[stance].stance.down)
    }

    fn room_of(&self, (stance, place): Whereabouts) -> RoomId {
        let ways = &self.reachability.stances[stance];
        ways.spots[ways.places[place].heart].room
    }

    /// The place that is the room's floor: the one with the most safe ground. For a hall, the stub
    /// at its other end stands in for a floor.
    pub fn floor(&self, stance: usize) -> Option<usize> {
        if self.prefab.role.is_hall() {
            return self.mouth(stance, 1);
        }
        let ways = &self.reachability.stances[stance];
        let is_ground = |&&spot: &&SpotId| {
            let spot = ways.spots[spot];
            spot.room == RoomId(0) && spot.support != Support::Hold && !spot.is_prickly
        };
        let sizes = (ways.places.iter()).map(|place| place.spots.iter().filter(is_ground).count());
        let largest = sizes.enumerate().max_by_key(|&(_, size)| size)?;
        (largest.1 >= LEAST_SPOTS).then_some(largest.0)
    }

    /// The place at the middle of a stub: on its floor, or on its rungs when it is a shaft.
    pub fn mouth(&self, stance: usize, stub: usize) -> Option<usize> {
        let (ways, room) = (&self.reachability.stances[stance], RoomId(1 + stub));
        let middle = self.rig.dungeon.rooms.get(room.0)?.middle;
        let is_shaft = middle.dot(ways.stance.up()) != 0.0;
        let own = (ways.spots.iter())
            .filter(|spot| spot.room == room && (spot.support == Support::Hold) == is_shaft);
        let nearest = own.min_by(|a, b| a.at.distance(middle).total_cmp(&b.at.distance(middle)));
        nearest.map(|spot| spot.place)
    }

    /// The places that can be walked to unhurt.
    pub fn walks(&self, stance: usize, from: usize) -> BTreeSet<usize> {
        bfs_reach(from, |&place| self.steps((stance, place), false)).collect()
    }

    fn steps(&self, (stance, place): Whereabouts, may_hurt: bool) -> impl Iterator<Item = usize> {
        let edges = self.reachability.edges[stance][place].iter();
        (edges.filter(move |edge| edge.deed == Deed::Arrive && (may_hurt || !edge.hurts)))
            .map(move |edge| self.reachability.stances[stance].spots[edge.spot].place)
    }

    /// The places that can be walked to from the floor and back, inside the room.
    pub fn about_floor(&self, stance: usize) -> impl Iterator<Item = usize> {
        self.floor(stance).into_iter().flat_map(move |floor| {
            let there = self.walks(stance, floor).into_iter();
            there.filter(move |&place| {
                self.room_of((stance, place)) == RoomId(0)
                    && self.walks(stance, place).contains(&floor)
            })
        })
    }

    pub fn reaches_niche(&self, stance: usize) -> bool {
        let mut edges =
            (self.about_floor(stance)).flat_map(|place| &self.reachability.edges[stance][place]);
        edges.any(|edge| matches!(edge.deed, Deed::Take(PrizeKind::Jewel, _)))
    }

    pub fn reaches_outside(&self, stance: usize) -> bool {
        let ways = &self.reachability.stances[stance];
        let mut spots = (self.about_floor(stance)).flat_map(|place| &ways.places[place].spots);
        spots.any(|&spot| ways.spots[spot].at.distance(self.rig.dungeon.start()) < THRESHOLD / 2.0)
    }

    /// Checks what the proof assumes: that a walker can wait in a room for as long as it likes, and
    /// that a walker who falls anywhere in the room gets back to its floor. Either may cost hearts,
    /// which grow back.
    pub fn flaw_in_waiting(&self) -> Option<Flaw> {
        let stances = self.reachability.stances.iter().enumerate();
        let all: Vec<_> = stances
            .flat_map(|(stance, ways)| (0..ways.places.len()).map(move |place| (stance, place)))
            .filter(|&here| self.room_of(here) == RoomId(0))
            .collect();
        let is_home = |&(stance, place): &Whereabouts| {
            let mut reached = bfs_reach(place, |&place| self.steps((stance, place), true));
            (self.floor(stance)).is_none_or(|floor| reached.any(|place| place == floor))
        };
        // One who is thrown into a stub can hold on there, and climb back.
        let stubs = (self.reachability.stances.iter().enumerate())
            .flat_map(|(stance, ways)| (0..ways.places.len()).map(move |place| (stance, place)))
            .filter(|&here| self.room_of(here) != RoomId(0));
        let mut kept: BTreeSet<_> = all
            .iter()
            .copied()
            .chain(stubs.clone())
            .filter(is_home)
            .collect();
        let leaves = |kept: &BTreeSet<_>| {
            (kept.iter().copied())
                .find(|&here| self.room_of(here) == RoomId(0) && !self.can_wait(here, kept))
        };
        let mut first_lost = None;
        while let Some(here) = leaves(&kept) {
            kept.remove(&here);
            first_lost =
                first_lost.or(Some(here).filter(|here| Some(here.1) == self.floor(here.0)));
        }
        if let Some((stance, _)) = first_lost {
            return Some(Flaw::NoHaven(self.down(stance)));
        }
        // A stub is a hall, and the proof has states of its own for those.
        kept.extend(stubs);
        let escapes = |kept: &BTreeSet<_>| {
            let mut others = all.iter().copied().filter(|here| !kept.contains(here));
            others.find(|&here| {
                self.steps(here, true)
                    .any(|place| kept.contains(&(here.0, place)))
                    || self.can_wait(here, kept)
            })
        };
        while let Some(here) = escapes(&kept) {
            kept.insert(here);
        }
        let (stance, place) = (all.iter().copied()).find(|here| {
            !kept.contains(here) && !self.reachability.stances[here.0].places[here.1].is_pen
        })?;
        let ways = &self.reachability.stances[stance];
        let at = ways.spots[ways.places[place].heart].at;
        let drawn = Vec3::AXES.map(|axis| self.rig.turn.vector(axis).dot(at));
        Some(Flaw::Trap(
            self.down(stance),
            (Vec3::from(drawn) * 10.0).round() / 10.0,
        ))
    }

    /// Whether a walk inside the room leads to a spot where a walker who waits out a turn is sure
    /// to end in one of `ends`, with the lever either way.
    fn can_wait(&self, (stance, place): Whereabouts, ends: &BTreeSet<Whereabouts>) -> bool {
        let onward = |&place: &usize| {
            (self.steps((stance, place), true))
                .filter(|&to| self.room_of((stance, to)) == RoomId(0))
        };
        let now: Stance = self.reachability.stances[stance].stance;
        Lever::BOTH.into_iter().all(|lever| {
            let next = self.reachability.index_of(now.next_in_play(lever));
            let mut edges =
                bfs_reach(place, onward).flat_map(|place| &self.reachability.edges[stance][place]);
            edges.any(|edge| match &edge.deed {
                Deed::Wait {
                    lever: set,
                    ends: places,
                } => *set == lever && places.iter().all(|&end| ends.contains(&(next, end))),
                _ => false,
            })
        })
    }
}
