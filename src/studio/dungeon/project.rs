//! Which dungeon is open, and the notes on its rooms and on those of the dungeons before it.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};
use tumbletide_base::seed::Seed;
use tumbletide_dungeon::{
    Design, Settings,
    generate::{Brief, Difficulty, Pins},
};

use crate::studio::{open_file::OpenFile, project::joined_notes};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::studio) struct DungeonProject {
    /// The record or layout file that was opened in place of the built-in Alchemist's dungeon.
    pub file: Option<PathBuf>,
    /// The text of `file`. Version 1 of the recovery format lacks it, so the file is read again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_file: Option<OpenFile>,
    /// With no `file`, settings that have a `generator` give a generated dungeon.
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// `party` and the keys of `notes` are indices into the layout's rooms.
    pub party: usize,
    pub notes: BTreeMap<usize, String>,
    /// Each dungeon that was left with notes on it, the oldest first. Their own `noted` is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub noted: Vec<Arc<Self>>,
}

impl DungeonProject {
    /// What the generator is asked for, if it is what makes the dungeon.
    pub fn order(&self) -> Option<(Seed, Brief)> {
        let brief = self.settings.generator.filter(|_| self.file.is_none())?;
        Some((self.seed.unwrap_or(0.into()), brief))
    }

    /// Applies `change`, and closes the open file if the seed or the generator's settings changed.
    pub fn change(&mut self, change: impl FnOnce(&mut Self)) {
        self.switch(|project| {
            let before = (project.seed, project.settings.generator);
            change(project);
            if project.file.is_some() && before != (project.seed, project.settings.generator) {
                project.close_file();
            }
        });
    }

    /// If `change` gives another dungeon, the notes stay with the one that they were written on.
    fn switch(&mut self, change: impl FnOnce(&mut Self)) {
        let mut noted = std::mem::take(&mut self.noted);
        let before = self.clone();
        change(self);
        if !self.is_same_dungeon(&before) {
            let earlier = noted.iter().position(|other| self.is_same_dungeon(other));
            let earlier = earlier.map(|place| noted.remove(place));
            (self.party, self.notes) =
                (earlier.map(|it| (it.party, it.notes.clone()))).unwrap_or_default();
            noted.extend((!before.notes.is_empty()).then(|| before.into()));
        }
        self.noted = noted;
    }

    pub fn open_seed(&mut self, seed: Seed, brief: Brief) {
        self.change(|project| {
            project.close_file();
            (project.settings.generator, project.seed) = (Some(brief), Some(seed));
        });
    }

    /// Pins that only hold what is there give the same dungeon, which keeps its notes.
    pub fn pin(&mut self, pins: Pins, is_same_dungeon: bool) {
        let pin =
            |project: &mut Self| project.settings.generator.get_or_insert_default().pins = pins;
        if is_same_dungeon && self.file.is_none() {
            pin(self);
        } else {
            self.change(pin);
        }
    }

    pub fn go_back_to(&mut self, earlier: &Self) {
        self.switch(|project| project.clone_from(earlier));
    }

    pub fn close_file(&mut self) {
        (self.file, self.text, self.open_file) = (None, None, None);
    }

    /// Copies the design's notes to the rooms that have no note yet.
    pub fn take_notes_of(&mut self, design: &Design) {
        for (room, text) in notes_of(design) {
            self.notes.entry(room).or_insert_with(|| text.to_owned());
        }
    }

    /// Opens a file and takes its notes. Typed notes that the file lacks are kept.
    pub fn open(&mut self, path: PathBuf, text: &str, design: &Design) {
        self.switch(|project| {
            (project.file, project.text) = (Some(path), Some(text.into()));
            project.settings = design.inputs;
            project.seed = design.inputs.generator.map(|_| design.seed);
        });
        for (room, text) in notes_of(design) {
            let note = self.notes.entry(room).or_default();
            *note = joined_notes(text, note);
        }
    }

    /// The command that plays it, and the settings that the command needs `--set` for.
    pub fn command(&self) -> (String, Vec<String>) {
        let Some((seed, brief)) = self.order() else {
            return (
                "tumbletide dungeon".to_owned(),
                self.settings.changes_from(Settings::default()),
            );
        };
        let rooms = (brief.rooms.map(|rooms| format!(" --rooms {rooms}"))).unwrap_or_default();
        let (kind, difficulty) = if brief.temporal {
            ("--temporal".to_owned(), Difficulty::default())
        } else {
            (
                format!("--difficulty {}", brief.difficulty),
                brief.difficulty,
            )
        };
        let flagged = Settings::asking(Brief {
            rooms: brief.rooms,
            temporal: brief.temporal,
            difficulty,
            ..Brief::default()
        });
        (
            format!("tumbletide dungeon --seed {seed}{rooms} {kind}"),
            self.settings.changes_from(flagged),
        )
    }

    /// As in "Tumbling, seed 7, 12 rooms".
    pub fn title(&self) -> String {
        match (&self.file, self.order()) {
            (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
            (None, Some((seed, brief))) => {
                let kind = if brief.temporal {
                    "Temporal"
                } else {
                    "Tumbling"
                };
                format!(
                    "{kind}, seed {seed}, {} rooms",
                    brief.room_count(seed).unwrap_or_default()
                )
            }
            (None, None) => "The Alchemist's".to_owned(),
        }
    }

    fn is_same_dungeon(&self, other: &Self) -> bool {
        // Compare actual room counts: a slider moved and moved back fixes the count that was
        // random.
        let order = |project: &Self| {
            let (seed, brief) = project.order()?;
            Some((
                seed,
                Brief {
                    rooms: brief.room_count(seed).ok(),
                    ..brief
                },
            ))
        };
        self.file == other.file && order(self) == order(other)
    }
}

fn notes_of(design: &Design) -> impl Iterator<Item = (usize, &str)> {
    let rooms = design.layout.rooms.iter().enumerate();
    rooms.filter_map(|(room, placement)| Some((room, placement.notes.as_deref()?)))
}
