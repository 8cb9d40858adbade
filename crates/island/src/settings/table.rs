//! The one definition of every setting. The config file, its checks, the studio's panel and the
//! manual all come from it.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Setting;
use crate::Stage;

/// How many rooms an island may have.
pub const ROOM_COUNTS: RangeInclusive<u32> = 7..=200_000;

/// Declares the `Settings` struct, and beside it the list that finds each field by name.
macro_rules! settings {
    ($($stage:expr => {
        $(#[doc = $doc:literal] $name:ident: $type:ident = $range:expr, $unit:literal;)+
    })+) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub struct Settings {
            $($(#[doc = $doc] pub $name: $type,)+)+
        }

        pub const SETTINGS: &[Setting] = &[$($(Setting {
            name: stringify!($name),
            meaning: $doc.trim_ascii(),
            unit: $unit,
            stage: $stage,
            range: $range,
            is_whole: <$type>::IS_WHOLE,
            get: |settings| settings.$name.into(),
            set: |settings, value| settings.$name = <$type>::from_number(value),
        },)+)+];
    };
}

settings! {
    Some(Stage::Size) => {
        /// Rooms on a normal island, on average.
        base_rooms: u32 = 7.0..=200_000.0, "rooms";
        /// How much larger or smaller it may be.
        size_spread: f64 = 0.0..=0.5, "share";
        /// Multiplies the odds of each special room.
        special_factor: f64 = 0.0..=10.0, "times";
    }
    Some(Stage::Difficulty) => {
        /// Multiplies the base room count.
        room_factor: f64 = 0.25..=4.0, "times";
        /// Critters for each base room.
        critters_per_room: f64 = 0.0..=4.0, "a room";
        /// Multiplies the critters.
        critter_factor: f64 = 0.0..=4.0, "times";
        /// Crew for each base room.
        crew_per_room: f64 = 0.0..=1.0, "a room";
        /// Chests for each base room.
        loot_per_room: f64 = 0.0..=1.0, "a room";
        /// Multiplies the crew and the chests.
        reward_factor: f64 = 0.0..=4.0, "times";
        /// Tablets on the island.
        tablets: u32 = 1.0..=24.0, "tablets";
    }
    Some(Stage::Regions) => {
        /// How far the coast strays from a circle.
        ruggedness: f64 = 0.0..=4.0, "radii";
        /// Rooms in a region, on average.
        region_size: u32 = 1.0..=1000.0, "rooms";
        /// Opens more walls inside a region.
        extra_openings: f64 = 0.0..=1.0, "chance";
        /// Wears down walls between regions.
        wall_wear: f64 = 0.0..=1.0, "chance";
        /// The least loop that a worn wall may make.
        shortest_loop: u32 = 3.0..=8.0, "rooms";
        /// At 0 no room has a pool, and at 1 all do.
        wetness: f64 = 0.0..=1.0, "share";
        /// Levels above the beach. At 0 the island is flat.
        terraces: u32 = 0.0..=8.0, "levels";
        /// Rooms that cover several hexes.
        landmarks_per_room: f64 = 0.0..=0.2, "a room";
        /// The first of them is the guardian's arena.
        arena_chance: f64 = 0.0..=1.0, "chance";
    }
    Some(Stage::Doors) => {
        /// Locks for the square root of the rooms.
        lock_rate: f64 = 0.0..=5.0, "times";
        /// Locks that shut a branch, not the path.
        side_lock_share: f64 = 0.0..=1.0, "share";
        /// The longest walk from a door to its key.
        key_distance: u32 = 0.0..=50.0, "rooms";
        /// Keys, tablets and dead ends get a way on.
        route_chance: f64 = 0.0..=1.0, "chance";
        /// The sea covers a step of the path.
        tide_chance: f64 = 0.0..=1.0, "chance";
        /// Forks and branches for the root of the rooms.
        pattern_rate: f64 = 0.0..=3.0, "times";
        /// Keys that are won, and not picked up.
        challenge_share: f64 = 0.0..=1.0, "share";
    }
    Some(Stage::Population) => {
        /// Danger that gathers at the far end.
        danger_rise: f64 = 0.0..=1.0, "share";
        /// Peaks at the keys, and rests past the doors.
        danger_waves: f64 = 0.0..=1.0, "share";
        /// Fills the spawn points of breakables.
        breakable_chance: f64 = 0.0..=1.0, "chance";
    }
    Some(Stage::Decoration) => {
        /// Plants and props in a room.
        plants_per_room: u32 = 0.0..=40.0, "plants";
        /// Plants and props on a beach.
        plants_per_beach: u32 = 0.0..=12.0, "plants";
    }
    None => {
        /// The player's hearts on landing.
        hearts: u32 = 1.0..=20.0, "hearts";
        /// Multiplies the harm done to the player.
        damage: f64 = 0.0..=10.0, "times";
    }
}

trait Quantity {
    const IS_WHOLE: bool;
    fn from_number(number: f64) -> Self;
}

impl Quantity for u32 {
    const IS_WHOLE: bool = true;
    fn from_number(number: f64) -> Self {
        number as Self
    }
}

impl Quantity for f64 {
    const IS_WHOLE: bool = false;
    fn from_number(number: f64) -> Self {
        number
    }
}
