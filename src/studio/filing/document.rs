//! A file that the studio can open.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    chart::Chart,
    dungeon::{Design, Dungeon, Settings},
    files::{Faults, SizeLimit, TextFile, has_any, looks_like_record},
    island::{Config, Island, Recipe, read_one},
    studio::{
        Draft, Library, Tab, chart::Plotted, draft::DungeonDraft, dungeon::Referee, island::Opened,
    },
};

pub(crate) enum Document {
    Preset(Config),
    Island(Box<Island>),
    DungeonPreset(Settings),
    Dungeon(PathBuf, Box<Design>),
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
                // It would have to be kept in JSON, with the rest of the unsaved work.
                return Err(file.fault("has a path that is not Unicode; rename it or its folder"));
            }
            Ok(Self::Dungeon(whole, dungeon.design.into()))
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

    pub(in crate::studio) fn open(self, world: &mut World) {
        let content = world.resource::<Library>().content.clone();
        if matches!(self, Self::DungeonPreset(_) | Self::Dungeon(..)) {
            world.insert_resource(Tab::Dungeon);
        } else if matches!(self, Self::Chart(_)) {
            world.insert_resource(Tab::Chart);
        } else if matches!(world.resource::<Tab>(), Tab::Dungeon | Tab::Chart) {
            world.insert_resource(Tab::Island);
        }
        let mut draft = world.resource_mut::<Draft>();
        match self {
            Self::Preset(config) => draft.adopt(config),
            Self::Island(island) => {
                draft.adopt(Config {
                    seed: Some(island.seed),
                    ..island.inputs.config(&content)
                });
                draft.take_notes_of(&island);
                let opened = Opened {
                    config: draft.config.clone(),
                    content,
                    island: island.into(),
                };
                world.insert_resource(opened);
            }
            Self::Chart(chart) => {
                let opened = world.resource_mut::<Plotted>().open(*chart, content);
                world.resource_mut::<Draft>().chart = opened;
            }
            Self::DungeonPreset(settings) => {
                let dungeon = &mut draft.dungeon;
                if settings.generator.is_some() {
                    *dungeon = DungeonDraft {
                        seed: dungeon.seed,
                        ..default()
                    };
                }
                let generator = settings.generator.or(dungeon.settings.generator);
                dungeon.settings = Settings {
                    generator,
                    ..settings
                };
            }
            Self::Dungeon(path, design) => {
                draft.dungeon = DungeonDraft {
                    file: Some(path),
                    settings: design.inputs,
                    seed: design.inputs.generator.map(|_| design.seed),
                    ..default()
                };
                draft.dungeon.take_notes_of(&design);
                world.resource_mut::<Referee>().forget_file();
            }
        }
    }
}
