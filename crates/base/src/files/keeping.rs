//! Puts a user's file out of the way.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::store;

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
        .find(|name| !store::exists(name));
    let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
    store::rename(path, &free).map(|()| free)
}
