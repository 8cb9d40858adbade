//! Everything but the seed that decides an island.

use std::sync::Arc;

use tumbletide_base::{
    files::{Faults, Name, TextFile},
    seed::Seed,
};

use super::{Generator, Stage};
use crate::{
    AssetPack, Config, Content, Difficulty, Island, Sketch, Zone,
    settings::{Inputs, SettingError},
};

/// The settings and content from which a [`Generator`](super::Generator) makes islands.
///
/// Settings that can't be met are refused here, so generating never fails.
#[derive(Clone, Debug)]
pub struct Recipe {
    #[doc(hidden)]
    pub config: Config,
    #[doc(hidden)]
    pub inputs: Inputs,
    #[doc(hidden)]
    pub content: Arc<Content>,
    pub(crate) until: Stage,
    /// If there is a sketch, the island that shows that it can be met.
    pub(super) sketched: Option<Arc<Island>>,
}

impl Recipe {
    /// The default settings of a zone and a difficulty.
    #[must_use]
    #[expect(
        clippy::missing_panics_doc,
        reason = "the tests make every such recipe"
    )]
    pub fn new(zone: Zone, difficulty: Difficulty) -> Self {
        let config = Config {
            zone: Some(zone.into()),
            difficulty: Some(difficulty),
            ..Config::default()
        };
        Self::from_config(config, Content::built_in()).expect("the built-in settings can be met")
    }

    /// From the text of a config, which may set anything that `docs/settings.md` lists.
    ///
    /// Its `seed` is not used, since each island is asked for with a seed of its own.
    ///
    /// ```
    /// use tumbletide_island::{AssetPack, Recipe};
    ///
    /// let pack = AssetPack::default();
    /// assert!(Recipe::from_toml("zone = 'swamp'\nlock_rate = 1.5", &pack).is_ok());
    /// let faults = Recipe::from_toml("lock_rat = 1.5", &pack).unwrap_err();
    /// assert!(faults.to_string().contains("the nearest is `lock_rate`"));
    /// ```
    ///
    /// # Errors
    ///
    /// With every fault of the config, or if its settings or its sketch can't be met.
    pub fn from_toml(config: &str, assets: &AssetPack) -> Result<Self, Faults> {
        let file = TextFile::decode("config", config.into())?;
        Self::read(&file, &Config::default(), assets.0.clone())
    }

    /// Asks for exactly this many rooms.
    ///
    /// # Errors
    ///
    /// If that is not from 7 to 200,000, or is too few for the tablets that it asks for.
    pub fn with_rooms(self, rooms: u32) -> Result<Self, Faults> {
        let mut config = Config {
            rooms: None,
            ..self.config
        };
        let recipe = config
            .set("rooms", &rooms.into())
            .and_then(|()| Self::from_config(config, self.content));
        recipe
            .map(|recipe| recipe.until(self.until))
            .map_err(|error| Faults::one("recipe", None, error))
    }

    /// Stops after `stage`.
    #[must_use]
    pub fn until(self, stage: Stage) -> Self {
        Self {
            until: stage,
            ..self
        }
    }

    #[doc(hidden)]
    pub fn from_config(config: Config, content: Arc<Content>) -> Result<Self, SettingError> {
        let inputs = Inputs::resolve(&config, &content)?;
        let mut recipe = Self {
            config,
            inputs,
            content,
            until: Stage::Decoration,
            sketched: None,
        };
        if !recipe.inputs.sketch.is_empty() {
            let seed = recipe.config.seed.unwrap_or(0.into());
            recipe.sketched = Some(Generator::new().meet_sketch(&recipe, seed)?.into());
        }
        Ok(recipe)
    }

    /// For running more stages on an island. They heed its sketch, but don't set out to meet it.
    pub(crate) fn of(island: &Island) -> Self {
        Self {
            config: Config::default(),
            inputs: island.inputs.clone(),
            content: island.content.clone(),
            until: Stage::Decoration,
            sketched: None,
        }
    }

    /// The recipe of the whole island that the sketch is laid over.
    pub(super) fn unsketched(&self) -> Self {
        let mut plain = self.clone().until(Stage::Decoration);
        (plain.config.sketch, plain.inputs.sketch, plain.sketched) = Default::default();
        plain
    }

    /// From a config file, and the flags that win over it.
    #[doc(hidden)]
    pub fn read(file: &TextFile, flags: &Config, content: Arc<Content>) -> Result<Self, Faults> {
        let config = Config::parse(file, &content)?.overridden_by(flags);
        Self::from_config(config, content).map_err(|error| error.blame(file))
    }

    /// The seed that the config gives, or else a random one.
    #[doc(hidden)]
    pub fn seed(&self) -> Seed {
        self.config.seed.unwrap_or_else(Seed::from_system)
    }

    /// The same config in another zone and difficulty, or this recipe if it can't be met there. A
    /// sketch is of one island, and is left behind.
    #[doc(hidden)]
    pub fn elsewhere(&self, zone: impl Into<Name>, difficulty: Difficulty) -> Self {
        let config = Config {
            zone: Some(zone.into()),
            difficulty: Some(difficulty),
            sketch: Sketch::default(),
            ..self.config.clone()
        };
        Self::from_config(config, self.content.clone()).unwrap_or_else(|_| self.clone())
    }
}
