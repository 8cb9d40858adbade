//! Every state, and every move between two.

use bevy::platform::collections::HashMap;
use pathfinding::prelude::dijkstra;

use super::{
    Breach,
    grid_index::GridIndex,
    moves::{Move, State},
};

pub(super) const MOST_STATES: usize = 500_000;
/// A turn, a change or its undoing outweighs any walk, and a journey through time outweighs a short one.
const DEED_COST: u64 = 1_000_000;
const JOURNEY_COST: u64 = 10;

pub(super) struct Graph {
    /// The start is first.
    pub states: Vec<State>,
    /// How many states can be reached from the start by moves alone. They come first in `states`.
    pub reached: usize,
    moves: Vec<(Move, usize)>,
    /// For each state, the index in `moves` just past its last move.
    ends: Vec<usize>,
}

impl Graph {
    pub fn explore(grid_index: &GridIndex, start: State) -> Result<Self, Breach> {
        let mut graph = Self {
            states: Vec::new(),
            reached: 0,
            moves: Vec::new(),
            ends: Vec::new(),
        };
        let mut places = HashMap::new();
        graph.spread(grid_index, &mut places, vec![start])?;
        graph.reached = graph.states.len();
        graph.spread(grid_index, &mut places, grid_index.tumbles())?;
        Ok(graph)
    }

    fn spread(
        &mut self,
        grid_index: &GridIndex,
        places: &mut HashMap<State, usize>,
        from: Vec<State>,
    ) -> Result<(), Breach> {
        let mut place_of = |state: State, states: &mut Vec<State>| {
            *places.entry(state).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            })
        };
        for state in from {
            place_of(state, &mut self.states);
        }
        let mut moves = Vec::new();
        while let Some(&state) = self.states.get(self.ends.len()) {
            if self.states.len() > MOST_STATES {
                return Err(Breach::Vast);
            }
            grid_index.moves_from(state, &mut moves);
            for (made, to) in moves.drain(..) {
                self.moves.push((made, place_of(to, &mut self.states)));
            }
            self.ends.push(self.moves.len());
        }
        Ok(())
    }

    pub fn moves_from(&self, state: usize) -> &[(Move, usize)] {
        let first = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.moves[first..self.ends[state]]
    }

    /// The cheapest path from the start to a goal, as `(from, move, to)` with indices of states.
    /// It makes only the moves, each from a state, that `is_allowed` accepts.
    pub fn cheapest(
        &self,
        is_allowed: impl Fn(&State, Move) -> bool,
        is_goal: impl Fn(&State) -> bool,
    ) -> Option<Vec<(usize, Move, usize)>> {
        let is_allowed = &is_allowed;
        let allowed = |from: usize| {
            (self.moves_from(from).iter()).filter(move |it| is_allowed(&self.states[from], it.0))
        };
        let onward = |&from: &usize| allowed(from).map(move |&(_, to)| (to, self.cost(from, to)));
        let (states, _) = dijkstra(&0, onward, |&state| is_goal(&self.states[state]))?;
        let step = |pair: &[usize]| {
            allowed(pair[0])
                .find(|it| it.1 == pair[1])
                .map(|it| (pair[0], it.0, pair[1]))
        };
        states.windows(2).map(step).collect()
    }

    /// Whether a move is a turn or a change.
    pub fn is_deed(&self, from: usize, to: usize) -> bool {
        let (from, to) = (&self.states[from], &self.states[to]);
        from.stance != to.stance || from.changes != to.changes
    }

    fn cost(&self, from: usize, to: usize) -> u64 {
        let (before, after) = (&self.states[from], &self.states[to]);
        match () {
            // Waiting in a hall is allowed, but a room is the better advice.
            () if self.is_deed(from, to) => DEED_COST + u64::from(before.mouth.is_some()),
            () if before.era != after.era => JOURNEY_COST,
            () => 1,
        }
    }

    /// The states from which no moves lead out with the prize.
    pub fn traps(&self) -> impl Iterator<Item = &State> {
        let mut sources = vec![Vec::new(); self.states.len()];
        for from in 0..self.states.len() {
            for &(_, to) in self.moves_from(from) {
                sources[to].push(from);
            }
        }
        let mut can_win = vec![false; self.states.len()];
        let mut frontier: Vec<_> = (0..self.states.len())
            .filter(|&it| self.states[it].has_left)
            .collect();
        while let Some(state) = frontier.pop() {
            if !std::mem::replace(&mut can_win[state], true) {
                frontier.append(&mut sources[state]);
            }
        }
        (self.states.iter().zip(can_win)).filter_map(|(state, can_win)| (!can_win).then_some(state))
    }
}
