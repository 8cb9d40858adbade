//! An island's rooms as a graph, at any stage. A room is known by its index in the island's list.

use bevy::platform::collections::HashMap;
use hexx::Hex;

use crate::{Island, hexes::Sides};

pub struct RoomGraph {
    places: HashMap<Hex, u32>,
    /// For each room, the room beyond each side, or [`Self::NONE`].
    beside: Vec<[u32; 6]>,
    pub(super) exits: Vec<Sides>,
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
        self.flood(start, &self.exits, &mut steps);
        steps
    }

    pub(super) fn coast_sides(&self) -> usize {
        self.beside
            .iter()
            .flatten()
            .filter(|&&room| room == Self::NONE)
            .count()
    }

    /// Searches breadth first from `start` through `exits`. It fills in `steps` for each room that
    /// has no count yet, and returns the rooms that it reached.
    pub(super) fn flood(&self, start: usize, exits: &[Sides], steps: &mut [u32]) -> Vec<usize> {
        let (mut reached, mut index) = (vec![start], 0);
        steps[start] = 0;
        while let Some(&room) = reached.get(index) {
            for side in exits[room].iter() {
                let next = self.beside[room][side as usize] as usize;
                if steps[next] == Self::NONE {
                    steps[next] = steps[room] + 1;
                    reached.push(next);
                }
            }
            index += 1;
        }
        reached
    }
}
