//! All that a player can do. A keyboard or the bot fills it in, and the rules can't tell which.

use bevy::prelude::*;

use super::Way;

/// A press stays set until a step has seen it, however frames and steps line up.
#[derive(Component, Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a button")]
pub struct Controls {
    /// Level with the ground. A length over 1 counts as 1.
    pub stride: Vec3,
    /// Up rungs or through water, from −1 to 1.
    pub climb: f32,
    /// Where the eyes point.
    pub gaze: Vec3,
    /// Held, to hurry the next turn.
    pub wait: bool,
    /// With the winding key: calls a turn, or takes the last one back. With the time glass: winds it
    /// to the next era, or lowers it.
    pub turn: Option<Way>,
    pub undo: bool,
    pub jump: bool,
    pub interact: bool,
    /// Sends the gecko out, or calls it back.
    pub scout: bool,
    /// Returns to the checkpoint at the end of the last turn, as a death does.
    pub go_back: bool,
}

impl Controls {
    pub fn looking(gaze: Vec3) -> Self {
        Self { gaze, ..default() }
    }
}

/// A called turn is left to the winding key, which may keep it for a moment.
pub(super) fn release_presses(mut all: Query<&mut Controls>) {
    for mut controls in &mut all {
        let Controls {
            stride,
            climb,
            gaze,
            wait,
            turn,
            ..
        } = *controls;
        *controls = Controls {
            stride,
            climb,
            gaze,
            wait,
            turn,
            ..default()
        };
    }
}
