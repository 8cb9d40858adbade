//! Opens the window, runs the app, and returns how the game ended.

use std::sync::{
    Arc, Barrier,
    mpsc::{Sender, channel},
};

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    tasks::AsyncComputeTaskPool,
    window::PresentMode,
    winit::WinitSettings,
};
use tumbletide_art::Models;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Faults, WriteError};
use tumbletide_island::{Recipe, SettingError};
use tumbletide_rules::{self as rules, Autoplay, GameMode, Report};
use tumbletide_tables::capitalised;

use super::{
    Quality, Shot,
    dungeon::Viewpoint,
    preferences::{Preferences, PreferencesFile},
    quality::QualityPlugin,
    screen::Screen,
    system_check::{self, Driver, Missing},
    timing::{Times, Timing},
    ui::notice::Notice,
    visits::{NextIslands, descend},
    voyage,
};
use crate::{
    link::{Link, Mode},
    page::{self, IS_IN_PAGE},
};

/// The exit status that Bevy gives for Ctrl+C, as shells do.
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) struct Launch {
    pub outset: LaunchMode,
    /// If this is `None`, the player's preferences decide, or else the graphics adapter.
    pub quality: Option<Quality>,
    pub shot: Option<Shot>,
    pub timing: Option<Timing>,
}

pub(crate) enum LaunchMode {
    Game {
        game_mode: Box<GameMode>,
        /// The assets for the islands and dungeons that are started from the menus.
        assets: Assets,
        at_title: bool,
        /// In a dungeon, a point to look from and a point to look at.
        viewpoint: Option<[Vec3; 2]>,
    },
    /// Holds the function that adds the studio to the app.
    Studio(Box<dyn FnOnce(&mut App)>),
}

pub(crate) enum Ending {
    Closed,
    /// Ctrl+C was pressed in the terminal.
    Interrupted,
    /// The bot finished its run.
    Played(Report),
    Timed(Times),
    /// The studio was chosen on the title menu.
    Studio,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LaunchError {
    #[error(transparent)]
    Missing(#[from] Missing),
    #[error(transparent)]
    Assets(#[from] Faults),
    #[error(transparent)]
    Settings(#[from] SettingError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the window's picture can't be made into a PNG: {0}")]
    Picture(String),
    #[error("the renderer failed, as reported above; `--quality low` asks less of it")]
    Renderer,
    #[error("the window was closed before the run was done")]
    CutShort,
    #[error("the visit ended before the timing began; give an earlier `--after`")]
    NothingTimed,
    #[error(
        "the voyage is on no island, and at sea the clock stands still, so nothing can be timed"
    )]
    AtSea,
}

/// Sends the result out of the app. It is a channel, since the app is gone by the time it is read.
#[derive(Resource)]
struct ResultSender(Sender<Result<Ending, LaunchError>>);

pub(super) fn end(result: Result<Ending, LaunchError>) -> impl Command<Out = ()> {
    |world: &mut World| {
        if IS_IN_PAGE {
            // A page has no caller to return to.
            return match result {
                Ok(Ending::Studio) => page::open(&Link::to(Mode::Studio).query()),
                Ok(_) => page::open(""),
                Err(error) => page::fail(&error.to_string()),
            };
        }
        // The receiver outlives the app.
        let _ = world.resource::<ResultSender>().0.send(result);
        world.write_message(AppExit::Success);
    }
}

impl Launch {
    pub fn run(self) -> Result<Ending, LaunchError> {
        self.shot.as_ref().map(Shot::check).transpose()?;
        let driver = system_check::find_renderer()?;
        let has_bot =
            matches!(&self.outset, LaunchMode::Game { game_mode, .. } if game_mode.has_bot());
        let is_unattended = has_bot || self.shot.is_some() || self.timing.is_some();
        let (sender, receiver) = channel();

        // With no sound card, ALSA prints a page of errors. This keeps them, and shows none.
        #[cfg(all(target_os = "linux", feature = "sound"))]
        let _alsa_errors = alsa::Output::local_error_handler();
        let mut app = App::new();
        let preferences = read_preferences(&mut app, is_unattended);
        let window = Window {
            title: "Tumbletide".to_owned(),
            name: Some("tumbletide".to_owned()),
            canvas: Some("#game".to_owned()),
            fit_canvas_to_parent: true,
            resolution: preferences.window_points().as_uvec2().into(),
            mode: preferences.window_mode(),
            present_mode: if self.timing.is_some() {
                PresentMode::AutoNoVsync
            } else {
                PresentMode::AutoVsync
            },
            ..default()
        };
        app.add_plugins(engine(window, driver));
        app.insert_resource(ResultSender(sender));
        app.add_plugins(QualityPlugin(self.quality.or(preferences.quality.into())));
        app.insert_resource(preferences);
        app.insert_state(match self.outset {
            LaunchMode::Game { at_title: true, .. } => Screen::Title,
            LaunchMode::Game { .. } => Screen::Playing,
            LaunchMode::Studio(_) => Screen::Studio,
        });
        app.add_plugins((rules::plugin, super::plugin));
        if is_unattended {
            app.insert_resource(WinitSettings::continuous());
        }
        if has_bot {
            app.insert_resource(Autoplay);
        }
        if let Some(shot) = self.shot {
            app.insert_resource(shot);
        }
        if let Some(timing) = self.timing {
            app.insert_resource(timing);
        }
        match self.outset {
            LaunchMode::Game {
                game_mode,
                assets,
                viewpoint,
                ..
            } => {
                stock_menus(&mut app, &game_mode, &assets)?;
                if let Some(points) = viewpoint {
                    app.insert_resource(Viewpoint(points));
                }
                let mut game_mode = Some(*game_mode);
                app.add_systems(Startup, move |world: &mut World| {
                    if let Some(game_mode) = game_mode.take() {
                        set_out(world, game_mode);
                    }
                });
            }
            LaunchMode::Studio(add_studio) => add_studio(&mut app),
        }

        let exit = app.run();
        if IS_IN_PAGE {
            // The page goes on running the app.
            return Ok(Ending::Closed);
        }
        wait_for_shaders();
        match (exit, receiver.try_recv()) {
            (_, Ok(result)) => result,
            (AppExit::Error(code), _) if code.get() == INTERRUPTED => Ok(Ending::Interrupted),
            (AppExit::Error(_), _) => Err(LaunchError::Renderer),
            (AppExit::Success, _) if is_unattended => Err(LaunchError::CutShort),
            (AppExit::Success, _) => Ok(Ending::Closed),
        }
    }
}

fn engine(window: Window, driver: Driver) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            // These report only that a Wayland desktop names no theme, and that OpenGL lacks a kind of
            // texture which low quality never reads.
            filter: "sctk_adwaita=off,wgpu_hal::gles=off".to_owned(),
            ..default()
        });
    match driver {
        #[cfg(not(target_family = "wasm"))]
        Driver::OnlyOpenGl => plugins
            .disable::<bevy::render::RenderPlugin>()
            .add_after::<bevy::render::RenderPlugin>(super::opengl::plugin),
        #[cfg(target_family = "wasm")]
        Driver::OnlyOpenGl => plugins,
        Driver::Usual => plugins,
    }
}

/// If the settings file can't be read, a notice says so and the defaults are used.
fn read_preferences(app: &mut App, is_unattended: bool) -> Preferences {
    let Some(mut file) = PreferencesFile::usual().filter(|_| !is_unattended) else {
        return default();
    };
    let read = file.read();
    app.insert_resource(file);
    read.unwrap_or_else(|faults| {
        let mut notice = app.world_mut().get_resource_or_init::<Notice>();
        notice.tell(format!("{faults}\nThe usual settings are used."));
        default()
    })
}

/// Shaders are compiled in the background. If the process ends in the middle of one, the driver is
/// torn down under it and can crash.
fn wait_for_shaders() {
    let pool = AsyncComputeTaskPool::get();
    let all_idle = Arc::new(Barrier::new(pool.thread_num() + 1));
    for _ in 0..pool.thread_num() {
        let all_idle = all_idle.clone();
        pool.spawn(async move { all_idle.wait() }).detach();
    }
    all_idle.wait();
}

fn stock_menus(app: &mut App, game_mode: &GameMode, assets: &Assets) -> Result<(), LaunchError> {
    let islands = match game_mode {
        GameMode::Island { recipe, .. } => (**recipe).clone(),
        GameMode::Dungeon { .. } => {
            Recipe::from_config(default(), tumbletide_rules::load_content(assets)?.into())?
        }
        GameMode::Voyage { voyage, .. } => Recipe::from_config(default(), voyage.content.clone())?,
    };
    let models = Models::load(assets)?;
    let played = match game_mode {
        GameMode::Island { atlas, .. } => &atlas.content,
        _ => &islands.content,
    };
    if let Some(warning) = models.lacking(played) {
        app.world_mut()
            .get_resource_or_init::<Notice>()
            .tell(capitalised(&warning));
    }
    app.insert_resource(models)
        .insert_resource(NextIslands(islands))
        .insert_resource(tumbletide_rules::voyage::Underworld::load(assets)?);
    Ok(())
}

fn set_out(world: &mut World, game_mode: GameMode) {
    match game_mode {
        GameMode::Island { atlas, bot, .. } => {
            if let Some(tactics) = bot {
                world.insert_resource(rules::island::Bot::new(tactics));
            }
            rules::island::land(world, atlas);
        }
        GameMode::Dungeon { expedition, bot } => {
            if let Some(bot) = bot {
                world.insert_resource(*bot);
            }
            descend(expedition).apply(world);
        }
        GameMode::Voyage {
            voyage,
            saving,
            notice,
            bot,
        } => {
            if let Some(pilot) = bot {
                world.insert_resource(pilot);
            }
            voyage::embark(world, *voyage, saving, notice);
        }
    }
}
