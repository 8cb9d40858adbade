//! Finds doors for each pinned key and a key for each pinned door, and keeps the old locks that
//! still work.
//!
//! A lock shuts off a region: all that can be reached from some room without coming nearer to the
//! dock. Two such regions nest or lie apart, as those of the stage `doors` do.

use hexx::Hex;
use pathfinding::prelude::{bfs_reach, dijkstra_reach};

use super::{Conflict, Pin, fitting::Attempt, pin::wall};
use crate::{
    Door, Island, Key, KeyId, Tablet,
    pipeline::{Land, RoomId, Ways},
};

/// The most rooms that are weighed for one key, or for the far side of its door.
const MOST_TRIED: usize = 48;

pub(super) struct Lock {
    key: RoomId,
    id: KeyId,
    /// The near room of each is first.
    doors: Vec<[RoomId; 2]>,
    is_behind: Vec<bool>,
}

struct Locksmith<'a> {
    attempt: &'a Attempt<'a>,
    island: &'a mut Island,
    ways: Ways<'a>,
    depth: Vec<u32>,
    locks: Vec<Lock>,
}

impl Attempt<'_> {
    /// Gives the island its pinned locks, and those of the old ones that can stay. A tablet that is
    /// not pinned may move, to give a lock something to guard.
    pub fn lay_locks(&self, island: &mut Island) -> Result<(), Conflict> {
        let land = Land::new(island.rooms.iter().map(|room| room.hex).collect());
        let ways = Ways {
            land: &land,
            exits: island.rooms.iter().map(|room| room.exits).collect(),
        };
        let mut depth = vec![0; land.count()];
        for visit in ways.flood(land.room_at(island.critical_path[0]).as_slice()) {
            depth[visit.room] = visit.steps;
        }
        let mut smith = Locksmith {
            attempt: self,
            island,
            ways,
            depth,
            locks: Vec::new(),
        };
        let mut ids: Vec<_> = (0..KeyId::COUNT as u8).map(KeyId).collect();
        ids.sort_by_key(|&id| {
            (
                self.sketch.doors().all(|it| it.key != id),
                self.sketch.key(id).is_none(),
            )
        });
        ids.into_iter().try_for_each(|id| smith.lay(id))?;
        smith.locks.sort_by_key(|lock| lock.id);
        for Lock { key, id, doors, .. } in smith.locks {
            island.keys.push(Key {
                id,
                room: land.hex(key),
            });
            let door = |between: [RoomId; 2]| Door {
                between: between.map(|it| land.hex(it)),
                key: id,
            };
            island.doors.extend(doors.into_iter().map(door));
        }
        let old_place = |door: &Door| self.base.doors.iter().position(|it| it == door);
        island.doors.sort_by_key(|door| (door.key, old_place(door)));
        Ok(())
    }
}

impl Locksmith<'_> {
    fn lay(&mut self, id: KeyId) -> Result<(), Conflict> {
        let (sketch, base, land) = (self.attempt.sketch, self.attempt.base, self.ways.land);
        let pinned: Vec<_> = sketch.doors().filter(|door| door.key == id).collect();
        let old: Vec<_> = base
            .doors
            .iter()
            .copied()
            .filter(|door| door.key == id)
            .collect();
        let key = sketch.key(id).and_then(|key| land.room_at(key.room));
        let old_key =
            (base.keys.iter().find(|key| key.id == id)).and_then(|key| land.room_at(key.room));
        let lock = match (&pinned[..], key) {
            ([], None) => {
                let is_still = |&key: &RoomId| !self.attempt.luck.is_shaken(land.hex(key));
                let kept = old_key.filter(is_still).and_then(|key| self.lock(id, key, &self.beyond(&old)));
                self.locks.extend(kept.filter(|lock| self.has_prize(lock) && lock.doors.len() <= old.len() + 1));
                return Ok(());
            }
            ([], Some(key)) => self.doors_for(id, key, &old).ok_or_else(|| {
                let reason = format!("key {} has no door within `key_distance` that it could be fetched for", id.0);
                Conflict::at([land.hex(key)], reason)
            })?,
            (doors, _) => self.key_for(id, doors, key, old_key).ok_or_else(|| {
                let hexes = doors.iter().flat_map(|door| door.between);
                let reason = format!("key {} must lie on the dock's side of its door and within `key_distance` of it, and no way may lead around the door", id.0);
                Conflict::at(hexes.chain(key.map(|it| land.hex(it))), reason)
            })?,
        };
        if !self.has_prize(&lock) {
            self.give_tablet(&lock)?;
        }
        self.locks.push(lock);
        Ok(())
    }

    /// The room behind each door.
    fn beyond(&self, doors: &[Door]) -> Vec<RoomId> {
        let far = |door: &Door| {
            let rooms = door
                .between
                .iter()
                .filter_map(|&hex| self.ways.land.room_at(hex));
            rooms.max_by_key(|&room| self.depth[room])
        };
        doors.iter().filter_map(far).collect()
    }

    /// The old doors if they are near enough, or else as few as shut off a prize.
    fn doors_for(&self, id: KeyId, key: RoomId, old: &[Door]) -> Option<Lock> {
        let is_tidal = |&[near, far]: &[RoomId; 2]| {
            let between = wall([near, far].map(|it| self.ways.land.hex(it)));
            (self.attempt.base.passages.iter()).any(|it| wall([it.from, it.to]) == between)
                || (self.attempt.base.doors.iter()).any(|it| wall(it.between) == between)
        };
        let cost = |lock: &Lock| {
            2 * lock.doors.len()
                + 7 * usize::from(!self.has_prize(lock))
                + 3 * usize::from(lock.doors.iter().any(is_tidal))
                + 2 * usize::from(lock.doors.iter().any(|door| door[0] == key))
        };
        let fresh = || {
            let near = bfs_reach(key, |&room| self.ways.from(room)).take(MOST_TRIED);
            near.filter_map(|far| self.lock(id, key, &[far]))
                .min_by_key(cost)
        };
        self.lock(id, key, &self.beyond(old))
            .filter(|it| self.has_prize(it))
            .or_else(fresh)
    }

    fn key_for(
        &self,
        id: KeyId,
        doors: &[Door],
        key: Option<RoomId>,
        old: Option<RoomId>,
    ) -> Option<Lock> {
        let (land, beyond) = (self.ways.land, self.beyond(doors));
        let mut near: Vec<_> = bfs_reach(beyond[0], |&room| self.ways.from(room))
            .take(MOST_TRIED)
            .collect();
        near.sort_by_key(|&room| {
            let is_taken = self.island.rooms[room].special.is_some()
                || self.locks.iter().any(|it| it.key == room);
            (
                is_taken,
                self.island.critical_path.contains(&land.hex(room)),
                !self.ways.is_dead_end(room),
            )
        });
        let keys = key.map_or_else(|| old.into_iter().chain(near).collect(), |key| vec![key]);
        let mut lock = keys
            .into_iter()
            .find_map(|key| self.lock(id, key, &beyond))?;
        // One pinned door may stand behind another, but not all of them.
        let is_laid = |door: &&Door| {
            lock.doors
                .iter()
                .any(|it| wall(it.map(|it| land.hex(it))) == wall(door.between))
        };
        let (outer, inner): (Vec<&Door>, Vec<&Door>) = doors.iter().partition(is_laid);
        for door in inner {
            let mut rooms = [
                land.room_at(door.between[0])?,
                land.room_at(door.between[1])?,
            ];
            rooms.sort_by_key(|&room| self.depth[room]);
            lock.doors.push(rooms);
        }
        (!outer.is_empty()).then_some(lock)
    }

    /// The lock that shuts off the regions of these rooms, if it is fair with its key in `key`.
    fn lock(&self, id: KeyId, key: RoomId, beyond: &[RoomId]) -> Option<Lock> {
        let (ways, land, depth) = (&self.ways, self.ways.land, &self.depth);
        let (mut is_behind, mut behind) = (vec![false; land.count()], Vec::new());
        for &far in beyond {
            let inward =
                |&room: &RoomId| ways.from(room).filter(move |&it| depth[it] >= depth[far]);
            if !is_behind[far] {
                behind.extend(
                    bfs_reach(far, inward)
                        .filter(|&it| !std::mem::replace(&mut is_behind[it], true)),
                );
            }
        }
        let ways_in = behind
            .iter()
            .flat_map(|&far| ways.from(far).map(move |near| [near, far]));
        let doors: Vec<_> = ways_in.filter(|door| !is_behind[door[0]]).collect();
        let is_free = |&[near, far]: &[RoomId; 2]| {
            let parts = [near, far].map(|room| self.island.rooms[room].part_of);
            let is_others = |door: Door| {
                door.key != id && wall(door.between) == wall([near, far].map(|it| land.hex(it)))
            };
            (parts[0].is_none() || parts[0] != parts[1])
                && self
                    .locks
                    .iter()
                    .all(|lock| !lock.doors.contains(&[near, far]))
                && !self.attempt.sketch.doors().any(is_others)
        };
        let is_inside = |hex: Hex| land.room_at(hex).is_some_and(|room| is_behind[room]);
        let is_bypassed = self.attempt.sketch.passages().any(|it| {
            is_inside(it.from) != is_inside(it.to) && (is_inside(it.to) || !it.kind.is_one_way())
        });
        let is_fair = !is_behind[key] && !is_bypassed && doors.iter().all(is_free);
        let lock = Lock {
            key,
            id,
            doors,
            is_behind,
        };
        (is_fair && self.is_near(&lock) && self.can_fetch_all(&lock)).then_some(lock)
    }

    fn is_near(&self, lock: &Lock) -> bool {
        let outside = |&room: &RoomId| {
            self.ways
                .from(room)
                .filter(|&it| !lock.is_behind[it])
                .map(|it| (it, 1))
        };
        dijkstra_reach(&lock.key, outside)
            .take_while(|it| it.total_cost <= self.island.inputs.settings.key_distance)
            .any(|it| lock.doors.iter().any(|door| door[0] == it.node))
    }

    fn can_fetch_all(&self, added: &Lock) -> bool {
        let mut shut: Vec<_> = self.locks.iter().chain([added]).collect();
        while let Some(found) = shut
            .iter()
            .position(|it| shut.iter().all(|other| !other.is_behind[it.key]))
        {
            shut.swap_remove(found);
        }
        shut.is_empty()
    }

    fn prizes_behind(&self, lock: &Lock) -> impl Iterator<Item = Hex> {
        let specials = self
            .island
            .rooms
            .iter()
            .filter(|it| it.special.is_some())
            .map(|it| it.hex);
        let prizes = specials.chain(self.island.tablets.iter().map(|it| it.room));
        prizes.filter(|&hex| {
            self.ways
                .land
                .room_at(hex)
                .is_some_and(|it| lock.is_behind[it])
        })
    }

    fn has_prize(&self, lock: &Lock) -> bool {
        self.prizes_behind(lock).next().is_some()
    }

    /// Moves a tablet that nothing needs behind the lock, or adds one.
    fn give_tablet(&mut self, lock: &Lock) -> Result<(), Conflict> {
        let (land, sketch) = (self.ways.land, self.attempt.sketch);
        let rooms = land
            .rooms()
            .filter(|&it| lock.is_behind[it] && !sketch.bars_tablet(land.hex(it)));
        let deepest = rooms.max_by_key(|&room| self.depth[room]).ok_or_else(|| {
            let reason = format!(
                "key {} would guard no tablet and no special room",
                lock.id.0
            );
            Conflict::at(
                lock.doors[0]
                    .into_iter()
                    .chain([lock.key])
                    .map(|it| land.hex(it)),
                reason,
            )
        })?;
        let is_spare = |&Tablet { room, .. }: &Tablet| {
            self.island.critical_path.last() != Some(&room)
                && !sketch.has(&Pin::Tablet(room, true))
                && self
                    .locks
                    .iter()
                    .all(|it| self.prizes_behind(it).any(|prize| prize != room))
        };
        if let Some(spare) = self.island.tablets.iter().position(is_spare) {
            self.island.tablets.remove(spare);
        }
        self.island.tablets.push(Tablet {
            room: land.hex(deepest),
            turns_tide: false,
        });
        Ok(())
    }
}
