//! An island's rooms as a graph, at any stage. A room is known by its index in the island's list.

use std::collections::VecDeque;

use bevy::platform::collections::HashMap;
use hexx::Hex;

use crate::{Island, hexes::Sides};

pub struct RoomGraph {
    places: HashMap<Hex, u32>,
    /// For each room, the room beyond each side, or [`Self::NONE`].
    beside: Vec<[u32; 6]>,
    exits: Vec<Sides>,
}

impl RoomGraph {
    /// Stands for no room, and for the steps to a room that can't be reached.
    pub const NONE: u32 = u32::MAX;

    pub fn of(island: &Island) -> Self {
        let places: HashMap<_, _> = island.rooms.iter().map(|room| room.hex).zip(0..).collect();
        let around = |hex: Hex| {
            let mut beside = [Self::NONE; 6];
            for side in Sides::ALL.iter() {
                beside[side as usize] = *places.get(&(hex + side.step())).unwrap_or(&Self::NONE);
            }
            beside
        };
        Self {
            beside: island.rooms.iter().map(|room| around(room.hex)).collect(),
            exits: island.rooms.iter().map(|room| room.exits).collect(),
            places,
        }
    }

    pub fn room_at(&self, hex: Hex) -> Option<usize> {
        self.places.get(&hex).map(|&room| room as usize)
    }

    /// For each room, the steps to it with every door open.
    pub fn steps_from(&self, start: usize) -> Vec<u32> {
        let mut steps = vec![Self::NONE; self.exits.len()];
        steps[start] = 0;
        let mut open = VecDeque::from([start]);
        while let Some(room) = open.pop_front() {
            for next in self.neighbours(room) {
                if steps[next] == Self::NONE {
                    steps[next] = steps[room] + 1;
                    open.push_back(next);
                }
            }
        }
        steps
    }

    /// The rooms that its exits lead to.
    pub(super) fn neighbours(&self, room: usize) -> impl Iterator<Item = usize> {
        (self.exits[room].iter()).map(move |side| self.beside[room][side as usize] as usize)
    }

    pub(super) fn coast_sides(&self) -> usize {
        self.beside
            .iter()
            .flatten()
            .filter(|&&room| room == Self::NONE)
            .count()
    }
}
