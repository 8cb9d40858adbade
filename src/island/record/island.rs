//! The island, and each thing that is on it.

use std::{
    io::{self, Write},
    sync::Arc,
};

use bevy::prelude::{Component, Resource};
use hexx::Hex;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::{IslandRecord, Place, wire};
use crate::{
    files::{Format, Name, UnknownName, named_enum, write_record},
    island::{
        Content, Stage,
        content::{BreakableKind, CrewKind, GroundTexture, LootKind, PlantKind},
        hexes::{Rotation, Side, Sides},
        settings::Inputs,
    },
    seed::Seed,
};

pub(in crate::island) const FORMAT: Format = Format {
    name: "tumbletide-island",
    version: 2,
};
/// Rises whenever a seed's output changes.
pub(in crate::island) const GENERATOR: u32 = 4;

/// A whole generated island. With `serde_json`, it is written as the record that the commands read.
/// Reading one back that way verifies it, as the commands do, and refuses one that breaks a promise.
///
/// A hex is axial `[q, r]`. Hexes are flat-topped and 20 m apart, with +q towards +x and +r
/// towards +z. The lists of the stages that have not run are empty.
#[derive(Component, Clone)]
pub struct Island {
    pub(in crate::island) generator: u32,
    pub(crate) seed: Seed,
    pub(crate) inputs: Inputs,
    /// It has every prefab, special room, critter and zone that the island names.
    pub(crate) content: Arc<Content>,
    pub(crate) name: Option<String>,
    pub(crate) notes: Option<String>,
    /// The last stage that was run, if that was not the last of all.
    pub(crate) until: Option<Stage>,
    pub(crate) plan: Plan,
    pub(crate) ground: Option<GroundTexture>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) beaches: Vec<Beach>,
    pub(crate) dock: Option<Dock>,
    pub(crate) critical_path: Vec<Hex>,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<Key>,
    pub(crate) tablets: Vec<Tablet>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) decorations: Vec<Decoration>,
}

impl Island {
    pub(crate) fn schema() -> Schema {
        FORMAT.schema::<IslandRecord>()
    }

    pub(crate) fn has_run(&self, stage: Stage) -> bool {
        self.until.is_none_or(|last| stage <= last)
    }

    /// Writes the record on one line.
    pub(crate) fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        write_record(sink, self)
    }
}

/// What the first two stages decided, before anything was placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub size: Size,
    pub quota: Option<Quota>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Resource)]
#[serde(deny_unknown_fields)]
pub(crate) struct Size {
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
    pub(crate) hex: Hex,
    pub(crate) region: u32,
    pub(crate) prefab: Name,
    pub(crate) rotation: Rotation,
    pub(crate) exits: Sides,
    pub(crate) special: Option<Name>,
    /// How far the set piece is turned, if that is not as far as the prefab.
    pub(crate) special_rotation: Option<Rotation>,
    pub(crate) notes: Option<String>,
}

impl Room {
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = Hex> + use<> {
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
    pub(crate) hex: Hex,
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
    pub(crate) room: Hex,
}

impl Dock {
    /// The side of its room that opens onto the pier.
    pub(crate) fn side(self) -> Option<Side> {
        Side::between(self.room, self.hex)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub(crate) struct KeyId(pub u8);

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
    pub(crate) between: [Hex; 2],
    pub(crate) key: KeyId,
}

/// It opens every [`Door`] that has its id, and is never used up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub(crate) id: KeyId,
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    pub(crate) room: Hex,
}

/// One of the things that the player has come for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tablet {
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    pub(crate) room: Hex,
}

/// Something that starts in a room: a critter, one of the crew, loot or a breakable.
#[derive(Component, Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "wire::Spawn")]
#[schemars(with = "wire::Spawn")]
pub struct Spawn {
    pub(crate) place: Place,
    pub(crate) occupant: Occupant,
}

/// A spawn's class, with its kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Occupant {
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
    pub(crate) place: Place,
    pub(crate) kind: PlantKind,
}
