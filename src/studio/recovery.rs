//! Keeps the draft and the history on disk, so that unsaved work outlives a crash.

use std::{
    error::Error,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Draft, Notice, Pane, Panels, Sheet,
    desk::{Desk, PresentDesk},
    island::History,
};
use crate::{
    files::{Faults, Format, Output, SizeLimit, TextFile, read_record},
    island::Config,
};

/// The least time between two writes, so that typing doesn't wait on the disk.
const PAUSE_SECONDS: f64 = 0.5;
/// Each studio that is open at one time has a file of its own.
const MOST_STUDIOS: u32 = 16;

#[derive(Resource)]
pub(crate) struct Recovery {
    path: PathBuf,
    /// The system lets go of it when this process ends, however that happens.
    _claim: File,
    kept: Option<Work>,
    kept_at_seconds: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    format: String,
    version: u32,
    draft: Draft,
    history: Vec<Config>,
    #[serde(default)]
    desk: Desk,
}

impl Recovery {
    pub const FORMAT: Format = Format {
        name: "tumbletide-studio",
        version: 1,
    };

    pub fn check(file: &TextFile) -> Result<(), Faults> {
        read_record::<Work>(file, Self::FORMAT).map(drop)
    }

    /// Keeps all work in `folder` from now on, and says whether it brought any back from there.
    pub(super) fn begin(app: &mut App, folder: &Path, takes_desk: bool) -> bool {
        let mut begin = || -> Result<bool, Box<dyn Error>> {
            let recovery = Self::claim(folder)?;
            let is_restored =
                recovery.path.exists() && recovery.restore(app.world_mut(), takes_desk)?;
            app.insert_resource(recovery);
            app.add_systems(Panels, keep_in_time.in_set(Pane::Prepare));
            app.add_systems(Last, keep_at_exit.run_if(on_message::<AppExit>));
            Ok(is_restored)
        };
        let result =
            begin().map_err(|error| warn(&mut app.world_mut().resource_mut(), folder, &error));
        result.unwrap_or(false)
    }

    fn claim(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for number in 1..=MOST_STUDIOS {
            let path = folder.join(format!("studio-{number}.json"));
            let claim = File::create(path.with_extension("lock"))?;
            if claim.try_lock().is_ok() {
                return Ok(Self {
                    path,
                    _claim: claim,
                    kept: None,
                    kept_at_seconds: f64::NEG_INFINITY,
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
                if takes_desk {
                    work.desk.restore(world);
                }
                world.insert_resource(work.draft);
                world.insert_resource(History::of(work.history, world.resource()));
                Ok(true)
            }
            Err(faults) => {
                let mut names = (1..u32::MAX)
                    .map(|number| self.path.with_extension(format!("unread-{number}.json")));
                let aside = names.find(|path| !path.exists()).ok_or("no name is free")?;
                fs::rename(&self.path, &aside)?;
                world.resource_mut::<Notice>().warn(format!(
                    "The last work can't be read, and was moved to {}. {faults}",
                    aside.display()
                ));
                Ok(false)
            }
        }
    }

    fn keep(&mut self, draft: &Draft, history: &History, desk: Desk, notice: &mut Notice) -> bool {
        let is_kept = |work: &Work| {
            work.draft == *draft && work.desk == desk && work.history.iter().eq(history.configs())
        };
        if self.kept.as_ref().is_some_and(is_kept) {
            return false;
        }
        let work = self.kept.insert(Work {
            format: Self::FORMAT.name.to_owned(),
            version: Self::FORMAT.version,
            draft: draft.clone(),
            history: history.configs().cloned().collect(),
            desk,
        });
        let written = Output::ReplacedFile(self.path.clone())
            .write(|sink| Ok(serde_json::to_writer(sink, work)?));
        if let Err(error) = written {
            warn(notice, &self.path, &error);
            // The disk may have room by the next try.
            self.kept = None;
        }
        true
    }
}

fn keep_in_time(
    (sheet, draft, history): (Res<Sheet>, Res<Draft>, Res<History>),
    desk: PresentDesk,
    (mut recovery, mut notice): (ResMut<Recovery>, ResMut<Notice>),
) {
    let (now, is_dragging) = sheet.input(|input| (input.time, input.pointer.any_down()));
    if !is_dragging
        && now - recovery.kept_at_seconds >= PAUSE_SECONDS
        && recovery.keep(&draft, &history, desk.get(), &mut notice)
    {
        recovery.kept_at_seconds = now;
    }
}

fn keep_at_exit(
    draft: Res<Draft>,
    (history, desk): (Res<History>, PresentDesk),
    mut recovery: ResMut<Recovery>,
    mut notice: ResMut<Notice>,
) {
    recovery.keep(&draft, &history, desk.get(), &mut notice);
}

fn warn(notice: &mut Notice, path: &Path, error: &dyn std::fmt::Display) {
    notice.warn(format!(
        "Unsaved work can't be kept in {}: {error}",
        path.display()
    ));
}
