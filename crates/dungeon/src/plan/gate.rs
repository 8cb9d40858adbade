//! Gates, plates and catches, as a room's file gives them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, named_enum};

use super::{LeverPlan, Point};
use crate::Face;

/// A grille, 3 m square, that fills the half metre from `at` towards `face`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GatePlan {
    pub at: Point,
    pub face: Face,
    /// It opens only while one of these is down. With none, any will do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub floors: Vec<Face>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<NeedPlan>,
    /// What a sluice is called, where "the sluice" would not tell it from another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What the player is told while its need is not met.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Sand and water always pass it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leaks: bool,
    /// A walker never passes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub barred: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum NeedPlan {
    /// It is a sluice, which any of these opens to sand and water, and shuts.
    Handles(Vec<LeverPlan>),
    /// Sand or water weighs on the plate of this name.
    Weight(Name),
    /// Nothing weighs on the plate of this name.
    Bare(Name),
    /// Every mover of this name is at the far end of its travel.
    Seated(Name),
    /// The same, and once they all are, they lock there.
    Locked(Name),
    /// Nothing weighs on the gate itself.
    Drained,
}

/// A plate, 3 m square, in the surface that lies towards `on`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlatePlan {
    pub name: Name,
    pub at: Point,
    pub on: Face,
}

/// A handle that holds a mover at the far end of its travel. `at` is from the room's middle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Catch {
    pub kind: CatchKind,
    pub at: Point,
    pub on: Face,
    /// What it holds, as in "the brass plaque".
    pub title: String,
    /// What the player is told while the mover is not there to be held.
    pub text: String,
}

named_enum! {
    pub enum CatchKind as "catch" {
        Chock = "chock",
        Pin = "pin",
        Hook = "hook",
    }
}
