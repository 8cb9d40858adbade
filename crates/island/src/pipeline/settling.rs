//! Makes the terraces, landmarks and passages give way to another program's changes, so that a
//! system which knows nothing of them still leaves a sound island.

use std::collections::{HashMap, HashSet};

use hexx::Hex;

use super::{Land, Relief, Ways};
use crate::{Island, Room, hexes::Sides};

impl Island {
    /// A landmark that has been walled up, built in or moored to becomes plain rooms.
    pub(super) fn dissolve_broken_landmarks(&mut self) {
        let firsts: HashMap<Hex, Hex> = (self
            .rooms
            .iter()
            .filter_map(|room| Some((room.hex, room.part_of?))))
        .collect();
        let mut broken = HashSet::new();
        for (room, first) in (self.rooms.iter()).filter_map(|room| Some((room, room.part_of?))) {
            let is_whole = inner_sides(room, &firsts).without(room.exits).is_empty()
                && self.content.landmark(&room.prefab).is_ok()
                && room.special.is_none()
                && room.challenge.is_none()
                && self.dock.is_none_or(|dock| dock.room != room.hex);
            broken.extend((!is_whole).then_some(first));
        }
        for door in &self.doors {
            let [near, far] = door.between.map(|hex| firsts.get(&hex));
            broken.extend(near.filter(|_| near == far));
        }
        for room in &mut self.rooms {
            room.part_of = room.part_of.filter(|first| !broken.contains(first));
        }
    }

    /// Lowers the dock's room to the beach, and any room that a new exit would climb to too
    /// steeply. The rooms must be in order, row by row, with mutual exits.
    pub(super) fn settle_levels(&mut self) {
        if self.rooms.iter().all(|room| room.level == 0) {
            return;
        }
        let land = Land::new(self.rooms.iter().map(|room| room.hex).collect());
        if land.count() != self.rooms.len() {
            return;
        }
        let firsts: HashMap<Hex, Hex> = (self
            .rooms
            .iter()
            .filter_map(|room| Some((room.hex, room.part_of?))))
        .collect();
        let level = |room: &Room| room.level * u8::from(room.pier.is_empty());
        let mut relief = Relief {
            levels: self.rooms.iter().map(level).collect(),
            inner: (self.rooms.iter().map(|room| inner_sides(room, &firsts))).collect(),
        };
        let exits = self.rooms.iter().map(|room| room.exits).collect();
        relief.settle(&Ways { land: &land, exits });
        for (room, level) in self.rooms.iter_mut().zip(relief.levels) {
            room.level = level;
        }
    }
}

fn inner_sides(room: &Room, firsts: &HashMap<Hex, Hex>) -> Sides {
    Sides::matching(|side| {
        room.part_of.is_some() && firsts.get(&(room.hex + side.step())) == room.part_of.as_ref()
    })
}
