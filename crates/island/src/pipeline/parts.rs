//! What the stages hand on to each other, besides the components of [`rooms`](crate::rooms).

use bevy::prelude::*;
use hexx::Hex;

use super::RoomId;
use crate::{
    content::GroundTexture,
    hexes::Sides,
    record::{Decoration, Dock, Door, Key, Spawn},
};

/// On every entity of an island, so that they can all be cleared away.
#[derive(Component, Default)]
pub(crate) struct Scratch;

#[derive(Component, Clone, Copy)]
#[require(Scratch)]
pub(crate) struct BeachCap {
    pub hex: Hex,
    /// The sides that touch land.
    pub land: Sides,
}

/// A key, with every door that it opens.
#[derive(Component)]
#[require(Scratch)]
pub(crate) struct Lock {
    pub key: Key,
    pub doors: Vec<Door>,
}

#[derive(Resource)]
pub(crate) struct CriticalPath {
    pub dock: Dock,
    /// From the dock's room to the furthest one.
    pub rooms: Vec<RoomId>,
    /// For every room, the steps to it from the dock's.
    pub depth: Vec<u32>,
}

impl CriticalPath {
    pub fn contains(&self, room: RoomId) -> bool {
        self.rooms[self.depth[room] as usize] == room
    }

    /// Steps from the first room to the last. There are at least 2, since no coastal room touches
    /// every other room.
    pub fn steps(&self) -> u32 {
        self.rooms.len() as u32 - 1
    }
}

/// The spawns are a list rather than entities, since a large island has millions.
#[derive(Resource)]
pub(crate) struct Population(pub Vec<Spawn>);

#[derive(Resource)]
pub(crate) struct Scenery {
    pub name: Option<String>,
    pub plants: Vec<Decoration>,
    pub ground: GroundTexture,
}

/// The beach caps sorted row by row, whatever the order of the query.
pub(crate) fn in_rows<'a>(caps: impl IntoIterator<Item = &'a BeachCap>) -> Vec<BeachCap> {
    let mut caps: Vec<_> = caps.into_iter().copied().collect();
    caps.sort_unstable_by_key(|cap| (cap.hex.y, cap.hex.x));
    caps
}
