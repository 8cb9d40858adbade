//! What lives and grows in a zone, and how it looks, from `assets/zones`.

use serde::Deserialize;
use toml::Spanned;

use super::{BreakableKind, Colour, GroundTexture, PlantKind};
use crate::{
    files::{Name, Number},
    island::settings::SettingsFile,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Habitat {
    pub ground: GroundTexture,
    pub critters: Vec<Resident>,
    /// The critter in which the zone ends, on a voyage.
    pub guardian: Spanned<Name>,
    /// In these lists, a name that is repeated is picked more often.
    pub breakables: Vec<BreakableKind>,
    pub tall_plants: Vec<PlantKind>,
    pub low_plants: Vec<PlantKind>,
    pub shore_plants: Vec<PlantKind>,
    pub palette: Palette,
    pub light: Light,
    pub weather: Weather,
    #[serde(default)]
    pub settings: SettingsFile,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resident {
    pub kind: Spanned<Name>,
    /// How far along the island it first appears: 0 at the dock, 1 at the path's end.
    pub from_danger: Number<0, 1>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Palette {
    pub ground: Colour,
    /// Patches in the ground.
    pub patch: Colour,
    pub trail: Colour,
    pub rock: Colour,
    /// What lies on top of cliffs.
    pub cap: Colour,
    pub leaf: Colour,
    pub accent: Colour,
    pub sand: Colour,
    pub pond: Colour,
    pub shallows: Colour,
    pub deep: Colour,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    pub sun: Colour,
    /// Degrees above the horizon.
    pub sun_height: Number<10, 89>,
    /// Degrees clockwise from north.
    pub sun_bearing: Number<0, 360>,
    /// The light that reaches the shade.
    pub sky: Colour,
    pub fog: Colour,
    /// How much of the far edge of the view the fog hides.
    pub fog_density: Number<0, 1>,
}

/// Pollen, sand, fireflies, snow or sparks.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weather {
    pub colour: Colour,
    /// How many are in the air around the player.
    pub specks: Number<0, 2000>,
    /// Metres a second, eastwards.
    pub wind: Number<-20, 20>,
    /// Metres a second, downwards.
    pub fall: Number<-20, 20>,
}
