//! Where the program keeps a user's own files, and how it puts one out of the way.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

pub fn users_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "tumbletide").map(|folders| folders.data_local_dir().to_owned())
}

/// Locks a file, or gives `None` if another program has it. The system lets go of the lock when the
/// file is dropped or this process ends, however that happens.
pub fn claim(lock: &Path) -> io::Result<Option<File>> {
    let file = File::create(lock)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Renames `a.json` to `a.{reason}-1.json`, or to the first such name that is free.
pub fn set_aside(path: &Path, reason: &str) -> io::Result<PathBuf> {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{reason}-{number}."));
        name.push(path.extension().unwrap_or("kept".as_ref()));
        path.with_file_name(name)
    };
    let free = (1..u32::MAX)
        .map(numbered)
        .find(|name| name.symlink_metadata().is_err());
    let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}
