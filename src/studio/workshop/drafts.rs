//! The text of an asset that has been edited and not yet saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, TextFile};

use super::Asset;
use crate::studio::{Library, Project};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::studio) struct Draft {
    pub(super) asset: Asset,
    /// What its file held when the editing began, if it had one.
    pub(super) before: Option<Arc<str>>,
    pub(super) text: Arc<str>,
}

impl Asset {
    /// Its file among the assets, without any unsaved edit.
    pub(super) fn stored<'a>(&self, library: &'a Library) -> Option<&'a TextFile> {
        let mut files = library.assets.folder(&self.folder);
        files
            .find(|(name, _)| **name == self.name)
            .map(|(_, file)| file)
    }

    pub(super) fn path(&self) -> String {
        format!("{}/{}.toml", self.folder, self.name)
    }
}

impl Project {
    pub(in crate::studio::workshop) fn draft_of(&self, asset: &Asset) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.asset == *asset)
    }

    /// An asset's file, as it would be saved.
    pub(in crate::studio::workshop) fn file_of(
        &self,
        library: &Library,
        asset: &Asset,
    ) -> Option<TextFile> {
        let stored = asset.stored(library);
        let drafted = self.draft_of(asset).map(|draft| TextFile {
            name: asset.path(),
            text: draft.text.to_string(),
            style: stored.map(|file| file.style).unwrap_or_default(),
        });
        drafted.or_else(|| stored.cloned())
    }

    pub(in crate::studio::workshop) fn edit(
        &mut self,
        library: &Library,
        asset: &Asset,
        text: &str,
    ) {
        let stored = asset.stored(library).map(|file| &*file.text);
        if stored == Some(text) {
            self.drop_draft(asset);
        } else if let Some(draft) = self.drafts.iter_mut().find(|draft| draft.asset == *asset) {
            draft.text = text.into();
        } else {
            self.drafts.push(Draft {
                asset: asset.clone(),
                before: stored.map(Arc::from),
                text: text.into(),
            });
        }
    }

    pub(in crate::studio::workshop) fn drop_draft(&mut self, asset: &Asset) {
        self.drafts.retain(|draft| draft.asset != *asset);
    }

    /// Adds an asset, under the first name like `stem` that is free.
    pub(in crate::studio::workshop) fn begin_draft(
        &mut self,
        library: &Library,
        folder: &str,
        stem: &str,
        text: &str,
    ) -> Asset {
        let names = [stem.to_owned()]
            .into_iter()
            .chain((2..u32::MAX).map(|number| format!("{stem}-{number}")));
        let mut assets = names.map(|name| Asset::new(folder, &Name::new(&name)));
        let asset = assets
            .find(|asset| self.file_of(library, asset).is_none())
            .expect("the names outnumber the files");
        self.edit(library, &asset, text);
        asset
    }
}
