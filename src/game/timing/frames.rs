//! `--time-frames`: the cost of the game's frames, against an empty window's in the same run.

use bevy::prelude::*;
use serde::Serialize;
use tumbletide_rules::{Autoplay, Rules, Visit};

use super::{Laps, Times, Timing, to_hundredths};
use crate::game::{
    Drawing, Ending,
    launch::{LaunchError, end},
    loading_screen::LoadingScreen,
    resolution::Picture,
    screen::Screen,
    ui::Interface,
};

/// Game time over which frames are timed. It is as long as a turn of the dungeon.
const GAME_SECONDS: f32 = 12.0;
const EMPTY_FRAMES: usize = 150;

pub(super) fn plugin(app: &mut App) {
    let is_showing_game = || not(resource_exists::<Emptied>);
    app.configure_sets(FixedUpdate, Rules.run_if(is_showing_game()));
    app.configure_sets(
        bevy_egui::EguiPrimaryContextPass,
        (Interface::Game, Interface::Menus).run_if(is_showing_game()),
    );
    app.configure_sets(Update, Drawing.run_if(is_showing_game()));
    app.add_systems(Last, time_frame.run_if(resource_exists::<Timing>));
}

#[derive(Resource)]
struct Emptied;

#[derive(Serialize)]
pub(crate) struct FrameTimes {
    median_ms: f32,
    worst_ms: f32,
    empty_median_ms: f32,
    ratio: f32,
}

fn time_frame(
    mut commands: Commands,
    (timing, time): (Res<Timing>, Res<Time<Real>>),
    (visit, loading_screen): (Res<Visit>, Res<LoadingScreen>),
    (screen, bot): (Res<State<Screen>>, Option<Res<Autoplay>>),
    (meshes, pictured): (Query<Entity, With<Mesh3d>>, Option<Res<Picture>>),
    mut camera: Single<&mut Camera, With<Camera3d>>,
    (mut game, mut empty): (Local<Laps>, Local<Laps>),
) {
    let Timing::Frames { from_seconds } = *timing else {
        return;
    };
    let is_at_sea = *screen == Screen::Homecoming || *screen == Screen::Chart && bot.is_none();
    if is_at_sea && game.0.is_empty() {
        commands.queue(end(Err(LaunchError::AtSea)));
    } else if visit.seconds() < from_seconds + GAME_SECONDS && visit.outcome.is_none() {
        if visit.seconds() >= from_seconds && loading_screen.opacity() == 0.0 {
            game.add(&time);
        }
    } else if game.0.is_empty() {
        commands.queue(end(Err(LaunchError::NothingTimed)));
    } else if !meshes.is_empty() {
        commands.insert_resource(Emptied);
        // An empty window has no small picture to draw or to stretch.
        commands.remove_resource::<Picture>();
        camera.is_active = pictured.is_none();
        for entity in &meshes {
            commands.entity(entity).try_despawn();
        }
    } else if empty.0.len() < EMPTY_FRAMES {
        empty.add(&time);
    } else {
        let ([median_ms, worst_ms], [empty_median_ms, _]) =
            (game.median_and_worst(), empty.median_and_worst());
        let times = FrameTimes {
            median_ms,
            worst_ms,
            empty_median_ms,
            ratio: to_hundredths(median_ms / empty_median_ms),
        };
        commands.queue(end(Ok(Ending::Timed(Times::Frames(times)))));
    }
}
