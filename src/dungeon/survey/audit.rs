//! Finds what a prefab should declare, from surveys of its rigs.
//!
//! A room's floor, in each stance, is its largest place. A way is open if it is so from there in
//! every rig, whichever way the last turn came from.

use std::collections::BTreeSet;

use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;

use super::{Deed, Rig, SpotId, Support, Survey};
use crate::dungeon::{
    Face, Lever, RoomId, Stance,
    plan::{Downs, Prefab, PrizeKind, Way},
    stature::THRESHOLD,
};

/// Any place that is smaller is a ledge, and no floor.
const LEAST_SPOTS: usize = 24;

/// The stance of a survey, and one of its places.
type Whereabouts = (usize, usize);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("this way is declared wrongly; it is {0}")]
    Way(Way),
    #[error("the `reach` of its `{0}` is declared wrongly; it is {1}")]
    Reach(&'static str, Downs),
    #[error(
        "when its down is {0}, it has nowhere to sit out a turn and be sure to get back to its floor"
    )]
    NoHaven(Face),
    #[error("when its down is {0}, a walker at {1} may never get back to its floor")]
    Trap(Face, Vec3),
}

struct Trial<'a> {
    rig: &'a Rig,
    survey: &'a Survey,
    prefab: &'a Prefab,
}

impl Prefab {
    /// Each way in which it differs from the truth.
    pub fn flaws(&self, surveyed: &[(Rig, Survey)]) -> Vec<Flaw> {
        let seen = surveyed.iter().flat_map(|(rig, survey)| {
            (survey.stances.iter()).map(|ways| rig.turn.drawn(ways.stance.down))
        });
        let seen: Downs = seen.collect();
        let mut passes = vec![[seen; 2]; self.ways.len()];
        let (mut niche, mut outside, mut flaws) = (seen, seen, Vec::new());
        for (rig, survey) in surveyed {
            let trial = Trial {
                rig,
                survey,
                prefab: self,
            };
            for stance in 0..survey.stances.len() {
                let down = trial.down(stance);
                let unless = |is_so: bool| !(!is_so).then_some(down).into_iter().collect::<Downs>();
                for (way, [entered, left]) in passes.iter_mut().enumerate() {
                    let ends = trial.floor(stance).zip(trial.mouth(stance, way));
                    let leads = |from, to| trial.walks(stance, from).contains(&to);
                    *entered =
                        *entered & unless(ends.is_some_and(|(floor, mouth)| leads(mouth, floor)));
                    *left = *left & unless(ends.is_some_and(|(floor, mouth)| leads(floor, mouth)));
                }
                niche = niche & unless(trial.reaches_niche(stance));
                outside = outside & unless(trial.reaches_outside(stance));
            }
            if !self.role.is_hall() && !self.role.is_temporal() {
                flaws.extend(trial.flaw_in_waiting());
            }
        }
        for (way, [entered, left]) in self.ways.iter().zip(passes) {
            let is_true = [way.entered(), way.left()] == [entered, left];
            flaws.extend((!is_true).then_some(Flaw::Way(Way::of(way.face, entered, left))));
        }
        let reaches = [
            ("niche", self.niche.map(|it| it.reach), niche),
            ("outside", self.outside.map(|it| it.reach), outside),
        ];
        for (key, reach, truth) in reaches {
            flaws.extend(
                reach
                    .filter(|&reach| reach != truth)
                    .map(|_| Flaw::Reach(key, truth)),
            );
        }
        flaws.dedup();
        flaws
    }

    /// What it promises a walker in one stance of a rig: each spot to set out from, and its errand.
    #[cfg(test)]
    pub fn claims(&self, rig: &Rig, survey: &Survey, stance: usize) -> Vec<(SpotId, super::Edge)> {
        let trial = Trial {
            rig,
            survey,
            prefab: self,
        };
        let (ways, down) = (&survey.stances[stance], trial.down(stance));
        let Some(floor) = trial.floor(stance).map(|place| ways.places[place].heart) else {
            return Vec::new();
        };
        let walk = |from, spot| {
            (
                from,
                super::Edge {
                    spot,
                    deed: Deed::Arrive,
                    hurts: false,
                },
            )
        };
        let mut claims = Vec::new();
        for (index, way) in self.ways.iter().enumerate() {
            let mouth = || ways.places[trial.mouth(stance, index).unwrap()].heart;
            claims.extend(way.entered().has(down).then(|| walk(mouth(), floor)));
            claims.extend(way.left().has(down).then(|| walk(floor, mouth())));
        }
        if self.niche.is_some_and(|niche| niche.reach.has(down)) {
            let mut edges = trial
                .about_floor(stance)
                .flat_map(|place| &survey.edges[stance][place]);
            claims.push((
                floor,
                edges
                    .find(|edge| matches!(edge.deed, Deed::Take(..)))
                    .unwrap()
                    .clone(),
            ));
        }
        if self.outside.is_some_and(|outside| outside.reach.has(down)) {
            claims.push(walk(
                floor,
                ways.best_of(0..ways.spots.len(), rig.dungeon.start())
                    .unwrap(),
            ));
        }
        claims
    }
}

impl Trial<'_> {
    fn down(&self, stance: usize) -> Face {
        self.rig.turn.drawn(self.survey.stances[stance].stance.down)
    }

    fn room_of(&self, (stance, place): Whereabouts) -> RoomId {
        let ways = &self.survey.stances[stance];
        ways.spots[ways.places[place].heart].room
    }

    /// A hall's is its other end.
    fn floor(&self, stance: usize) -> Option<usize> {
        if self.prefab.role.is_hall() {
            return self.mouth(stance, 1);
        }
        let ways = &self.survey.stances[stance];
        let is_ground = |&&spot: &&SpotId| {
            let spot = ways.spots[spot];
            spot.room == RoomId(0) && spot.support != Support::Hold && !spot.is_prickly
        };
        let sizes = (ways.places.iter()).map(|place| place.spots.iter().filter(is_ground).count());
        let largest = sizes.enumerate().max_by_key(|&(_, size)| size)?;
        (largest.1 >= LEAST_SPOTS).then_some(largest.0)
    }

    /// The middle of a stub: on its floor, or on its rungs when it is a shaft.
    fn mouth(&self, stance: usize, stub: usize) -> Option<usize> {
        let (ways, room) = (&self.survey.stances[stance], RoomId(1 + stub));
        let middle = self.rig.dungeon.rooms.get(room.0)?.middle;
        let is_shaft = middle.dot(ways.stance.up()) != 0.0;
        let own = (ways.spots.iter())
            .filter(|spot| spot.room == room && (spot.support == Support::Hold) == is_shaft);
        let nearest = own.min_by(|a, b| a.at.distance(middle).total_cmp(&b.at.distance(middle)));
        nearest.map(|spot| spot.place)
    }

    /// The places that can be walked to unhurt.
    fn walks(&self, stance: usize, from: usize) -> BTreeSet<usize> {
        bfs_reach(from, |&place| self.steps((stance, place), false)).collect()
    }

    fn steps(&self, (stance, place): Whereabouts, may_hurt: bool) -> impl Iterator<Item = usize> {
        let edges = self.survey.edges[stance][place].iter();
        (edges.filter(move |edge| edge.deed == Deed::Arrive && (may_hurt || !edge.hurts)))
            .map(move |edge| self.survey.stances[stance].spots[edge.spot].place)
    }

    /// The places that can be walked to from the floor and back, inside the room.
    fn about_floor(&self, stance: usize) -> impl Iterator<Item = usize> {
        self.floor(stance).into_iter().flat_map(move |floor| {
            let there = self.walks(stance, floor).into_iter();
            there.filter(move |&place| {
                self.room_of((stance, place)) == RoomId(0)
                    && self.walks(stance, place).contains(&floor)
            })
        })
    }

    fn reaches_niche(&self, stance: usize) -> bool {
        let mut edges =
            (self.about_floor(stance)).flat_map(|place| &self.survey.edges[stance][place]);
        edges.any(|edge| matches!(edge.deed, Deed::Take(PrizeKind::Jewel, _)))
    }

    fn reaches_outside(&self, stance: usize) -> bool {
        let ways = &self.survey.stances[stance];
        let mut spots = (self.about_floor(stance)).flat_map(|place| &ways.places[place].spots);
        spots.any(|&spot| ways.spots[spot].at.distance(self.rig.dungeon.start()) < THRESHOLD / 2.0)
    }

    /// The proof takes it that a walker can wait in a room for as long as it likes, and that one
    /// who falls anywhere in it gets back to its floor. Either may cost hearts, which grow back.
    fn flaw_in_waiting(&self) -> Option<Flaw> {
        let stances = self.survey.stances.iter().enumerate();
        let all: Vec<_> = stances
            .flat_map(|(stance, ways)| (0..ways.places.len()).map(move |place| (stance, place)))
            .filter(|&here| self.room_of(here) == RoomId(0))
            .collect();
        let is_home = |&(stance, place): &Whereabouts| {
            let mut reached = bfs_reach(place, |&place| self.steps((stance, place), true));
            (self.floor(stance)).is_none_or(|floor| reached.any(|place| place == floor))
        };
        // One who is thrown into a stub can hold on there, and climb back.
        let stubs = (self.survey.stances.iter().enumerate())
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
            !kept.contains(here) && !self.survey.stances[here.0].places[here.1].is_pen
        })?;
        let ways = &self.survey.stances[stance];
        let at = ways.spots[ways.places[place].heart].at;
        let drawn = Vec3::AXES.map(|axis| self.rig.turn.vector(axis).dot(at));
        Some(Flaw::Trap(
            self.down(stance),
            (Vec3::from(drawn) * 10.0).round() / 10.0,
        ))
    }

    /// Whether a walk inside the room leads to somewhere that a turn is sure to end among `ends`.
    fn can_wait(&self, (stance, place): Whereabouts, ends: &BTreeSet<Whereabouts>) -> bool {
        let onward = |&place: &usize| {
            (self.steps((stance, place), true))
                .filter(|&to| self.room_of((stance, to)) == RoomId(0))
        };
        let now: Stance = self.survey.stances[stance].stance;
        Lever::BOTH.into_iter().all(|lever| {
            let next = self.survey.index_of(now.next_in_play(lever));
            let mut edges =
                bfs_reach(place, onward).flat_map(|place| &self.survey.edges[stance][place]);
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
