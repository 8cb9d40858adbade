//! The studio: panels that tune one island, survey many, edit tables, paint a chart, and turn the
//! dungeon like a model.
//!
//! Each panel is a system in the [`Panels`] schedule, and edits the [`Project`]. Undo, recovery and
//! the 3D view all follow from that one resource. The panels need no window, so tests drive them.

mod backdrop;
mod chart;
mod compass;
mod desk;
mod dungeon;
mod filing;
mod gesture;
mod idling;
mod island;
mod job;
mod library;
mod open_file;
mod orbit;
mod plan;
mod project;
mod recovery;
mod sheet;
mod slices;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod toolbar;
mod undo;
mod widgets;
mod workshop;

use std::path::PathBuf;

use bevy::prelude::*;
use tumbletide_base::files::named_enum;

use job::Job;
use project::Project;
use sheet::{Notice, Pane, Panels, Sheet};
use undo::Undo;

pub(crate) use filing::Document;
pub(crate) use library::Library;
pub(crate) use recovery::Recovery;

named_enum! {
    #[derive(Resource)]
    pub(crate) enum Tab as "tab" {
        Island = "island",
        Range = "range",
        Sweep = "sweep",
        Search = "search",
        Tune = "tune",
        Explore = "explore",
        Prefabs = "prefabs",
        Tables = "tables",
        Dungeon = "dungeon",
        Chart = "chart",
    }
}

/// What the studio starts with.
pub(crate) struct Opening {
    pub library: Library,
    /// A document to open. It replaces any recovered work, which one undo brings back.
    pub document: Option<Document>,
    /// The file that `document` was read from, if any.
    pub path: Option<PathBuf>,
    pub tab: Option<Tab>,
    /// The folder in which unsaved work is kept.
    pub recovery: Option<PathBuf>,
}

impl Opening {
    pub fn add_to(self, app: &mut App) {
        self.add_panels(app);
        app.add_plugins((
            sheet::show_in_window,
            backdrop::plugin,
            idling::plugin,
            island::show_in_window,
            workshop::show_in_window,
            dungeon::show_in_window,
        ));
    }

    fn add_panels(self, app: &mut App) {
        app.insert_resource(self.library)
            .insert_resource(Tab::Island);
        app.add_plugins((
            (
                sheet::plugin,
                project::plugin,
                undo::plugin,
                library::plugin,
            ),
            (toolbar::plugin, filing::plugin, orbit::plugin),
            (
                island::plugin,
                survey::plugin,
                workshop::plugin,
                tables::plugin,
                dungeon::plugin,
                chart::plugin,
            ),
        ));
        let is_recovered = self
            .recovery
            .is_some_and(|folder| Recovery::begin(app, &folder, self.document.is_none()));
        let recovered = is_recovered.then(|| Undo::from_world(app.world_mut()));
        if let Some(document) = self.document {
            document.open(app.world_mut(), self.path.as_deref());
        }
        let undo = recovered.unwrap_or_else(|| Undo::from_world(app.world_mut()));
        app.insert_resource(undo);
        if let Some(tab) = self.tab {
            app.insert_resource(tab);
        }
        app.init_resource::<island::Made>();
    }
}
