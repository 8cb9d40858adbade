//! What the player does in a temporal dungeon, and what must be seen or carried first.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::Name;

use super::{Era, Moment, Point, PrizeKind};
use crate::machine::Moved;

/// Something to do in a temporal dungeon.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handle {
    pub at: Point,
    pub does: Effect,
    /// The action that the player is offered. `text` is shown once it is done.
    pub deed: String,
    pub text: String,
    /// It is offered only once all of these are met.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Requirement>,
    /// What it sets moving over the centuries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moved>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Effect {
    Travel(Era),
    Change(Name),
    Undo(Name),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub has: Gain,
    /// What the player is told until then.
    pub text: String,
}

/// Something that the player has for good, whatever the era.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Gain {
    /// The sight of this name.
    Seen(Name),
    Taken(PrizeKind),
}

/// A way that is barred. Looking at it tells the player why.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    pub name: Name,
    pub at: Point,
    pub text: String,
}

impl Handle {
    /// The first of its requirements that is not met.
    pub fn lack(&self, has: impl Fn(&Gain) -> bool) -> Option<&Requirement> {
        self.needs.iter().find(|need| !has(&need.has))
    }

    /// Whether it is a deed or its undoing, and not a journey.
    pub fn is_deed(&self) -> bool {
        !matches!(self.does, Effect::Travel(_))
    }
}

impl Moment {
    pub fn after(mut self, effect: &Effect) -> Self {
        match effect {
            &Effect::Travel(era) => self.era = era,
            Effect::Change(name) => _ = self.changes.insert(name.clone()),
            Effect::Undo(name) => _ = self.changes.remove(name),
        }
        self
    }
}
