//! An island that another program's systems are working on.

use std::{collections::HashMap, fmt::Display, ops::Deref};

use bevy::prelude::*;
use hexx::Hex;
use pathfinding::prelude::{bfs, bfs_reach};
use tumbletide_base::files::Name;

use super::Stage;
use crate::{
    Beach, Class, Decoration, Dock, Door, Island, Key, KeyId, ModelName, Occupant, Quota, Room,
    Spawn, Tablet,
    hexes::{Shown, Side, Sides},
    record::Place,
};

/// How far from the origin a hex may be, in hexes. There is a limit because the stages keep a grid
/// that covers all the land.
const FURTHEST_HEX: u32 = 1500;

/// The island so far, as the systems of a [`Pipeline`](super::Pipeline) see it. It reads as an
/// [`Island`].
///
/// A mistake, such as a hex that is no room, is not told at once: the pipeline ends with them all.
/// A system may change what its stage or an earlier one made. One that replaces a stage must call:
///
/// | stage | calls |
/// | --- | --- |
/// | size | [`set_base_rooms`](Self::set_base_rooms) |
/// | difficulty | [`quota_mut`](Self::quota_mut) |
/// | regions | [`add_room`](Self::add_room) and [`open`](Self::open), to join 7 rooms or more |
/// | beaches | [`add_beach`](Self::add_beach), on every free hex beside a room |
/// | critical path | [`moor`](Self::moor), and [`add_tablet`](Self::add_tablet) in the path's last room |
/// | doors | [`add_door`](Self::add_door) and [`add_key`](Self::add_key), to lock some tablet away |
/// | population, decoration | nothing |
///
/// Your systems need not know of terraces, landmarks or passages. Where a change of yours conflicts
/// with the built-in ones, those give way: rooms are lowered, a landmark becomes plain rooms, and
/// the passages are taken out.
#[derive(Resource)]
pub struct Draft {
    pub(super) island: Island,
    /// Each hex's index in the island's rooms.
    rooms: HashMap<Hex, usize>,
    pub(super) mistakes: Vec<String>,
    /// Whether the systems have set a level, or changed the passages or the tide. What they have
    /// set is held to the promises, and does not give way.
    pub(super) has_own_levels: bool,
    pub(super) has_own_routes: bool,
}

impl Deref for Draft {
    type Target = Island;

    fn deref(&self) -> &Island {
        &self.island
    }
}

impl Draft {
    /// The room count that the difficulty then scales.
    pub fn set_base_rooms(&mut self, rooms: u32) {
        self.island.plan.size.base_rooms = rooms;
    }

    /// What the later stages are to place. The stage `difficulty` works it out afresh.
    pub fn quota_mut(&mut self) -> &mut Quota {
        self.island.plan.quota.get_or_insert_default()
    }

    /// Adds a room with all its sides shut. It is given a prefab that fits, once your systems have
    /// run.
    pub fn add_room(&mut self, hex: [i32; 2], region: u32) {
        if let Some(hex) = self.hex(hex) {
            self.rooms.insert(hex, self.island.rooms.len());
            (self.island.rooms).push(Room::bare(hex, region, Name::new("")));
        }
    }

    /// Opens the wall between two rooms.
    pub fn open(&mut self, between: [[i32; 2]; 2]) {
        self.change_wall(between, Sides::with);
    }

    /// Walls up the way between two rooms.
    pub fn shut(&mut self, between: [[i32; 2]; 2]) {
        self.change_wall(between, |exits, side| {
            exits.without(Sides::default().with(side))
        });
    }

    /// Gives a room a prefab of your choice, which is turned to fit its exits as they now are.
    pub fn set_prefab(&mut self, room: [i32; 2], prefab: &str) {
        let (Some(index), name) = (self.room(room), Name::new(prefab)) else {
            return;
        };
        let (open, content) = (self.open_sides(index), self.content.clone());
        let Some(prefab) = self.check(content.prefab(&name)) else {
            return;
        };
        if let Some(rotation) = prefab.rotations(open).next() {
            let room = &mut self.island.rooms[index];
            (room.prefab, room.rotation, room.variant) = (name, rotation, 0);
        } else {
            self.mistakes.push(format!(
                "the prefab `{name}` can't be turned to open {open}, as room {room:?} does"
            ));
        }
    }

    /// Puts a set piece from `specials` in a room.
    pub fn set_special(&mut self, room: [i32; 2], special: &str) {
        if let Some(index) = self.room(room) {
            self.island.rooms[index].special = Some(Name::new(special));
        }
    }

    /// Gives a room text of your own, which records and renderings keep.
    pub fn set_notes(&mut self, room: [i32; 2], notes: impl Into<String>) {
        if let Some(index) = self.room(room) {
            self.island.rooms[index].notes = Some(notes.into());
        }
    }

    /// Names the island, in place of the name that the last stage would roll.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.island.name = Some(name.into());
    }

    /// Adds a beach. The hex must be beside a room.
    pub fn add_beach(&mut self, hex: [i32; 2]) {
        let beach = self.hex(hex).map(|hex| Beach { hex });
        self.island.beaches.extend(beach);
    }

    /// Runs the pier from a room over a beach, and traces the critical path from there.
    pub fn moor(&mut self, room: [i32; 2], beach: [i32; 2]) {
        let (Some(_), Some(hex)) = (self.room(room), self.hex(beach)) else {
            return;
        };
        let room = Hex::from_array(room);
        let onward = |hex: &Hex| self.island.rooms[self.rooms[hex]].neighbours();
        let furthest = bfs_reach(room, onward).last();
        let path = bfs(&room, onward, |&hex| Some(hex) == furthest);
        (self.island.dock, self.island.critical_path) =
            (Some(Dock { hex, room }), path.unwrap_or_default());
    }

    /// Puts a tablet in a room. A room holds at most one.
    pub fn add_tablet(&mut self, room: [i32; 2]) {
        let tablet = self.hex(room).map(|room| Tablet {
            room,
            turns_tide: false,
        });
        self.island.tablets.extend(tablet);
    }

    /// Puts a door in the opening between two rooms. `key` is the id of the key that opens it.
    pub fn add_door(&mut self, between: [[i32; 2]; 2], key: u8) {
        if let [Some(near), Some(far)] = between.map(|hex| self.hex(hex)) {
            self.island.doors.push(Door {
                between: [near, far],
                key: KeyId(key),
            });
        }
    }

    /// Puts a key in a room, which must be within `key_distance` rooms of one of the key's doors.
    /// `id` is from 0 to 11.
    pub fn add_key(&mut self, room: [i32; 2], id: u8) {
        let key = self.hex(room).map(|room| Key {
            id: KeyId(id),
            room,
        });
        self.island.keys.extend(key);
    }

    /// The points at which a room's prefab has space for a class, in metres from its middle.
    #[must_use]
    pub fn spawn_points(&self, room: [i32; 2], class: Class) -> Vec<Vec2> {
        let room = self.rooms.get(&Hex::from_array(room));
        let Some(site) = room.and_then(|&index| self.content.site(&self.island.rooms[index]))
        else {
            return Vec::new();
        };
        let spots = &site.layout.interior.spots;
        let points = match class {
            Class::Critter => &spots.critters,
            Class::Crew => &spots.crew,
            Class::Loot => &spots.loot,
            Class::Breakable => &spots.breakables,
        };
        points
            .iter()
            .map(|&point| site.rotation.apply(point))
            .collect()
    }

    /// `at` is in metres from the room's middle, on any open ground.
    pub fn add_spawn(&mut self, room: [i32; 2], class: Class, kind: &str, at: Vec2) {
        if let (Some(hex), Some(occupant)) = (self.hex(room), self.check(Occupant::of(class, kind)))
        {
            let place = Place::new(hex, at);
            self.island.spawns.push(Spawn { place, occupant });
        }
    }

    /// Removes the spawns that fail the test.
    pub fn retain_spawns(&mut self, is_kept: impl FnMut(&Spawn) -> bool) {
        self.island.spawns.retain(is_kept);
    }

    /// `at` is in metres from the middle of a room or a beach.
    pub fn add_decoration(&mut self, hex: [i32; 2], kind: &str, at: Vec2) {
        if let (Some(hex), Some(kind)) = (self.hex(hex), self.check(ModelName::new(kind))) {
            let place = Place::new(hex, at);
            self.island.decorations.push(Decoration { place, kind });
        }
    }

    /// Removes the decorations that fail the test.
    pub fn retain_decorations(&mut self, is_kept: impl FnMut(&Decoration) -> bool) {
        self.island.decorations.retain(is_kept);
    }

    pub(super) fn of(mut island: Island, stage: Stage) -> Self {
        island.until = Some(stage).filter(|&stage| stage != Stage::Decoration);
        Self {
            rooms: island.rooms.iter().map(|room| room.hex).zip(0..).collect(),
            island,
            mistakes: Vec::new(),
            has_own_levels: false,
            has_own_routes: false,
        }
    }

    /// The hex must be a room's.
    pub(super) fn room_mut(&mut self, hex: Hex) -> &mut Room {
        &mut self.island.rooms[self.rooms[&hex]]
    }

    pub(super) fn open_sides(&self, index: usize) -> Sides {
        let room = &self.island.rooms[index];
        let pier = self
            .island
            .dock
            .filter(|dock| dock.room == room.hex)
            .and_then(Dock::side);
        pier.map_or(room.exits, |side| room.exits.with(side))
    }

    fn change_wall(&mut self, between: [[i32; 2]; 2], change: impl Fn(Sides, Side) -> Sides) {
        let [Some(near), Some(far)] = between.map(|hex| self.room(hex)) else {
            return;
        };
        let [from, to] = between.map(Hex::from_array);
        let apart = || format!("rooms {} and {} share no wall", Shown(from), Shown(to));
        if let Some(side) = self.check(Side::between(from, to).ok_or_else(apart)) {
            for (room, side) in [(near, side), (far, side.opposite())] {
                let exits = &mut self.island.rooms[room].exits;
                *exits = change(*exits, side);
            }
        }
    }

    pub(super) fn hex(&mut self, hex: [i32; 2]) -> Option<Hex> {
        let is_near = hex.iter().all(|part| part.unsigned_abs() <= FURTHEST_HEX);
        let far = || format!("hex {hex:?} is more than {FURTHEST_HEX} from the origin");
        self.check(is_near.then_some(Hex::from_array(hex)).ok_or_else(far))
    }

    pub(super) fn room(&mut self, hex: [i32; 2]) -> Option<usize> {
        let found = self.rooms.get(&Hex::from_array(hex)).copied();
        self.check(found.ok_or_else(|| format!("hex {hex:?} is no room")))
    }

    pub(super) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result
            .map_err(|error| self.mistakes.push(error.to_string()))
            .ok()
    }
}
