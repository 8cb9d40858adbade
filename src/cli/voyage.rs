//! `tumbletide play --voyage`, and going on with a saved one.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::Args;

use super::{
    Failure,
    running::{Opening, RunFlags, finish},
    warn,
};
use crate::{
    files::{Assets, Output, TextFile},
    island::Content,
    play::{
        Outing,
        island::Tactics,
        voyage::{Loaded, Pilot, Slot, Underworld, Voyage, run_headless},
    },
    seed::Seed,
};

const SHAPING: [&str; 7] = [
    "record",
    "zone",
    "difficulty",
    "rooms",
    "config",
    "set",
    "time_landings",
];

#[derive(Args, Default)]
pub(super) struct VoyageFlags {
    /// Sail a whole voyage, on the chart of this seed
    #[arg(long, conflicts_with_all = SHAPING)]
    voyage: bool,
    /// Go on with the voyage that was last saved
    #[arg(long = "continue", conflicts_with_all = SHAPING, conflicts_with_all = ["voyage", "seed"])]
    resume: bool,
    /// Save the voyage in this file; `play FILE` goes on with it [default: the player's own; none for a bot or a picture]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) enum Start {
    New(Option<Slot>),
    Saved(Slot),
    /// The player's own, which a bot may read but never writes.
    Usual(Slot),
}

#[derive(Debug, thiserror::Error)]
enum SaveError {
    #[error("no voyage has been saved yet; begin one with --voyage")]
    NothingSaved,
    #[error("{0} already exists; go on with `tumbletide play {0}`, or choose another name")]
    Taken(String),
    #[error("only a voyage is saved, so --save needs --voyage or --continue")]
    NotVoyage,
}

impl VoyageFlags {
    /// Nothing, if no voyage is asked for.
    pub fn start(self) -> Result<Option<Start>, Failure> {
        let named = self.save.map(Slot::at);
        if self.resume {
            let usual = || Slot::usual().filter(Slot::is_used).map(Start::Usual);
            let start = named.map(Start::Saved).or_else(usual);
            return Ok(Some(start.ok_or(SaveError::NothingSaved)?));
        }
        match named {
            Some(_) if !self.voyage => Err(SaveError::NotVoyage.into()),
            Some(slot) if slot.is_used() => {
                Err(SaveError::Taken(slot.path().display().to_string()).into())
            }
            Some(slot) => {
                Output::NewFile(slot.path().to_owned()).check()?;
                Ok(Some(Start::New(Some(slot))))
            }
            None => Ok(self.voyage.then_some(Start::New(None))),
        }
    }
}

impl Start {
    /// A damaged save may not say what it is, but it has the one before it beside it.
    pub fn of_record(path: &Path, file: Option<&TextFile>) -> Option<Self> {
        let slot = Slot::at(path.to_owned());
        let may_be_damaged =
            slot.has_previous() && !file.is_some_and(|file| Voyage::FORMAT.is_denied_by(file));
        (may_be_damaged || file.is_some_and(|file| Voyage::FORMAT.opens(file)))
            .then_some(Self::Saved(slot))
    }

    pub fn sail(
        self,
        seed: Seed,
        (assets, content): (Assets, Arc<Content>),
        (run, bot): (RunFlags, Option<Tactics>),
    ) -> Result<ExitCode, Failure> {
        // A picture changes no save.
        let is_saved = !(run.is_recorded() || bot.is_some() && matches!(self, Self::Usual(_)));
        let (voyage, slot, notice) = match self {
            Self::New(slot) => (Voyage::begin(seed, content)?, slot, None),
            Self::Saved(slot) | Self::Usual(slot) => {
                let Loaded { voyage, damage } = slot.load(&content)?;
                damage.iter().for_each(warn);
                (voyage, Some(slot), damage)
            }
        };
        let slot = slot.filter(|_| is_saved);
        match bot.map(Pilot::new) {
            Some(pilot) if run.headless => {
                let underworld = Underworld::load(&assets)?;
                finish(run_headless(voyage, &pilot, &underworld, slot.as_ref())?)
            }
            bot => {
                let voyage = voyage.into();
                run.open_window(
                    Outing::Voyage {
                        voyage,
                        slot,
                        notice,
                        bot,
                    },
                    assets,
                    Opening::Game,
                )
            }
        }
    }
}
