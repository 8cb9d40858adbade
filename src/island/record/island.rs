//! The island, and each thing that is on it.

use std::io::{self, Write};

use bevy::prelude::Resource;
use hexx::Hex;
use serde::{Deserialize, Serialize};

use super::{Place, wire};
use crate::{
    files::{Format, Name, write_record},
    island::{
        Stage,
        content::{BreakableKind, CrewKind, GroundTexture, LootKind, PlantKind},
        hexes::{Rotation, Side, Sides},
        settings::Inputs,
    },
    seed::Seed,
};

pub(in crate::island) const FORMAT: Format = Format {
    name: "tumbletide-island",
    version: 1,
};
/// Rises whenever a seed's output changes.
pub(in crate::island) const GENERATOR: u32 = 3;

/// A whole generated island.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Island {
    pub(in crate::island) format: String,
    pub(in crate::island) version: u32,
    pub(in crate::island) generator: u32,
    pub(crate) seed: Seed,
    pub(crate) inputs: Inputs,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) notes: Option<String>,
    /// The last stage that was run, if that was not the last of all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) until: Option<Stage>,
    #[serde(default)]
    pub(crate) plan: Plan,
    #[serde(default)]
    pub(crate) ground: Option<GroundTexture>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) beaches: Vec<Beach>,
    pub(crate) dock: Option<Dock>,
    #[serde(with = "wire::hexes")]
    pub(crate) critical_path: Vec<Hex>,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<Key>,
    pub(crate) tablets: Vec<Tablet>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) decorations: Vec<Decoration>,
}

impl Island {
    /// Its rooms. There are none before [`Stage::Regions`].
    #[must_use]
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub size: Size,
    pub quota: Option<Quota>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Resource)]
#[serde(deny_unknown_fields)]
pub(crate) struct Size {
    pub base_rooms: u32,
    pub specials: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Resource)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quota {
    pub rooms: u32,
    pub tablets: u32,
    pub critters: u32,
    pub crew: u32,
    pub chests: u32,
}

/// One hexagonal room of an [`Island`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "wire::Room")]
pub struct Room {
    pub(crate) hex: Hex,
    pub(crate) region: u32,
    pub(crate) prefab: Name,
    pub(crate) rotation: Rotation,
    pub(crate) exits: Sides,
    pub(crate) special: Option<Name>,
    pub(crate) notes: Option<String>,
}

impl Room {
    /// Where it lies, as axial `[q, r]`.
    #[must_use]
    pub fn hex(&self) -> [i32; 2] {
        self.hex.to_array()
    }

    /// The neighbouring rooms that can be walked to, with doors open.
    pub fn exits(&self) -> impl Iterator<Item = [i32; 2]> {
        self.neighbours().map(Hex::to_array)
    }

    pub(crate) fn neighbours(&self) -> impl Iterator<Item = Hex> + use<> {
        let hex = self.hex;
        self.exits.iter().map(move |side| hex + side.step())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Beach {
    #[serde(with = "wire::hex")]
    pub hex: Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dock {
    /// The beach that the pier crosses.
    #[serde(with = "wire::hex")]
    pub hex: Hex,
    #[serde(with = "wire::hex")]
    pub room: Hex,
}

impl Dock {
    /// The side of its room that opens onto the pier.
    pub fn side(self) -> Option<Side> {
        Side::between(self.room, self.hex)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct KeyId(pub u8);

impl KeyId {
    /// Each key has its own colour and symbol, and there are this many.
    pub const COUNT: usize = 12;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Door {
    #[serde(with = "wire::hex_pair")]
    pub between: [Hex; 2],
    pub key: KeyId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Key {
    pub id: KeyId,
    #[serde(with = "wire::hex")]
    pub room: Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tablet {
    #[serde(with = "wire::hex")]
    pub room: Hex,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "wire::Spawn")]
pub(crate) struct Spawn {
    pub place: Place,
    pub occupant: Occupant,
}

/// A spawn's class, with its kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Occupant {
    Critter(Name),
    Crew(CrewKind),
    Loot(LootKind),
    Breakable(BreakableKind),
}

impl Occupant {
    pub fn kind(&self) -> &str {
        match self {
            Self::Critter(name) => name.as_str(),
            Self::Crew(kind) => kind.name(),
            Self::Loot(kind) => kind.name(),
            Self::Breakable(kind) => kind.name(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "wire::Decoration", into = "wire::Decoration")]
pub(crate) struct Decoration {
    pub place: Place,
    pub kind: PlantKind,
}
