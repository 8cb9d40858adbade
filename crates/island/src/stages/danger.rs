//! How the critters are spread: more towards the far end, and in waves that peak at the keys.

use bevy::math::FloatExt;

use crate::{
    Passage,
    pipeline::{
        Ways,
        parts::{CriticalPath, Lock},
    },
    settings::Settings,
};

/// What a full wave multiplies the danger by: in a key's room, next to it, and in a rest.
const PEAK: f32 = 3.0;
const SWELL: f32 = 1.8;
const REST: f32 = 0.05;

/// Each room's weight in the sharing out of critters.
pub(super) fn weights<'a>(
    ways: &Ways,
    path: &CriticalPath,
    locks: &[&Lock],
    passages: impl Iterator<Item = &'a Passage>,
    settings: &Settings,
) -> Vec<f32> {
    let land = ways.land;
    let mut waves = vec![1.0; land.count()];
    let keys: Vec<_> = (locks.iter().filter_map(|lock| land.room_at(lock.key.room))).collect();
    for room in keys.iter().flat_map(|&key| ways.from(key)) {
        waves[room] = SWELL;
    }
    let past_doors = locks
        .iter()
        .flat_map(|lock| &lock.doors)
        .map(|door| door.between[1]);
    // Nobody can see where the way home lands, and the hunter is close behind.
    let is_peak = |hex| hex == land.hex(path.end()) || locks.iter().any(|it| it.key.room == hex);
    let past_peaks = passages.filter(|it| is_peak(it.from));
    for room in (past_doors.chain(past_peaks.map(|it| it.to))).filter_map(|hex| land.room_at(hex)) {
        waves[room] = REST;
    }
    for key in keys {
        waves[key] = PEAK;
    }
    let weight = |room| {
        let along = path.depth[room] as f32 / path.steps() as f32;
        1.0.lerp(along, settings.danger_rise as f32)
            * 1.0.lerp(waves[room], settings.danger_waves as f32)
    };
    land.rooms().map(weight).collect()
}
