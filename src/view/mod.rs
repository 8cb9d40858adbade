//! The window. It watches the rules and draws them, and never changes them but through the controls.

mod bursts;
mod camera;
mod capture;
mod figures;
mod frame_timer;
mod keyboard;
mod launch;
mod lighting;
mod marks;
mod paint;
mod poses;
mod screen;
mod shelf;
mod system_check;
mod things;
mod tiles;
mod ui;

use bevy::prelude::*;

pub(crate) use capture::Shot;
pub(crate) use launch::{Ending, Launch};

use crate::play::Position;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// Blob shadows, and shade baked into the ground. It can be played with no GPU.
    Low,
    /// Shadow maps, multisampling and bloom.
    High,
}

/// The order of one frame's `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// A new island sets its light and its colours.
    Prepare,
    /// What has appeared gets its model.
    Dress,
    Animate,
}

fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Frame::Prepare, Frame::Dress, Frame::Animate).chain(),
    );
    app.add_plugins((
        screen::plugin,
        keyboard::plugin,
        paint::plugin,
        shelf::plugin,
        camera::plugin,
        lighting::plugin,
        tiles::plugin,
        figures::plugin,
        things::plugin,
        marks::plugin,
        bursts::plugin,
        capture::plugin,
        frame_timer::plugin,
        ui::plugin,
    ));
}

/// Where to draw something, between its last two steps.
fn drawn_at(position: &Position, steps: &Time<Fixed>) -> Vec3 {
    on_ground(
        position
            .before
            .lerp(position.now, steps.overstep_fraction()),
    )
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// Turns a model, which faces +z, to look along the ground.
fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_y(direction.x.atan2(direction.y))
}
