//! The eight stages, one to a file or a folder. Read them in the order below.
//!
//! No stage retries until it is lucky: each is built so that it can't fail or loop for ever.

mod beaches;
mod branches;
mod critical_path;
mod danger;
mod decoration;
mod difficulty;
mod doors;
mod population;
mod regions;
mod size;

use bevy::prelude::*;

use super::{Stage, pipeline::parts::CriticalPath};

// What a sketch needs, to redo a part of a stage's work.
pub(super) use {
    beaches::caps,
    critical_path::{moorings_of, path_from},
    difficulty::quota,
    regions::{is_within, pick_beach, raise_terraces},
};

/// The system set of one stage. [`Stage`] is not a set itself, since in another app's schedule it
/// would order nothing.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StageSet(pub Stage);

pub(super) fn add_to(schedule: &mut Schedule) {
    schedule.add_systems((
        size::pick_size.in_set(StageSet(Stage::Size)),
        difficulty::set_quota.in_set(StageSet(Stage::Difficulty)),
        regions::raise_land.in_set(StageSet(Stage::Regions)),
        beaches::cap_coast.in_set(StageSet(Stage::Beaches)),
        (
            critical_path::trace_path.run_if(not(resource_exists::<CriticalPath>)),
            critical_path::place_prizes,
        )
            .chain()
            .in_set(StageSet(Stage::CriticalPath)),
        doors::lock_up.in_set(StageSet(Stage::Doors)),
        population::populate.in_set(StageSet(Stage::Population)),
        decoration::decorate.in_set(StageSet(Stage::Decoration)),
    ));
}
