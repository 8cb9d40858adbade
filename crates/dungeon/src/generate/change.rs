//! A file in `changes`: a deed that the player does in one era of a temporal dungeon, and what it
//! does to a passage in the later eras.

use std::collections::BTreeMap;

use serde::Deserialize;
use tumbletide_base::files::{Faults, Name, TextFile, UnknownName, named_enum};

use crate::{
    machine::Moved,
    plan::{DenizenKind, Era, PrizeKind, PropKind},
};

named_enum! {
    pub(super) enum Site as "site" {
        /// On the near side of the passage.
        Passage = "passage",
        Architect = "architect",
    }
}

named_enum! {
    #[derive(Default)]
    pub(super) enum Runs as "way to run" {
        #[default]
        Level = "level",
        Up = "up",
        Down = "down",
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub(super) era: Era,
    pub(super) site: Site,
    #[serde(default)]
    pub(super) runs: Runs,
    /// The prop that marks the site. `by` is the denizen who stands there.
    pub(super) prop: Option<PropKind>,
    pub(super) by: Option<DenizenKind>,
    /// What is said of the barred way, and of the site until that has been seen.
    #[serde(default = "plain_sight")]
    pub(super) sight: String,
    #[serde(default)]
    pub(super) scene: String,
    pub(super) deed: String,
    pub(super) told: String,
    /// What the hermit says of it.
    pub(super) hint: String,
    pub(super) moves: Option<Moved>,
    pub(super) tool: Option<Tool>,
    pub(super) price: Option<Price>,
    /// The passage's prefab in each era, without the deed. An era that is left out has solid rock.
    #[serde(default)]
    without: BTreeMap<Era, Name>,
    /// The passage's prefab after the deed, for the eras in which the deed makes a difference.
    with: BTreeMap<Era, Name>,
}

/// What must be carried to the deed from another era.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tool {
    pub kind: PrizeKind,
    /// What is told on taking it, and at the site without it.
    pub found: String,
    pub lacking: String,
}

/// A second way out of the same room, which is barred whenever the first is mended.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Price {
    pub sight: String,
    /// The deed that undoes the change, and what is then told.
    pub deed: String,
    pub told: String,
}

#[derive(Debug, thiserror::Error)]
enum ChangeFault {
    #[error("`with` names the {0} era, which is over before the deed is done")]
    Backward(Era),
    #[error("the architect lives only in the infant era")]
    Architect,
    #[error("a change with a `price` must run level, be made at the passage, and need no `tool`")]
    Price,
    #[error("a `tool` is one of {0}")]
    Tool(String),
}

impl Change {
    /// A TOML file with any of these keys is a change.
    pub const OWN_KEYS: [&str; 2] = ["deed", "site"];

    pub(super) fn parse(file: &TextFile, passages: &[&str]) -> Result<Self, Faults> {
        let change: Self = file.parse_toml()?;
        let mut faults = Faults::default();
        for name in change.without.values().chain(change.with.values()) {
            if !passages.contains(&name.as_str()) {
                faults.add(file.fault(UnknownName::new(
                    "passage",
                    name.as_str(),
                    passages.iter().copied(),
                )));
            }
        }
        for &era in change.with.keys().filter(|&&era| era < change.era) {
            faults.add(file.fault(ChangeFault::Backward(era)));
        }
        if change.site == Site::Architect && change.era != Era::Infant {
            faults.add(file.fault(ChangeFault::Architect));
        }
        let is_plain = (change.site, change.runs) == (Site::Passage, Runs::Level);
        if change.price.is_some() && (!is_plain || change.tool.is_some()) {
            faults.add(file.fault(ChangeFault::Price));
        }
        if change.tool_kind().is_some_and(|kind| !kind.is_for_a_deed()) {
            let kinds = PrizeKind::ALL.iter().filter(|kind| kind.is_for_a_deed());
            let names: Vec<_> = kinds.map(|kind| kind.name()).collect();
            faults.add(file.fault(ChangeFault::Tool(names.join(", "))));
        }
        faults.or(change)
    }

    pub(super) fn passage(&self, era: Era, is_made: bool) -> Option<&Name> {
        let changed = self.with.get(&era).filter(|_| is_made);
        changed.or_else(|| self.without.get(&era))
    }

    pub(super) fn tool_kind(&self) -> Option<PrizeKind> {
        self.tool.as_ref().map(|tool| tool.kind)
    }
}

fn plain_sight() -> String {
    "There is no way through here. Perhaps an earlier age could have made one.".to_owned()
}
