//! The content that another program brings.

use std::{path::Path, sync::Arc};

use tumbletide_assets::Assets;
use tumbletide_base::files::Faults;

use super::Content;

/// The prefabs, zones, critters and tables that islands are made from. `docs/assets.md` gives
/// their formats. It is cheap to clone, and the default is the built-in one.
///
/// ```
/// use tumbletide_island::{AssetPack, Generator, Recipe};
///
/// let pack = AssetPack::with_files([("zones/volcano.toml", "like = 'desert'\nground = 'basalt'")])?;
/// let recipe = Recipe::from_toml("zone = 'volcano'\nrooms = 12", &pack)?;
/// assert_eq!(Generator::new().generate(&recipe, 7.into()).rooms().len(), 12);
/// # Ok::<(), tumbletide_island::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct AssetPack(pub(crate) Arc<Content>);

impl AssetPack {
    /// The built-in assets, with each file under a folder replacing or joining them.
    ///
    /// # Errors
    ///
    /// With every fault of those files.
    pub fn with_folder(folder: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::of(&Assets::overridden_from(folder.as_ref())?)
    }

    /// The built-in assets, with files that replace or join them. Each is a path and a text, such
    /// as `prefabs/my-room.toml` and what `include_str!` gives.
    ///
    /// # Errors
    ///
    /// With every fault of those files.
    pub fn with_files<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Faults> {
        let (mut assets, mut faults) = (Assets::built_in(), Faults::default());
        for (path, text) in files {
            faults.absorb(assets.add(path, text));
        }
        Self::of(&faults.or(assets)?)
    }

    fn of(assets: &Assets) -> Result<Self, Faults> {
        Ok(Self(Content::load(assets)?.into()))
    }
}

impl Default for AssetPack {
    fn default() -> Self {
        Self(Content::built_in())
    }
}
