//! One setting, its limits, and changes to it.

use std::ops::RangeInclusive;

use tumbletide_base::files::UnknownName;

use super::{SETTINGS, Settings};
use crate::{Conflict, Stage};

#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub meaning: &'static str,
    pub unit: &'static str,
    /// The first stage that reads the setting. A setting with none affects only play.
    pub stage: Option<Stage>,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
    pub get: fn(&Settings) -> f64,
    pub(super) set: fn(&mut Settings, f64),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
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
    #[error("{tablets} tablets need {} rooms with the dock's, but the island may have only {rooms}; lower `tablets` or add rooms", tablets + 1)]
    TooManyTablets { tablets: u32, rooms: u32 },
    #[error("in the sketch: {0}")]
    BadSketch(String),
    #[error(transparent)]
    Conflict(#[from] Conflict),
}

/// New values for some of the settings, each within its limits. They are kept in order of name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes(Vec<(&'static Setting, f64)>);

impl Setting {
    pub fn named(text: &str) -> Result<&'static Self, UnknownName> {
        let name = normalise(text);
        let found = SETTINGS.iter().find(|setting| setting.name == name);
        found.ok_or_else(|| {
            UnknownName::new("setting", text, SETTINGS.iter().map(|setting| setting.name))
        })
    }

    /// The nearest value in range, rounded to a whole number or to thousandths so that it is short.
    pub fn snap(&self, value: f64) -> f64 {
        let steps = if self.is_whole { 1.0 } else { 1000.0 };
        ((value * steps).round() / steps).clamp(*self.range.start(), *self.range.end())
    }

    /// Whether its range is so wide that it is moved by ratios, not by equal steps.
    pub fn is_logarithmic(&self) -> bool {
        *self.range.end() >= 50.0
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Changes {
    pub(super) fn push(
        &mut self,
        setting: &'static Setting,
        value: f64,
    ) -> Result<(), SettingError> {
        if self.sets(setting) {
            return Err(SettingError::Repeated(setting.name));
        }
        self.insert(
            setting,
            check(setting.name, value, &setting.range, setting.is_whole)?,
        );
        Ok(())
    }

    /// Sets a setting to the nearest value that it can take.
    pub fn put(&mut self, setting: &'static Setting, value: f64) {
        self.insert(setting, setting.snap(value));
    }

    pub fn remove(&mut self, setting: &Setting) {
        self.0.retain(|(known, _)| *known != setting);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, f64)> {
        self.0.iter().copied()
    }

    pub fn apply(&self, settings: &mut Settings) {
        for (setting, value) in self.iter() {
            (setting.set)(settings, value);
        }
    }

    /// These changes, and those of `base` to the other settings.
    pub fn over(self, mut base: Self) -> Self {
        for (setting, value) in self.iter() {
            base.insert(setting, value);
        }
        base
    }

    pub fn sets(&self, setting: &Setting) -> bool {
        self.0.iter().any(|(known, _)| *known == setting)
    }

    pub(super) fn insert(&mut self, setting: &'static Setting, value: f64) {
        self.remove(setting);
        let place = self
            .0
            .partition_point(|(known, _)| known.name < setting.name);
        self.0.insert(place, (setting, value));
    }
}

/// Checks a number against its limits.
pub(super) fn check(
    name: &'static str,
    value: f64,
    range: &RangeInclusive<f64>,
    is_whole: bool,
) -> Result<f64, SettingError> {
    if !range.contains(&value) {
        return Err(SettingError::OutOfRange {
            name,
            value,
            range: range.clone(),
        });
    }
    if is_whole && value.fract() != 0.0 {
        return Err(SettingError::WrongType {
            name: name.to_owned(),
            wanted: "a whole number",
            found: value.to_string(),
        });
    }
    Ok(value)
}

/// A key may be typed in any case, and with hyphens.
pub(crate) fn normalise(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}
