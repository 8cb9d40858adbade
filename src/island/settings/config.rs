//! A config: any subset of the settings, with the zone, difficulty and room count.

use std::{collections::BTreeMap, path::Path};

use toml::{Spanned, Value};

use super::table::{Changes, ROOM_COUNTS, SETTINGS, SettingError, check};
use crate::{
    files::{Faults, SizeLimit, TextFile, UnknownName},
    island::content::{Difficulty, Zone},
};

/// Settings as a TOML table holds them, not yet checked.
pub(crate) type SettingsFile = BTreeMap<Spanned<String>, Value>;

/// What a user asks of an island. Whatever is left out takes its default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    pub zone: Option<Zone>,
    pub difficulty: Option<Difficulty>,
    pub rooms: Option<u32>,
    pub changes: Changes,
}

impl Config {
    const OWN_KEYS: [&str; 3] = ["zone", "difficulty", "rooms"];

    pub fn read(path: &Path) -> Result<Self, Faults> {
        Self::parse(&TextFile::read(path, SizeLimit::EDITED)?)
    }

    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let mut config = Self::default();
        each_entry(file, &file.parse_toml()?, |key, value| {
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
        match &*normalise(key) {
            "zone" => set_once("zone", &mut self.zone, Zone::parse(name()?)?),
            "difficulty" => set_once(
                "difficulty",
                &mut self.difficulty,
                Difficulty::parse(name()?)?,
            ),
            "rooms" => {
                let range = f64::from(*ROOM_COUNTS.start())..=f64::from(*ROOM_COUNTS.end());
                let rooms = check("rooms", number(key, value)?, &range, true)?;
                set_once("rooms", &mut self.rooms, rooms as u32)
            }
            _ => self.changes.set(key, value, &Self::OWN_KEYS),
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
        let name = normalise(key);
        match SETTINGS.iter().find(|setting| setting.name == name) {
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

fn normalise(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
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
