//! A dungeon's file: where its rooms are, and the halls between them.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Point;
use crate::{
    dungeon::Face,
    files::{Exactly, Name, Number},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    pub title: String,
    /// Where the middle of the player's body starts. It is the way out too.
    pub start: Point,
    pub facing: Face,
    /// The first turn waits until the player is this far from the start.
    pub well_inside: Number<0, 500>,
    pub rooms: Vec<Placement>,
    #[serde(default)]
    pub halls: Vec<Hall>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Placement {
    pub plan: Name,
    pub at: Point,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

/// The middles of its two ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Exactly<Point, 2>")]
pub(crate) struct Hall(pub Point, pub Point);

#[derive(Debug, thiserror::Error)]
#[error("a hall must be 1 m long or more, and run along an axis, or level and at 45° to x and z")]
pub(crate) struct CrookedHall;

impl Hall {
    pub fn direction(self) -> Vec3 {
        (*self.1 - *self.0).normalize_or_zero()
    }

    pub fn is_diagonal(self) -> bool {
        let diagonal = Vec3::new(1.0, 0.0, 1.0).normalize();
        self.direction().abs().abs_diff_eq(diagonal, 1e-4)
    }
}

impl TryFrom<Exactly<Point, 2>> for Hall {
    type Error = CrookedHall;

    fn try_from(Exactly([from, to]): Exactly<Point, 2>) -> Result<Self, CrookedHall> {
        let hall = Self(from, to);
        let is_straight = hall.direction().abs().element_sum() < 1.0001;
        let is_sound = from.distance(*to) >= 1.0 && (is_straight || hall.is_diagonal());
        is_sound.then_some(hall).ok_or(CrookedHall)
    }
}
