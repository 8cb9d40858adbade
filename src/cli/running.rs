//! What the commands with a window share: the run flags, the window, and how a run ends.

use std::{path::PathBuf, process::ExitCode};

use bevy::math::Vec3;
use clap::{Args, ValueEnum};
use tumbletide_assets::Assets;
use tumbletide_base::files::Output;
use tumbletide_rules::{GameMode, Outcome, Report};

use super::Failure;
#[cfg(feature = "window")]
use crate::game::{Ending, Launch, LaunchMode, Quality, Shot, Timing};

/// The latest game time at which a picture can be asked for.
const LATEST_PICTURE_SECONDS: f32 = 86_400.0;
const MOST_FRAMES: i64 = 9999;

#[derive(Args, Default)]
#[command(group = clap::ArgGroup::new("cued").args(["screenshot", "time_frames"]))]
pub(super) struct RunFlags {
    /// Let a bot play, and end with a line of JSON
    #[arg(long)]
    pub autoplay: bool,
    /// Run with no window, as fast as possible
    #[arg(long, requires = "autoplay", conflicts_with_all = ["screenshot", "time_frames"])]
    pub headless: bool,
    #[command(flatten)]
    pub picture: PictureFlags,
    /// The game time of the screenshot, or at which timing begins [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "cued", value_parser = game_time)]
    after: Option<f32>,
    /// Save this many numbered screenshots, a tenth of a second apart
    #[arg(long, value_name = "N", requires = "screenshot", value_parser = clap::value_parser!(u16).range(1..=MOST_FRAMES))]
    frames: Option<u16>,
    /// Time 12 s of the game's frames, then an empty window's, print both as JSON, and exit
    #[arg(long)]
    time_frames: bool,
}

#[derive(Args, Default)]
pub(super) struct PictureFlags {
    /// Save a PNG of the window, then exit
    #[arg(long, value_name = "FILE", value_parser = png_path)]
    pub screenshot: Option<PathBuf>,
    /// `auto` is `low` on a software renderer, and `high` otherwise
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    quality: QualityFlag,
    /// Each command has its own `--force`, since one may use it for `-o` too.
    #[arg(skip)]
    pub may_replace: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum QualityFlag {
    #[default]
    Auto,
    Low,
    High,
}

/// What the window opens on.
pub(super) enum Opening {
    TitleMenu,
    Game,
    /// One island after another, to time them.
    Landings,
    /// The game, seen from one point of a dungeon and towards another.
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "only a window has a camera")
    )]
    Viewpoint([Vec3; 2]),
}

#[cfg(feature = "window")]
impl PictureFlags {
    pub fn launch(self, outset: LaunchMode, at_seconds: f32, frames: u16) -> Launch {
        Launch {
            outset,
            quality: match self.quality {
                QualityFlag::Auto => None,
                QualityFlag::Low => Some(Quality::Low),
                QualityFlag::High => Some(Quality::High),
            },
            shot: self
                .screenshot
                .map(|path| Shot::new(path, at_seconds, frames, self.may_replace)),
            timing: None,
        }
    }
}

impl RunFlags {
    pub fn is_recorded(&self) -> bool {
        self.picture.screenshot.is_some() || self.time_frames
    }

    #[cfg(feature = "window")]
    pub fn open_window(
        self,
        game_mode: GameMode,
        assets: Assets,
        opening: Opening,
    ) -> Result<ExitCode, Failure> {
        let outset = LaunchMode::Game {
            game_mode: game_mode.into(),
            assets,
            at_title: matches!(opening, Opening::TitleMenu),
            viewpoint: if let Opening::Viewpoint(points) = opening {
                Some(points)
            } else {
                None
            },
        };
        // Sand and water have no surface before their first step.
        let from_seconds = self
            .after
            .unwrap_or(1.0)
            .max(tumbletide_matter::physics::STEP_SECONDS);
        let launch = Launch {
            timing: match opening {
                Opening::Landings => Some(Timing::Landings),
                _ => self.time_frames.then_some(Timing::Frames { from_seconds }),
            },
            ..self
                .picture
                .launch(outset, from_seconds, self.frames.unwrap_or(1))
        };
        run_window(launch)
    }

    #[cfg(not(feature = "window"))]
    #[expect(
        clippy::unused_self,
        reason = "it stands in for the method that opens a window"
    )]
    pub fn open_window(self, _: GameMode, _: Assets, _: Opening) -> Result<ExitCode, Failure> {
        Err("this build has no window; build it with the default features, or add `--autoplay --headless`".into())
    }
}

#[cfg(feature = "window")]
pub(super) fn run_window(launch: Launch) -> Result<ExitCode, Failure> {
    match launch.run()? {
        Ending::Closed => Ok(ExitCode::SUCCESS),
        Ending::Interrupted => Ok(crate::game::INTERRUPTED.into()),
        Ending::Played(report) => finish(&report),
        // A process can open its windows only once, so the studio gets one of its own.
        Ending::Studio => {
            let studio = std::env::current_exe()
                .and_then(|it| std::process::Command::new(it).arg("studio").status());
            let status = studio.map_err(|error| format!("the studio can't be opened: {error}"))?;
            Ok(if status.success() {
                ExitCode::SUCCESS
            } else {
                ExitCode::FAILURE
            })
        }
        Ending::Timed(times) => print_json(&times).map(|()| ExitCode::SUCCESS),
    }
}

pub(super) fn finish(report: &Report) -> Result<ExitCode, Failure> {
    print_json(report)?;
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
