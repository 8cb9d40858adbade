//! Where the JSON's shape differs from the types that hold it.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::SerializeStruct};
use tumbletide_base::files::{Name, UnknownName};

use super::{Class, Occupant, Place};
use crate::{
    content::ModelName,
    hexes::{Rotation, Shown, Side},
};

/// Beyond this many hexes from the origin, positions in metres get too coarse for physics.
const FURTHEST_COORDINATE: u32 = 4000;

#[derive(Debug, thiserror::Error)]
pub(super) enum WireError {
    #[error("hex {0:?} is more than {FURTHEST_COORDINATE} from the origin")]
    TooFarOut([i32; 2]),
    #[error("room {0} has an exit to {1}, which is not beside it")]
    ExitNotBeside(Shown, Shown),
    #[error("in room {0}: {1}")]
    UnknownKind(Shown, UnknownName),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "[i32; 2]")]
#[schemars(with = "[i32; 2]")]
struct Axial(Hex);

impl TryFrom<[i32; 2]> for Axial {
    type Error = WireError;

    fn try_from(pair: [i32; 2]) -> Result<Self, WireError> {
        let near = pair
            .iter()
            .all(|coordinate| coordinate.unsigned_abs() <= FURTHEST_COORDINATE);
        near.then_some(Self(Hex::from_array(pair)))
            .ok_or(WireError::TooFarOut(pair))
    }
}

pub(super) mod hex {
    use super::{Axial, Deserialize, Deserializer, Hex, Serialize, Serializer};

    #[expect(
        clippy::trivially_copy_pass_by_ref,
        reason = "serde passes a reference"
    )]
    pub fn serialize<S: Serializer>(hex: &Hex, serializer: S) -> Result<S::Ok, S::Error> {
        hex.to_array().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Hex, D::Error> {
        Ok(Axial::deserialize(deserializer)?.0)
    }
}

pub(super) mod hexes {
    use super::{Axial, Deserialize, Deserializer, Hex, Serializer};

    pub fn serialize<S: Serializer>(hexes: &[Hex], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(hexes.iter().map(|hex| hex.to_array()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Hex>, D::Error> {
        Ok(Vec::<Axial>::deserialize(deserializer)?
            .into_iter()
            .map(|axial| axial.0)
            .collect())
    }
}

pub(super) mod hex_pair {
    pub use super::hexes::serialize;
    use super::{Axial, Deserialize, Deserializer, Hex};

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Hex; 2], D::Error> {
        Ok(<[Axial; 2]>::deserialize(deserializer)?.map(|axial| axial.0))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Room {
    hex: Axial,
    region: u32,
    prefab: Name,
    rotation: Rotation,
    exits: Vec<Axial>,
    special: Option<Name>,
    special_rotation: Option<Rotation>,
    notes: Option<String>,
}

impl TryFrom<Room> for super::Room {
    type Error = WireError;

    fn try_from(room: Room) -> Result<Self, WireError> {
        let Room {
            hex: Axial(hex),
            region,
            prefab,
            rotation,
            exits,
            special,
            special_rotation,
            notes,
        } = room;
        let side = |Axial(exit)| {
            Side::between(hex, exit).ok_or(WireError::ExitNotBeside(Shown(hex), Shown(exit)))
        };
        let exits = exits.into_iter().map(side).collect::<Result<_, _>>()?;
        Ok(Self {
            hex,
            region,
            prefab,
            rotation,
            exits,
            special,
            special_rotation,
            notes,
        })
    }
}

impl Serialize for super::Room {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut room = serializer.serialize_struct(
            "Room",
            6 + usize::from(self.notes.is_some()) + usize::from(self.special_rotation.is_some()),
        )?;
        room.serialize_field("hex", &self.hex())?;
        room.serialize_field("region", &self.region)?;
        room.serialize_field("prefab", &self.prefab)?;
        room.serialize_field("rotation", &self.rotation)?;
        room.serialize_field("exits", &self.exits().collect::<Vec<_>>())?;
        room.serialize_field("special", &self.special)?;
        if let Some(rotation) = &self.special_rotation {
            room.serialize_field("special_rotation", rotation)?;
        }
        if let Some(notes) = &self.notes {
            room.serialize_field("notes", notes)?;
        }
        room.end()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Spawn {
    room: Axial,
    class: Class,
    kind: String,
    at: [f32; 2],
}

impl TryFrom<Spawn> for super::Spawn {
    type Error = WireError;

    fn try_from(
        Spawn {
            room: Axial(room),
            class,
            kind,
            at,
        }: Spawn,
    ) -> Result<Self, WireError> {
        let occupant = Occupant::of(class, &kind)
            .map_err(|error| WireError::UnknownKind(Shown(room), error))?;
        Ok(Self {
            place: Place::new(room, at.into()),
            occupant,
        })
    }
}

impl Serialize for super::Spawn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut spawn = serializer.serialize_struct("Spawn", 4)?;
        spawn.serialize_field("room", &self.place.hex().to_array())?;
        spawn.serialize_field("class", &self.class())?;
        spawn.serialize_field("kind", self.occupant.kind())?;
        spawn.serialize_field("at", &self.place.at().to_array())?;
        spawn.end()
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Decoration {
    #[serde(with = "hex")]
    #[schemars(with = "[i32; 2]")]
    hex: Hex,
    kind: ModelName,
    at: [f32; 2],
}

impl From<Decoration> for super::Decoration {
    fn from(Decoration { hex, kind, at }: Decoration) -> Self {
        Self {
            place: Place::new(hex, at.into()),
            kind,
        }
    }
}

impl From<super::Decoration> for Decoration {
    fn from(super::Decoration { place, kind }: super::Decoration) -> Self {
        Self {
            hex: place.hex(),
            kind,
            at: place.at().to_array(),
        }
    }
}
