//! The flags that several commands share.

use std::{path::PathBuf, sync::Arc};

use clap::Args;

use super::Failure;
use crate::{
    files::{Assets, Faults, Output},
    island::{Config, Content, Difficulty, ROOM_COUNTS, Recipe, Zone},
    seed::Seed,
};

#[derive(Args, Default)]
#[group(id = "island")]
pub(super) struct IslandFlags {
    /// A 64-bit number or any word [default: drawn from the system]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// jungle, desert, swamp, glacier or maelstrom [default: jungle]
    #[arg(long, value_parser = Zone::parse)]
    zone: Option<Zone>,
    /// easy, normal or hard [default: normal]
    #[arg(long, value_parser = Difficulty::parse)]
    difficulty: Option<Difficulty>,
    /// Exactly this many rooms, from 7 to 200000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(*ROOM_COUNTS.start())..=i64::from(*ROOM_COUNTS.end())))]
    rooms: Option<u32>,
    /// A TOML file with any of the settings. Flags win over it.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Args, Default)]
pub(super) struct AssetFlags {
    /// A folder whose files replace or join the built-in assets
    #[arg(long, value_name = "FOLDER")]
    assets: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct OutputFlags {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl OutputFlags {
    pub fn is_file(&self) -> bool {
        self.output.is_some()
    }

    pub fn output(&self) -> Output {
        match self.output.clone() {
            Some(path) if self.force => Output::ReplacedFile(path),
            Some(path) => Output::NewFile(path),
            None => Output::Standard,
        }
    }
}

impl IslandFlags {
    pub fn seed(&self) -> Seed {
        self.seed.unwrap_or_else(Seed::from_system)
    }

    pub fn recipe(&self, content: Arc<Content>) -> Result<Recipe, Failure> {
        let file = self
            .config
            .as_deref()
            .map(Config::read)
            .transpose()?
            .unwrap_or_default();
        let config = Config {
            zone: self.zone.or(file.zone),
            difficulty: self.difficulty.or(file.difficulty),
            rooms: self.rooms.or(file.rooms),
            changes: file.changes,
        };
        Ok(Recipe::from_config(config, content)?)
    }
}

impl AssetFlags {
    pub fn assets(&self) -> Result<Assets, Faults> {
        self.assets
            .as_deref()
            .map_or_else(|| Ok(Assets::built_in()), Assets::overridden_from)
    }

    pub fn content(&self) -> Result<Arc<Content>, Faults> {
        Content::load(&self.assets()?).map(Arc::new)
    }
}
