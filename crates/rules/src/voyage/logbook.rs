//! The player's past voyages, and what they have met on them.

use std::{collections::BTreeSet, path::PathBuf};

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    files::{
        Faults, Format, Name, Output, SizeLimit, TextFile, read_record, store, users_folder,
        write_record,
    },
    seed::Seed,
};

use super::{Leg, Voyage};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Logbook {
    format: String,
    version: u32,
    /// The oldest first.
    pub voyages: Vec<Entry>,
    /// Files of `critters`, and of `upgrades`.
    pub critters: BTreeSet<Name>,
    pub upgrades: BTreeSet<Name>,
}

/// A voyage that has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub seed: Seed,
    pub is_won: bool,
    pub islands: usize,
    pub seconds: u32,
    pub falls: u32,
    /// The captain and the sea are among them.
    pub upgrades: Vec<Name>,
}

impl Logbook {
    pub const FORMAT: Format = Format {
        name: "tumbletide-logbook",
        version: 1,
    };

    pub fn schema() -> Schema {
        Self::FORMAT.schema::<Self>()
    }

    pub fn usual_path() -> Option<PathBuf> {
        Some(users_folder()?.join("logbook.json"))
    }

    pub fn read(file: &TextFile) -> Result<Self, Faults> {
        read_record(file, Self::FORMAT)
    }

    /// With no file there, it is empty.
    pub fn load(path: &std::path::Path) -> Result<Self, Faults> {
        if !store::exists(path) {
            return Ok(Self::default());
        }
        Self::read(&TextFile::read(path, SizeLimit::SAVE)?)
    }

    /// Adds a voyage to the logbook at a path, and returns that as it was and as it is. One that can't
    /// be read is left as it is.
    pub fn update(path: PathBuf, voyage: &Voyage) -> Result<[Self; 2], Box<dyn std::error::Error>> {
        let before = Self::load(&path)?;
        let mut after = before.clone();
        after.note(voyage);
        if after != before {
            store::create_dir_all(path.parent().unwrap_or(&path))?;
            Output::ReplacedFile(path).write(|sink| write_record(sink, &after))?;
        }
        Ok([before, after])
    }

    pub fn wins(&self) -> usize {
        self.voyages.iter().filter(|it| it.is_won).count()
    }

    /// A voyage that is opened again after its end is not entered twice.
    fn note(&mut self, voyage: &Voyage) {
        let log = &voyage.log;
        self.critters.extend(log.met.iter().cloned());
        self.upgrades.extend(
            log.upgrades
                .iter()
                .chain(log.crew.iter().filter_map(|it| it.knack.as_ref()))
                .cloned(),
        );
        let entry = Entry {
            seed: voyage.chart.seed,
            is_won: matches!(voyage.leg, Leg::Home),
            islands: log.track.len(),
            seconds: log.seconds as u32,
            falls: log.falls,
            upgrades: log.upgrades.clone(),
        };
        if voyage.is_over() && !self.voyages.contains(&entry) {
            self.voyages.push(entry);
        }
    }
}

impl Default for Logbook {
    fn default() -> Self {
        Self {
            format: Self::FORMAT.name.to_owned(),
            version: Self::FORMAT.version,
            voyages: Vec::new(),
            critters: BTreeSet::new(),
            upgrades: BTreeSet::new(),
        }
    }
}
