//! Where a voyage is saved: one file, and a second beside it that keeps the previous save.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use tumbletide_base::files::{
    Faults, Output, SizeLimit, TextFile, WriteError, has_extension, set_aside, store, users_folder,
};
use tumbletide_island::Content;

use super::Voyage;

/// The path of a save, which can only be read. Writing needs a [`SaveFile`].
#[derive(Clone, Debug)]
pub struct Slot(PathBuf);

/// A slot that this game alone may write to.
pub struct SaveFile {
    slot: Slot,
    _lock: store::Lock,
}

pub struct Loaded {
    pub voyage: Voyage,
    /// What was wrong with the newest save, if this is the one before it.
    pub damage: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ClaimError {
    #[error(
        "{0} is open in another game; close that one, or give this one a save of its own with --save"
    )]
    Taken(PathBuf),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Slot {
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// The player's default slot, if the system gives them a folder.
    pub fn usual() -> Option<Self> {
        Some(Self(users_folder()?.join("voyage.json")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn is_used(&self) -> bool {
        store::exists(&self.0) || self.has_previous()
    }

    /// A damaged save counts, so that the player is told of it.
    pub fn can_go_on(&self, content: &Arc<Content>) -> bool {
        self.is_used() && !self.load(content).is_ok_and(|it| it.voyage.is_over())
    }

    pub fn has_previous(&self) -> bool {
        store::exists(&self.previous())
    }

    /// Whether two slots are the same file, however their paths are spelled.
    pub fn is(&self, other: &Self) -> bool {
        self.real_path() == other.real_path()
    }

    pub fn claim(self) -> Result<SaveFile, ClaimError> {
        let mut lock = self.real_path().into_os_string();
        lock.push(".lock");
        let locked =
            store::claim(lock.as_ref()).map_err(|error| WriteError::File(self.0.clone(), error))?;
        match locked {
            Some(lock) => Ok(SaveFile {
                slot: self,
                _lock: lock,
            }),
            None => Err(ClaimError::Taken(self.0)),
        }
    }

    /// As `claim`, but first makes the slot's folder if it is missing.
    pub fn claim_with_folder(self) -> Result<SaveFile, ClaimError> {
        let made = self.0.parent().map_or(Ok(()), store::create_dir_all);
        made.map_err(|error| WriteError::File(self.0.clone(), error))?;
        self.claim()
    }

    /// If the newest save is damaged, it gives the one before. It changes no file.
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
        let damage = Some(format!("{faults}\nThe save before it was loaded."));
        Ok(Loaded { voyage, damage })
    }

    fn real_path(&self) -> PathBuf {
        let real = self
            .0
            .canonicalize()
            .or_else(|_| std::path::absolute(&self.0));
        real.unwrap_or_else(|_| self.0.clone())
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

impl SaveFile {
    /// A damaged save is moved aside, but only once the one before it has been found sound.
    pub fn load(&self, content: &Arc<Content>) -> Result<Loaded, Faults> {
        let (mut loaded, path) = (self.slot.load(content)?, self.slot.path());
        if let Some(damage) = loaded.damage.as_mut().filter(|_| store::exists(path)) {
            let kept = set_aside(path, "damaged");
            let kept =
                kept.map_err(|error| Faults::one(&path.display().to_string(), None, error))?;
            *damage = format!("{damage} The damaged one is kept as {}", kept.display());
        }
        Ok(loaded)
    }

    /// Each file is replaced whole or not at all, so a kill at any moment leaves a sound save.
    pub fn write(&self, voyage: &Voyage) -> Result<(), WriteError> {
        let (path, mut new) = (self.slot.path(), Vec::new());
        (voyage.write(&mut new))
            .map_err(|error: io::Error| WriteError::File(path.to_owned(), error))?;
        match store::read(path, SizeLimit::SAVE.bytes() as u64) {
            Ok(Some(old)) if old == new => return Ok(()),
            Ok(Some(old)) => {
                Output::ReplacedFile(self.slot.previous()).write(|sink| sink.write_all(&old))?;
            }
            Ok(None) | Err(_) => {}
        }
        Output::ReplacedFile(path.to_owned()).write(|sink| sink.write_all(&new))
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    /// Makes room for a new voyage. Gives where the old one is kept.
    pub fn clear(&self) -> Result<Option<PathBuf>, WriteError> {
        let mut kept = None;
        for path in [self.slot.previous(), self.slot.0.clone()]
            .iter()
            .filter(|path| store::exists(path))
        {
            kept = Some(
                set_aside(path, "old").map_err(|error| WriteError::File(path.clone(), error))?,
            );
        }
        Ok(kept)
    }
}
