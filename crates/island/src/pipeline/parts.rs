//! The components and resources that the stages hand on to each other.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::files::Name;

use super::RoomId;
use crate::{
    content::{Content, Fit, GroundTexture, Placement},
    hexes::{Rotation, Sides},
    record::{Decoration, Dock, Door, Key, Spawn},
};

/// On every entity of an island, so that they can all be cleared away.
#[derive(Component, Default)]
pub(crate) struct Scratch;

#[derive(Component)]
#[require(Scratch)]
pub(crate) struct Region(pub u32);

#[derive(Component)]
pub(crate) struct Exits(pub Sides);

#[derive(Component)]
pub(crate) struct Prefab(pub Fit);

#[derive(Component)]
pub(crate) struct SpecialRoom {
    pub name: Name,
    /// If it is not to be turned as the room's prefab is.
    pub rotation: Option<Rotation>,
}

impl Prefab {
    /// The layout that its room really has.
    pub fn furnished(&self, special: Option<&SpecialRoom>, content: &Content) -> Placement {
        let piece = special.and_then(|special| content.special(&special.name).ok());
        content.furnish(
            self.0.placement,
            piece,
            special.and_then(|special| special.rotation),
        )
    }
}

#[derive(Component)]
pub(crate) struct HoldsTablet;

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

    /// Steps from the first room to the last. It is at least 2, since no coastal room touches all.
    pub fn steps(&self) -> u32 {
        self.rooms.len() as u32 - 1
    }
}

/// Lists rather than entities, since a large island has millions.
#[derive(Resource)]
pub(crate) struct Population(pub Vec<Spawn>);

#[derive(Resource)]
pub(crate) struct Scenery {
    pub name: Option<String>,
    pub plants: Vec<Decoration>,
    pub ground: GroundTexture,
}

/// The caps in a fixed order, whatever the order of the query.
pub(crate) fn in_rows<'a>(caps: impl IntoIterator<Item = &'a BeachCap>) -> Vec<BeachCap> {
    let mut caps: Vec<_> = caps.into_iter().copied().collect();
    caps.sort_unstable_by_key(|cap| (cap.hex.y, cap.hex.x));
    caps
}
