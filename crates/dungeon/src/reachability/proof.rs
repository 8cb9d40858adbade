//! The search that shows the quest can be finished from everywhere, and how.
//!
//! It works back from the way out. A state can win if one of its edges leads only to states that
//! can. So no luck is counted on: a tumble must be won from wherever it may end.

use bevy::math::Vec3;
use tumbletide_base::seed::Stream;

use super::{Deed, Edge, Ways};
use crate::{Dungeon, Lever, RoomId, Stance, plan::PrizeKind};

/// What sitting out a turn and taking a fall are worth, in metres of walking.
const WAIT_METRES: f32 = 60.0;
const PAIN_METRES: f32 = 150.0;
/// The states of one place: two positions of the lever, and each of two prizes held or not.
const LEVERS_AND_PRIZES: usize = 8;

pub struct Reachability {
    pub stances: Vec<Ways>,
    /// Indexed by stance, and then by the place that the edges leave.
    pub edges: Vec<Vec<Vec<Edge>>>,
    /// For each stance and place, the cost of winning with each lever and each set of prizes.
    costs: Vec<Vec<[f32; LEVERS_AND_PRIZES]>>,
    quest: [PrizeKind; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// An index into [`Reachability::stances`]. `place` is an index into that stance's places.
    pub stance: usize,
    pub place: usize,
    pub lever: Lever,
    /// Whether the walker has each prize of the quest.
    pub holds: [bool; 2],
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the quest can't be finished from {at} in the {room}, when {stance} and the lever is {lever}"
)]
pub struct Trap {
    room: String,
    at: Vec3,
    stance: Stance,
    lever: &'static str,
}

impl Reachability {
    pub(super) fn solve(
        stances: Vec<Ways>,
        edges: Vec<Vec<Vec<Edge>>>,
        quest: [PrizeKind; 2],
    ) -> Self {
        let costs = stances
            .iter()
            .map(|ways| vec![[f32::INFINITY; LEVERS_AND_PRIZES]; ways.places.len()]);
        let mut reachability = Self {
            costs: costs.collect(),
            stances,
            edges,
            quest,
        };
        let states: Vec<_> = reachability.states().collect();
        let mut is_improving = true;
        while std::mem::take(&mut is_improving) {
            for &state in &states {
                if let Some((_, cost)) = reachability
                    .best(state)
                    .filter(|best| best.1 < reachability.cost(state))
                {
                    reachability.costs[state.stance][state.place][state.slot()] = cost;
                    is_improving = true;
                }
            }
        }
        reachability
    }

    /// Every state from which the quest can't be finished. They include places that no walker is
    /// known to reach, so that a lucky jump or an odd tumble is covered too. Pens (places beside a
    /// rolling stone) are left out, and no winning route may risk one that can't be walked out of.
    pub fn traps(&self, dungeon: &Dungeon) -> impl Iterator<Item = Trap> {
        // With fewer prizes it is never easier, so those states need no line of their own.
        let trapped = self.states().filter(|&state| {
            state.holds == [false; 2]
                && !self.stances[state.stance].places[state.place].is_pen
                && self.cost(state).is_infinite()
        });
        trapped.map(|state| {
            let ways = &self.stances[state.stance];
            let heart = ways.spots[ways.places[state.place].heart];
            Trap {
                room: dungeon.rooms[heart.room.0].title.clone(),
                at: (heart.at * 10.0).round() / 10.0,
                stance: ways.stance,
                lever: state.lever.name(),
            }
        })
    }

    pub fn index_of(&self, stance: Stance) -> usize {
        let found = self.stances.iter().position(|ways| ways.stance == stance);
        found.expect("each stance was seen")
    }

    /// The next thing to do that is more than a walk.
    pub fn errand(&self, mut state: State) -> Option<&Edge> {
        loop {
            let (edge, _) = self.best(state)?;
            if edge.deed != Deed::Arrive {
                return Some(edge);
            }
            state.place = self.stances[state.stance].spots[edge.spot].place;
        }
    }

    /// A random stance, a random position of the lever, and a point in a random place that is not a
    /// pen (beside a rolling stone).
    pub fn draw_place(&self, stream: &mut Stream) -> (Stance, Lever, Vec3) {
        let ways = &self.stances[stream.below(self.stances.len())];
        let places: Vec<_> = ways.places.iter().filter(|place| !place.is_pen).collect();
        let heart = stream.pick(&places).map(|place| ways.spots[place.heart].at);
        (
            ways.stance,
            Lever::BOTH[stream.below(2)],
            heart.unwrap_or_default(),
        )
    }

    /// A point to stand on in a room: the `heart` of its largest place, clear of spikes if
    /// possible.
    pub fn foothold(&self, stance: Stance, room: RoomId) -> Option<Vec3> {
        let ways = &self.stances[self.index_of(stance)];
        let places = ways
            .places
            .iter()
            .map(|place| (ways.spots[place.heart], place.spots.len()));
        let best = places
            .filter(|(heart, _)| heart.room == room)
            .max_by_key(|(heart, size)| (!heart.is_prickly, *size));
        best.map(|(heart, _)| heart.at)
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        let places = self.stances.iter().enumerate();
        let places = places
            .flat_map(|(stance, ways)| (0..ways.places.len()).map(move |place| (stance, place)));
        places.flat_map(|(stance, place)| {
            let holdings = [[true, true], [true, false], [false, true], [false, false]];
            let with = move |lever| {
                holdings.map(|holds| State {
                    stance,
                    place,
                    lever,
                    holds,
                })
            };
            Lever::BOTH.into_iter().flat_map(with)
        })
    }

    fn cost(&self, state: State) -> f32 {
        self.costs[state.stance][state.place][state.slot()]
    }

    fn best(&self, state: State) -> Option<(&Edge, f32)> {
        let ways = &self.stances[state.stance];
        let heart = ways.spots[ways.places[state.place].heart].at;
        let priced = self.edges[state.stance][state.place].iter().map(|edge| {
            let walk = if edge.hurts { PAIN_METRES } else { 1.0 }
                + heart.distance(ways.spots[edge.spot].at);
            (edge, walk + self.cost_after(state, edge))
        });
        priced
            .filter(|(_, cost)| cost.is_finite())
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn cost_after(&self, state: State, edge: &Edge) -> f32 {
        let worst = self
            .after(state, edge)
            .into_iter()
            .map(|next| self.cost(next))
            .reduce(f32::max);
        match edge.deed {
            Deed::Leave if state.holds == [true; 2] => 0.0,
            Deed::Wait { .. } => WAIT_METRES + worst.unwrap_or(f32::INFINITY),
            _ => worst.unwrap_or(f32::INFINITY),
        }
    }

    /// The states that an edge may lead to.
    pub fn after(&self, state: State, edge: &Edge) -> Vec<State> {
        let ways = &self.stances[state.stance];
        match &edge.deed {
            Deed::Arrive => vec![State {
                place: ways.spots[edge.spot].place,
                ..state
            }],
            Deed::Wait { lever, ends } if *lever == state.lever => {
                let stance = self.index_of(ways.stance.next_in_play(*lever));
                ends.iter()
                    .map(|&place| State {
                        stance,
                        place,
                        ..state
                    })
                    .collect()
            }
            Deed::Pull(_) => vec![State {
                lever: state.lever.pulled(),
                ..state
            }],
            Deed::Take(kind, _) => {
                let holds =
                    std::array::from_fn(|index| state.holds[index] || self.quest[index] == *kind);
                vec![State { holds, ..state }]
            }
            Deed::Wait { .. } | Deed::Leave => Vec::new(),
        }
    }
}

impl State {
    fn slot(self) -> usize {
        self.lever as usize * 4 + usize::from(self.holds[0]) * 2 + usize::from(self.holds[1])
    }
}
