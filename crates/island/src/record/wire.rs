//! Where the JSON's shape differs from the types that hold it.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    ser::{SerializeMap, SerializeStruct},
};
use tumbletide_base::files::{Name, UnknownName};

use super::{Class, Occupant, Place, RoomChallenge};
use crate::{
    content::ModelName,
    hexes::{Rotation, Shown, Side},
    layout::{ChallengeKind, VARIANTS},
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
    #[error("room {0} has a `variant` that is not below {VARIANTS}")]
    NoSuchVariant(Shown),
    #[error("room {0} has a `challenge_layout`, but no `challenge`")]
    LayoutOfNoChallenge(Shown),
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
    /// Its terrace, from 0 at the beach.
    #[serde(default)]
    level: u8,
    /// On each hex of a room that covers several: the first of those hexes. Its `prefab` then
    /// names a landmark.
    part_of: Option<Axial>,
    /// A bit for each part of its prefab that is left out.
    #[serde(default)]
    variant: u8,
    /// What it asks of the player. A key that lies in it is won by that.
    challenge: Option<ChallengeKind>,
    /// The challenge's file, if that is not named as its kind is.
    challenge_layout: Option<Name>,
}

impl TryFrom<Room> for super::Room {
    type Error = WireError;

    fn try_from(room: Room) -> Result<Self, WireError> {
        let Axial(hex) = room.hex;
        let side = |Axial(exit)| {
            Side::between(hex, exit).ok_or(WireError::ExitNotBeside(Shown(hex), Shown(exit)))
        };
        if room.variant >= VARIANTS {
            return Err(WireError::NoSuchVariant(Shown(hex)));
        } else if room.challenge.is_none() && room.challenge_layout.is_some() {
            return Err(WireError::LayoutOfNoChallenge(Shown(hex)));
        }
        let challenge = room.challenge.map(|kind| RoomChallenge {
            kind,
            layout: (room.challenge_layout).unwrap_or_else(|| Name::new(kind.name())),
        });
        Ok(Self {
            rotation: room.rotation,
            exits: room.exits.into_iter().map(side).collect::<Result<_, _>>()?,
            special: room.special,
            special_rotation: room.special_rotation,
            notes: room.notes,
            level: room.level,
            part_of: room.part_of.map(|first| first.0),
            variant: room.variant,
            challenge,
            ..Self::bare(hex, room.region, room.prefab)
        })
    }
}

impl Serialize for super::Room {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut room = serializer.serialize_map(None)?;
        room.serialize_entry("hex", &self.hex())?;
        room.serialize_entry("region", &self.region)?;
        room.serialize_entry("prefab", &self.prefab)?;
        room.serialize_entry("rotation", &self.rotation)?;
        room.serialize_entry("exits", &self.exits().collect::<Vec<_>>())?;
        room.serialize_entry("special", &self.special)?;
        if self.level > 0 {
            room.serialize_entry("level", &self.level)?;
        }
        if let Some(rotation) = &self.special_rotation {
            room.serialize_entry("special_rotation", rotation)?;
        }
        if let Some(first) = self.part_of {
            room.serialize_entry("part_of", &first.to_array())?;
        }
        if self.variant != 0 {
            room.serialize_entry("variant", &self.variant)?;
        }
        if let Some(challenge) = &self.challenge {
            room.serialize_entry("challenge", &challenge.kind)?;
            room.serialize_entry("challenge_layout", &challenge.layout)?;
        }
        if let Some(notes) = &self.notes {
            room.serialize_entry("notes", notes)?;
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
