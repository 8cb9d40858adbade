//! Every setting with its final value, as a record stores them.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};
use tumbletide_base::files::Name;

use super::{Config, ROOM_COUNTS, Rerolls, SETTINGS, SettingError, Settings};
use crate::{Content, Difficulty, Sketch, Zone};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Inputs {
    /// The built-in zone that gives the island its words and its music.
    pub zone: Zone,
    /// The island's zone, if that is not built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_zone: Option<Name>,
    pub difficulty: Difficulty,
    /// Overrides the count that the first two stages would give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooms: Option<u32>,
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(flatten)]
    pub rerolls: Rerolls,
    #[serde(skip_serializing_if = "Sketch::is_empty")]
    pub sketch: Sketch,
}

impl Inputs {
    /// Fills what `config` leaves out from the defaults, and refuses what can't be met.
    pub fn resolve(config: &Config, content: &Content) -> Result<Self, SettingError> {
        let (name, difficulty) = config.names();
        let (zone, mut settings) = (
            content.zone(&name)?.base,
            content.settings_in(&name, difficulty),
        );
        let own_zone = Some(name).filter(|name| name.as_str() != zone.name());
        config.changes.apply(&mut settings);
        let inputs = Self {
            zone,
            own_zone,
            difficulty,
            rooms: config.rooms,
            settings,
            rerolls: config.rerolls,
            sketch: config.sketch.clone(),
        };

        let (tablets, rooms) = (
            inputs.settings.tablets,
            inputs.final_rooms(inputs.base_rooms(-1.0)),
        );
        if tablets >= rooms {
            return Err(SettingError::TooManyTablets { tablets, rooms });
        }
        Ok(inputs)
    }

    /// The base room count for a `luck` from −1, the smallest, to 1.
    pub fn base_rooms(&self, luck: f64) -> u32 {
        let Settings {
            base_rooms,
            size_spread,
            ..
        } = self.settings;
        (f64::from(base_rooms) * (1.0 + size_spread * luck)).round() as u32
    }

    pub fn zone_name(&self) -> Name {
        self.own_zone.clone().unwrap_or_else(|| self.zone.into())
    }

    pub fn usual_rooms(&self) -> u32 {
        self.final_rooms(self.base_rooms(0.0))
    }

    /// The smallest config that resolves to these inputs.
    pub fn config(&self, content: &Content) -> Config {
        let defaults = content.settings_in(&self.zone_name(), self.difficulty);
        let mut config = Config {
            zone: Some(self.zone_name()),
            difficulty: Some(self.difficulty),
            rooms: self.rooms,
            rerolls: self.rerolls,
            sketch: self.sketch.clone(),
            ..Config::default()
        };
        for setting in SETTINGS {
            let [value, default] = [&self.settings, &defaults].map(setting.get);
            if value.to_bits() != default.to_bits() {
                config.changes.insert(setting, value);
            }
        }
        config
    }

    /// The config `now`, with each setting that is the same as in `earlier` pinned to its value in
    /// these inputs, so that a change to the defaults can't alter it. Nothing is pinned if the zone
    /// or the difficulty differs.
    pub fn with_changes(&self, earlier: &Config, now: &Config) -> Config {
        let mut config = now.clone();
        let is_same_place = earlier.names() == now.names();
        for setting in SETTINGS.iter().filter(|_| is_same_place) {
            let [before, after] =
                [earlier, now].map(|it| it.changes.iter().find(|change| change.0 == setting));
            if before == after {
                config
                    .changes
                    .insert(setting, (setting.get)(&self.settings));
            }
        }
        config
    }

    pub fn final_rooms(&self, base_rooms: u32) -> u32 {
        let scaled = (f64::from(base_rooms) * self.settings.room_factor).ceil() as u32;
        self.rooms
            .unwrap_or(scaled)
            .clamp(*ROOM_COUNTS.start(), *ROOM_COUNTS.end())
    }
}

// Read as a config is, so that a record stays whole when a later release adds a setting.
impl<'de> Deserialize<'de> for Inputs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut entries = BTreeMap::<String, toml::Value>::deserialize(deserializer)?;
        // The verifier checks that this zone exists, since only it has the record's assets.
        let own_zone = entries.remove_entry(Config::OWN_ZONE_KEY);
        let own_zone = Config::of_entries(&own_zone.into_iter().collect())
            .map_err(de::Error::custom)?
            .zone;
        let config = Config::of_entries(&entries).map_err(de::Error::custom)?;
        if config.seed.is_some() {
            return Err(de::Error::custom(
                "`seed` belongs beside `inputs`, not in it",
            ));
        }
        let inputs = Self::resolve(&config, &Content::built_in()).map_err(de::Error::custom)?;
        Ok(Self { own_zone, ..inputs })
    }
}
