//! Keeps the project and the history on disk, so that unsaved work outlives a crash.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{
    BackgroundWriter, Faults, Format, Output, SizeLimit, TextFile, read_record, store,
};
use tumbletide_island::Config;

use super::{
    Notice, Pane, Panels, Project, Sheet,
    desk::{Desk, PresentDesk},
    island::{History, HistoryEntry},
    open_file::OpenFile,
    project::Record,
    survey::Questions,
};

/// After a write that failed, the next try waits this long.
const PAUSE_SECONDS: f64 = 0.5;
/// Each studio that is open at one time has a file of its own.
const MOST_STUDIOS: u32 = 16;

#[derive(Resource)]
pub(crate) struct Recovery {
    path: PathBuf,
    /// Declared before `_claim` so that it drops first: no other studio can begin while it writes.
    writer: BackgroundWriter,
    _claim: store::Lock,
    kept: Option<Work>,
    failed_at_seconds: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    format: String,
    version: u32,
    #[serde(rename = "draft")]
    project: Project,
    history: Vec<Config>,
    /// The records that the history's islands were made from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    records: Vec<HistoryRecord>,
    #[serde(default)]
    desk: Desk,
    #[serde(default)]
    questions: Questions,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HistoryRecord {
    /// The indices of the history's entries that use this record, which is stored only once.
    places: Vec<usize>,
    record: Record,
    file: Option<OpenFile>,
}

impl Work {
    fn of(project: &Project, history: &History, questions: &Questions, desk: Desk) -> Self {
        let mut records = Vec::<HistoryRecord>::new();
        for (place, entry) in history.entries().enumerate() {
            let Some((record, file)) = entry.record.clone() else {
                continue;
            };
            match records
                .iter_mut()
                .find(|known| Arc::ptr_eq(&known.record.island, &record.island))
            {
                Some(known) => known.places.push(place),
                None => records.push(HistoryRecord {
                    places: vec![place],
                    record,
                    file,
                }),
            }
        }
        Self {
            format: Recovery::FORMAT.name.to_owned(),
            version: Recovery::FORMAT.version,
            project: project.clone(),
            history: history
                .entries()
                .map(|entry| entry.config.clone())
                .collect(),
            records,
            desk,
            questions: questions.clone(),
        }
    }

    fn history(&self) -> Vec<HistoryEntry> {
        let entry = |(place, config): (usize, &Config)| {
            let found = self
                .records
                .iter()
                .find(|known| known.places.contains(&place));
            HistoryEntry {
                config: config.clone(),
                record: found.map(|found| (found.record.clone(), found.file.clone())),
            }
        };
        self.history.iter().enumerate().map(entry).collect()
    }
}

impl Recovery {
    pub const FORMAT: Format = Format {
        name: "tumbletide-studio",
        version: 2,
    };

    pub fn check(file: &TextFile) -> Result<(), Faults> {
        read_record::<Work>(file, Self::FORMAT).map(drop)
    }

    /// Keeps all work in `folder` from now on, and says whether it brought any back from there.
    pub(super) fn begin(app: &mut App, folder: &Path, takes_desk: bool) -> bool {
        let mut begin = || -> Result<bool, Box<dyn Error>> {
            let recovery = Self::claim(folder)?;
            let is_restored =
                store::exists(&recovery.path) && recovery.restore(app.world_mut(), takes_desk)?;
            app.insert_resource(recovery);
            app.add_systems(Panels, keep_in_time.after(Pane::Middle));
            app.add_systems(Last, keep_at_exit.run_if(on_message::<AppExit>));
            Ok(is_restored)
        };
        let result =
            begin().map_err(|error| warn(&mut app.world_mut().resource_mut(), folder, &error));
        result.unwrap_or(false)
    }

    fn claim(folder: &Path) -> io::Result<Self> {
        store::create_dir_all(folder)?;
        for number in 1..=MOST_STUDIOS {
            let path = folder.join(format!("studio-{number}.json"));
            if let Some(claim) = store::claim(&path.with_extension("lock"))? {
                return Ok(Self {
                    path,
                    writer: BackgroundWriter::start(),
                    _claim: claim,
                    kept: None,
                    failed_at_seconds: f64::NEG_INFINITY,
                });
            }
        }
        Err(io::Error::other(format!(
            "{MOST_STUDIOS} studios are open already"
        )))
    }

    /// A file that can't be read is set aside, and never written over.
    fn restore(&self, world: &mut World, takes_desk: bool) -> Result<bool, Box<dyn Error>> {
        let file = TextFile::read(&self.path, SizeLimit::RECORD);
        match file.and_then(|file| read_record::<Work>(&file, Self::FORMAT)) {
            Ok(work) => {
                world.insert_resource(History::of(work.history(), world.resource()));
                if takes_desk {
                    work.desk.restore(world);
                }
                world.insert_resource(work.questions);
                world.insert_resource(work.project);
                Ok(true)
            }
            Err(faults) => {
                let mut names = (1..u32::MAX)
                    .map(|number| self.path.with_extension(format!("unread-{number}.json")));
                let aside = names
                    .find(|path| !store::exists(path))
                    .ok_or("no name is free")?;
                store::rename(&self.path, &aside)?;
                world.resource_mut::<Notice>().warn(format!(
                    "The last work can't be read, and was moved to {}. {faults}",
                    aside.display()
                ));
                Ok(false)
            }
        }
    }

    fn keep(&mut self, work: Work) {
        if self.kept.as_ref() != Some(&work) {
            let output = Output::ReplacedFile(self.path.clone());
            self.kept = Some(work.clone());
            (self.writer)
                .write(move || output.write(|sink| Ok(serde_json::to_writer(sink, &work)?)));
        }
    }
}

fn keep_in_time(
    (sheet, project, history): (Res<Sheet>, Res<Project>, Res<History>),
    (questions, desk): (Res<Questions>, PresentDesk),
    (mut recovery, mut notice): (ResMut<Recovery>, ResMut<Notice>),
) {
    let (now, is_dragging) = sheet.input(|input| (input.time, input.pointer.any_down()));
    if let Some(error) = recovery.writer.take_error() {
        warn(&mut notice, &recovery.path, &error);
        // The disk may have room by the next try.
        (recovery.kept, recovery.failed_at_seconds) = (None, now);
    }
    if !is_dragging && now - recovery.failed_at_seconds >= PAUSE_SECONDS {
        recovery.keep(Work::of(&project, &history, &questions, desk.get()));
    }
}

fn keep_at_exit(
    (project, questions): (Res<Project>, Res<Questions>),
    (history, desk): (Res<History>, PresentDesk),
    mut recovery: ResMut<Recovery>,
) {
    recovery.keep(Work::of(&project, &history, &questions, desk.get()));
}

fn warn(notice: &mut Notice, path: &Path, error: &dyn std::fmt::Display) {
    notice.warn(format!(
        "Unsaved work can't be kept in {}: {error}",
        path.display()
    ));
}
