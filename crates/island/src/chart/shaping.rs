//! How an island's place and traits shape the island that is played.

use std::ops::RangeInclusive;

use super::{Harbour, Isle, SeaHex, Trait};
use crate::{Config, Content, Difficulty, ROOM_COUNTS, Setting, Zone};

pub const COLUMNS_TO_A_ZONE: u16 = 4;
const MILD_CLIMATES: RangeInclusive<u8> = 4..=8;

impl SeaHex {
    /// The zone changes with the column. After the last zone, the maelstrom, they begin again.
    pub fn zone(self) -> Zone {
        Zone::ALL[usize::from((self.column - 1) / COLUMNS_TO_A_ZONE) % Zone::ALL.len()]
    }
}

/// The rooms of an island of middling size, where the settings ask for as many.
const MIDDLING_ROOMS: f64 = 20.0;

impl Isle {
    pub fn zone(&self) -> Zone {
        self.hex.zone()
    }

    /// Only good harbours have long lanes, so the hard islands lie on the short routes.
    pub fn difficulty(&self) -> Difficulty {
        let is_mild = MILD_CLIMATES.contains(&self.digits[Trait::Climate]);
        match (self.digits.harbour, is_mild) {
            (Harbour::A, _) | (Harbour::B, false) => Difficulty::Hard,
            (Harbour::B, true) | (_, false) => Difficulty::Normal,
            (_, true) => Difficulty::Easy,
        }
    }

    /// The config that generates this island. Each trait scales one of the usual settings of its
    /// zone and difficulty.
    pub fn config(&self, content: &Content) -> Config {
        let (zone, difficulty) = (self.zone(), self.difficulty());
        let usual = content.settings_in(&zone.into(), difficulty);
        let of = |wanted: Trait| f64::from(self.digits[wanted]);

        // The size trait leads, so that a tiny island is tiny in any zone.
        let growth = libm::cbrt(f64::from(usual.base_rooms) * usual.room_factor / MIDDLING_ROOMS);
        let rooms = MIDDLING_ROOMS * growth * (0.4 + 0.13 * of(Trait::Size));
        let least_rooms = (usual.tablets + 1).max(*ROOM_COUNTS.start());
        let mut config = Config {
            seed: Some(self.seed),
            zone: Some(zone.into()),
            difficulty: Some(difficulty),
            rooms: Some((rooms.round() as u32).clamp(least_rooms, *ROOM_COUNTS.end())),
            rerolls: self.rerolls(content),
            ..Config::default()
        };
        for (name, factor) in [
            (
                "plants_per_room",
                (0.25 + of(Trait::Climate) / 7.0).min(1.25),
            ),
            ("wetness", of(Trait::Water) / 5.0),
            ("crew_per_room", of(Trait::Population) / 5.0),
            ("lock_rate", 0.25 + 0.15 * of(Trait::Law)),
            ("loot_per_room", 0.6 + 0.05 * of(Trait::Technology)),
        ] {
            let setting = Setting::named(name).expect("these are settings");
            // Rounded to hundredths, so that the `play` command is short.
            let value = ((setting.get)(&usual) * factor * 100.0).round() / 100.0;
            config.changes.put(setting, value);
        }
        config
    }

    /// The command line that plays this island.
    pub fn command(&self, content: &Content) -> String {
        (self.config(content).flags()).fold("tumbletide play".to_owned(), |line, flag| {
            line + " " + &flag
        })
    }
}
