//! `tumbletide play`, and `tumbletide` alone.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{Args, ValueEnum};

use super::{
    Failure,
    flags::{AssetFlags, IslandFlags},
};
use crate::{
    files::{Output, SizeLimit, TextFile},
    island::{Atlas, Config, Content, Generator, Island, Recipe, read_verified},
    play::{Outcome, Report, Tactics, run_headless},
};

/// The latest game time at which a picture can be asked for.
const LATEST_PICTURE_SECONDS: f32 = 86_400.0;

/// Play an island
#[derive(Args, Default)]
#[command(after_help = "Example: tumbletide play --seed gull --zone glacier --difficulty hard")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Play {
    /// Play this island record instead of a new island
    #[arg(conflicts_with = "island")]
    record: Option<PathBuf>,
    #[command(flatten)]
    flags: IslandFlags,
    /// Let a bot play, and end with a line of JSON
    #[arg(long)]
    autoplay: bool,
    /// Forbid the bot to swing or dodge
    #[arg(long, requires = "autoplay")]
    meek: bool,
    /// Run with no window, as fast as possible
    #[arg(long, requires = "autoplay", conflicts_with_all = ["screenshot", "time_frames"])]
    headless: bool,
    /// Save a PNG of the game, then exit
    #[arg(long, value_name = "FILE", value_parser = png_path)]
    screenshot: Option<PathBuf>,
    /// The game time of the screenshot [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "screenshot", value_parser = game_time)]
    after: Option<f32>,
    /// Time the game's frames, then an empty window's, print both as JSON, and exit
    #[arg(long, conflicts_with = "screenshot")]
    time_frames: bool,
    /// `auto` is `low` on a software renderer, and `high` otherwise
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    quality: QualityFlag,
    #[command(flatten)]
    assets: AssetFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum QualityFlag {
    #[default]
    Auto,
    Low,
    High,
}

/// Where the game opens.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    TitleMenu,
    Island,
}

pub(super) fn title_menu() -> Result<ExitCode, Failure> {
    Play::default().start(Opening::TitleMenu)
}

impl Play {
    pub fn run(self) -> Result<ExitCode, Failure> {
        self.start(Opening::Island)
    }

    fn start(self, opening: Opening) -> Result<ExitCode, Failure> {
        let content = self.assets.content()?;
        let (island, recipe) = if let Some(path) = &self.record {
            let island = read_island(path, &content)?;
            let config = Config {
                zone: Some(island.inputs.zone),
                difficulty: Some(island.inputs.difficulty),
                ..Config::default()
            };
            (island, Recipe::from_config(config, content.clone())?)
        } else {
            let recipe = self.flags.recipe(content.clone())?;
            (
                Generator::new().generate(&recipe, self.flags.seed()),
                recipe,
            )
        };
        let atlas = Arc::new(Atlas::new(island, content)?);
        let bot = self.autoplay.then_some(if self.meek {
            Tactics::Meek
        } else {
            Tactics::Fight
        });
        match bot {
            Some(tactics) if self.headless => finish(run_headless(atlas, tactics)),
            _ => self.open_window(atlas, recipe, bot, opening),
        }
    }

    #[cfg(feature = "window")]
    fn open_window(
        self,
        atlas: Arc<Atlas>,
        recipe: Recipe,
        bot: Option<Tactics>,
        opening: Opening,
    ) -> Result<ExitCode, Failure> {
        use crate::view::{Ending, Launch, Quality, Shot};

        let quality = match self.quality {
            QualityFlag::Auto => None,
            QualityFlag::Low => Some(Quality::Low),
            QualityFlag::High => Some(Quality::High),
        };
        let shot = self.screenshot.map(|path| Shot {
            path,
            at_seconds: self.after.unwrap_or(1.0),
        });
        let at_title = opening == Opening::TitleMenu;
        match (Launch {
            atlas,
            recipe,
            bot,
            quality,
            shot,
            time_frames: self.time_frames,
            at_title,
        })
        .run()?
        {
            Ending::Closed => Ok(ExitCode::SUCCESS),
            Ending::Played(report) => finish(report),
            Ending::Timed(times) => print_json(&times).map(|()| ExitCode::SUCCESS),
        }
    }

    #[cfg(not(feature = "window"))]
    #[expect(
        clippy::unused_self,
        reason = "it stands in for the method that opens a window"
    )]
    fn open_window(
        self,
        _: Arc<Atlas>,
        _: Recipe,
        _: Option<Tactics>,
        _: Opening,
    ) -> Result<ExitCode, Failure> {
        Err("this build has no window; build it with the default features, or use `play --autoplay --headless`".into())
    }
}

fn read_island(path: &Path, content: &Content) -> Result<Island, Failure> {
    let file = TextFile::read(path, SizeLimit::RECORD)?;
    let (mut last, mut count) = (None, 0);
    read_verified(&file, content, |island| {
        (last, count) = (Some(island), count + 1);
    })?;
    last.filter(|_| count == 1).ok_or_else(|| {
        file.fault(format!("holds {count} islands, and `play` takes one"))
            .into()
    })
}

fn finish(report: Report) -> Result<ExitCode, Failure> {
    print_json(&report)?;
    Ok(if report.outcome == Outcome::Won {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let line = serde_json::to_string(value)?;
    Ok(Output::Standard.write(|sink| writeln!(sink, "{line}"))?)
}

/// A picture replaces an older one, so a slip must not be able to name a record.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_png = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png
        .then_some(path)
        .ok_or("the picture is a PNG, so its name must end in .png")
}

fn game_time(text: &str) -> Result<f32, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=LATEST_PICTURE_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("give a number of seconds from 0 to {LATEST_PICTURE_SECONDS}"))
}
