//! `--time-frames`: the cost of the game's frames, against an empty window's in the same run.

use bevy::prelude::*;
use serde::Serialize;

use super::{Drawing, Ending, capture::SettledFrames, launch::end, ui::Interface};
use crate::play::Rules;

const GAME_FRAMES: usize = 400;
const EMPTY_FRAMES: usize = 150;

pub(super) fn plugin(app: &mut App) {
    let is_showing_game =
        |timer: Option<Res<FrameTimer>>| timer.is_none_or(|timer| timer.game.len() < GAME_FRAMES);
    app.configure_sets(FixedUpdate, Rules.run_if(is_showing_game));
    app.configure_sets(
        bevy_egui::EguiPrimaryContextPass,
        (Interface::Game, Interface::Menus).run_if(is_showing_game),
    );
    app.configure_sets(Update, Drawing.run_if(is_showing_game));
    app.add_systems(Last, time_frame.run_if(resource_exists::<FrameTimer>));
}

/// Milliseconds for each frame.
#[derive(Resource, Default)]
pub(super) struct FrameTimer {
    game: Vec<f32>,
    empty: Vec<f32>,
}

#[derive(Serialize)]
pub(crate) struct FrameTimes {
    median_ms: f32,
    worst_ms: f32,
    empty_median_ms: f32,
    ratio: f32,
}

fn time_frame(
    mut commands: Commands,
    time: Res<Time<Real>>,
    settled: Res<SettledFrames>,
    meshes: Query<Entity, With<Mesh3d>>,
    mut timer: ResMut<FrameTimer>,
) {
    let milliseconds = time.delta_secs() * 1000.0;
    if timer.game.is_empty() && !settled.is_settled() {
        return;
    }
    if timer.game.len() < GAME_FRAMES {
        timer.game.push(milliseconds);
    } else if !meshes.is_empty() {
        meshes
            .iter()
            .for_each(|entity| commands.entity(entity).try_despawn());
    } else if timer.empty.len() < EMPTY_FRAMES {
        timer.empty.push(milliseconds);
    } else {
        let FrameTimer { game, empty } = &mut *timer;
        game.sort_by(f32::total_cmp);
        empty.sort_by(f32::total_cmp);
        let (median, empty_median) = (game[GAME_FRAMES / 2], empty[EMPTY_FRAMES / 2]);
        let [median_ms, worst_ms, empty_median_ms, ratio] = [
            median,
            game[GAME_FRAMES - 1],
            empty_median,
            median / empty_median,
        ]
        .map(|value| (value * 100.0).round() / 100.0);
        commands.queue(end(Ok(Ending::Timed(FrameTimes {
            median_ms,
            worst_ms,
            empty_median_ms,
            ratio,
        }))));
    }
}
