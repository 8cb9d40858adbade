//! `tumbletide play`, and `tumbletide` alone.

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::Args;
use tumbletide_base::files::{SizeLimit, TextFile};
use tumbletide_island::{Atlas, Config, Generator, Recipe, read_one};
use tumbletide_rules::{
    GameMode,
    island::{Skill, Tactics, run_headless},
};

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, IslandFlags},
    running::{Opening, RunFlags, finish},
    voyage::{VoyageFlags, saved_voyage},
};

/// Play an island, or a whole voyage
#[derive(Args, Default)]
#[command(
    after_help = "Example: tumbletide play --seed gull --zone glacier --difficulty hard\nExample: tumbletide play --voyage"
)]
pub(super) struct Play {
    /// Play this island record, or go on with this saved voyage
    #[arg(conflicts_with = "island")]
    record: Option<PathBuf>,
    #[command(flatten)]
    flags: IslandFlags,
    #[command(flatten)]
    voyage: VoyageFlags,
    /// Forbid the bot to swing or dodge
    #[arg(long, requires = "autoplay")]
    meek: bool,
    /// How late the bot reacts, and how often it errs [default: expert]
    #[arg(long, value_parser = any_of!(Skill), requires = "autoplay", conflicts_with = "meek")]
    skill: Option<Skill>,
    /// Land on 50 islands in a row, print the frame times and the memory as JSON, and exit
    #[arg(long, conflicts_with_all = ["autoplay", "cued"])]
    time_landings: bool,
    #[command(flatten)]
    run: RunFlags,
    /// Replace the screenshot if it exists
    #[arg(long, requires = "screenshot")]
    force: bool,
    #[command(flatten)]
    assets: AssetFlags,
}

pub(super) fn title_menu() -> Result<ExitCode, Failure> {
    Play::default().start(Opening::TitleMenu)
}

impl Play {
    pub fn run(mut self) -> Result<ExitCode, Failure> {
        self.run.picture.may_replace = self.force;
        let opening = if self.time_landings {
            Opening::Landings
        } else {
            Opening::Game
        };
        self.start(opening)
    }

    fn start(self, opening: Opening) -> Result<ExitCode, Failure> {
        let assets = self.assets.assets()?;
        let content = Arc::new(tumbletide_rules::load_content(&assets)?);
        let bot = self.run.autoplay.then_some(if self.meek {
            Tactics::Meek
        } else {
            Tactics::Fight(self.skill.unwrap_or_default())
        });
        let record =
            (self.record.as_ref()).map(|path| (path, TextFile::read(path, SizeLimit::RECORD)));
        let saved =
            (record.as_ref()).and_then(|(path, file)| saved_voyage(path, file.as_ref().ok()));
        if let Some(start) = self.voyage.start(saved)? {
            let seed = self.flags.recipe(content.clone())?.seed();
            return start.sail(seed, (assets, content), (self.run, bot));
        }

        let (island, recipe) = if let Some((_, file)) = record {
            let island = read_one(&file?, &content)?;
            let config = Config {
                // The next island comes from the present assets, which may lack the record's zone.
                zone: Some(island.inputs.zone_name())
                    .filter(|zone| content.zone(zone).is_ok())
                    .or_else(|| Some(island.zone().into())),
                difficulty: Some(island.inputs.difficulty),
                ..Config::default()
            };
            (island, Recipe::from_config(config, content.clone())?)
        } else {
            let recipe = self.flags.recipe(content.clone())?;
            (Generator::new().generate(&recipe, recipe.seed()), recipe)
        };
        let atlas = Arc::new(Atlas::new(island)?);
        match bot {
            Some(tactics) if self.run.headless => finish(&run_headless(atlas, tactics)),
            _ => self.run.open_window(
                GameMode::Island {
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
