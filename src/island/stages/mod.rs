//! The eight stages, one to a file. Read them in the order below.
//!
//! No stage retries until it is lucky: each is built so that it can't fail or loop for ever.

mod beaches;
mod critical_path;
mod decoration;
mod difficulty;
mod doors;
mod population;
mod regions;
mod size;

use bevy::prelude::*;

use super::Stage;

pub(super) fn add_to(schedule: &mut Schedule) {
    schedule.add_systems((
        size::pick_size.in_set(Stage::Size),
        difficulty::set_quota.in_set(Stage::Difficulty),
        regions::raise_land.in_set(Stage::Regions),
        beaches::cap_coast.in_set(Stage::Beaches),
        (critical_path::trace_path, critical_path::place_prizes)
            .chain()
            .in_set(Stage::CriticalPath),
        doors::lock_up.in_set(Stage::Doors),
        population::populate.in_set(Stage::Population),
        decoration::decorate.in_set(Stage::Decoration),
    ));
}
