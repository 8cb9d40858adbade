//! The one definition of every setting.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::files::UnknownName;

/// How many rooms an island may have.
pub(crate) const ROOM_COUNTS: RangeInclusive<u32> = 7..=200_000;

/// Declares the `Settings` struct, and beside it the list that finds each field by name.
macro_rules! settings {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ident = $range:expr,)+) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub(crate) struct Settings {
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        pub(in crate::island) const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            range: $range,
            whole: <$type>::WHOLE,
            set: |settings, value| settings.$name = <$type>::from_number(value),
        },)+];
    };
}

settings! {
    /// Rooms on a normal island, on average.
    base_rooms: u32 = 7.0..=200_000.0,
    /// The share by which an island may be larger or smaller than that.
    size_spread: f64 = 0.0..=0.5,
    /// Multiplies the frequency of each special room.
    special_factor: f64 = 0.0..=10.0,

    /// Multiplies the base room count.
    room_factor: f64 = 0.25..=4.0,
    /// Critters for each base room.
    critters_per_room: f64 = 0.0..=4.0,
    /// Multiplies the critters.
    critter_factor: f64 = 0.0..=4.0,
    /// Crew for each base room.
    crew_per_room: f64 = 0.0..=1.0,
    /// Chests for each base room.
    loot_per_room: f64 = 0.0..=1.0,
    /// Multiplies the crew and the chests.
    reward_factor: f64 = 0.0..=4.0,
    /// Tablets on the island.
    tablets: u32 = 1.0..=24.0,

    /// How far bays and headlands stray from a round coast, in island radii.
    ruggedness: f64 = 0.0..=4.0,
    /// Rooms in a region, on average.
    region_size: u32 = 1.0..=1000.0,
    /// The chance that a wall inside a region is opened too.
    extra_openings: f64 = 0.0..=1.0,
    /// The chance that a wall between regions is worn down, if it would make a long loop.
    wall_wear: f64 = 0.0..=1.0,
    /// Rooms in the shortest loop that a worn wall may make.
    shortest_loop: u32 = 3.0..=8.0,

    /// Locks for each square root of the room count.
    lock_rate: f64 = 0.0..=5.0,
    /// The share of locks that shut a side branch rather than the critical path.
    side_lock_share: f64 = 0.0..=1.0,
    /// The longest walk from a door to its key, in rooms.
    key_distance: u32 = 0.0..=50.0,

    /// How much of the danger gathers at the far end of the island.
    danger_rise: f64 = 0.0..=1.0,
    /// The chance that a breakable's spawn point is used.
    breakable_chance: f64 = 0.0..=1.0,

    /// Plants and props in a room.
    plants_per_room: u32 = 0.0..=40.0,
    /// Plants and props on a beach.
    plants_per_beach: u32 = 0.0..=12.0,

    /// The player's hearts on landing.
    hearts: u32 = 1.0..=20.0,
    /// Multiplies the harm done to the player.
    damage: f64 = 0.0..=10.0,
}

#[derive(Debug)]
pub(in crate::island) struct Setting {
    pub name: &'static str,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
    set: fn(&mut Settings, f64),
}

trait Quantity {
    const WHOLE: bool;
    fn from_number(number: f64) -> Self;
}

impl Quantity for u32 {
    const WHOLE: bool = true;
    fn from_number(number: f64) -> Self {
        number as Self
    }
}

impl Quantity for f64 {
    const WHOLE: bool = false;
    fn from_number(number: f64) -> Self {
        number
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SettingError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{name}` must be {wanted}, not {found}")]
    WrongType {
        name: String,
        wanted: &'static str,
        found: String,
    },
    #[error("`{name}` is {value}, but must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        name: &'static str,
        value: f64,
        range: RangeInclusive<f64>,
    },
    #[error("`{0}` is set twice")]
    Repeated(&'static str),
    #[error("`{0}` is not set, and the defaults must set everything")]
    Missing(&'static str),
    #[error("{tablets} tablets need {} rooms with the dock's, but the island may have only {rooms}; lower `tablets` or add rooms", tablets + 1)]
    TooManyTablets { tablets: u32, rooms: u32 },
}

/// Checks a number against its limits.
pub(super) fn check(
    name: &'static str,
    value: f64,
    range: &RangeInclusive<f64>,
    whole: bool,
) -> Result<f64, SettingError> {
    if !range.contains(&value) {
        return Err(SettingError::OutOfRange {
            name,
            value,
            range: range.clone(),
        });
    }
    if whole && value.fract() != 0.0 {
        return Err(SettingError::WrongType {
            name: name.to_owned(),
            wanted: "a whole number",
            found: value.to_string(),
        });
    }
    Ok(value)
}

/// New values for some of the settings, each within its limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes(Vec<(&'static Setting, f64)>);

impl Changes {
    pub(super) fn push(
        &mut self,
        setting: &'static Setting,
        value: f64,
    ) -> Result<(), SettingError> {
        if self.sets(setting) {
            return Err(SettingError::Repeated(setting.name));
        }
        self.0.push((
            setting,
            check(setting.name, value, &setting.range, setting.whole)?,
        ));
        Ok(())
    }

    pub fn apply(&self, settings: &mut Settings) {
        for (setting, value) in &self.0 {
            (setting.set)(settings, *value);
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = SettingError> {
        let unset = SETTINGS.iter().filter(|setting| !self.sets(setting));
        unset.map(|setting| SettingError::Missing(setting.name))
    }

    fn sets(&self, setting: &Setting) -> bool {
        self.0.iter().any(|(known, _)| known.name == setting.name)
    }
}
