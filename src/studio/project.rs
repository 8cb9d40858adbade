//! All that the user has chosen or written. It is what undo and recovery keep.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use bevy::prelude::*;
use hexx::Hex;
use serde::{Deserialize, Serialize};
use tumbletide_base::seed::Seed;
use tumbletide_island::{Config, Difficulty, Island, Rerolls, Stage, Zone, hexes::Shown};

use super::{
    chart::ChartProject,
    dungeon::DungeonProject,
    open_file::{OpenFile, Shared},
    workshop::Draft,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Project>();
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Project {
    /// The island's config, which always names a seed, a zone and a difficulty.
    pub config: Config,
    /// A saved island that was opened. It replaces each stage of the generator whose settings are
    /// unchanged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_file: Option<OpenFile>,
    /// The last of the stages that are locked.
    pub locked: Option<Stage>,
    /// Notes on other seeds are kept too, for when their islands are opened again.
    notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starred: Vec<Star>,
    /// The rooms and zones that have unsaved changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drafts: Vec<Draft>,
    pub dungeon: DungeonProject,
    #[serde(default, skip_serializing_if = "TablesProject::is_untouched")]
    pub tables: TablesProject,
    #[serde(default, skip_serializing_if = "ChartProject::is_untouched")]
    pub chart: ChartProject,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    /// The project's config at the time that the record was opened.
    pub config: Config,
    pub island: Shared<Island>,
}

/// An island that the user has marked to keep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Star {
    pub name: String,
    pub config: Config,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    seed: Seed,
    /// A note with no room is on the whole island.
    room: Option<[i32; 2]>,
    text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TablesProject {
    /// The file that was opened in place of the game's own tables.
    pub file: Option<PathBuf>,
    /// Unsaved edits, by file name.
    pub edits: BTreeMap<String, Edit>,
}

/// Text that has not been saved. It is shared, since undo keeps many copies of a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edit {
    /// What the file held when the editing began.
    pub before: Arc<str>,
    pub text: Arc<str>,
}

impl TablesProject {
    fn is_untouched(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Project {
    fn default() -> Self {
        let mut project = Self {
            config: default(),
            record: None,
            open_file: None,
            locked: None,
            notes: Vec::new(),
            starred: Vec::new(),
            drafts: Vec::new(),
            dungeon: default(),
            tables: default(),
            chart: default(),
        };
        project.adopt(Config {
            seed: Some(Seed::from_system()),
            ..default()
        });
        project
    }
}

impl Project {
    pub fn seed(&self) -> Seed {
        self.config.seed.unwrap_or(0.into())
    }

    pub fn is_locked(&self, stage: Stage) -> bool {
        self.locked >= Some(stage)
    }

    /// Switches to another island, and unlocks every stage. A config with no seed keeps the seed.
    pub fn adopt(&mut self, config: Config) {
        let named = Config {
            seed: self.config.seed,
            zone: Some(Zone::Jungle.into()),
            difficulty: Some(Difficulty::Normal),
            ..default()
        };
        (self.config, self.locked) = (named.overridden_by(&config), None);
        (self.record, self.open_file) = (None, None);
    }

    /// Opens a saved island and takes its notes. Typed notes that the record lacks are kept.
    pub fn open_record(&mut self, island: Island) {
        if let Some(earlier) = self.record.clone() {
            let is_untouched = |note: &Note| {
                let is_same = |(room, text): (Option<Hex>, &str)| {
                    room.map(Hex::to_array) == note.room && text == note.text
                };
                note.seed == earlier.island.seed && notes_of(&earlier.island).any(is_same)
            };
            self.notes.retain(|note| !is_untouched(note));
        }
        self.adopt(Config {
            seed: Some(island.seed),
            ..island.inputs.config(&island.content)
        });
        for (room, text) in notes_of(&island) {
            self.set_note(room, joined_notes(text, self.note(room)));
        }
        self.record = Some(Record {
            config: self.config.clone(),
            island: Shared(island.into()),
        });
    }

    /// The same settings, on another seed.
    pub fn go_to(&mut self, seed: Seed) {
        let preset = self.open_file.take().filter(|_| self.record.is_none());
        self.adopt(Config {
            seed: Some(seed),
            ..self.settings()
        });
        self.open_file = preset;
    }

    /// The config with no seed of any kind, which stands for all its islands.
    pub fn settings(&self) -> Config {
        Config {
            seed: None,
            rerolls: Rerolls::default(),
            ..self.config.clone()
        }
    }

    pub fn reroll(&mut self, seed: Seed) {
        match self.locked {
            Some(stage) => self.config.rerolls.roll_after(stage, seed),
            None => self.go_to(seed),
        }
    }

    /// The notes on the current seed's island.
    pub fn notes(&self) -> impl Iterator<Item = (Option<Hex>, &str)> {
        let own = self.notes.iter().filter(|note| note.seed == self.seed());
        own.map(|note| (note.room.map(Hex::from_array), &*note.text))
    }

    pub fn note(&self, room: Option<Hex>) -> &str {
        self.notes()
            .find(|note| note.0 == room)
            .map_or("", |note| note.1)
    }

    pub fn set_note(&mut self, room: Option<Hex>, text: String) {
        let (seed, room) = (self.seed(), room.map(Hex::to_array));
        self.notes
            .retain(|note| (note.seed, note.room) != (seed, room));
        self.notes
            .extend((!text.is_empty()).then_some(Note { seed, room, text }));
    }

    /// Adds the notes to `island`. A note whose room is no longer land joins the island's own note.
    pub fn annotated(&self, mut island: Island) -> Island {
        let mut by_room: bevy::platform::collections::HashMap<_, _> = self.notes().collect();
        for room in &mut island.rooms {
            room.notes = by_room.remove(&Some(room.hex)).map(str::to_owned);
        }
        let own = by_room.remove(&None).map(str::to_owned);
        let drowned = self.notes().filter(|(room, _)| by_room.contains_key(room));
        let drowned = drowned.filter_map(|(room, text)| Some(format!("{}: {text}", Shown(room?))));
        // A record that was saved and opened again has these lines already.
        let is_new = |line: &String| own.as_ref().is_none_or(|own| !own.contains(line));
        let lines = own.iter().cloned().chain(drowned.filter(is_new));
        island.notes = lines.reduce(|all, line| all + "\n" + &line);
        island
    }
}

/// Merges a file's note with one typed for the same place. Neither is lost or repeated.
pub(super) fn joined_notes(stored: &str, typed: &str) -> String {
    if stored.contains(typed) {
        stored.to_owned()
    } else if typed.contains(stored) {
        typed.to_owned()
    } else {
        format!("{stored}\n{typed}")
    }
}

fn notes_of(island: &Island) -> impl Iterator<Item = (Option<Hex>, &str)> {
    let rooms = island
        .rooms
        .iter()
        .map(|room| (Some(room.hex), &room.notes));
    (rooms.chain([(None, &island.notes)])).filter_map(|(room, text)| Some((room, text.as_deref()?)))
}
