//! Where a body that holds on to nothing may end a turn.

use std::collections::BTreeSet;

use bevy::math::Vec3;

use super::{Lattice, SpotId, Support, Ways, lattice::LatticePoint, ways::Fit};
use crate::{Dungeon, Face, RoomId};

const LEANING_METRES: f32 = 1.0;

pub(super) struct TumbleOutcomes<'a> {
    dungeon: &'a Dungeon,
    lattice: &'a Lattice,
    ways: &'a Ways,
    next: &'a Ways,
    /// For each point of the lattice, the number of the last search that visited it.
    passed_by: Vec<u32>,
    tumbles: u32,
    /// For each room, whether it has sand or deep water, which can lift a body.
    lifts: Vec<bool>,
}

impl<'a> TumbleOutcomes<'a> {
    pub fn new(dungeon: &'a Dungeon, lattice: &'a Lattice, [ways, next]: [&'a Ways; 2]) -> Self {
        let mut lifts = vec![false; dungeon.rooms.len()];
        for (room, fill) in &dungeon.fills {
            lifts[room.0] |= fill.charm.is_none();
        }
        Self {
            dungeon,
            lattice,
            ways,
            next,
            passed_by: vec![0; lattice.points.len()],
            tumbles: 0,
            lifts,
        }
    }

    /// Every place that a body could come to from these spots without climbing. It may pass
    /// wherever it fits before the turn or after it, but not through a shutter.
    pub fn ends_from(&mut self, spots: &[SpotId]) -> Vec<usize> {
        self.ends_within(spots, f32::INFINITY)
    }

    /// Finds a floor spot beside the wall that will be down next, and the places where a body that
    /// waits there may end. Such a body only leans over, and is not thrown. This applies only to
    /// the dry rooms of a grid.
    pub fn braced(&mut self, spots: impl Iterator<Item = SpotId>) -> Option<(SpotId, Vec<usize>)> {
        let (ways, up) = (self.ways, self.next.stance.up());
        let is_apt = |&spot: &SpotId| {
            let spot = ways.spots[spot];
            let is_wall =
                |cells: i32| (self.lattice.beside(spot.point, -up.as_ivec3() * cells)).is_none();
            let is_firm = spot.support == Support::Floor && !self.lifts[spot.room.0] && is_wall(2);
            let risen = self.lattice.beside(spot.point, up.as_ivec3());
            is_firm && risen.is_some_and(|it| matches!(self.next.fits[it], Fit::Spot(it) if !self.next.spots[it as usize].is_prickly))
        };
        let apt: Vec<_> = spots
            .filter(is_apt)
            .filter(|_| self.dungeon.design.layout.is_grid())
            .collect();
        let lowest = apt
            .iter()
            .map(|&spot| ways.spots[spot].at)
            .min_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))?;
        let level = apt
            .iter()
            .map(|&spot| ways.spots[spot].at)
            .filter(|at| (at - lowest).dot(up) < 0.1);
        let middle = level.clone().sum::<Vec3>() / level.count() as f32;
        let spot = ways.best_of(apt.into_iter(), middle)?;
        Some((spot, self.ends_within(&[spot], LEANING_METRES)))
    }

    /// As `ends_from`, but once the body is `metres` from the first spot it can only fall.
    fn ends_within(&mut self, spots: &[SpotId], metres: f32) -> Vec<usize> {
        let (lattice, ways, next) = (self.lattice, self.ways, self.next);
        let (origin, up) = (ways.spots[spots[0]].room, next.stance.up().as_ivec3());
        // A place may reach through a shutter, but nobody would sit out a turn on its far side.
        let is_within = |spot: &&SpotId| {
            let at = ways.spots[**spot].at;
            let mut own = (self.dungeon.shutters.iter()).filter(|shutter| shutter.room == origin);
            own.all(|shutter| (at - shutter.at).dot(shutter.face.vector()) < 0.0)
        };
        let has_within = spots.iter().any(|spot| is_within(&spot));
        let starts = (spots.iter().filter(|spot| !has_within || is_within(spot)))
            .map(|&spot| ways.spots[spot].point);
        // A body beside the wall that becomes the floor stands up on that wall.
        let risen = (starts.clone())
            .filter(|&point| next.fits[point] == Fit::Blocked)
            .flat_map(|point| [1, 2].map(|cells| lattice.beside(point, up * cells)));
        let mut frontier: Vec<_> = starts.chain(risen.flatten()).collect();
        let mut places = BTreeSet::new();
        self.tumbles += 1;
        while let Some(point) = frontier.pop() {
            if std::mem::replace(&mut self.passed_by[point], self.tumbles) != self.tumbles {
                if let Fit::Spot(spot) = next.fits[point] {
                    places.insert(next.spots[spot as usize].place);
                }
                let is_spent = lattice.points[point].at.distance(ways.spots[spots[0]].at) > metres;
                frontier.extend(self.onward(point, origin, is_spent));
            }
        }
        if places.is_empty() {
            // The body is in a cranny too fine for the lattice, and may come out anywhere in the
            // room.
            let own = next.spots.iter().filter(|spot| spot.room == origin);
            places.extend(own.map(|spot| spot.place));
        }
        places.into_iter().collect()
    }

    fn onward(&self, point: usize, origin: RoomId, is_spent: bool) -> impl Iterator<Item = usize> {
        let (dungeon, down) = (self.dungeon, self.next.stance.down);
        let LatticePoint { at, room, .. } = self.lattice.points[point];
        // A grid is proved for every room, so the bot's plan need not fear a roll through them all.
        let only_falls =
            is_spent || dungeon.design.layout.is_grid() && room != origin && !dungeon.is_hall(room);
        let is_possible = move |&step: &Face| {
            step == down || !only_falls && (step != down.opposite() || self.lifts[room.0])
        };
        let is_way = move |&(step, other): &(Face, usize)| {
            let there = self.lattice.points[other].at;
            let is_shuttered = || (dungeon.shutters.iter()).any(|shutter| shutter.parts(at, there));
            // A shutter opens only when the turn is over, and then a body can only drop through.
            match (self.ways.fits[other], self.next.fits[other]) {
                (Fit::Blocked, Fit::Blocked) => false,
                (_, after) => after != Fit::Blocked && step == down || !is_shuttered(),
            }
        };
        (Face::each().filter(is_possible))
            .filter_map(move |step| {
                Some((step, self.lattice.beside(point, step.vector().as_ivec3())?))
            })
            .filter(is_way)
            .map(|(_, other)| other)
    }
}
