//! The assets that a record or a save holds, so that no later edit can change or break it.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Faults, Name, TextFile, named_enum};

use super::Content;

/// Loading one definition takes some milliseconds, and a record may come from anyone.
const MOST_DEFINITIONS: usize = 4096;

named_enum! {
    /// In an order where names are defined before they are used.
    pub enum Folder as "folder of assets" {
        /// Only their names are held, since a model changes no shape and no rule.
        Models = "models",
        Prefabs = "prefabs",
        Specials = "specials",
        Challenges = "challenges",
        Landmarks = "landmarks",
        Patterns = "patterns",
        Critters = "critters",
        Zones = "zones",
        Settings = "settings",
        Upgrades = "upgrades",
    }
}

/// The keys of asset files, by each file's folder and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(with = "BTreeMap<Folder, BTreeMap<Name, serde_json::Map<String, serde_json::Value>>>")]
pub struct Definitions(BTreeMap<Folder, BTreeMap<Name, Arc<toml::Table>>>);

#[derive(Debug, thiserror::Error)]
#[error("there are more than the limit of {MOST_DEFINITIONS} files")]
struct TooMany;

impl Definitions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, folder: Folder, name: &Name) -> Option<&Arc<toml::Table>> {
        self.0.get(&folder)?.get(name)
    }

    pub(super) fn names_in(&self, folder: Folder) -> impl Iterator<Item = &Name> {
        self.0.get(&folder).into_iter().flat_map(BTreeMap::keys)
    }

    pub(super) fn insert(&mut self, folder: Folder, name: &Name, keys: Arc<toml::Table>) {
        self.0.entry(folder).or_default().insert(name.clone(), keys);
    }

    pub(crate) fn filtered(
        &self,
        is_kept: impl Fn(Folder, &Name, &Arc<toml::Table>) -> bool,
    ) -> Self {
        let mut kept = Self::default();
        for (folder, name, keys) in self
            .iter()
            .filter(|&(folder, name, keys)| is_kept(folder, name, keys))
        {
            kept.insert(folder, name, keys.clone());
        }
        kept
    }

    /// Whether any of the files has this name as a value.
    pub(crate) fn mentions(&self, name: &Name) -> bool {
        fn is_in(value: &toml::Value, name: &Name) -> bool {
            match value {
                toml::Value::String(text) => Name::new(text) == *name,
                toml::Value::Array(items) => items.iter().any(|item| is_in(item, name)),
                toml::Value::Table(keys) => keys.values().any(|item| is_in(item, name)),
                _ => false,
            }
        }
        self.iter()
            .any(|(.., keys)| keys.values().any(|value| is_in(value, name)))
    }

    /// The files that `other` lacks, or defines in another way.
    fn beyond(&self, other: &Self) -> Self {
        self.filtered(|folder, name, keys| {
            other
                .get(folder, name)
                .is_none_or(|known| !Arc::ptr_eq(known, keys) && known != keys)
        })
    }

    fn iter(&self) -> impl Iterator<Item = (Folder, &Name, &Arc<toml::Table>)> {
        (self.0.iter())
            .flat_map(|(&folder, files)| files.iter().map(move |(name, keys)| (folder, name, keys)))
    }
}

impl Content {
    pub(crate) fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// All that a user's folder changed or added.
    pub fn own_definitions(&self) -> Definitions {
        self.definitions.beyond(&Self::built_in().definitions)
    }

    /// This content, with `held` in place of its own files of those names. Only those that differ
    /// are loaded. A fault is named by its place in a record, as in `assets.prefabs.lane-pond`.
    pub fn overridden_by(self: &Arc<Self>, held: &Definitions) -> Result<Arc<Self>, Faults> {
        let changed = held.beyond(&self.definitions);
        if changed.is_empty() {
            return Ok(self.clone());
        } else if changed.iter().count() > MOST_DEFINITIONS {
            return Err(Faults::one("assets", None, TooMany));
        }
        let file = |(folder, name, keys): (Folder, &Name, &Arc<toml::Table>)| {
            let file =
                TextFile::decode(&format!("assets.{folder}.{name}"), keys.to_string().into())?;
            Ok((folder, name.clone(), file))
        };
        // A zone that is `like` another is loaded again, since that other may have changed.
        let is_own_zone = |folder, name: &Name| {
            folder == Folder::Zones && self.zones.get(name).is_some_and(|zone| zone.like.is_some())
        };
        let zones = held.filtered(|folder, name, _| {
            is_own_zone(folder, name) && changed.get(folder, name).is_none()
        });
        let files = changed
            .iter()
            .chain(zones.iter())
            .map(file)
            .collect::<Result<Vec<_>, Faults>>()?;
        let mut content = (**self).clone();
        let files = files
            .iter()
            .map(|(folder, name, file)| (*folder, name, file));
        // The text was made just now, so its line numbers would mean nothing to anyone.
        content.add_files(files).map_err(Faults::without_lines)?;
        Ok(content.into())
    }
}
