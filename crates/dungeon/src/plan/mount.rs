//! How a moving thing is fixed to the dungeon.

use std::fmt;

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, value::MapAccessDeserializer},
};
use tumbletide_base::files::{Exactly, Number};

use super::Point;
use crate::Face;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Mount {
    /// Free to roll, in a track that leads it back.
    Rolling,
    /// Free, and pushed by sand and water. The proof does not count on where it ends up.
    Loose,
    /// Loose, and paddled by whoever stands on it.
    Raft,
    Hinge {
        axis: Face,
        /// Anticlockwise about the axis, from where it starts.
        degrees: Exactly<Number<-175, 175>, 2>,
        /// Newton metres that draw it back to where it starts, which must be one of its stops.
        spring: Option<Number<0, 1_000_000>>,
    },
    /// Free to swing every way. `drag` is the share of its swing that it loses each second.
    Gimbal { drag: Number<0, 50> },
    /// Along a straight track, which may run into the rock.
    Slide {
        by: Point,
        /// The share of its weight that draws it back to where it starts, or if negative, away.
        spring: Number<-1, 1>,
    },
    /// Kept turning, anticlockwise about the axis.
    Driven { axis: Face, rpm: Number<-60, 60> },
}

/// Names match in any letter case, which serde's own reading of an enum does not allow.
pub(super) fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Mount, D::Error> {
    deserializer.deserialize_any(MountVisitor)
}

struct MountVisitor;

impl<'de> de::Visitor<'de> for MountVisitor {
    type Value = Mount;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a mount, or a table with one")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Mount, E> {
        Mount::deserialize(name.trim().to_lowercase().into_deserializer())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Mount, A::Error> {
        Mount::deserialize(MapAccessDeserializer::new(map))
    }
}
