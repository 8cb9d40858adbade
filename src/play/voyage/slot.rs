//! Where a voyage is saved: one file, with the save before it beside it.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::Resource;

use super::Voyage;
use crate::{
    files::{
        Faults, Output, SizeLimit, TextFile, WriteError, has_extension, set_aside, users_folder,
    },
    island::Content,
};

#[derive(Resource, Clone, Debug)]
pub(crate) struct Slot(PathBuf);

pub(crate) struct Loaded {
    pub voyage: Voyage,
    /// What was wrong with the newest save, if this is the one before it.
    pub damage: Option<String>,
}

impl Slot {
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// The player's own, if the system gives them a folder.
    pub fn usual() -> Option<Self> {
        Some(Self(users_folder()?.join("voyage.json")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn is_used(&self) -> bool {
        self.0.exists() || self.has_previous()
    }

    pub fn has_previous(&self) -> bool {
        self.previous().exists()
    }

    /// Each file is replaced whole or not at all, so a kill at any moment leaves a sound save.
    pub fn write(&self, voyage: &Voyage) -> Result<(), WriteError> {
        let failed = |error| WriteError::File(self.0.clone(), error);
        let mut new = Vec::new();
        voyage.write(&mut new).map_err(failed)?;
        match fs::read(&self.0) {
            Ok(old) if old == new => return Ok(()),
            Ok(old) => Output::ReplacedFile(self.previous()).write(|sink| sink.write_all(&old))?,
            Err(_) => (self.0.parent().map_or(Ok(()), fs::create_dir_all)).map_err(failed)?,
        }
        Output::ReplacedFile(self.0.clone()).write(|sink| sink.write_all(&new))
    }

    /// A damaged save is moved aside, but only once the one before it has been found sound.
    pub fn load(&self, content: &Arc<Content>) -> Result<Loaded, Faults> {
        let read = |path: &Path| TextFile::read(path, SizeLimit::SAVE);
        let newest = read(&self.0);
        // A later release's save is not damaged, and must stay where that release will look.
        let is_newer = newest
            .as_ref()
            .is_ok_and(|file| Voyage::FORMAT.is_outgrown_by(file));
        let mut faults = match newest.and_then(|file| Voyage::read(&file, content)) {
            Ok(voyage) => {
                return Ok(Loaded {
                    voyage,
                    damage: None,
                });
            }
            Err(faults) if is_newer || !self.has_previous() => return Err(faults),
            Err(faults) => faults,
        };
        let earlier = read(&self.previous()).and_then(|file| Voyage::read(&file, content));
        let Some(voyage) = faults.absorb(earlier) else {
            return Err(faults);
        };
        let kept = match set_aside(&self.0, "damaged") {
            Ok(path) => format!("It is kept as {}, and", path.display()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => "So".to_owned(),
            Err(error) => return Err(Faults::one(&self.0.display().to_string(), None, error)),
        };
        let damage = Some(format!("{faults}\n{kept} the save before it was loaded."));
        Ok(Loaded { voyage, damage })
    }

    /// Makes room for a new voyage. Gives where the old one is kept.
    pub fn clear(&self) -> Result<Option<PathBuf>, WriteError> {
        let mut kept = None;
        for path in [self.previous(), self.0.clone()]
            .iter()
            .filter(|path| path.exists())
        {
            kept = Some(
                set_aside(path, "old").map_err(|error| WriteError::File(path.clone(), error))?,
            );
        }
        Ok(kept)
    }

    fn previous(&self) -> PathBuf {
        let own = if has_extension(&self.0, "json") {
            self.0.file_stem()
        } else {
            self.0.file_name()
        };
        let mut name = own.unwrap_or_default().to_owned();
        name.push(".previous.json");
        self.0.with_file_name(name)
    }
}
