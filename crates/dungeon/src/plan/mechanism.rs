//! A file in `mechanisms`: a few rooms that work together, which a tumbling dungeon is built from.

use std::ops::{self, Range};

use bevy::math::{IVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, Number, named_enum};

use super::{Declarations, Element, Point, RoomPlan};
use crate::Face;

/// The size of a cell of the generator's grid. Each door lies on a line through the middles of cells.
pub const CELL_SIZE_METRES: Vec3 = Vec3::new(16.0, 16.0, 18.0);

named_enum! {
    pub enum Purpose as "purpose" {
        /// It has the way outside, and the winding key in its niche.
        Entry = "entry",
        /// It has two doors, and must be worked to get from the first to the second.
        Puzzle = "puzzle",
        /// Its doors need only turns. Those that are not used are walled up.
        Junction = "junction",
        /// A dead end, with a prize in its niche.
        Vault = "vault",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mechanism {
    pub title: String,
    pub purpose: Purpose,
    /// How often it is chosen, against the usual 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Number<0, 100>>,
    /// It is one room, 9 m each way, that a wanderer can pass through.
    #[serde(default, skip_serializing_if = "ops::Not::not")]
    pub clear: bool,
    /// The middle of each room but the first. All of a mechanism's points are from the first room's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub middles: Vec<Point>,
    pub doors: Vec<Door>,
    /// Where a prize goes, in the first room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub niche: Option<super::LeverPlan>,
    /// Where play starts, in an entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Point>,
    /// A record keeps these among its `plans`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<RoomPlan>,
    #[serde(default)]
    pub declares: Declarations,
}

/// Where a hall meets a mechanism.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub at: Point,
    pub face: Face,
}

/// A mechanism in a layout. Its rooms are placed one after another, from `first_room` on.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Installation {
    pub mechanism: Name,
    pub first_room: usize,
    /// The indices of the doors that are walled up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walled: Vec<usize>,
}

impl Mechanism {
    /// A TOML file with any of these keys is a mechanism.
    pub const OWN_KEYS: [&str; 2] = ["purpose", "declares"];

    pub fn room_count(&self) -> usize {
        1 + self.middles.len()
    }

    pub fn middle(&self, room: usize) -> Vec3 {
        (room.checked_sub(1)).map_or(Vec3::ZERO, |index| *self.middles[index])
    }

    /// The name that a record gives the plan of one of a mechanism's rooms.
    pub fn plan_name(name: &Name, room: usize) -> Name {
        Name::new(&format!("{name}-{}", room + 1))
    }
}

impl Door {
    /// The cell that it leads out of.
    pub fn cell(self) -> IVec3 {
        ((*self.at - self.face.vector() * 0.25) / CELL_SIZE_METRES)
            .round()
            .as_ivec3()
    }
}

impl Installation {
    pub fn rooms(&self, mechanism: &Mechanism) -> Range<usize> {
        self.first_room..self.first_room.saturating_add(mechanism.room_count())
    }
}

impl RoomPlan {
    /// The least and greatest corners of its hollows and its portals.
    pub fn bounds(&self) -> [Vec3; 2] {
        let ends = self.architecture.iter().filter_map(Element::portal_end);
        ends.fold(self.extent(), |[min, max], it| [min.min(it), max.max(it)])
    }

    /// Leaves out the portal that ends at a point.
    pub(crate) fn wall_up(&mut self, end: Vec3) {
        self.architecture.retain(|it| it.portal_end() != Some(end));
    }
}

impl Element {
    /// The middle of a portal's narrow end.
    pub fn portal_end(&self) -> Option<Vec3> {
        let &Self::Portal { at, face, from, to } = self else {
            return None;
        };
        Some(*at + face.vector() * (from.0 - to.0))
    }
}
