//! Which hexes are rooms, and which rooms lie side by side.
//!
//! Stages go through rooms by their ids, so no result depends on the order of a query.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use hexx::Hex;

use super::Grid;
use crate::island::hexes::{Side, Sides};

/// Rooms are numbered row by row.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::island) struct RoomId(u32);

/// Cheaper to store in the grid than an `Option`.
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
pub(in crate::island) struct Land {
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
        let around = |&hex: &Hex| std::array::from_fn(|side| grid[hex + Side::ALL[side].step()]);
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

    /// The sides beyond which lies a room that passes `test`. It may be asked about `room` too.
    pub fn sides_facing(&self, room: RoomId, test: impl Fn(RoomId) -> bool) -> Sides {
        let passing = Sides::matching(|side| test(self.room_beyond(room, side).unwrap_or(room)));
        passing.without(self.coast(room))
    }

    /// The sides of `room` that have no room beyond them.
    pub fn coast(&self, room: RoomId) -> Sides {
        let beside = &self.beside[room];
        Sides::matching(|side| beside[side as usize] == SEA)
    }
}

/// The land with its openings: the graph that is walked.
pub(in crate::island) struct Ways<'a> {
    pub land: &'a Land,
    pub exits: Vec<Sides>,
}

impl<'a> Ways<'a> {
    pub fn all_shut(land: &'a Land) -> Self {
        Self {
            land,
            exits: vec![Sides::default(); land.count()],
        }
    }

    pub fn of(land: &'a Land, rooms: &Query<(&RoomId, &super::parts::Exits)>) -> Self {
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
