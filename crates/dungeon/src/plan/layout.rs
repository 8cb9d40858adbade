//! A dungeon's file: where its rooms are, and the halls between them.

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Exactly, Name, Number};

use super::{Dressing, GatePlan, Installation, Orientation, Point, PrizeKind, Wanderer, When};
use crate::Face;

/// From one room's middle to the next, in a dungeon that has links.
pub const PITCH_METRES: f32 = 12.0;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub title: String,
    /// Where the middle of the player's body starts. It is the way out too.
    pub start: Point,
    pub facing: Face,
    /// The first turn waits until the player is this far from the start.
    pub well_inside: Number<0, 500>,
    pub rooms: Vec<Placement>,
    #[serde(default)]
    pub halls: Vec<Hall>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mechanisms: Vec<Installation>,
    /// Gates that stand in halls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GatePlan>,
    /// The prize to bring out, if it is not the root and the powders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quest: Option<PrizeKind>,
    /// It shifts in time, and never turns.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub temporal: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wanderers: Vec<Wanderer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
    /// What is told to one who wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
}

/// The dungeon's history, with a sentence for each event.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    pub purpose: String,
    pub builders: String,
    pub successors: String,
    pub calamity: String,
}

/// A hall from a plan, half way between the middles of two rooms.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub plan: Name,
    pub at: Point,
    #[serde(default, skip_serializing_if = "Orientation::is_as_drawn")]
    pub turn: Orientation,
    #[serde(default, skip_serializing_if = "When::is_always")]
    pub when: When,
}

impl Layout {
    /// A layout with no rooms yet.
    pub(crate) fn starting_at(start: Point) -> Self {
        Self {
            title: String::new(),
            start,
            facing: Face::PlusZ,
            well_inside: Number(0.0),
            rooms: Vec::new(),
            halls: Vec::new(),
            links: Vec::new(),
            mechanisms: Vec::new(),
            gates: Vec::new(),
            quest: None,
            temporal: false,
            wanderers: Vec::new(),
            history: None,
            ending: None,
        }
    }

    /// Whether the dungeon is a grid: put together from prefabs, and proved by what they declare.
    pub fn is_grid(&self) -> bool {
        !self.links.is_empty()
    }

    pub fn has_mechanisms(&self) -> bool {
        !self.mechanisms.is_empty()
    }

    /// Whether it is proved by what its prefabs or its mechanisms declare, and so may be of any size.
    pub fn is_declared(&self) -> bool {
        self.is_grid() || self.has_mechanisms()
    }

    /// The prizes that the player must bring out. A quest for one prize lists it twice.
    pub fn quest(&self) -> [PrizeKind; 2] {
        let drawn = [PrizeKind::Root, PrizeKind::Powders];
        self.quest.map_or(drawn, |kind| [kind; 2])
    }
}

impl History {
    pub fn sentences(&self) -> [&str; 4] {
        [
            &self.purpose,
            &self.builders,
            &self.successors,
            &self.calamity,
        ]
        .map(String::as_str)
    }
}

impl Placement {
    pub(crate) fn new(plan: &Name, at: Vec3, turn: Orientation) -> Self {
        Self {
            plan: plan.clone(),
            at: Point(at),
            turn,
            dressings: Vec::new(),
            notes: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub plan: Name,
    pub at: Point,
    #[serde(default, skip_serializing_if = "Orientation::is_as_drawn")]
    pub turn: Orientation,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dressings: Vec<Dressing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

/// A straight hall, given by the middles of its two ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Exactly<Point, 2>")]
#[schemars(with = "Exactly<Point, 2>")]
pub struct Hall(pub Point, pub Point);

#[derive(Debug, thiserror::Error)]
#[error("a hall must be 1 m long or more, and run along an axis, or level and at 45° to x and z")]
pub struct CrookedHall;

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
