//! Makes a dungeon from prefabs, by what they declare. It runs no physics.
//!
//! `docs/dungeon-generator.md` explains the steps. [`super::verify`] checks the result, and shares
//! nothing with this module but the types of a design.

mod brief;
mod change;
mod deeds;
mod eras;
mod floor_plan;
mod furnishing;
mod history;
mod kit;
mod layers;
mod panels;
mod plot;
mod skeleton;
mod spine;
mod temporal;
#[cfg(test)]
mod tests;
mod tumbling;
mod wanderers;

use tumbletide_base::{files::Faults, seed::Seed};

use super::{Design, Settings, plan::Role};

pub use brief::Brief;
pub use change::Change;
pub use kit::Kit;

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
        let (layout, plans) = if brief.temporal {
            temporal::make(self, seed, rooms)?
        } else {
            tumbling::make(self, seed, &brief, rooms)?
        };
        let inputs = Settings {
            generator: Some(brief),
            ..settings
        };
        Ok(Design::new(seed, inputs, layout, plans))
    }
}
