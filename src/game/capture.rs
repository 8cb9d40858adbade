//! `--screenshot`: holds the game at a given time, waits until it is fully drawn, and saves it.
//! With `--frames`, the game then goes on, by equal steps from one picture to the next.

use std::{io::Cursor, path::PathBuf};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::TimeUpdateStrategy,
};
use tumbletide_base::files::{Output, WriteError};
use tumbletide_rules::{Autoplay, Rules, Visit, voyage::Voyage};

use super::{
    Ending,
    launch::{LaunchError, end},
    loading_screen::LoadingScreen,
    readiness::Readiness,
    screen::{Screen, bots_report},
};

/// egui lays a new panel out over a few frames.
const SETTLING_FRAMES: u32 = 6;
/// While the bot plays towards the picture, each frame may cover this much more game time.
const FAST_FORWARD: f32 = 12.0;
/// A tenth of a second.
const STEPS_BETWEEN_FRAMES: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    let is_early = |shot: Option<Res<Shot>>, visit: Option<Res<Visit>>| {
        shot.zip(visit)
            .is_none_or(|(shot, visit)| !shot.is_due(&visit) || shot.is_filming())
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
    path: PathBuf,
    may_replace: bool,
    at_seconds: f32,
    /// How many pictures are wanted, have been asked of the renderer, and have been saved.
    frames: u16,
    taken: u16,
    saved: u16,
}

#[derive(Component)]
struct Destination(Output);

impl Shot {
    pub fn new(path: PathBuf, at_seconds: f32, frames: u16, may_replace: bool) -> Self {
        Self {
            path,
            may_replace,
            at_seconds,
            frames,
            taken: 0,
            saved: 0,
        }
    }

    /// Checks beforehand that every picture can be written, so that a long run is not wasted.
    pub(super) fn check(&self) -> Result<(), WriteError> {
        (1..=self.frames).try_for_each(|frame| self.output(frame).check())
    }

    fn output(&self, frame: u16) -> Output {
        Output::to(Some(self.path_of(frame)), self.may_replace)
    }

    fn is_filming(&self) -> bool {
        self.taken > 0 && self.frames > 1
    }

    fn path_of(&self, frame: u16) -> PathBuf {
        if self.frames == 1 {
            return self.path.clone();
        }
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{frame:04}.png"));
        self.path.with_file_name(name)
    }

    pub(super) fn is_due(&self, visit: &Visit) -> bool {
        visit.run_seconds() >= self.at_seconds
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
    (visit, screen, bot): (Res<Visit>, Res<State<Screen>>, Option<Res<Autoplay>>),
    (readiness, loading_screen): (Readiness, Res<LoadingScreen>),
    (mut shot, mut frames_held): (ResMut<Shot>, Local<u32>),
) {
    // If the visit ends first, the picture is of its summary.
    let is_held = match screen.get() {
        Screen::Summary | Screen::Homecoming => true,
        // At sea the clock stands still.
        Screen::Chart if bot.is_none() => true,
        _ => visit.outcome.is_none() && shot.is_due(&visit),
    };
    let is_drawn = readiness.is_complete() && loading_screen.opacity() == 0.0;
    *frames_held += u32::from(is_held && is_drawn);
    if *frames_held >= SETTLING_FRAMES && shot.taken < shot.frames {
        shot.taken += 1;
        commands.insert_resource(TimeUpdateStrategy::FixedTimesteps(STEPS_BETWEEN_FRAMES));
        let path = Destination(shot.output(shot.taken));
        commands
            .spawn((Screenshot::primary_window(), path))
            .observe(save_picture);
    }
}

fn save_picture(
    captured: On<ScreenshotCaptured>,
    mut commands: Commands,
    (mut shot, paths): (ResMut<Shot>, Query<&Destination>),
    (visit, bot, voyage): (Res<Visit>, Option<Res<Autoplay>>, Option<Res<Voyage>>),
) -> Result {
    let Destination(output) = paths.get(captured.entity)?;
    let saved = encode_png(captured.image.clone())
        .and_then(|png| Ok(output.write(|sink| sink.write_all(&png))?));
    shot.saved += 1;
    if saved.is_err() || shot.saved == shot.frames {
        let report = bots_report(&visit, voyage.as_deref()).filter(|_| bot.is_some());
        commands.queue(end(
            saved.map(|()| report.map_or(Ending::Closed, Ending::Played))
        ));
    }
    Ok(())
}

pub(crate) fn encode_png(image: Image) -> Result<Vec<u8>, LaunchError> {
    let failed = |error: &dyn std::error::Error| LaunchError::Picture(error.to_string());
    let format = ImageFormat::Png
        .as_image_crate_format()
        .expect("PNG support is built in");
    let mut png = Cursor::new(Vec::new());
    // The window's alpha channel means nothing, so the PNG leaves it out.
    let picture = image
        .try_into_dynamic()
        .map_err(|error| failed(&error))?
        .to_rgb8();
    picture
        .write_to(&mut png, format)
        .map_err(|error| failed(&error))?;
    Ok(png.into_inner())
}
