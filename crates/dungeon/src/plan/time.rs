//! The eras of a temporal dungeon, and what is there in only some of them.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, named_enum};

named_enum! {
    #[derive(Default)]
    pub enum Era as "era" {
        Infant = "infant",
        Child = "child",
        /// The player's own era.
        #[default]
        Adult = "adult",
        Aged = "aged",
    }
}

/// An era, and the changes that the player has made in any era.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    pub era: Era,
    pub changes: BTreeSet<Name>,
}

/// When a thing is there in a temporal dungeon. With nothing given, it always is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct When {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub eras: Vec<Era>,
    /// A change that must have been made. `without` names one that must not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without: Option<Name>,
}

impl Era {
    pub fn title(self) -> &'static str {
        match self {
            Self::Infant => "the Digging",
            Self::Child => "the Heyday",
            Self::Adult => "your own day",
            Self::Aged => "the Ruin",
        }
    }
}

impl When {
    /// In any of these eras, while a change is made or while it is not.
    pub fn given(eras: Vec<Era>, change: &Name, is_made: bool) -> Self {
        Self {
            eras,
            with: is_made.then(|| change.clone()),
            without: (!is_made).then(|| change.clone()),
        }
    }

    pub fn during(era: Era) -> Self {
        Self {
            eras: vec![era],
            ..Self::default()
        }
    }

    pub fn is_always(&self) -> bool {
        *self == Self::default()
    }

    pub fn holds(&self, era: Era, is_made: impl Fn(&Name) -> bool) -> bool {
        (self.eras.is_empty() || self.eras.contains(&era))
            && self.with.as_ref().is_none_or(&is_made)
            && !self.without.as_ref().is_some_and(&is_made)
    }

    pub fn is(&self, moment: &Moment) -> bool {
        self.holds(moment.era, |change| moment.changes.contains(change))
    }
}
