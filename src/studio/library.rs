//! The assets, read again whenever a file in their folder is saved.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::prelude::*;
use bevy_egui::egui::{Panel, ScrollArea};
use tumbletide_art::Models;
use tumbletide_assets::Assets;
use tumbletide_base::files::Faults;
use tumbletide_base::files::store;
use tumbletide_dungeon::{Design, Dungeon};
use tumbletide_island::Content;

use super::{Job, Notice, Pane, Panels, Sheet, widgets::warning};

/// The folder is polled, which unlike file events also works on network drives and for editors that
/// save by renaming.
const LOOK_EVERY: Duration = Duration::from_millis(150);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            take_changes.in_set(Pane::Prepare),
            show_faults.after(Pane::Bars).before(Pane::Left),
        ),
    );
}

/// The studio's assets. `assets` and `content` are the last versions that had no faults.
#[derive(Resource)]
pub(crate) struct Library {
    pub(super) folder: Option<PathBuf>,
    pub(super) assets: Arc<Assets>,
    pub content: Arc<Content>,
    pub(super) models: Models,
    /// The last assets that could be read, faults or not, so that the editor can show broken
    /// tables.
    pub(super) latest: Arc<Assets>,
    faults: Option<Faults>,
    watcher: Job<Loaded>,
}

type Loaded = Result<(Assets, Result<(Content, Models), Faults>), Faults>;

type Stamps = Vec<(PathBuf, store::Stamp)>;

impl Library {
    /// A folder with broken files is opened all the same, so that they can be mended in the studio.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, Faults> {
        let assets = Arc::new(Assets::built_in());
        let mut library = Self {
            folder: None,
            latest: assets.clone(),
            assets,
            content: Content::built_in(),
            models: default(),
            faults: None,
            watcher: Job::default(),
        };
        if let Some(folder) = folder {
            if !store::is_folder(&folder) {
                Assets::overridden_from(&folder)?;
            }
            library.watch(folder);
        }
        Ok(library)
    }

    pub(super) fn watch(&mut self, folder: PathBuf) {
        // Unsaved edits are kept by their files' names, which must be the same after a restart.
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        let mut loaded = stamps(&folder);
        self.take(load(&folder));
        self.folder = Some(folder.clone());
        self.watcher.start(async move |post| {
            let mut seen = loaded.clone();
            while post.sleep(LOOK_EVERY).await.is_continue() {
                // Load only once the folder has stopped changing, or half a file might be read.
                if std::mem::replace(&mut seen, stamps(&folder)) == seen && seen != loaded {
                    loaded.clone_from(&seen);
                    post.send(load(&folder));
                }
            }
        });
    }

    fn take(&mut self, loaded: Loaded) {
        let content = loaded.and_then(|(assets, content)| {
            self.latest = assets.into();
            content
        });
        match content {
            Ok((content, models)) => {
                self.models = models;
                (self.assets, self.content, self.faults) =
                    (self.latest.clone(), content.into(), None);
            }
            Err(faults) => self.faults = Some(faults),
        }
    }
}

fn take_changes(mut library: ResMut<Library>, mut notice: ResMut<Notice>) {
    if let Some(loaded) = library.watcher.take() {
        library.take(loaded);
        notice.tell(if library.faults.is_none() {
            "The assets were read again."
        } else {
            ""
        });
    }
}

fn show_faults(mut sheet: ResMut<Sheet>, library: Res<Library>) {
    if let Some(faults) = &library.faults {
        Panel::top("faults").show(&mut sheet, |ui| {
            ui.label("The assets have faults, so their last sound version is shown.");
            ScrollArea::vertical()
                .max_height(70.0)
                .show(ui, |ui| ui.label(warning(faults)));
        });
    }
}

fn load(folder: &Path) -> Loaded {
    let assets = Assets::overridden_from(folder)?;
    let content = tumbletide_rules::load_content(&assets).and_then(|content| {
        Dungeon::read(Design::alchemist_file(&assets), &assets)?;
        Ok((content, Models::load(&assets)?))
    });
    Ok((assets, content))
}

fn stamps(root: &Path) -> Stamps {
    let list = |folder: &Path| store::list(folder).into_iter().flatten();
    let files = list(root).flat_map(|folder| list(&folder));
    let stamp = |path: PathBuf| store::stamp(&path).map(|stamp| (path, stamp));
    let mut stamps: Stamps = files.filter_map(stamp).collect();
    stamps.sort();
    stamps
}
