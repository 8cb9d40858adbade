//! `--time-landings`: lands on one island after another, and watches the frames and the memory.

use bevy::prelude::*;
use serde::Serialize;
use tumbletide_island::Zone;
use tumbletide_rules::{Visit, island::CurrentIsland};

use super::{Laps, Times, Timing, to_hundredths};
use crate::game::{
    Ending,
    launch::end,
    loading_screen::LoadingScreen,
    visits::{NextIslands, land_on_new_island},
};

const LANDINGS: usize = 50;
/// After this many landings each zone has been seen twice, and every buffer has reached full size.
const WARM_LANDINGS: usize = 10;
const STAY_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        time_landing.run_if(resource_exists_and_equals(Timing::Landings)),
    );
}

#[derive(Serialize)]
pub(crate) struct LandingTimes {
    median_ms: f32,
    worst_ms: f32,
    /// The mean time for which the loading screen is up.
    wait_seconds: f32,
    /// Resident memory, where the operating system reports it.
    mebibytes_after_10: Option<u32>,
    mebibytes_after_50: Option<u32>,
}

#[derive(Default)]
struct Log {
    frames: Laps,
    waited_seconds: f32,
    /// Resident memory after each island.
    mebibytes: Vec<Option<u32>>,
}

fn time_landing(
    mut commands: Commands,
    (time, visit, loading_screen): (Res<Time<Real>>, Res<Visit>, Res<LoadingScreen>),
    (atlas, recipe): (Res<CurrentIsland>, Res<NextIslands>),
    mut log: Local<Log>,
) {
    // The first landing is not timed, since it includes the program's start.
    if !log.mebibytes.is_empty() {
        log.frames.add(&time);
        log.waited_seconds += time.delta_secs() * f32::from(loading_screen.is_down());
    }
    if visit.seconds() < STAY_SECONDS || loading_screen.is_down() {
        return;
    }
    log.mebibytes.push(resident_mebibytes());
    if log.mebibytes.len() <= LANDINGS {
        let zone = Zone::ALL[log.mebibytes.len() % Zone::ALL.len()];
        let recipe = recipe.elsewhere(zone, recipe.inputs.difficulty);
        commands.queue(land_on_new_island(recipe, atlas.island.seed.after(1)));
    } else {
        let [median_ms, worst_ms] = log.frames.median_and_worst();
        let times = LandingTimes {
            median_ms,
            worst_ms,
            wait_seconds: to_hundredths(log.waited_seconds / LANDINGS as f32),
            mebibytes_after_10: log.mebibytes[WARM_LANDINGS],
            mebibytes_after_50: log.mebibytes[LANDINGS],
        };
        commands.queue(end(Ok(Ending::Timed(Times::Landings(times)))));
    }
}

fn resident_mebibytes() -> Option<u32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<u32>().ok()? / 1024)
}
