//! What frames and landings cost, measured in the real window.

mod frames;
mod landings;

use bevy::prelude::*;
use serde::Serialize;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((frames::plugin, landings::plugin));
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Timing {
    Frames { from_seconds: f32 },
    Landings,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Times {
    Frames(frames::FrameTimes),
    Landings(landings::LandingTimes),
}

/// Milliseconds for each frame.
#[derive(Default)]
struct Laps(Vec<f32>);

impl Laps {
    fn add(&mut self, time: &Time<Real>) {
        self.0.push(time.delta_secs() * 1000.0);
    }

    fn median_and_worst(&mut self) -> [f32; 2] {
        self.0.sort_by(f32::total_cmp);
        let lap = |index| self.0.get(index).copied().map_or(0.0, to_hundredths);
        [lap(self.0.len() / 2), lap(self.0.len().saturating_sub(1))]
    }
}

fn to_hundredths(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}
