//! The island, and each thing that is on it.

use std::{
    collections::HashMap,
    io::{self, Write},
    sync::Arc,
};

use bevy::prelude::{Component, Resource};
use hexx::Hex;
use pathfinding::prelude::bfs_reach;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    files::{Format, Name, UnknownName, named_enum, write_record},
    seed::Seed,
};

use super::{Bell, IslandRecord, Passage, PatternRoom, Place, Tide, wire};
use crate::{
    Content, Stage,
    content::{BreakableKind, CrewKind, GroundTexture, LootKind, ModelName},
    hexes::{Rotation, Side, Sides},
    layout::ChallengeKind,
    settings::Inputs,
};

pub(crate) const FORMAT: Format = Format {
    name: "tumbletide-island",
    version: 2,
};
/// The generator's version. Raise it whenever a seed's output changes.
pub(crate) const GENERATOR: u32 = 6;

/// A whole generated island. With `serde_json`, it is written as the record that the commands read.
/// Reading one back that way verifies it, as the commands do, and refuses one that breaks a
/// promise.
///
/// A hex is axial `[q, r]`. Hexes are flat-topped and 20 m apart, with +q towards +x and +r
/// towards +z. The lists of the stages that have not run are empty.
#[derive(Component, Clone)]
pub struct Island {
    pub(crate) generator: u32,
    #[doc(hidden)]
    pub seed: Seed,
    #[doc(hidden)]
    pub inputs: Inputs,
    /// Holds every prefab, special room, critter and zone that the island names.
    #[doc(hidden)]
    pub content: Arc<Content>,
    #[doc(hidden)]
    pub name: Option<String>,
    #[doc(hidden)]
    pub notes: Option<String>,
    /// The last stage that was run, if that was not the last of all.
    #[doc(hidden)]
    pub until: Option<Stage>,
    #[doc(hidden)]
    pub plan: Plan,
    #[doc(hidden)]
    pub ground: Option<GroundTexture>,
    #[doc(hidden)]
    pub rooms: Vec<Room>,
    #[doc(hidden)]
    pub beaches: Vec<Beach>,
    #[doc(hidden)]
    pub dock: Option<Dock>,
    #[doc(hidden)]
    pub critical_path: Vec<Hex>,
    #[doc(hidden)]
    pub doors: Vec<Door>,
    #[doc(hidden)]
    pub keys: Vec<Key>,
    #[doc(hidden)]
    pub tablets: Vec<Tablet>,
    #[doc(hidden)]
    pub tide: Tide,
    #[doc(hidden)]
    pub passages: Vec<Passage>,
    #[doc(hidden)]
    pub bells: Vec<Bell>,
    #[doc(hidden)]
    pub patterns: Vec<Name>,
    #[doc(hidden)]
    pub pattern_rooms: Vec<PatternRoom>,
    #[doc(hidden)]
    pub spawns: Vec<Spawn>,
    #[doc(hidden)]
    pub decorations: Vec<Decoration>,
}

impl Island {
    #[doc(hidden)]
    pub fn schema() -> Schema {
        FORMAT.schema::<IslandRecord>()
    }

    #[doc(hidden)]
    pub fn has_run(&self, stage: Stage) -> bool {
        self.until.is_none_or(|last| stage <= last)
    }

    /// The rooms in the order in which maps and keys number them, outwards from the dock.
    #[doc(hidden)]
    pub fn rooms_by_number(&self) -> Vec<Hex> {
        let rooms: HashMap<_, _> = self.rooms.iter().map(|room| (room.hex, room)).collect();
        let onward = |hex: &Hex| {
            rooms
                .get(hex)
                .copied()
                .into_iter()
                .flat_map(Room::neighbours)
        };
        (self.dock).map_or_else(Vec::new, |dock| bfs_reach(dock.room, onward).collect())
    }

    /// Writes the record on one line.
    #[doc(hidden)]
    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        write_record(sink, self)
    }
}

/// What the first two stages decided, before anything was placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub size: Size,
    pub quota: Option<Quota>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Resource)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub base_rooms: u32,
    pub specials: Vec<Name>,
}

/// How much of each thing an island is to have. [`Stage::Difficulty`] decides it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Resource,
)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Quota {
    /// From 7 to 200,000.
    pub rooms: u32,
    /// From 1 to 24, and fewer than the rooms.
    pub tablets: u32,
    /// Fewer are placed if the rooms can't hold them all.
    pub critters: u32,
    /// A room holds at most one.
    pub crew: u32,
    /// Besides the rewards of special rooms.
    pub chests: u32,
}

/// One hexagonal room of an [`Island`].
#[derive(Component, Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "wire::Room")]
#[schemars(with = "wire::Room")]
pub struct Room {
    #[doc(hidden)]
    pub hex: Hex,
    #[doc(hidden)]
    pub region: u32,
    #[doc(hidden)]
    pub prefab: Name,
    #[doc(hidden)]
    pub rotation: Rotation,
    #[doc(hidden)]
    pub exits: Sides,
    #[doc(hidden)]
    pub special: Option<Name>,
    /// How far the set piece is turned, if that is not as far as the prefab.
    pub(crate) special_rotation: Option<Rotation>,
    #[doc(hidden)]
    pub notes: Option<String>,
    #[doc(hidden)]
    pub level: u8,
    #[doc(hidden)]
    pub part_of: Option<Hex>,
    /// A bit for each part of its prefab that is left out.
    pub(crate) variant: u8,
    #[doc(hidden)]
    pub challenge: Option<RoomChallenge>,
    /// The side that the pier opens, if this is the dock's room.
    pub(crate) pier: Sides,
    /// The sides that passages open.
    #[doc(hidden)]
    pub mouths: Sides,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomChallenge {
    pub kind: ChallengeKind,
    /// The name of its file in `challenges`.
    pub layout: Name,
}

impl Room {
    /// A room on the beach's level, with all its sides shut.
    pub(crate) fn bare(hex: Hex, region: u32, prefab: Name) -> Self {
        Self {
            hex,
            region,
            prefab,
            rotation: Rotation::default(),
            exits: Sides::default(),
            special: None,
            special_rotation: None,
            notes: None,
            level: 0,
            part_of: None,
            variant: 0,
            challenge: None,
            pier: Sides::default(),
            mouths: Sides::default(),
        }
    }

    #[doc(hidden)]
    pub fn neighbours(&self) -> impl Iterator<Item = Hex> + use<> {
        let hex = self.hex;
        self.exits.iter().map(move |side| hex + side.step())
    }
}

/// A hex of sand, beside a room.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Beach {
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub hex: Hex,
}

/// Where the boat lies, and play begins.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dock {
    /// The beach that the pier crosses.
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    pub(crate) hex: Hex,
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub room: Hex,
}

impl Dock {
    /// The side of its room that opens onto the pier.
    #[doc(hidden)]
    pub fn side(self) -> Option<Side> {
        Side::between(self.room, self.hex)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct KeyId(pub u8);

impl KeyId {
    /// Each key has its own colour and symbol, and there are this many.
    pub const COUNT: usize = 12;
}

/// A locked way between two rooms.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Door {
    #[serde(with = "wire::hex_pair")]
    #[schemars(with = "[[i32; 2]; 2]")]
    #[doc(hidden)]
    pub between: [Hex; 2],
    #[doc(hidden)]
    pub key: KeyId,
}

/// It opens every [`Door`] that has its id, and is never used up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Key {
    #[doc(hidden)]
    pub id: KeyId,
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub room: Hex,
}

/// One of the things that the player has come for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tablet {
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub room: Hex,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[doc(hidden)]
    pub turns_tide: bool,
}

/// Something that starts in a room: a critter, one of the crew, loot or a breakable.
#[derive(Component, Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "wire::Spawn")]
#[schemars(with = "wire::Spawn")]
pub struct Spawn {
    #[doc(hidden)]
    pub place: Place,
    #[doc(hidden)]
    pub occupant: Occupant,
}

/// A spawn's class, with its kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Occupant {
    Critter(Name),
    Crew(CrewKind),
    Loot(LootKind),
    Breakable(BreakableKind),
}

named_enum! {
    /// What sort of thing a [`Spawn`] is.
    #[non_exhaustive]
    pub enum Class as "class" {
        /// Its kind is a file in `critters`.
        Critter = "critter",
        /// Someone to rescue.
        Crew = "crew",
        /// A chest, or a special room's reward.
        Loot = "loot",
        /// A bush, a crate or a barrel.
        Breakable = "breakable",
    }
}

impl Occupant {
    pub fn of(class: Class, kind: &str) -> Result<Self, UnknownName> {
        match class {
            Class::Critter => Ok(Self::Critter(Name::new(kind))),
            Class::Crew => CrewKind::parse(kind).map(Self::Crew),
            Class::Loot => LootKind::parse(kind).map(Self::Loot),
            Class::Breakable => BreakableKind::parse(kind).map(Self::Breakable),
        }
    }

    pub fn kind(&self) -> &str {
        match self {
            Self::Critter(name) => name.as_str(),
            Self::Crew(kind) => kind.name(),
            Self::Loot(kind) => kind.name(),
            Self::Breakable(kind) => kind.name(),
        }
    }
}

/// A plant or a prop, which stops nobody.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "wire::Decoration", into = "wire::Decoration")]
pub struct Decoration {
    #[doc(hidden)]
    pub place: Place,
    #[doc(hidden)]
    pub kind: ModelName,
}
