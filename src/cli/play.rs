//! `tumbletide play`, and `tumbletide` alone.

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::Args;

use super::{
    Failure,
    flags::{AssetFlags, IslandFlags},
    running::{Opening, RunFlags, finish},
};
use crate::{
    files::{SizeLimit, TextFile},
    island::{Atlas, Config, Content, Generator, Recipe, read_one},
    play::{
        Outing,
        island::{Tactics, run_headless},
    },
};

/// Play an island
#[derive(Args, Default)]
#[command(after_help = "Example: tumbletide play --seed gull --zone glacier --difficulty hard")]
pub(super) struct Play {
    /// Play this island record instead of a new island
    #[arg(conflicts_with = "island")]
    record: Option<PathBuf>,
    #[command(flatten)]
    flags: IslandFlags,
    /// Forbid the bot to swing or dodge
    #[arg(long, requires = "autoplay")]
    meek: bool,
    /// Land on 50 islands in a row, print the frame times and the memory as JSON, and exit
    #[arg(long, conflicts_with_all = ["autoplay", "cued"])]
    time_landings: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

pub(super) fn title_menu() -> Result<ExitCode, Failure> {
    Play::default().start(Opening::TitleMenu)
}

impl Play {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let opening = if self.time_landings {
            Opening::Landings
        } else {
            Opening::Game
        };
        self.start(opening)
    }

    fn start(self, opening: Opening) -> Result<ExitCode, Failure> {
        let assets = self.assets.assets()?;
        let content = Arc::new(Content::load(&assets)?);
        let (island, recipe) = if let Some(path) = &self.record {
            let island = read_one(&TextFile::read(path, SizeLimit::RECORD)?, &content)?;
            let config = Config {
                zone: Some(island.inputs.zone),
                difficulty: Some(island.inputs.difficulty),
                ..Config::default()
            };
            (island, Recipe::from_config(config, content.clone())?)
        } else {
            let recipe = self.flags.recipe(content.clone())?;
            (Generator::new().generate(&recipe, recipe.seed()), recipe)
        };
        let atlas = Arc::new(Atlas::new(island, content)?);
        let bot = self.run.autoplay.then_some(if self.meek {
            Tactics::Meek
        } else {
            Tactics::Fight
        });
        match bot {
            Some(tactics) if self.run.headless => finish(run_headless(atlas, tactics)),
            _ => self.run.open_window(
                Outing::Island {
                    atlas,
                    recipe: recipe.into(),
                    bot,
                },
                assets,
                opening,
            ),
        }
    }
}
