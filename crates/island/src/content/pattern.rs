//! A route pattern, from `assets/patterns`: one piece of the way through an island.

use serde::Deserialize;
use tumbletide_base::files::{Faults, Number, TextFile, named_enum};

use super::LootKind;
use crate::{PassageKind, Tide, layout::ChallengeKind};

named_enum! {
    /// The place in a route that a pattern fills.
    pub enum Slot as "place for a pattern" {
        /// A lock's key, and the way from it back to its door.
        Key = "key",
        /// The way on from a tablet that is off the critical path.
        Tablet = "tablet",
        /// The way home from the far end.
        Home = "home",
        /// A step of the critical path that the sea covers.
        Tide = "tide",
        /// A second way round a stretch of the critical path.
        Fork = "fork",
        /// A dead end.
        Branch = "branch",
    }
}

/// `docs/assets.md` explains each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of the file")]
pub struct Pattern {
    pub title: String,
    pub about: String,
    pub at: Slot,
    pub weight: Number<0, 1000>,
    /// The first that suits the place is laid.
    #[serde(default)]
    pub passages: Vec<PassageKind>,
    /// The passage leads into the room, and not out of it.
    #[serde(default)]
    pub leads_in: bool,
    /// The passage may join rooms that are not neighbours.
    #[serde(default)]
    pub spans: bool,
    /// The fewest steps of walking between the passage's ends.
    #[serde(default = "zero")]
    pub least_saving: Number<0, 50>,
    /// How far along the island the room must be: 0 at the dock, 1 at the path's end.
    #[serde(default = "zero")]
    pub from_depth: Number<0, 1>,
    /// Two doors stand one behind the other, and both keys are before the first.
    #[serde(default)]
    pub two_keys: bool,
    #[serde(default)]
    pub tide: Tide,
    #[serde(default)]
    pub turns_tide: bool,
    /// Multiplies the room's share of the critters.
    pub danger: Option<Number<0, 10>>,
    /// The room is given one of these.
    #[serde(default)]
    pub challenges: Vec<ChallengeKind>,
    pub loot: Option<LootKind>,
}

#[derive(Debug, thiserror::Error)]
enum PatternError {
    #[error("`{0}` has no meaning in a pattern with `at = \"{1}\"`")]
    Meaningless(&'static str, Slot),
    #[error("a pattern with `at = \"{0}\"` needs `passages`")]
    NoPassage(Slot),
    #[error("the way home must be a `ledge` or a `shortcut`, or it would lead around the locks")]
    OpenWayHome,
}

pub(super) fn read_pattern(file: &TextFile) -> Result<Pattern, Faults> {
    use Slot::{Branch, Fork, Home, Key, Tablet};
    let it: Pattern = file.parse_toml()?;
    let walled = &[Key, Tablet, Home, Fork, Branch][..];
    let uses = [
        ("passages", !it.passages.is_empty(), walled),
        ("least_saving", it.least_saving.0 > 0.0, walled),
        ("leads_in", it.leads_in, &[Branch]),
        ("from_depth", it.from_depth.0 > 0.0, &[Branch]),
        ("challenges", !it.challenges.is_empty(), &[Branch]),
        ("loot", it.loot.is_some(), &[Branch]),
        ("spans", it.spans, &[Home]),
        ("two_keys", it.two_keys, &[Key]),
        ("tide", it.tide == Tide::High, &[Slot::Tide]),
        ("turns_tide", it.turns_tide, &[Slot::Tide]),
    ];
    let mut faults = Faults::default();
    for (key, is_set, slots) in uses {
        if is_set && !slots.contains(&it.at) {
            faults.add(file.fault(PatternError::Meaningless(key, it.at)));
        }
    }
    if it.passages.is_empty() && [Tablet, Home, Fork].contains(&it.at) {
        faults.add(file.fault(PatternError::NoPassage(it.at)));
    }
    if it.at == Home && !it.passages.iter().all(|kind| kind.is_one_way()) {
        faults.add(file.fault(PatternError::OpenWayHome));
    }
    faults.or(it)
}

fn zero<const HIGH: i32>() -> Number<0, HIGH> {
    Number(0.0)
}
