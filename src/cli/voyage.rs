//! `tumbletide play --voyage`, and going on with a saved one.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::Args;
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Faults, Name, TextFile, store},
    seed::Seed,
};
use tumbletide_island::Content;
use tumbletide_rules::{
    GameMode, Saving,
    island::Tactics,
    voyage::{Outset, Pilot, SaveFile, Slot, Underworld, Voyage, run_headless},
};

use super::{
    Failure,
    running::{Opening, RunFlags, finish},
    warn,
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
    /// Save the voyage in this file; `play FILE` goes on with it [default: the one that is opened,
    /// or the player's own; none for a bot or a picture]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who sails: wren, ishka, bellamy or old-fuse [default: wren]
    #[arg(long, value_name = "NAME", requires = "voyage")]
    captain: Option<String>,
    /// What a fall costs, and how hard it is: calm, open, rough or cruel [default: open]
    #[arg(long, value_name = "NAME", requires = "voyage")]
    sea: Option<String>,
}

pub(super) struct Start {
    /// With none, the voyage is new.
    from: Option<Slot>,
    /// Where `--save` says.
    to: Option<Slot>,
    outset: Outset,
}

#[derive(Debug, thiserror::Error)]
enum SaveError {
    #[error("no voyage has been saved yet; begin one with --voyage")]
    NothingSaved,
    #[error("{0} already exists; go on with `tumbletide play {0}`, or choose another name")]
    Taken(String),
    #[error("only a voyage is saved, so --save needs --voyage, --continue or a saved voyage")]
    NotVoyage,
}

impl VoyageFlags {
    /// `saved` is a save that was named in place of a record. It gives nothing if no voyage is asked for.
    pub fn start(self, saved: Option<Slot>) -> Result<Option<Start>, Failure> {
        let to = self.save.map(Slot::at);
        let from = if self.resume {
            let mut slots = to.clone().into_iter().chain(Slot::usual());
            Some(slots.find(Slot::is_used).ok_or(SaveError::NothingSaved)?)
        } else {
            saved
        };
        let (usual, named) = (Outset::default(), |text: String| Name::new(&text));
        let outset = Outset {
            captain: self.captain.map_or(usual.captain, named),
            sea: self.sea.map_or(usual.sea, named),
        };
        match (from, to) {
            (None, None) if !self.voyage => Ok(None),
            (None, Some(_)) if !self.voyage => Err(SaveError::NotVoyage.into()),
            (from, to) => Ok(Some(Start { from, to, outset })),
        }
    }
}

/// A damaged save may not say what it is, but it has the one before it beside it.
pub(super) fn saved_voyage(path: &Path, file: Option<&TextFile>) -> Option<Slot> {
    let slot = Slot::at(path.to_owned());
    let may_be_damaged =
        slot.has_previous() && !file.is_some_and(|file| Voyage::FORMAT.is_denied_by(file));
    (may_be_damaged || file.is_some_and(|file| Voyage::FORMAT.opens(file))).then_some(slot)
}

impl Start {
    pub fn sail(
        self,
        seed: Seed,
        (assets, content): (Assets, Arc<Content>),
        (run, bot): (RunFlags, Option<Tactics>),
    ) -> Result<ExitCode, Failure> {
        let mut notice = None;
        let (voyage, saving) = match (self.from, self.to) {
            // A picture changes no save, and a bot writes only where it is told to.
            (from, to) if run.is_recorded() || bot.is_some() && to.is_none() => (
                open(from.as_ref(), (seed, self.outset), content, &mut notice)?,
                Saving::Never,
            ),
            (Some(from), to) if to.as_ref().is_none_or(|to| to.is(&from)) => {
                let file = from.claim()?;
                let loaded = file.load(&content)?;
                notice = loaded.damage;
                (loaded.voyage, Saving::To(file))
            }
            (from, Some(to)) => {
                let voyage = open(from.as_ref(), (seed, self.outset), content, &mut notice)?;
                (voyage, Saving::To(claim_new(to)?))
            }
            (_, None) => {
                let (saving, trouble) = Saving::of_new_voyage()?;
                notice = trouble;
                (Voyage::begin(seed, self.outset, content)?, saving)
            }
        };
        notice.iter().for_each(warn);
        match bot.map(Pilot::new) {
            Some(pilot) if run.headless => {
                let file = if let Saving::To(file) = &saving {
                    Some(file)
                } else {
                    None
                };
                finish(&run_headless(
                    voyage,
                    &pilot,
                    &Underworld::load(&assets)?,
                    file,
                )?)
            }
            bot => {
                let voyage = voyage.into();
                let game_mode = GameMode::Voyage {
                    voyage,
                    saving,
                    notice,
                    bot,
                };
                run.open_window(game_mode, assets, Opening::Game)
            }
        }
    }
}

/// It changes no file.
fn open(
    from: Option<&Slot>,
    (seed, outset): (Seed, Outset),
    content: Arc<Content>,
    damage: &mut Option<String>,
) -> Result<Voyage, Faults> {
    let Some(slot) = from else {
        return Voyage::begin(seed, outset, content);
    };
    let loaded = slot.load(&content)?;
    *damage = loaded.damage;
    Ok(loaded.voyage)
}

fn claim_new(slot: Slot) -> Result<SaveFile, Failure> {
    if store::exists(slot.path()) {
        return Err(SaveError::Taken(slot.path().display().to_string()).into());
    }
    let file = slot.claim()?;
    if let Some(kept) = file.clear()? {
        warn(format_args!(
            "an older voyage's save of that name is kept as {}",
            kept.display()
        ));
    }
    Ok(file)
}
