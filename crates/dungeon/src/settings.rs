//! What a player may change about a dungeon.

use bevy::prelude::Resource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Faults, Number, TextFile};
use tumbletide_matter::Substance;

use super::{generate::Brief, plan::Fill};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub turn_seconds: Number<6, 60>,
    /// The time between one turn and the next.
    pub rest_seconds: Number<10, 3600>,
    /// The clock goes on turning the dungeon once the player has the winding key.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keep_clock: bool,
    /// From the top of the picture to the bottom, in degrees.
    pub field_of_view: Number<45, 110>,
    /// The picture fades through a turn, in place of moving with it.
    pub fade: bool,
    /// Multiplies all harm but crushing.
    pub damage: Number<0, 10>,
    /// The friction of the sand, on itself and on the walls.
    pub friction_percent: Number<0, 200>,
    /// The amount of sand, as a share of what the rooms' files give.
    pub sand_percent: Number<25, 200>,
    pub water_percent: Number<25, 200>,
    /// How the dungeon is generated. One that was drawn by hand has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Brief>,
}

impl Settings {
    /// The keys that no island's config has, which tell a dungeon's config file from an island's.
    pub const OWN_KEYS: [&str; 9] = [
        "turn_seconds",
        "rest_seconds",
        "keep_clock",
        "field_of_view",
        "fade",
        "friction_percent",
        "sand_percent",
        "water_percent",
        "generator",
    ];

    /// The default settings, with a brief for a dungeon that is yet to be generated.
    pub fn asking(brief: Brief) -> Self {
        Self {
            generator: Some(brief),
            ..Self::default()
        }
    }

    /// Whether sand and water come to lie the same under both settings.
    pub fn has_matter_of(&self, other: &Self) -> bool {
        let matter = |of: &Self| (of.friction_percent, of.sand_percent, of.water_percent);
        matter(self) == matter(other)
    }

    /// How much there is of a fill, as a share of its box. A charmed pool keeps its own size.
    pub fn share_of(&self, fill: &Fill) -> f32 {
        match fill.material {
            _ if fill.charm.is_some() => 1.0,
            Substance::Sand => self.sand_percent.0 / 100.0,
            _ => self.water_percent.0 / 100.0,
        }
    }

    /// These settings, overridden by the keys that a config file gives.
    pub fn changed_by(self, config: &TextFile) -> Result<Self, Faults> {
        // Read alone first, so that a fault is reported on its line.
        config.parse_toml::<Self>()?;
        let mut keys = self.to_table();
        for (key, value) in config.parse_toml::<toml::Table>()? {
            match (keys.get_mut(&key), value) {
                (Some(toml::Value::Table(old)), toml::Value::Table(new)) => old.extend(new),
                (_, value) => drop(keys.insert(key, value)),
            }
        }
        keys.try_into().map_err(|error| config.fault(error))
    }

    /// Each setting that differs from `usual`, as the line of TOML that `--set` takes.
    pub fn changes_from(self, usual: Self) -> Vec<String> {
        let lines = |settings: Self| -> Vec<String> {
            let lines_of = |(key, value)| match value {
                toml::Value::Table(inner) => (inner.into_iter())
                    .map(|(inner, value)| format!("{key}.{inner}={value}"))
                    .collect(),
                value => vec![format!("{key}={value}")],
            };
            settings.to_table().into_iter().flat_map(lines_of).collect()
        };
        let usual = lines(usual);
        lines(self)
            .into_iter()
            .filter(|it| !usual.contains(it))
            .collect()
    }

    fn to_table(self) -> toml::Table {
        toml::Table::try_from(self).expect("settings are plain keys")
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            turn_seconds: Number(12.0),
            rest_seconds: Number(120.0),
            keep_clock: false,
            field_of_view: Number(70.0),
            fade: false,
            damage: Number(1.0),
            friction_percent: Number(100.0),
            sand_percent: Number(100.0),
            water_percent: Number(100.0),
            generator: None,
        }
    }
}
