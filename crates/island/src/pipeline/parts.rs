//! What the stages hand on to each other, besides the components of [`rooms`](crate::rooms).

use bevy::{ecs::query::QueryData, prelude::*};
use hexx::Hex;

use super::RoomId;
use crate::{
    Content, Tide,
    content::{GroundTexture, Placement, furnish},
    hexes::Sides,
    record::{Decoration, Dock, Door, Key, Spawn},
    rooms::{ChallengeRoom, Prefab, SpecialRoom},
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

/// On a room with sides that passages open.
#[derive(Component, Clone, Copy)]
pub(crate) struct Mouths(pub Sides);

#[derive(Resource)]
pub(crate) struct TideOnLanding(pub Tide);

/// All that decides which layout a room has.
#[derive(QueryData)]
pub(crate) struct Furnishing {
    pub room: &'static RoomId,
    pub prefab: &'static Prefab,
    pub special: Option<&'static SpecialRoom>,
    pub challenge: Option<&'static ChallengeRoom>,
    pub mouths: Option<&'static Mouths>,
}

impl FurnishingItem<'_, '_> {
    pub fn placement(&self, content: &Content) -> Placement {
        let special =
            (self.special).and_then(|it| Some((content.special(&it.name).ok()?, it.rotation)));
        let challenge = (self.challenge).and_then(|it| content.challenge(&it.0).ok());
        let placement = furnish(self.prefab.0.placement, special, challenge);
        (self.mouths).map_or(placement, |mouths| placement.breached(mouths.0))
    }
}

#[derive(Resource)]
pub(crate) struct CriticalPath {
    pub dock: Dock,
    /// From the dock's room to the furthest one, or to a sketch's goal.
    pub rooms: Vec<RoomId>,
    /// For every room, the steps to it from the dock's.
    pub depth: Vec<u32>,
}

impl CriticalPath {
    pub fn contains(&self, room: RoomId) -> bool {
        self.rooms.get(self.depth[room] as usize) == Some(&room)
    }

    pub fn end(&self) -> RoomId {
        self.rooms[self.rooms.len() - 1]
    }

    /// Steps from the first room to the last. There is at least 1.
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
