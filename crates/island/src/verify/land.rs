//! Promises 1 to 3: rooms join up, beaches ring them, and the critical path is what it claims.

use std::collections::{HashMap, HashSet};

use hexx::Hex;
use pathfinding::directed::{bfs::bfs_reach, dijkstra::dijkstra_all};

use super::{Audit, Breach};
use crate::{ROOM_COUNTS, hexes::Shown, record::Dock};

impl Audit<'_> {
    pub(super) fn index_rooms(&mut self) {
        let rooms = &self.island.rooms;
        self.require(
            rooms.len() <= *ROOM_COUNTS.end() as usize,
            Breach::TooManyRooms(rooms.len()),
        );
        for room in rooms {
            let is_new = self.rooms.insert(room.hex, room).is_none();
            self.require(is_new, Breach::SharedHex(Shown(room.hex)));
        }
    }

    pub(super) fn check_exits(&mut self) {
        for room in &self.island.rooms {
            for beyond in room.neighbours() {
                let mutual = self.neighbours(beyond).any(|back| back == room.hex);
                self.require(mutual, Breach::OneWayExit(Shown(room.hex), Shown(beyond)));
            }
        }
    }

    pub(super) fn check_reach(&mut self) {
        let start = self
            .island
            .dock
            .map_or(self.island.rooms[0].hex, |dock| dock.room);
        let reached: HashSet<Hex> = bfs_reach(start, |&hex| self.neighbours(hex)).collect();
        for room in &self.island.rooms {
            self.require(
                reached.contains(&room.hex),
                Breach::Unreachable(Shown(room.hex), Shown(start)),
            );
        }
    }

    pub(super) fn check_beaches(&mut self) {
        let mut beaches = HashSet::new();
        for hex in self.island.beaches.iter().map(|beach| beach.hex) {
            self.require(
                beaches.insert(hex) && !self.rooms.contains_key(&hex),
                Breach::SharedHex(Shown(hex)),
            );
            let on_coast = hex
                .all_neighbors()
                .iter()
                .any(|next| self.rooms.contains_key(next));
            self.require(on_coast, Breach::StrayBeach(Shown(hex)));
        }
        for room in &self.island.rooms {
            for next in room.hex.all_neighbors() {
                let capped = self.rooms.contains_key(&next) || beaches.contains(&next);
                self.require(capped, Breach::BareCoast(Shown(room.hex), Shown(next)));
            }
        }
    }

    pub(super) fn check_dock(&mut self, dock: Dock) {
        let beaches: HashSet<Hex> = self.island.beaches.iter().map(|beach| beach.hex).collect();
        if !(beaches.contains(&dock.hex)
            && self.rooms.contains_key(&dock.room)
            && dock.side().is_some())
        {
            return self
                .breaches
                .push(Breach::DockAdrift(Shown(dock.hex), Shown(dock.room)));
        }
        // Sails right round the island, hugging the beaches, from a hex that is surely outside.
        let is_offshore = |hex: &Hex| {
            !beaches.contains(hex)
                && !self.rooms.contains_key(hex)
                && hex
                    .all_neighbors()
                    .iter()
                    .any(|next| beaches.contains(next))
        };
        let outermost = beaches
            .iter()
            .max_by_key(|hex| (hex.x, hex.y))
            .unwrap_or(&dock.hex);
        let mut sea = bfs_reach(*outermost + Hex::X, |hex| {
            hex.all_neighbors().into_iter().filter(is_offshore)
        });
        let on_open_sea = sea.any(|hex| hex.unsigned_distance_to(dock.hex) == 1);
        drop(sea);
        self.require(on_open_sea, Breach::DockLandlocked(Shown(dock.room)));
    }

    pub(super) fn check_path(&mut self, dock: Dock) {
        let mut tablets = HashSet::new();
        for room in self.island.tablets.iter().map(|tablet| tablet.room) {
            self.require(
                self.rooms.contains_key(&room),
                Breach::NoSuchRoom("tablet", Shown(room)),
            );
            self.require(tablets.insert(room), Breach::TwoTablets(Shown(room)));
        }

        let path = &self.island.critical_path;
        let Some(&last) = path.last().filter(|_| path[0] == dock.room) else {
            return self.breaches.push(Breach::PathStart(Shown(dock.room)));
        };
        let walks: HashMap<Hex, (Hex, usize)> = dijkstra_all(&dock.room, |&hex| {
            self.neighbours(hex).map(|next| (next, 1))
        });
        let steps_to = |hex: Hex| walks.get(&hex).map_or(0, |&(_, steps)| steps);
        let stray = (1..path.len()).find(|&step| {
            steps_to(path[step]) != step
                || !self
                    .neighbours(path[step - 1])
                    .any(|next| next == path[step])
        });
        self.breaches
            .extend(stray.map(|step| Breach::PathStrays(Shown(path[step]))));
        let is_chosen = self.island.inputs.sketch.goal() == Some(last) && last != dock.room;
        let mut rooms = self.island.rooms.iter().filter(|_| !is_chosen);
        let further = rooms.find(|room| steps_to(room.hex) > steps_to(last));
        self.breaches
            .extend(further.map(|room| Breach::PathShort(Shown(last), Shown(room.hex))));
        self.require(tablets.contains(&last), Breach::NoLastTablet(Shown(last)));
    }
}
