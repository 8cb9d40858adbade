//! Which models an asset may name: the built-in ones that suit its use, and any file in `models`.

use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Faults, Name, TextFile, UnknownName};

use super::{Content, Folder, ModelName};

#[derive(Clone, Copy, Debug)]
pub enum ModelUse {
    Plant,
    Obstacle,
    Body,
}

impl ModelUse {
    /// The names that the art crate has a model for, in this use.
    pub fn built_in(self) -> &'static [&'static str] {
        match self {
            Self::Plant => &[
                "palm",
                "broadleaf",
                "fern",
                "flowers",
                "grass",
                "stones",
                "cactus",
                "prickly-pear",
                "bones",
                "dry-shrub",
                "mangrove",
                "dead-tree",
                "reeds",
                "mushrooms",
                "pine",
                "ice-shards",
                "snowdrift",
                "crystals",
                "crystal-spike",
                "broken-mast",
                "plane-tail",
                "planks",
                "driftwood",
                "starfish",
            ],
            Self::Obstacle => &[
                "cliff",
                "rock",
                "thicket",
                "pond",
                "ruin",
                "pillar",
                "shrine",
                "idol",
                "obelisk",
                "ribcage",
                "hut",
                "elder-tree",
                "wreck",
                "beacon",
                "plane",
                "spire",
                "crater",
                "iceberg",
            ],
            Self::Body => &[
                "crab",
                "scorpion",
                "boar",
                "wolf",
                "toad",
                "wisp",
                "golem",
                "tortoise",
                "mole",
                "shaman",
                "old-tusker",
                "sand-queen",
                "grandmother",
                "ice-king",
                "tide-mother",
                "monkey",
                "beetle",
                "serpent",
                "eel",
                "crocodile",
                "heron",
                "skua",
                "walrus",
                "urchin",
            ],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Plant => "plant or prop",
            Self::Obstacle => "obstacle",
            Self::Body => "body",
        }
    }
}

/// The keys of any kind of asset that name models.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Named {
    body: Option<Spanned<ModelName>>,
    obstacles: Vec<Obstacle>,
    tall_plants: Vec<Spanned<ModelName>>,
    low_plants: Vec<Spanned<ModelName>>,
    shore_plants: Vec<Spanned<ModelName>>,
}

#[derive(Deserialize)]
struct Obstacle {
    kind: Spanned<ModelName>,
}

impl Content {
    /// The names of the loaded files of `models`, and of those that a record says it was made with.
    pub fn model_names(&self) -> impl Iterator<Item = &Name> {
        self.definitions.names_in(Folder::Models)
    }

    pub(crate) fn check_model(&self, name: &str, used_as: ModelUse) -> Result<(), UnknownName> {
        let known =
            || (used_as.built_in().iter().copied()).chain(self.model_names().map(Name::as_str));
        let is_known = known().any(|known| known == name);
        is_known
            .then_some(())
            .ok_or_else(|| UnknownName::new(used_as.noun(), name, known()))
    }

    pub(super) fn check_models_in(&self, file: &TextFile) -> Result<(), Faults> {
        // A file that does not parse is reported by the reader for its kind of asset.
        let named: Named = file.parse_toml().unwrap_or_default();
        let plants = [named.tall_plants, named.low_plants, named.shore_plants]
            .into_iter()
            .flatten();
        let uses = (plants.map(|name| (name, ModelUse::Plant)))
            .chain(
                named
                    .obstacles
                    .into_iter()
                    .map(|it| (it.kind, ModelUse::Obstacle)),
            )
            .chain(named.body.map(|name| (name, ModelUse::Body)));
        let mut faults = Faults::default();
        for (name, used_as) in uses {
            let known = self.check_model(name.get_ref().name(), used_as);
            faults.absorb(known.map_err(|error| file.fault_at(name.span(), error)));
        }
        faults.or(())
    }
}
