//! What another program's systems may do to a draft's levels, passages, tide and challenges.

use tumbletide_base::files::Name;

use super::Draft;
use crate::{Bell, Passage, PassageKind, Tide, record::RoomChallenge};

impl Draft {
    /// Puts a room on a terrace, from the stage `regions` on. The dock's room must be at level 0.
    pub fn set_level(&mut self, room: [i32; 2], level: u8) {
        if let Some(index) = self.room(room) {
            (self.island.rooms[index].level, self.has_own_levels) = (level, true);
        }
    }

    /// Lays a passage from the first room to the second, from the stage `doors` on.
    pub fn add_passage(&mut self, between: [[i32; 2]; 2], kind: PassageKind) {
        if let [Some(from), Some(to)] = between.map(|hex| self.hex(hex)) {
            self.island.passages.push(Passage { from, to, kind });
            self.has_own_routes = true;
        }
    }

    /// Removes the passages that fail the test.
    pub fn retain_passages(&mut self, is_kept: impl FnMut(&Passage) -> bool) {
        self.island.passages.retain(is_kept);
        self.has_own_routes = true;
    }

    /// Hangs a bell in a room, from the stage `doors` on.
    pub fn add_bell(&mut self, room: [i32; 2]) {
        let bell = self.hex(room).map(|room| Bell { room });
        self.island.bells.extend(bell);
        self.has_own_routes = true;
    }

    /// Sets the tide on landing, from the stage `doors` on.
    pub fn set_tide(&mut self, tide: Tide) {
        (self.island.tide, self.has_own_routes) = (tide, true);
    }

    /// Sets whether taking the tablet of a room turns the tide.
    pub fn set_turns_tide(&mut self, room: [i32; 2], turns_tide: bool) {
        let place = (self.island.tablets.iter()).position(|tablet| tablet.room() == room);
        if let Some(place) =
            self.check(place.ok_or_else(|| format!("hex {room:?} holds no tablet")))
        {
            (self.island.tablets[place].turns_tide, self.has_own_routes) = (turns_tide, true);
        }
    }

    /// Puts a file of `challenges` in the place of a room's interior.
    pub fn set_challenge(&mut self, room: [i32; 2], challenge: &str) {
        let (layout, content) = (Name::new(challenge), self.content.clone());
        let kind = self
            .check(content.challenge(&layout))
            .and_then(|it| it.challenge);
        if let Some((index, kind)) = self.room(room).zip(kind) {
            self.island.rooms[index].challenge = Some(RoomChallenge { kind, layout });
        }
    }
}
