//! A file that the studio can open.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tumbletide_base::files::{Faults, SizeLimit, TextFile, has_any, looks_like_record};
use tumbletide_dungeon::{Design, Dungeon, Settings};
use tumbletide_island::{Config, Island, Recipe, chart::Chart, read_one};

use crate::studio::{Library, Project, Tab, chart::ChartProject};

pub(crate) enum Document {
    Preset(Config),
    Island(Box<Island>),
    DungeonPreset(Settings),
    /// Holds the file's path, its text, and the design.
    Dungeon(PathBuf, String, Box<Design>),
    Chart(Box<Chart>),
}

impl Document {
    pub fn read(path: &Path, library: &Library) -> Result<Self, Faults> {
        let file = TextFile::read(path, SizeLimit::RECORD)?;
        let is_record = looks_like_record(&file);
        let keys: toml::Table = if is_record {
            default()
        } else {
            file.parse_toml()?
        };
        if Design::FORMAT.opens(&file) || has_any(&keys, &Design::LAYOUT_KEYS) {
            let dungeon = Dungeon::read(&file, &library.assets)?;
            let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
            if whole.to_str().is_none() {
                // The path would have to be kept in JSON, with the rest of the unsaved work.
                return Err(file.fault("has a path that is not Unicode; rename it or its folder"));
            }
            Ok(Self::Dungeon(whole, file.text, dungeon.design.into()))
        } else if Chart::FORMAT.opens(&file) {
            Ok(Self::Chart(Chart::read(&file)?.into()))
        } else if is_record {
            Ok(Self::Island(read_one(&file, &library.content)?.into()))
        } else if has_any(&keys, &Settings::OWN_KEYS) {
            Settings::default()
                .changed_by(&file)
                .map(Self::DungeonPreset)
        } else {
            Ok(Self::Preset(
                Recipe::read(&file, &default(), library.content.clone())?.config,
            ))
        }
    }

    /// `path` is the file that the document was read from, if any.
    pub(in crate::studio) fn open(self, world: &mut World, path: Option<&Path>) {
        let tab = match (&self, *world.resource::<Tab>()) {
            (Self::DungeonPreset(_) | Self::Dungeon(..), _) => Tab::Dungeon,
            (Self::Chart(_), _) => Tab::Chart,
            (_, Tab::Dungeon | Tab::Chart) => Tab::Island,
            (_, tab) => tab,
        };
        world.insert_resource(tab);
        let mut project = world.resource_mut::<Project>();
        // A preset opened over a dungeon's record edits that record, which stays the open file.
        let mut path = path;
        match self {
            Self::Preset(config) => project.adopt(config),
            Self::Island(island) => project.open_record(*island),
            Self::Chart(chart) => project.chart = ChartProject::of_record(*chart),
            Self::DungeonPreset(settings) => project.dungeon.change(|dungeon| {
                if settings.generator.is_some() {
                    dungeon.close_file();
                }
                let generator = settings.generator.or(dungeon.settings.generator);
                dungeon.settings = Settings {
                    generator,
                    ..settings
                };
                path.take_if(|_| dungeon.file.is_some());
            }),
            Self::Dungeon(whole, text, design) => {
                project.dungeon.open(whole, &text, &design);
            }
        }
        if let Some(path) = path {
            project.mark_saved(tab, path);
        }
    }
}
