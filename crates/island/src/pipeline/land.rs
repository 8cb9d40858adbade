//! Which hexes are rooms, and which rooms lie side by side.
//!
//! Stages go through rooms by their ids, so no result depends on the order of a query.

use std::{
    array::from_fn,
    hint::select_unpredictable,
    mem::replace,
    ops::{Index, IndexMut},
};

use bevy::prelude::*;
use hexx::Hex;

use super::{BranchlessVec, Grid};
use crate::hexes::{Side, Sides};

/// Rooms are numbered row by row.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RoomId(u32);

/// Marks a hex with no room. It is cheaper to store in the grid than an `Option`.
const SEA: RoomId = RoomId(u32::MAX);
/// Leaves room in the grid for the beaches, and a ring of open sea around those.
const MARGIN_HEXES: i32 = 2;

impl<T> Index<RoomId> for [T] {
    type Output = T;

    fn index(&self, room: RoomId) -> &T {
        &self[room.0 as usize]
    }
}

impl<T> Index<RoomId> for Vec<T> {
    type Output = T;

    fn index(&self, room: RoomId) -> &T {
        &self[room.0 as usize]
    }
}

impl<T> IndexMut<RoomId> for Vec<T> {
    fn index_mut(&mut self, room: RoomId) -> &mut T {
        &mut self[room.0 as usize]
    }
}

#[derive(Resource)]
pub(crate) struct Land {
    grid: Grid<RoomId>,
    hexes: Vec<Hex>,
    beside: Vec<[RoomId; 6]>,
    /// Each room's entity, once they are spawned.
    pub entities: Vec<Entity>,
}

impl Land {
    pub fn new(mut hexes: Vec<Hex>) -> Self {
        let (low, high) = (hexes.iter()).fold((hexes[0], hexes[0]), |(low, high), &hex| {
            (low.min(hex), high.max(hex))
        });
        let mut grid = Grid::new(
            low - Hex::splat(MARGIN_HEXES),
            high + Hex::splat(MARGIN_HEXES),
            SEA,
        );
        for hex in hexes.drain(..) {
            grid[hex] = RoomId(0);
        }
        for hex in grid.hexes() {
            if grid[hex] != SEA {
                grid[hex] = RoomId(hexes.len() as u32);
                hexes.push(hex);
            }
        }
        let around = |&hex: &Hex| from_fn(|side| grid[hex + Side::ALL[side].step()]);
        let beside = hexes.iter().map(around).collect();
        Self {
            grid,
            hexes,
            beside,
            entities: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.hexes.len()
    }

    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomId> + use<> {
        (0..self.hexes.len() as u32).map(RoomId)
    }

    pub fn hex(&self, room: RoomId) -> Hex {
        self.hexes[room]
    }

    pub fn room_at(&self, hex: Hex) -> Option<RoomId> {
        (self.grid.covers(hex).then(|| self.grid[hex])).filter(|&room| room != SEA)
    }

    /// A grid that covers the land, its beaches, and a ring of sea.
    pub fn grid_of<T: Clone>(&self, fill: T) -> Grid<T> {
        Grid::like(&self.grid, fill)
    }

    pub fn room_beyond(&self, room: RoomId, side: Side) -> Option<RoomId> {
        Some(self.beside[room][side as usize]).filter(|&beyond| beyond != SEA)
    }

    /// The rooms beyond `sides`.
    pub fn through(&self, room: RoomId, sides: Sides) -> impl Iterator<Item = (Side, RoomId)> {
        sides
            .iter()
            .filter_map(move |side| Some((side, self.room_beyond(room, side)?)))
    }

    /// The room beyond each side, and `room` itself for the sea.
    pub fn around(&self, room: RoomId) -> [RoomId; 6] {
        let beside = &self.beside[room];
        from_fn(|side| select_unpredictable(beside[side] == SEA, room, beside[side]))
    }

    /// The sides of `room` that have no room beyond them.
    pub fn coast(&self, room: RoomId) -> Sides {
        let beside = &self.beside[room];
        Sides::matching(|side| beside[side as usize] == SEA)
    }
}

/// The land with its openings: the graph that is walked.
pub(crate) struct Ways<'a> {
    pub land: &'a Land,
    pub exits: Vec<Sides>,
}

/// How a breadth-first search came to a room.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub room: RoomId,
    /// The index of the start that the search came from. `steps` counts from that start.
    pub start: u32,
    pub steps: u32,
}

impl Visit {
    fn start(start: u32, room: RoomId) -> Self {
        Self {
            room,
            start,
            steps: 0,
        }
    }
}

impl<'a> Ways<'a> {
    pub fn all_shut(land: &'a Land) -> Self {
        Self {
            land,
            exits: vec![Sides::default(); land.count()],
        }
    }

    pub fn of(land: &'a Land, rooms: &Query<(&RoomId, &crate::rooms::Exits)>) -> Self {
        let mut ways = Self::all_shut(land);
        rooms
            .iter()
            .for_each(|(&room, exits)| ways.exits[room] = exits.0);
        ways
    }

    pub fn from(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.land
            .through(room, self.exits[room])
            .map(|(_, beyond)| beyond)
    }

    /// The room beyond each exit, and `room` itself for each wall. A search can then visit all six
    /// with no branch, and a mispredicted branch costs more than the wasted visits do.
    pub fn around(&self, room: RoomId) -> [RoomId; 6] {
        let (beside, exits) = (&self.land.beside[room], self.exits[room]);
        from_fn(|side| select_unpredictable(exits.contains(Side::ALL[side]), beside[side], room))
    }

    /// Every room, breadth first from `starts`.
    pub fn flood(&self, starts: &[RoomId]) -> Vec<Visit> {
        let mut seen = vec![false; self.land.count()];
        let mut visits = BranchlessVec::new(seen.len(), Visit::start(0, SEA));
        for (index, &room) in (0..).zip(starts) {
            seen[room] = true;
            visits.push_if(true, Visit::start(index, room));
        }
        for index in 0..seen.len() {
            let Visit { room, start, steps } = visits[index];
            for room in self.around(room) {
                let is_new = !replace(&mut seen[room], true);
                visits.push_if(
                    is_new,
                    Visit {
                        room,
                        start,
                        steps: steps + 1,
                    },
                );
            }
        }
        visits.into_vec()
    }

    pub fn is_dead_end(&self, room: RoomId) -> bool {
        self.exits[room].count() == 1
    }

    pub fn open(&mut self, room: RoomId, side: Side) {
        self.change(room, side, Sides::with);
    }

    pub fn shut(&mut self, room: RoomId, side: Side) {
        self.change(room, side, |exits, side| {
            exits.without(Sides::default().with(side))
        });
    }

    fn change(&mut self, room: RoomId, side: Side, change: impl Fn(Sides, Side) -> Sides) {
        let beyond = self.land.beside[room][side as usize];
        self.exits[room] = change(self.exits[room], side);
        self.exits[beyond] = change(self.exits[beyond], side.opposite());
    }
}
