//! Opens the window, and brings back how the game ended.

use std::sync::{
    Arc,
    mpsc::{Sender, channel},
};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    window::PresentMode,
    winit::WinitSettings,
};

use super::{
    Quality, Shot,
    frame_timer::{FrameTimer, FrameTimes},
    screen::{NextIslands, Screen},
    system_check::{self, Missing},
};
use crate::{
    files::WriteError,
    island::{Atlas, Recipe},
    play::{self, Bot, Report, Tactics},
};

const WINDOW_PIXELS: (u32, u32) = (1280, 720);

pub(crate) struct Launch {
    pub atlas: Arc<Atlas>,
    /// For the islands after the first.
    pub recipe: Recipe,
    pub bot: Option<Tactics>,
    /// Chosen by the renderer, if not given.
    pub quality: Option<Quality>,
    pub shot: Option<Shot>,
    pub time_frames: bool,
    pub at_title: bool,
}

pub(crate) enum Ending {
    Closed,
    /// By the bot.
    Played(Report),
    Timed(FrameTimes),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LaunchError {
    #[error(transparent)]
    Missing(#[from] Missing),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the window's picture can't be made into a PNG: {0}")]
    Picture(String),
    #[error("the renderer failed, as reported above; `--quality low` asks less of it")]
    Renderer,
    #[error("the window was closed before the run was done")]
    CutShort,
}

/// Ends the app with a result. It is a channel, since the app is gone by the time it is read.
#[derive(Resource)]
struct Verdict(Sender<Result<Ending, LaunchError>>);

pub(super) fn end(result: Result<Ending, LaunchError>) -> impl Command<Out = ()> {
    |world: &mut World| {
        // The receiver outlives the app.
        let _ = world.resource::<Verdict>().0.send(result);
        world.write_message(AppExit::Success);
    }
}

impl Launch {
    pub fn run(self) -> Result<Ending, LaunchError> {
        let renderer = system_check::find_renderer()?;
        let is_unattended = self.bot.is_some() || self.shot.is_some() || self.time_frames;
        let (sender, receiver) = channel();

        let mut app = App::new();
        let window = Window {
            title: "Tumbletide".to_owned(),
            resolution: WINDOW_PIXELS.into(),
            present_mode: if self.time_frames {
                PresentMode::AutoNoVsync
            } else {
                PresentMode::AutoVsync
            },
            ..default()
        };
        app.add_plugins(
            DefaultPlugins
                .set(WindowPlugin {
                    primary_window: Some(window),
                    ..default()
                })
                .set(LogPlugin {
                    level: Level::ERROR,
                    ..default()
                }),
        );
        app.insert_resource(Verdict(sender));
        app.insert_resource(self.quality.unwrap_or(if renderer.is_software {
            Quality::Low
        } else {
            Quality::High
        }));
        app.insert_resource(NextIslands(self.recipe));
        app.insert_state(if self.at_title {
            Screen::Title
        } else {
            Screen::Playing
        });
        app.add_plugins((play::plugin, super::plugin));
        if is_unattended {
            app.insert_resource(WinitSettings::continuous());
        }
        if let Some(tactics) = self.bot {
            app.insert_resource(Bot::new(tactics));
        }
        if let Some(shot) = self.shot {
            app.insert_resource(shot);
        }
        if self.time_frames {
            app.init_resource::<FrameTimer>();
        }
        app.add_systems(Startup, move |world: &mut World| {
            play::land(world, self.atlas.clone());
        });

        match (app.run(), receiver.try_recv()) {
            (_, Ok(result)) => result,
            (AppExit::Error(_), _) => Err(LaunchError::Renderer),
            (AppExit::Success, _) if is_unattended => Err(LaunchError::CutShort),
            (AppExit::Success, _) => Ok(Ending::Closed),
        }
    }
}
