//! Makes a dungeon from mechanisms or prefabs, by what they declare. It runs no physics.
//!
//! `docs/dungeon-generator.md` explains the steps. [`super::verify`] checks the result, and shares
//! nothing with this module but the types of a design.

mod brief;
mod casting;
mod change;
mod deeds;
mod dressing;
mod eras;
mod growing;
mod history;
mod kit;
mod layers;
mod panels;
mod pins;
mod plot;
mod site;
mod skeleton;
mod spine;
mod temporal;
#[cfg(test)]
mod tests;
mod tumbling;
mod wanderers;

use std::num::NonZeroU8;

use tumbletide_base::{
    files::{Faults, UnknownName},
    seed::Seed,
};

use super::{
    Design, Settings,
    plan::{Purpose, Role},
};

pub use brief::{Brief, Difficulty};
pub use change::Change;
pub use kit::Kit;
pub use pins::{Pin, Pins, TooManyPins};

#[derive(Debug, thiserror::Error)]
pub enum Unmakeable {
    #[error("a {kind} dungeon has from {least} to {most} rooms, not {asked}")]
    Rooms {
        kind: &'static str,
        least: usize,
        most: usize,
        asked: usize,
    },
    #[error(
        "no file in `rooms` is a prefab with the role `{0}` that fits and keeps the dungeon fair"
    )]
    Lacking(Role),
    #[error("no file in `mechanisms` has the purpose `{0}`, and a weight over 0")]
    NoMechanism(Purpose),
    #[error("the files in `mechanisms` don't fit together into {0} rooms with these settings")]
    Cramped(usize),
    #[error("the pin on {purpose} {number} can't be met: {cause}")]
    Pin {
        purpose: Purpose,
        number: NonZeroU8,
        cause: String,
    },
    #[error("a temporal dungeon has no mechanisms to pin")]
    TemporalPins,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(
        "the files in `changes` don't give enough that can be made one after another, one with a `price` and one with a `tool`"
    )]
    Changes,
    #[error("the table `{table}` gave \"{text}\": {cause}")]
    Told {
        table: &'static str,
        text: String,
        cause: String,
    },
    #[error("{0}")]
    Tables(#[from] Faults),
}

impl Kit {
    /// Generates a dungeon from the settings' brief, or from the default brief if they have none.
    pub fn generate(&self, seed: Seed, settings: Settings) -> Result<Design, Unmakeable> {
        let brief = settings.generator.unwrap_or_default();
        let rooms = brief.room_count(seed)?;
        let inputs = Settings {
            generator: Some(brief),
            ..settings
        };
        if brief.temporal && !brief.pins.is_empty() {
            Err(Unmakeable::TemporalPins)
        } else if brief.temporal {
            temporal::make(self, seed, inputs, rooms)
        } else {
            tumbling::make(self, seed, inputs, rooms)
        }
    }
}
