//! Promises 4 and 5: every key is needed, can be had, and lies near its door.

use std::collections::{HashMap, HashSet};

use hexx::Hex;
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::{Audit, Breach};
use crate::{
    KeyId,
    hexes::Shown,
    record::{Dock, Key},
};

/// Each door, under both orders of its rooms.
type Doors = HashMap<[Hex; 2], KeyId>;

impl Audit<'_> {
    pub(super) fn check_locks(&mut self, dock: Dock) {
        let known_breaches = self.breaches.len();
        let doors = self.index_doors();
        self.check_key_list();
        if self.breaches.len() > known_breaches {
            return;
        }

        let island = self.island;
        let specials = island
            .rooms
            .iter()
            .filter(|room| room.special.is_some())
            .map(|room| room.hex);
        let prizes: Vec<Hex> = specials
            .chain(island.tablets.iter().map(|tablet| tablet.room))
            .collect();
        // Keys are never used up, so the order in which they are found can't matter.
        let with_all = self.explore(dock.room, &doors, None);
        for &key in &island.keys {
            let (id, room) = (key.id.0, Shown(key.room));
            if !with_all.contains(&key.room) {
                self.breaches.push(Breach::KeyLockedAway(id, room));
                continue;
            }
            let without = self.explore(dock.room, &doors, Some(key.id));
            self.require(
                prizes.iter().any(|prize| !without.contains(prize)),
                Breach::KeyGuardsNothing(id, room),
            );
            let limit = island.inputs.settings.key_distance;
            self.require(
                self.has_door_within(limit, key, &doors),
                Breach::KeyTooFar(id, room, limit),
            );
        }
    }

    fn index_doors(&mut self) -> Doors {
        let island = self.island;
        self.require(!island.doors.is_empty(), Breach::NoDoor);
        let ids: HashSet<KeyId> = island.keys.iter().map(|key| key.id).collect();
        let mut doors = Doors::new();
        for door in &island.doors {
            let [a, b] = door.between;
            let is_new = doors.insert([a, b], door.key).is_none();
            doors.insert([b, a], door.key);
            self.require(
                is_new && self.neighbours(a).any(|next| next == b),
                Breach::DoorMisplaced(Shown(a), Shown(b)),
            );
            self.require(
                ids.contains(&door.key),
                Breach::KeyMissing(Shown(a), Shown(b), door.key.0),
            );
        }
        doors
    }

    fn check_key_list(&mut self) {
        let mut ids = HashSet::new();
        for key in &self.island.keys {
            self.require(
                ids.insert(key.id) && usize::from(key.id.0) < KeyId::COUNT,
                Breach::BadKeyId(Shown(key.room)),
            );
            self.require(
                self.rooms.contains_key(&key.room),
                Breach::NoSuchRoom("key", Shown(key.room)),
            );
        }
    }

    /// The rooms that a player comes to, who picks up every key but `ignored`.
    fn explore(&self, start: Hex, doors: &Doors, ignored: Option<KeyId>) -> HashSet<Hex> {
        let mut held = HashSet::new();
        let mut behind_doors: HashMap<KeyId, Vec<Hex>> = HashMap::new();
        let (mut reached, mut open) = (HashSet::new(), vec![start]);
        while let Some(hex) = open.pop() {
            if !reached.insert(hex) {
                continue;
            }
            for key in self
                .island
                .keys
                .iter()
                .filter(|key| key.room == hex && Some(key.id) != ignored)
            {
                held.insert(key.id);
                open.extend(behind_doors.remove(&key.id).unwrap_or_default());
            }
            for next in self.neighbours(hex) {
                match doors.get(&[hex, next]) {
                    Some(key) if !held.contains(key) => {
                        behind_doors.entry(*key).or_default().push(next);
                    }
                    _ => open.push(next),
                }
            }
        }
        reached
    }

    fn has_door_within(&self, limit: u32, key: Key, doors: &Doors) -> bool {
        let is_its_door = |hex: Hex, next: Hex| doors.get(&[hex, next]) == Some(&key.id);
        let onward = |&hex: &Hex| {
            self.neighbours(hex)
                .filter(move |&next| !is_its_door(hex, next))
                .map(|next| (next, 1))
        };
        dijkstra_reach(&key.room, onward)
            .take_while(|room| room.total_cost <= limit)
            .any(|room| {
                self.neighbours(room.node)
                    .any(|next| is_its_door(room.node, next))
            })
    }
}
