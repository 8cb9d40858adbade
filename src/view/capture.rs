//! `--screenshot`: holds the game at a given time, waits until it is fully drawn, and saves it.

use std::{
    io::Cursor,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::PipelineCache,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};

use super::{
    Ending,
    launch::{LaunchError, end},
    screen::Screen,
};
use crate::{
    files::Output,
    play::{Autoplay, Rules, Visit},
};

/// Frames in a row with no pipeline waiting, after which everything is being drawn.
const SETTLING_FRAMES: u32 = 6;
/// While the bot plays towards the picture, each frame may cover this much more game time.
const FAST_FORWARD: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let settled = SettledFrames::default();
    app.insert_resource(settled.clone());
    app.init_resource::<Unready>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(settled)
            .add_systems(Render, count_settled_frames.in_set(RenderSystems::Cleanup));
    }
    let is_early = |shot: Option<Res<Shot>>, visit: Option<Res<Visit>>| {
        shot.zip(visit)
            .is_none_or(|(shot, visit)| !shot.is_due(&visit))
    };
    app.configure_sets(FixedUpdate, Rules.run_if(is_early));
    app.add_systems(
        Update,
        (
            fast_forward.run_if(resource_exists::<Autoplay>),
            take_picture,
        )
            .run_if(resource_exists::<Shot>),
    );
}

#[derive(Resource)]
pub(crate) struct Shot {
    pub path: PathBuf,
    pub at_seconds: f32,
}

/// Whether work in the background has yet to come on screen. A picture waits for it.
#[derive(Resource, Default)]
pub(crate) struct Unready(pub bool);

/// Shared with the render world. A pipeline draws nothing until it has been compiled.
#[derive(Resource, Clone, Default)]
pub(super) struct SettledFrames(Arc<AtomicU32>);

impl Shot {
    fn is_due(&self, visit: &Visit) -> bool {
        visit.seconds() >= self.at_seconds
    }
}

impl SettledFrames {
    pub fn is_settled(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= SETTLING_FRAMES
    }
}

fn count_settled_frames(pipelines: Res<PipelineCache>, settled: Res<SettledFrames>) {
    if pipelines.waiting_pipelines().next().is_some() {
        settled.0.store(0, Ordering::Relaxed);
    } else {
        settled.0.fetch_add(1, Ordering::Relaxed);
    }
}

fn fast_forward(shot: Res<Shot>, visit: Res<Visit>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(if shot.is_due(&visit) || visit.outcome.is_some() {
        1.0
    } else {
        FAST_FORWARD
    });
}

fn take_picture(
    mut commands: Commands,
    (shot, visit, screen): (Res<Shot>, Res<Visit>, Res<State<Screen>>),
    (settled, unready): (Res<SettledFrames>, Res<Unready>),
    mut frames_held: Local<u32>,
) {
    // If the visit ends first, the picture is of its summary.
    let is_held = if visit.outcome.is_some() {
        *screen.get() == Screen::Summary
    } else {
        shot.is_due(&visit)
    };
    if is_held && settled.is_settled() && !unready.0 {
        *frames_held += 1;
        if *frames_held == SETTLING_FRAMES {
            commands
                .spawn(Screenshot::primary_window())
                .observe(save_picture);
        }
    }
}

fn save_picture(
    captured: On<ScreenshotCaptured>,
    mut commands: Commands,
    shot: Res<Shot>,
    (visit, bot): (Res<Visit>, Option<Res<Autoplay>>),
) {
    let saved = encode(captured.image.clone()).and_then(|png| {
        Ok(Output::ReplacedFile(shot.path.clone()).write(|sink| sink.write_all(&png))?)
    });
    let report = visit.report().filter(|_| bot.is_some());
    commands.queue(end(
        saved.map(|()| report.map_or(Ending::Closed, Ending::Played))
    ));
}

fn encode(image: Image) -> Result<Vec<u8>, LaunchError> {
    let failed = |error: &dyn std::error::Error| LaunchError::Picture(error.to_string());
    let format = ImageFormat::Png
        .as_image_crate_format()
        .expect("PNG support is built in");
    let mut png = Cursor::new(Vec::new());
    // The window's alpha means nothing, so it is left out.
    let picture = image
        .try_into_dynamic()
        .map_err(|error| failed(&error))?
        .to_rgb8();
    picture
        .write_to(&mut png, format)
        .map_err(|error| failed(&error))?;
    Ok(png.into_inner())
}
