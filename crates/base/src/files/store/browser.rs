//! Files in a browser, which `web/files.js` keeps.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = tumbletideFiles)]
    extern "C" {
        pub fn stamp(path: &str) -> Option<u32>;
        pub fn list(folder: &str) -> Vec<String>;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        /// This and the next give the reason if they fail.
        pub fn write(path: &str, bytes: &[u8]) -> Option<String>;
        pub fn rename(from: &str, to: &str) -> Option<String>;
        pub fn claim(lock: &str) -> bool;
        pub fn release(lock: &str);
    }
}

/// Keeps other tabs from a file, until it is dropped or this tab closes.
pub struct Lock(String);

/// It changes whenever its file is written.
pub type Stamp = u32;

impl Drop for Lock {
    fn drop(&mut self) {
        page::release(&self.0);
    }
}

pub fn users_folder() -> Option<PathBuf> {
    Some("saves".into())
}

pub fn exists(path: &Path) -> bool {
    stamp(path).is_some() || is_folder(path)
}

pub fn is_folder(path: &Path) -> bool {
    !page::list(&path.to_string_lossy()).is_empty()
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = page::list(&folder.to_string_lossy());
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    page::stamp(&path.to_string_lossy())
}

/// Gives `None` for a file of more than `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let bytes = page::read(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    Ok((bytes.len() as u64 <= most_bytes).then_some(bytes))
}

/// A folder is only a part of its files' names.
pub fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    result(page::rename(&from.to_string_lossy(), &to.to_string_lossy()))
}

/// Gives `None` if another tab has the lock.
pub fn claim(lock: &Path) -> io::Result<Option<Lock>> {
    let name = lock.to_string_lossy();
    Ok(page::claim(&name).then(|| Lock(name.into_owned())))
}

pub(crate) fn check_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Writes a file whole or not at all.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    result(page::write(&path.to_string_lossy(), &bytes))
}

pub(crate) fn true_file(path: &Path) -> Option<PathBuf> {
    Some(path.to_owned())
}

fn result(reason: Option<String>) -> io::Result<()> {
    reason.map_or(Ok(()), |reason| Err(io::Error::other(reason)))
}
