//! A config: any subset of the settings, with the zone, difficulty, room count and seeds.

use std::collections::BTreeMap;

use toml::{Spanned, Value};
use tumbletide_base::{
    files::{Faults, Name, TextFile, UnknownName},
    seed::Seed,
};

use super::{
    Changes, ROOM_COUNTS, Rerolls, SETTINGS, Setting, SettingError, rerolls,
    setting::{check, normalise},
};
use crate::{Content, Difficulty, Sketch, Zone};

/// Settings as a TOML table holds them, not yet checked.
pub type SettingsFile = BTreeMap<Spanned<String>, Value>;

/// What a user asks of an island. Whatever is left out takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub seed: Option<Seed>,
    /// The name of a file in `zones`.
    pub zone: Option<Name>,
    pub difficulty: Option<Difficulty>,
    pub rooms: Option<u32>,
    pub changes: Changes,
    pub rerolls: Rerolls,
    pub sketch: Sketch,
}

impl Config {
    /// The keys that are not in `SETTINGS`. Each has a command-line flag of the same name.
    pub(super) const OWN_KEYS: [&str; 4] = ["seed", "zone", "difficulty", "rooms"];
    /// The key that names a zone which is not built in, since a record's `zone` is always a
    /// built-in one. It wins over `zone`.
    pub(super) const OWN_ZONE_KEY: &str = "own_zone";
    pub(super) const SKETCH_KEY: &str = "sketch";

    pub fn parse(file: &TextFile, content: &Content) -> Result<Self, Faults> {
        let mut config = Self::default();
        each_entry(file, &file.parse_toml()?, |key, value| {
            let is_zone = ["zone", Self::OWN_ZONE_KEY].contains(&&*normalise(key));
            if let Some(name) = value.as_str().filter(|_| is_zone) {
                content.zone(&Name::new(name))?;
            }
            config.set(key, value)
        })?;
        Ok(config)
    }

    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), SettingError> {
        let name = || {
            value
                .as_str()
                .ok_or_else(|| wrong_type(key, "a name in quotes", value))
        };
        let own = normalise(key);
        if let Some(index) = rerolls::KEYS.iter().position(|&(_, known)| known == own) {
            return set_once(
                rerolls::KEYS[index].1,
                &mut self.rerolls.0[index],
                seed(key, value)?,
            );
        }
        match &*own {
            "seed" => set_once("seed", &mut self.seed, seed(key, value)?),
            "zone" | Self::OWN_ZONE_KEY => {
                let zone = Some(Name::new(name()?)).filter(Name::is_plain);
                self.set_zone(
                    zone.ok_or_else(|| wrong_type(key, "the name of a file in `zones`", value))?,
                )
            }
            "difficulty" => set_once(
                "difficulty",
                &mut self.difficulty,
                Difficulty::parse(name()?)?,
            ),
            Self::SKETCH_KEY if !self.sketch.is_empty() => {
                Err(SettingError::Repeated(Self::SKETCH_KEY))
            }
            Self::SKETCH_KEY if !value.is_table() => Err(wrong_type(key, "a section", value)),
            Self::SKETCH_KEY => Sketch::from_toml(value).map(|sketch| self.sketch = sketch),
            "rooms" => {
                let range = f64::from(*ROOM_COUNTS.start())..=f64::from(*ROOM_COUNTS.end());
                let rooms = check("rooms", number(key, value)?, &range, true)?;
                set_once("rooms", &mut self.rooms, rooms as u32)
            }
            _ => {
                let other_keys = [
                    &Self::OWN_KEYS[..],
                    &[Self::OWN_ZONE_KEY, Self::SKETCH_KEY],
                    &rerolls::KEYS.map(|(_, key)| key),
                ]
                .concat();
                self.changes.set(key, value, &other_keys)
            }
        }
    }

    /// If both a built-in zone and another are named, the other wins. Two of one sort are an error.
    fn set_zone(&mut self, zone: Name) -> Result<(), SettingError> {
        let is_built_in = |name: &Name| Zone::parse(name.as_str()).is_ok();
        match self.zone.as_ref().map(is_built_in) {
            Some(earlier) if earlier == is_built_in(&zone) => {
                return Err(SettingError::Repeated("zone"));
            }
            Some(false) => {}
            _ => self.zone = Some(zone),
        }
        Ok(())
    }

    pub fn names(&self) -> (Name, Difficulty) {
        (
            self.zone.clone().unwrap_or_else(|| Zone::Jungle.into()),
            self.difficulty.unwrap_or(Difficulty::Normal),
        )
    }

    /// This config, with every value that `other` sets in place of its own.
    pub fn overridden_by(mut self, other: &Self) -> Self {
        for (setting, value) in other.changes.iter() {
            self.changes.insert(setting, value);
        }
        Self {
            seed: other.seed.or(self.seed),
            zone: other.zone.clone().or(self.zone),
            difficulty: other.difficulty.or(self.difficulty),
            rooms: other.rooms.or(self.rooms),
            changes: self.changes,
            sketch: if other.sketch.is_empty() {
                self.sketch
            } else {
                other.sketch.clone()
            },
            rerolls: Rerolls(std::array::from_fn(|index| {
                other.rerolls.0[index].or(self.rerolls.0[index])
            })),
        }
    }
}

impl SettingError {
    /// Reports values that can't be met together at the line of `file` that is most likely at
    /// fault.
    pub fn blame(&self, file: &TextFile) -> Faults {
        const SUSPECTS: [&str; 5] = [
            "tablets",
            "rooms",
            "base_rooms",
            "room_factor",
            "size_spread",
        ];
        let table: SettingsFile = file.parse_toml().unwrap_or_default();
        let find = |suspect: &&str| {
            table
                .keys()
                .find(|key| normalise(key.get_ref()) == *suspect)
        };
        let is_of_sketch = matches!(self, Self::Conflict(_));
        let suspects = if is_of_sketch {
            &[Config::SKETCH_KEY][..]
        } else {
            &SUSPECTS
        };
        match suspects.iter().find_map(find) {
            Some(key) => file.fault_at(key.span(), self),
            None => file.fault(self),
        }
    }
}

impl Changes {
    pub fn parse(file: &TextFile, table: &SettingsFile) -> Result<Self, Faults> {
        let mut changes = Self::default();
        each_entry(file, table, |key, value| changes.set(key, value, &[]))?;
        Ok(changes)
    }

    fn set(&mut self, key: &str, value: &Value, other_keys: &[&str]) -> Result<(), SettingError> {
        match Setting::named(key).ok() {
            Some(setting) => self.push(setting, number(key, value)?),
            None if value.is_table() => Err(wrong_type(
                key,
                "left out, since settings stand at the top level",
                value,
            )),
            None => {
                let known = SETTINGS
                    .iter()
                    .map(|setting| setting.name)
                    .chain(other_keys.iter().copied());
                Err(UnknownName::new("setting", key, known).into())
            }
        }
    }
}

fn each_entry(
    file: &TextFile,
    table: &SettingsFile,
    mut set: impl FnMut(&str, &Value) -> Result<(), SettingError>,
) -> Result<(), Faults> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut faults = Faults::default();
    for (key, value) in entries {
        faults.absorb(set(key.get_ref(), value).map_err(|error| file.fault_at(key.span(), error)));
    }
    faults.or(())
}

fn seed(key: &str, value: &Value) -> Result<Seed, SettingError> {
    let seed = match value {
        Value::String(word) => word.parse().ok(),
        Value::Integer(number) => number.to_string().parse().ok(),
        _ => None,
    };
    seed.ok_or_else(|| wrong_type(key, "a whole number or a word", value))
}

fn set_once<T>(name: &'static str, slot: &mut Option<T>, value: T) -> Result<(), SettingError> {
    slot.replace(value)
        .map_or(Ok(()), |_| Err(SettingError::Repeated(name)))
}

fn number(key: &str, value: &Value) -> Result<f64, SettingError> {
    match *value {
        Value::Integer(whole) => Ok(whole as f64),
        Value::Float(fraction) => Ok(fraction),
        _ => Err(wrong_type(key, "a number", value)),
    }
}

fn wrong_type(key: &str, wanted: &'static str, value: &Value) -> SettingError {
    let found = match value {
        Value::Table(_) => "a section".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        plain => plain.to_string(),
    };
    SettingError::WrongType {
        name: key.to_owned(),
        wanted,
        found,
    }
}
