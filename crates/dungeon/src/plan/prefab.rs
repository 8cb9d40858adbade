//! What a plan declares of itself, so that a generator can use it without running any physics.

use std::{fmt, ops};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Number, named_enum};

use super::{Orientation, Point};
use crate::Face;

named_enum! {
    pub enum Role as "role" {
        Entry = "entry",
        Room = "room",
        /// All its ways are always open, so it fits where nothing else would be fair.
        Crossing = "crossing",
        Vault = "vault",
        Hall = "hall",
        Gate = "gate",
        /// This role and the next two are for temporal dungeons.
        Portal = "portal",
        Chamber = "chamber",
        Passage = "passage",
    }
}

named_enum! {
    /// The orientations in which the generator may lay a prefab.
    #[derive(Default)]
    pub enum Turns as "way to lay it" {
        #[default]
        Any = "any",
        Upright = "upright",
        Never = "never",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    pub role: Role,
    #[serde(default)]
    pub turns: Turns,
    /// How often it is chosen, against the usual 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Number<0, 100>>,
    /// Nothing stands between its middle and its ways or corners, so a wanderer may pass.
    #[serde(default, skip_serializing_if = "ops::Not::not")]
    pub clear: bool,
    /// The ways in and out. A hall has one: its +x end, as it is reached from the other.
    pub ways: Vec<Way>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub niche: Option<Niche>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outside: Option<Outside>,
}

/// The downs in which a walker is sure to pass unhurt, between the room's floor and a hall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub face: Face,
    #[serde(default, skip_serializing_if = "Downs::is_empty")]
    pub open: Downs,
    /// The downs in which the way leads only into the room. `outward` has the reverse.
    #[serde(default, skip_serializing_if = "Downs::is_empty")]
    pub inward: Downs,
    #[serde(default, skip_serializing_if = "Downs::is_empty")]
    pub outward: Downs,
}

/// Where a prize or a lever goes, and the downs in which a walker can reach it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Niche {
    pub at: Point,
    pub on: Face,
    #[serde(default)]
    pub reach: Downs,
}

/// Where play starts, and the downs in which a walker can get back there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outside {
    pub at: Point,
    #[serde(default)]
    pub reach: Downs,
}

/// A set of directions of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<Face>", into = "Vec<Face>")]
pub struct Downs(u8);

impl Role {
    pub fn is_hall(self) -> bool {
        matches!(self, Self::Hall | Self::Gate | Self::Passage)
    }

    pub fn is_temporal(self) -> bool {
        matches!(self, Self::Portal | Self::Chamber | Self::Passage)
    }
}

impl Turns {
    pub fn allow(self, turn: Orientation) -> bool {
        match self {
            Self::Any => true,
            Self::Upright => turn.is_upright(),
            Self::Never => turn.is_as_drawn(),
        }
    }
}

impl Prefab {
    pub fn way(&self, face: Face) -> Option<&Way> {
        self.ways.iter().find(|way| way.face == face)
    }
}

impl Way {
    pub fn of(face: Face, entered: Downs, left: Downs) -> Self {
        Self {
            face,
            open: entered & left,
            inward: entered & !left,
            outward: left & !entered,
        }
    }

    pub fn entered(self) -> Downs {
        self.open | self.inward
    }

    pub fn left(self) -> Downs {
        self.open | self.outward
    }
}

impl Downs {
    pub const ALL: Self = Self(0b11_1111);

    pub fn has(self, down: Face) -> bool {
        self.0 >> down as u8 & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Face> {
        Face::each().filter(move |&down| self.has(down))
    }

    pub fn turned(self, turn: Orientation) -> Self {
        self.iter().map(|down| turn.face(down)).collect()
    }
}

impl FromIterator<Face> for Downs {
    fn from_iter<I: IntoIterator<Item = Face>>(downs: I) -> Self {
        Self((downs.into_iter()).fold(0, |bits, down| bits | 1 << down as u8))
    }
}

impl From<Vec<Face>> for Downs {
    fn from(downs: Vec<Face>) -> Self {
        downs.into_iter().collect()
    }
}

impl From<Downs> for Vec<Face> {
    fn from(downs: Downs) -> Self {
        downs.iter().collect()
    }
}

impl ops::BitAnd for Downs {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::BitOr for Downs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::Not for Downs {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

/// Writes the set as a room's file has it.
impl fmt::Display for Downs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Face::name).collect();
        write!(formatter, "{names:?}")
    }
}

impl fmt::Display for Way {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{ face = \"{}\"", self.face)?;
        let keys = [
            ("open", self.open),
            ("inward", self.inward),
            ("outward", self.outward),
        ];
        for (key, downs) in keys.into_iter().filter(|(_, downs)| !downs.is_empty()) {
            write!(formatter, ", {key} = {downs}")?;
        }
        write!(formatter, " }}")
    }
}
