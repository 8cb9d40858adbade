//! How high each room lies, and which rooms are hexes of one large room.

use bevy::prelude::*;

use super::{Land, RoomId, Ways};
use crate::{
    hexes::Sides,
    rooms::{Level, PartOf},
};

/// The most levels between two rooms that share a wall. A higher cliff would hide the player.
const HIGHEST_CLIFF: u8 = 2;

pub(crate) struct Relief {
    pub levels: Vec<u8>,
    /// For each room, the sides that lead to another hex of the same large room.
    pub inner: Vec<Sides>,
}

pub(crate) type ReliefQuery<'w, 's> =
    Query<'w, 's, (&'static RoomId, &'static Level, Option<&'static PartOf>)>;

impl Relief {
    pub fn flat(land: &Land) -> Self {
        Self {
            levels: vec![0; land.count()],
            inner: vec![Sides::default(); land.count()],
        }
    }

    pub fn of(land: &Land, rooms: &ReliefQuery) -> Self {
        let mut relief = Self::flat(land);
        rooms.iter().for_each(|(&room, level, part)| {
            relief.levels[room] = level.0;
            relief.inner[room] = part.map(|part| part.inner).unwrap_or_default();
        });
        relief
    }

    pub fn is_in_landmark(&self, room: RoomId) -> bool {
        !self.inner[room].is_empty()
    }

    /// Lowers rooms until a large room is level, an exit climbs one level at most, and no cliff is
    /// too high. Going from the lowest rooms up, each is settled when its level's turn comes.
    pub fn settle(&mut self, ways: &Ways) {
        let top = self.levels.iter().copied().max().unwrap_or(0);
        let mut by_level = vec![Vec::new(); usize::from(top) + 1];
        for room in ways.land.rooms() {
            by_level[usize::from(self.levels[room])].push(room);
        }
        for level in 0..top {
            while let Some(room) = by_level[usize::from(level)].pop() {
                for (side, next) in ways.land.through(room, Sides::ALL) {
                    let climb = match (self.inner[room], ways.exits[room]) {
                        (inner, _) if inner.contains(side) => 0,
                        (_, exits) if exits.contains(side) => 1,
                        _ => HIGHEST_CLIFF,
                    };
                    let highest = level.saturating_add(climb);
                    if self.levels[next] > highest {
                        self.levels[next] = highest;
                        by_level[usize::from(highest)].push(next);
                    }
                }
            }
        }
    }
}
