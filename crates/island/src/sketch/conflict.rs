//! Why a sketch can't be met, and where.

use std::fmt;

use hexx::Hex;

use crate::{hexes::Shown, verify::Breach};

/// A message lists no more hexes than this.
const MOST_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub hexes: Vec<Hex>,
    pub reason: String,
}

impl Conflict {
    pub(super) fn at(hexes: impl IntoIterator<Item = Hex>, reason: impl fmt::Display) -> Self {
        let mut hexes: Vec<_> = hexes.into_iter().collect();
        hexes.sort_unstable_by_key(|hex| hex.to_array());
        hexes.dedup();
        Self {
            hexes,
            reason: reason.to_string(),
        }
    }
}

impl From<&Breach> for Conflict {
    fn from(breach: &Breach) -> Self {
        Self::at(breach.hexes(), breach)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the sketch can't be met")?;
        for (place, &hex) in self.hexes.iter().take(MOST_LISTED).enumerate() {
            let gap = if place == 0 { " at" } else { "," };
            write!(formatter, "{gap} {}", Shown(hex))?;
        }
        if self.hexes.len() > MOST_LISTED {
            write!(formatter, " and {} more", self.hexes.len() - MOST_LISTED)?;
        }
        write!(formatter, ": {}", self.reason)
    }
}

impl std::error::Error for Conflict {}
