//! The file that a tab has open: its name, and whether the work has changed since.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use bevy::prelude::Deref;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Project, Tab, dungeon::DungeonProject};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenFile {
    pub path: String,
    /// The tab's part of the project, as it was when the file was last opened or saved.
    saved: Value,
}

/// A record that many copies of the project share. Projects are compared in every frame, so
/// equality checks the pointer first.
#[derive(Debug, Deref, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl OpenFile {
    pub fn name(&self) -> &str {
        let name = Path::new(&self.path).file_name();
        name.and_then(|name| name.to_str()).unwrap_or(&self.path)
    }
}

impl Project {
    /// The tab's open file, and whether the work has changed since it was opened or saved.
    pub fn open_file(&self, tab: Tab) -> Option<(&OpenFile, bool)> {
        let file = match tab {
            Tab::Tables => None,
            Tab::Dungeon => self.dungeon.open_file.as_ref(),
            Tab::Chart => self.chart.open_file.as_ref(),
            _ => self.open_file.as_ref(),
        }?;
        Some((file, file.saved != self.state(tab)))
    }

    /// Notes that the file at `path` now holds the tab's work.
    pub fn mark_saved(&mut self, tab: Tab, path: &Path) {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let file = Some(OpenFile {
            path: whole.display().to_string(),
            saved: self.state(tab),
        });
        match tab {
            Tab::Dungeon => self.dungeon.open_file = file,
            Tab::Chart => self.chart.open_file = file,
            _ => self.open_file = file,
        }
    }

    /// Whether the tab shows a record, which no command line could make again.
    pub fn has_record(&self, tab: Tab) -> bool {
        match tab {
            Tab::Dungeon => self.dungeon.file.is_some(),
            Tab::Chart => self.chart.record().is_some(),
            _ => self.record.is_some(),
        }
    }

    /// Goes back to what the generator makes of the same seed and settings. Notes stay.
    pub fn close_file(&mut self, tab: Tab) {
        match tab {
            Tab::Dungeon => self.dungeon.change(DungeonProject::close_file),
            Tab::Chart => self.chart.close_file(),
            _ => (self.record, self.open_file) = (None, None),
        }
    }

    fn state(&self, tab: Tab) -> Value {
        let (dungeon, chart) = (&self.dungeon, &self.chart);
        match tab {
            Tab::Dungeon => json!([dungeon.seed, dungeon.settings, dungeon.notes]),
            Tab::Chart => json!([chart.seed, chart.inputs]),
            _ => {
                let notes = self
                    .notes()
                    .map(|(room, text)| (room.map(hexx::Hex::to_array), text));
                json!([self.config, notes.collect::<BTreeSet<_>>()])
            }
        }
    }
}
