//! Reads the settings at the start, and writes them as they change.

use std::{error::Error, path::PathBuf};

use bevy::prelude::*;
use tumbletide_base::files::{Faults, Output, SizeLimit, TextFile, set_aside, store, users_folder};

use super::Preferences;
use crate::game::ui::notice::Notice;

pub(super) fn plugin(app: &mut App) {
    let is_edited = resource_changed::<Preferences>.and_then(not(resource_added::<Preferences>));
    app.add_systems(
        Last,
        write
            .run_if(is_edited)
            .run_if(resource_exists::<PreferencesFile>),
    );
}

/// Where the settings are saved. An unattended run (a bot, a screenshot or a timing) lacks this
/// resource, and uses the defaults.
#[derive(Resource)]
pub(in crate::game) struct PreferencesFile {
    path: PathBuf,
    /// A file that could not be read is moved aside, and never written over.
    is_unread: bool,
}

impl PreferencesFile {
    pub fn usual() -> Option<Self> {
        Some(Self {
            path: users_folder()?.join("settings.toml"),
            is_unread: false,
        })
    }

    pub fn read(&mut self) -> Result<Preferences, Faults> {
        if !store::exists(&self.path) {
            return Ok(default());
        }
        let read = TextFile::read(&self.path, SizeLimit::EDITED)
            .and_then(|file| Preferences::parse(&file));
        self.is_unread = read.is_err();
        read
    }

    fn write(&mut self, preferences: &Preferences) -> Result<(), Box<dyn Error>> {
        if self.is_unread && store::exists(&self.path) {
            set_aside(&self.path, "damaged")?;
        }
        self.is_unread = false;
        self.path.parent().map_or(Ok(()), store::create_dir_all)?;
        let text = toml::to_string(preferences)?;
        Ok(
            Output::ReplacedFile(self.path.clone())
                .write(|sink| sink.write_all(text.as_bytes()))?,
        )
    }
}

fn write(
    preferences: Res<Preferences>,
    mut file: ResMut<PreferencesFile>,
    mut notice: ResMut<Notice>,
) {
    if let Err(error) = file.write(&preferences) {
        notice.tell(format!("The settings were not saved: {error}"));
    }
}
