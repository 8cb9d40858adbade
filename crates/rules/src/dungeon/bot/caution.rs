//! Waits for a wandering trap to go by, as a player who has learned its timetable would.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, plan::WandererKind};
use tumbletide_matter::physics::STEP_SECONDS;

use crate::dungeon::walker::WALKING_SPEED;

/// The bot decides whether to wait when a trap's route is within this many spots ahead.
const BRINK_SPOTS: usize = 3;
/// The bot's slowest speed, which is on rungs, in metres a second.
const SLOWEST: f32 = 1.6;
const MARGIN_METRES: f32 = 0.5;
const SAMPLE_SECONDS: f32 = 0.25;
/// The longest that the bot waits for a gap, before it takes its chance. No trap's round is as
/// long.
const WARY_SECONDS: f32 = 130.0;

/// How long the bot has waited for a gap, in seconds.
#[derive(Default)]
pub(super) struct Wariness(f32);

impl Wariness {
    /// Call it in every step. It says whether to keep still for that step.
    pub fn holds_back(
        &mut self,
        dungeon: &Dungeon,
        (seconds, up): (f32, Vec3),
        at: Vec3,
        route: impl Iterator<Item = Vec3> + Clone,
    ) -> bool {
        if should_wait(dungeon, (seconds, up), at, route) {
            self.0 += STEP_SECONDS;
            return self.0 < WARY_SECONDS;
        } else if dungeon.is_swept(at, up) {
            self.0 = 0.0;
        }
        false
    }
}

/// Whether the bot is safe where it is, and would meet a trap if it went on.
fn should_wait(
    dungeon: &Dungeon,
    (seconds, up): (f32, Vec3),
    at: Vec3,
    route: impl Iterator<Item = Vec3> + Clone,
) -> bool {
    let is_swept = |point: Vec3| dungeon.is_swept(point, up);
    if is_swept(at) || !route.clone().take(BRINK_SPOTS).any(is_swept) {
        return false;
    }
    let stretch = route
        .enumerate()
        .take_while(|&(index, point)| index < BRINK_SPOTS || is_swept(point));
    let mut walked = stretch.scan((at, 0.0), |(last, metres), (_, point)| {
        *metres += std::mem::replace(last, point).distance(point);
        Some((point, *metres))
    });
    walked.any(|(point, metres)| {
        let [soonest, latest] =
            [metres / WALKING_SPEED, metres / SLOWEST + 1.0].map(|it| (it / SAMPLE_SECONDS) as u32);
        let mut traps = (dungeon.design.layout.wanderers.iter()).filter(|it| it.kind.is_trap());
        traps.any(|trap| {
            (soonest..=latest).any(|sample| {
                let then = trap.whereabouts(seconds + sample as f32 * SAMPLE_SECONDS, up);
                then.at.distance(point) < WandererKind::TOUCH + MARGIN_METRES
            })
        })
    })
}
