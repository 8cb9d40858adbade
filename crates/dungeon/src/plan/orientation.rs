//! The 24 ways in which a cube can be laid in a grid.

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::Exactly;

use crate::Face;

/// Where a plan's +x and +y point once it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Exactly<Face, 2>")]
#[schemars(with = "Exactly<Face, 2>")]
pub struct Orientation(Face, Face);

#[derive(Debug, thiserror::Error)]
#[error("a `turn` is where +x and +y go, so its two directions must be on different axes")]
pub struct Folded;

impl Orientation {
    pub const AS_DRAWN: Self = Self(Face::PlusX, Face::PlusY);

    pub fn all() -> impl Iterator<Item = Self> {
        let pairs = Face::each().flat_map(|x| Face::each().map(move |y| Exactly([x, y])));
        pairs.filter_map(|pair| pair.try_into().ok())
    }

    /// Each way to lay a hall with its +x towards a face. An upright one is first, if there is one.
    pub fn towards(face: Face) -> impl Iterator<Item = Self> {
        let mut all: Vec<_> = Self::all().filter(|turn| turn.0 == face).collect();
        all.sort_by_key(|turn| !turn.is_upright());
        all.into_iter()
    }

    pub fn is_upright(self) -> bool {
        self.1 == Face::PlusY
    }

    pub fn is_as_drawn(&self) -> bool {
        *self == Self::AS_DRAWN
    }

    pub fn vector(self, drawn: Vec3) -> Vec3 {
        let (x, y) = (self.0.vector(), self.1.vector());
        x * drawn.x + y * drawn.y + x.cross(y) * drawn.z
    }

    pub fn face(self, drawn: Face) -> Face {
        Face::towards(self.vector(drawn.vector()))
    }

    /// The inverse of `face`: which of the plan's own directions lies along `placed` in the
    /// dungeon.
    pub fn drawn(self, placed: Face) -> Face {
        let (x, y, placed) = (self.0.vector(), self.1.vector(), placed.vector());
        Face::towards(Vec3::from([x, y, x.cross(y)].map(|axis| axis.dot(placed))))
    }
}

impl Default for Orientation {
    fn default() -> Self {
        Self::AS_DRAWN
    }
}

impl TryFrom<Exactly<Face, 2>> for Orientation {
    type Error = Folded;

    fn try_from(Exactly([x, y]): Exactly<Face, 2>) -> Result<Self, Folded> {
        (x != y && x != y.opposite())
            .then_some(Self(x, y))
            .ok_or(Folded)
    }
}
