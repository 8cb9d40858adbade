//! What lives and grows in a zone, and how it looks, from `assets/zones`.

use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::Colour;
use tumbletide_base::files::{Name, Number};

use super::{BreakableKind, GroundTexture, ModelName, Zone};
use crate::ChallengeKind;
use crate::settings::{Changes, SettingsFile};

/// One file of `zones`, checked.
#[derive(Clone, Debug)]
pub struct ZoneFile {
    /// The built-in zone that gives its words and its music.
    pub base: Zone,
    /// The zone that this one is `like`, if any, and takes settings and special rooms from.
    pub(super) like: Option<Zone>,
    pub habitat: Habitat,
    pub(super) changes: Changes,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habitat {
    pub ground: GroundTexture,
    pub critters: Vec<Resident>,
    /// The critter that guards the end of the zone, on a voyage.
    pub guardian: Spanned<Name>,
    /// An island's first challenge is of one of these kinds.
    #[serde(default)]
    pub challenges: Vec<ChallengeKind>,
    /// In these lists, a name that is repeated is picked more often.
    pub breakables: Vec<BreakableKind>,
    pub tall_plants: Vec<ModelName>,
    pub low_plants: Vec<ModelName>,
    pub shore_plants: Vec<ModelName>,
    pub palette: Palette,
    pub light: Light,
    pub weather: Weather,
    #[serde(default)]
    pub settings: SettingsFile,
}

impl Habitat {
    /// The keys that a zone's file must have, unless it is `like` another zone.
    pub(super) const KEYS: [&str; 10] = [
        "ground",
        "critters",
        "guardian",
        "breakables",
        "tall_plants",
        "low_plants",
        "shore_plants",
        "palette",
        "light",
        "weather",
    ];
}

/// A zone's file that says `like`. Whatever it leaves out is taken from that other zone.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnZone {
    pub like: Zone,
    ground: Option<GroundTexture>,
    critters: Option<Vec<Resident>>,
    guardian: Option<Spanned<Name>>,
    challenges: Option<Vec<ChallengeKind>>,
    breakables: Option<Vec<BreakableKind>>,
    tall_plants: Option<Vec<ModelName>>,
    low_plants: Option<Vec<ModelName>>,
    shore_plants: Option<Vec<ModelName>>,
    palette: Option<Palette>,
    light: Option<Light>,
    weather: Option<Weather>,
    #[serde(default)]
    settings: SettingsFile,
}

impl OwnZone {
    pub fn over(self, like: Habitat) -> Habitat {
        Habitat {
            ground: self.ground.unwrap_or(like.ground),
            critters: self.critters.unwrap_or(like.critters),
            guardian: self.guardian.unwrap_or(like.guardian),
            challenges: self.challenges.unwrap_or(like.challenges),
            breakables: self.breakables.unwrap_or(like.breakables),
            tall_plants: self.tall_plants.unwrap_or(like.tall_plants),
            low_plants: self.low_plants.unwrap_or(like.low_plants),
            shore_plants: self.shore_plants.unwrap_or(like.shore_plants),
            palette: self.palette.unwrap_or(like.palette),
            light: self.light.unwrap_or(like.light),
            weather: self.weather.unwrap_or(like.weather),
            settings: self.settings,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resident {
    pub kind: Spanned<Name>,
    /// How far along the island the critter first appears: 0 at the dock, 1 at the path's end.
    pub from_danger: Number<0, 1>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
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
pub struct Light {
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
pub struct Weather {
    pub colour: Colour,
    /// How many are in the air around the player.
    pub specks: Number<0, 2000>,
    /// Metres a second, eastwards.
    pub wind: Number<-20, 20>,
    /// Metres a second, downwards.
    pub fall: Number<-20, 20>,
}
