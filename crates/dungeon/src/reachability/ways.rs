//! The spots of one stance, the moves between them, and the places that they make.

use std::collections::HashSet;

use bevy::math::Vec3;
use pathfinding::prelude::{bfs_reach, dijkstra};
use tumbletide_matter::{CELL_METRES, Substance};

use super::{Lattice, Settled, Sighting, moves};
use crate::{
    Dungeon, RoomId, Stance,
    buckets::Buckets,
    plan::PrizeKind,
    stature::{self, CHEST, EYE, Footing, HOVER, Probe},
};

/// The proof asks less of the body than it can do, so that a plan survives a clumsy step.
const WIDTH: f32 = stature::RADIUS + 0.02;
const STANCE_RADIUS: f32 = stature::STANCE_RADIUS - 0.06;
const GRIP: f32 = stature::GRIP - 0.2;
const REACH: f32 = stature::REACH - 0.4;
const SPIKE_MARGIN: f32 = 0.3;
/// A hold this near to a moving thing is no place to sit out a turn.
const ELBOW_ROOM: f32 = 1.0;

pub type SpotId = usize;

pub struct Ways {
    pub stance: Stance,
    pub settled: Settled,
    /// In a machine no fall hurts, and the moves count on pulling up out of water.
    pub(super) is_machine: bool,
    pub spots: Vec<Spot>,
    pub places: Vec<Place>,
    /// What a body finds at each point of the lattice.
    pub(super) fits: Vec<Fit>,
    /// For each spot, the spots that one move leads to, with its cost in centimetres of walking.
    pub(super) moves: Vec<Vec<(SpotId, u32)>>,
    /// Each prize or lever (`None`), where it is, and the spots from which it can be reached.
    pub(super) touchable: Vec<(Option<PrizeKind>, Vec3, Vec<SpotId>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The middle of a body that is there.
    pub at: Vec3,
    pub support: Support,
    pub room: RoomId,
    pub place: usize,
    pub is_prickly: bool,
    /// The spot is a haven: on rungs that nothing will sweep in a turn, so it is safe to wait on.
    pub(super) is_haven: bool,
    /// How many of its eight sides drop away or are blocked.
    pub exposure: u8,
    pub(super) point: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Floor,
    Sand,
    Water,
    Hold,
}

pub struct Place {
    pub spots: Vec<SpotId>,
    /// The spot that stands for the whole place: a safe one near its middle.
    pub heart: SpotId,
    /// Every spot is where a rolling stone could shut a walker in; see [`Dungeon::is_pen`].
    pub is_pen: bool,
}

/// What a body finds at a point of the lattice.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Blocked,
    Air,
    Spot(u32),
}

/// Where a body would stand or float, and on what, or else why it would not.
pub(super) type Stand = Result<(Vec3, Support), Fit>;

impl Ways {
    pub(super) fn chart(
        dungeon: &Dungeon,
        lattice: &Lattice,
        sighting: &Sighting,
        settled: &Settled,
        probe: &impl Probe,
        stand_at: impl Fn(usize) -> Stand,
    ) -> Self {
        let up = sighting.stance.up();
        let steep = |ends: &[Vec3; 2]| stature::is_steep(*ends, up);
        let rungs = Holds::of(dungeon.rungs.iter().map(|rungs| rungs.ends).filter(steep));
        let links = Holds::of(sighting.links.iter().copied().filter(steep));
        let grips = |holds: &Holds, at| holds.are_in_grip(at, up);
        let movers = dungeon.movers.iter().zip(&sighting.movers);
        let sweeps: Vec<_> = movers
            .filter(|(mover, _)| !mover.is_loose())
            .map(|(mover, &at)| mover.sweep(at))
            .collect();

        let mut spots = Vec::new();
        let mut fit = |point: usize| {
            let (at, room) = (lattice.points[point].at, lattice.points[point].room);
            let (at, support) = match stand_at(point) {
                Ok(found) => found,
                Err(Fit::Air) if grips(&rungs, at) || grips(&links, at) => (at, Support::Hold),
                Err(fit) => return fit,
            };
            spots.push(Spot {
                at,
                support,
                room,
                place: usize::MAX,
                is_prickly: dungeon.pricks(at, up, SPIKE_MARGIN),
                is_haven: support == Support::Hold
                    && grips(&rungs, at)
                    && !settled.is_in(room)
                    && !dungeon.is_swept(at, up)
                    && sweeps.iter().all(|&([min, max], reach)| {
                        at.clamp(min, max).distance(at) > reach + ELBOW_ROOM
                    }),
                exposure: 0,
                point,
            });
            Fit::Spot(spots.len() as u32 - 1)
        };
        let fits = (0..lattice.points.len()).map(&mut fit).collect();

        let mut ways = Self {
            stance: sighting.stance,
            settled: settled.clone(),
            is_machine: dungeon.is_machine,
            spots,
            places: Vec::new(),
            fits,
            moves: Vec::new(),
            touchable: Vec::new(),
        };
        moves::find(&mut ways, lattice);
        ways.group_into_places(dungeon);
        let kinds = dungeon.prizes.iter().map(|(prize, _)| Some(prize.kind));
        let levers = dungeon.levers.iter().map(|lever| (None, *lever.at));
        for (kind, at) in kinds.zip(sighting.prizes.iter().copied()).chain(levers) {
            let from = ways.within_reach_of(at, probe).collect();
            ways.touchable.push((kind, at, from));
        }
        ways
    }

    pub fn within_reach_of(&self, thing: Vec3, probe: &impl Probe) -> impl Iterator<Item = SpotId> {
        (0..self.spots.len()).filter(move |&spot| {
            let eye = self.spots[spot].at + self.stance.up() * EYE;
            eye.distance(thing) < REACH && probe.sees(eye, thing)
        })
    }

    /// The cheapest route between two spots, with both ends included.
    pub fn route(&self, from: SpotId, to: SpotId) -> Option<Vec<SpotId>> {
        let onward = |&spot: &SpotId| self.moves[spot].iter().copied();
        dijkstra(&from, onward, |&spot| spot == to).map(|(route, _)| route)
    }

    /// The spot that a body is at, or nearest to.
    pub fn locate(&self, middle: Vec3, probe: &impl Probe) -> Option<SpotId> {
        const FARTHEST_METRES: f32 = 2.5;
        let up = self.stance.up();
        let distance = |&spot: &SpotId| {
            let (offset, support) = (self.spots[spot].at - middle, self.spots[spot].support);
            // The real surface may lie a little higher or lower.
            let is_rough = matches!(support, Support::Sand | Support::Water);
            (offset - up * offset.dot(up) * 0.6 * f32::from(is_rough)).length()
        };
        let mut near: Vec<_> = (0..self.spots.len())
            .filter(|spot| distance(spot) < FARTHEST_METRES)
            .collect();
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near.into_iter()
            .find(|&spot| probe.sees(middle, self.spots[spot].at))
    }

    fn group_into_places(&mut self, dungeon: &Dungeon) {
        let mut arrivals = vec![Vec::new(); self.spots.len()];
        for (from, moves) in self.moves.iter().enumerate() {
            for &(to, cost) in moves {
                arrivals[to].push((from, cost));
            }
        }
        for seed in 0..self.spots.len() {
            if self.spots[seed].place != usize::MAX {
                continue;
            }
            let (all, room) = (&self.spots, self.spots[seed].room);
            let is_open = |spot: &SpotId| all[*spot].room == room && all[*spot].place == usize::MAX;
            let reach = |links: &[Vec<(SpotId, u32)>]| -> Vec<SpotId> {
                bfs_reach(seed, |&spot| {
                    links[spot].iter().map(|link| link.0).filter(is_open)
                })
                .collect()
            };
            let behind: HashSet<_> = reach(&arrivals).into_iter().collect();
            let mut spots = reach(&self.moves);
            spots.retain(|spot| behind.contains(spot));

            let middle = spots.iter().map(|&spot| all[spot].at).sum::<Vec3>() / spots.len() as f32;
            let heart = self.best_of(spots.iter().copied(), middle).unwrap_or(seed);
            let is_penned = spots.iter().all(|&spot| dungeon.is_pen(all[spot].at));
            for &spot in &spots {
                self.spots[spot].place = self.places.len();
            }
            self.places.push(Place {
                spots,
                heart,
                is_pen: is_penned,
            });
        }
    }

    /// The safest of some spots that is near a point.
    pub fn best_of(&self, spots: impl Iterator<Item = SpotId>, near: Vec3) -> Option<SpotId> {
        let cost = |&spot: &SpotId| {
            self.spots[spot].at.distance(near) + f32::from(self.spots[spot].exposure) * 0.5
        };
        spots.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}

/// Runs of rungs, or links of chains.
struct Holds(Vec<[Vec3; 2]>, Buckets);

impl Holds {
    fn of(ends: impl Iterator<Item = [Vec3; 2]>) -> Self {
        let ends: Vec<_> = ends.collect();
        let buckets = Buckets::of(ends.iter().copied(), GRIP + HOVER);
        Self(ends, buckets)
    }

    fn are_in_grip(&self, at: Vec3, up: Vec3) -> bool {
        (self.1.near(at)).any(|hold| stature::is_in_grip(self.0[hold], at, up, GRIP))
    }
}

/// What a body finds near a point.
pub(super) fn stand(
    at: Vec3,
    room: RoomId,
    up: Vec3,
    settled: &Settled,
    probe: &impl Probe,
) -> Stand {
    let half_cell = CELL_METRES / 2.0;
    let floor = match probe.footing(at, up, (STANCE_RADIUS, 4), HOVER + half_cell) {
        Footing::Firm(hit) => Some((hit.metres, Support::Floor)),
        _ => None,
    };
    let height = |material| settled.height_over(material, room, at);
    let sand = height(Substance::Sand).map(|metres| (metres, Support::Sand));
    let water = height(Substance::Water).map(|metres| (metres + CHEST + HOVER, Support::Water));
    let nearest = [floor, sand, water]
        .into_iter()
        .flatten()
        .min_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((metres, _)) if metres < HOVER - half_cell => Err(Fit::Blocked),
        Some((metres, support)) if metres < HOVER + half_cell => {
            let at = at + up * (HOVER - metres);
            probe
                .fits(at, up, WIDTH)
                .then_some((at, support))
                .ok_or(Fit::Blocked)
        }
        _ if probe.fits(at, up, WIDTH) => Err(Fit::Air),
        _ => Err(Fit::Blocked),
    }
}
