//! Files on the disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use crate::files::output::buffered;

pub use std::fs::{create_dir_all, rename};

/// Keeps other programs from a file, until it is dropped or this process ends, however that happens.
pub type Lock = File;

/// It changes whenever its file is written.
pub type Stamp = (u64, Option<SystemTime>);

pub fn users_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "tumbletide").map(|folders| folders.data_local_dir().to_owned())
}

/// A link to nothing counts too, since its name is taken.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let facts = fs::metadata(path).ok()?;
    Some((facts.len(), facts.modified().ok()))
}

/// Gives `None` for a file of more than `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe or a device reports no length, so the read is bounded too.
    let is_too_large = file.metadata()?.len() > most_bytes
        || file.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 > most_bytes;
    Ok((!is_too_large).then_some(bytes))
}

/// Gives `None` if another program has the lock.
pub fn claim(lock: &Path) -> io::Result<Option<Lock>> {
    let file = File::create(lock)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    true_file(path).map_or(Ok(()), |path| AtomicWriteFile::open(path).map(drop))
}

/// Writes a file whole or not at all.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(path) = true_file(path) else {
        // A device or a pipe must be written to, never swapped for a file.
        return buffered(File::create(path)?, fill);
    };
    let mut whole = AtomicWriteFile::open(path)?;
    buffered(&mut whole, fill)?;
    whole.commit()
}

/// Follows a link, so that its target is replaced and it stays a link. Gives `None` for a pipe or a
/// device.
pub(crate) fn true_file(path: &Path) -> Option<PathBuf> {
    let target = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return None,
        Ok(_) => fs::canonicalize(path),
        Err(_) => fs::read_link(path).map(|unmade| path.with_file_name("").join(unmade)),
    };
    Some(target.unwrap_or_else(|_| path.to_owned()))
}
