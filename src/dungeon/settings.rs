//! What a player may change about a dungeon.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::files::{Faults, Number, TextFile};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub turn_seconds: Number<6, 60>,
    /// Between one turn and the next.
    pub rest_seconds: Number<10, 3600>,
    /// From the top of the picture to the bottom, in degrees.
    pub field_of_view: Number<45, 110>,
    /// The picture fades through a turn, in place of moving with it.
    pub fade: bool,
    /// Multiplies all harm.
    pub damage: Number<0, 10>,
}

impl Settings {
    /// Those that no island's config has, and so tell the two kinds apart.
    pub const OWN_KEYS: [&str; 4] = ["turn_seconds", "rest_seconds", "field_of_view", "fade"];

    /// With those that a config file gives in place of its own.
    pub fn changed_by(self, config: &TextFile) -> Result<Self, Faults> {
        // Read alone first, so that a fault is reported on its line.
        config.parse_toml::<Self>()?;
        let mut keys = toml::Table::try_from(self).expect("settings are plain keys");
        keys.extend(config.parse_toml::<toml::Table>()?);
        keys.try_into().map_err(|error| config.fault(error))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            turn_seconds: Number(12.0),
            rest_seconds: Number(120.0),
            field_of_view: Number(70.0),
            fade: false,
            damage: Number(1.0),
        }
    }
}
