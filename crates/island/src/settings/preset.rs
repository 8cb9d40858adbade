//! A config written out again: as a preset, as JSON, or as flags.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::Value;

use super::{Config, SETTINGS, SettingError, normalise};

impl Config {
    pub(super) fn of_entries(entries: &BTreeMap<String, Value>) -> Result<Self, SettingError> {
        let mut config = Self::default();
        (entries.iter()).try_for_each(|(key, value)| config.set(key, value))?;
        Ok(config)
    }

    /// Every key that the config sets, with its value, in the order of the stages.
    pub fn entries(&self) -> Vec<(&'static str, Value)> {
        let own = [
            self.seed.map(|seed| seed.to_string().into()),
            self.zone.as_ref().map(|zone| zone.as_str().into()),
            self.difficulty.map(|difficulty| difficulty.name().into()),
            self.rooms.map(Value::from),
        ];
        let own = Self::OWN_KEYS
            .into_iter()
            .zip(own)
            .filter_map(|(key, value)| Some((key, value?)));
        let changes = SETTINGS.iter().filter_map(|setting| {
            let (_, number) = self
                .changes
                .iter()
                .find(|&(changed, _)| changed == setting)?;
            let value = if setting.is_whole {
                Value::from(number as i64)
            } else {
                number.into()
            };
            Some((setting.name, value))
        });
        let rerolls = self
            .rerolls
            .entries()
            .map(|(key, seed)| (key, seed.to_string().into()));
        let sketch = (!self.sketch.is_empty()).then(|| (Self::SKETCH_KEY, self.sketch.to_toml()));
        own.chain(changes).chain(rerolls).chain(sketch).collect()
    }

    /// The config as command-line flags. Each value is a number or a plain name, so none needs
    /// quotes. The sketch is not among them: see [`Self::sketch_setting`].
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.plain_entries().map(|(key, value)| {
            let value = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            if Self::OWN_KEYS.contains(&key) {
                format!("--{key} {value}")
            } else {
                format!("--set {key}={value}")
            }
        })
    }

    /// The sketch as `--set` takes it, if there is one. A shell needs it quoted.
    pub fn sketch_setting(&self) -> Option<String> {
        (!self.sketch.is_empty()).then(|| format!("{}={}", Self::SKETCH_KEY, self.sketch.to_toml()))
    }

    fn plain_entries(&self) -> impl Iterator<Item = (&'static str, Value)> {
        self.entries()
            .into_iter()
            .filter(|(key, _)| *key != Self::SKETCH_KEY)
    }
}

/// As TOML, which `--config` reads.
impl fmt::Display for Config {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (self.plain_entries())
            .try_for_each(|(key, value)| writeln!(formatter, "{key} = {value}"))?;
        if !self.sketch.is_empty() {
            write!(formatter, "\n{}", self.sketch.to_section())?;
        }
        Ok(())
    }
}

/// One `KEY=VALUE`, as `--set` takes it.
impl FromStr for Config {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        let (mut config, value) = (Self::default(), value.trim());
        if normalise(key) == Self::SKETCH_KEY {
            let bad = |error: toml::de::Error| SettingError::BadSketch(error.message().to_owned());
            return config
                .set(key, &value.parse().map_err(bad)?)
                .map(|()| config);
        }
        let is_seed = key.trim().to_lowercase().ends_with("seed");
        let number = value.parse::<f64>().ok().filter(|_| !is_seed);
        config.set(
            key.trim(),
            &number.map_or_else(|| value.into(), Value::from),
        )?;
        Ok(config)
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of_entries(&BTreeMap::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
