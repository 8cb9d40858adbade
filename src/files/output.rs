//! Where a result goes: standard output, or a file that is written whole or not at all.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

#[derive(Clone, Debug)]
pub(crate) enum Output {
    Standard,
    NewFile(PathBuf),
    ReplacedFile(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("{0} already exists; add --force to replace it")]
    Exists(PathBuf),
    #[error("can't write {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("can't write to standard output: {0}")]
    Standard(io::Error),
}

impl Output {
    /// Fails if a file is in the way. A long job asks first, so that its work is not lost.
    pub fn check(&self) -> Result<(), WriteError> {
        match self {
            Self::NewFile(path) if path.symlink_metadata().is_ok() => {
                Err(WriteError::Exists(path.clone()))
            }
            _ => Ok(()),
        }
    }

    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.check()?;
        match self {
            Self::Standard => match buffered(io::stdout().lock(), fill) {
                // The reader has all that it wants.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                result => result.map_err(WriteError::Standard),
            },
            Self::NewFile(path) | Self::ReplacedFile(path) => self
                .write_file(path, fill)
                .map_err(|error| WriteError::File(path.clone(), error)),
        }
    }

    fn write_file(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // A link is followed, so that its target is replaced and it stays a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must be written to, never swapped for a file.
            return buffered(fs::File::create(&path)?, fill);
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        // Made with the usual permissions, where a temporary file would be private.
        let mut draft = tempfile::Builder::new()
            .prefix(".tumbletide-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        buffered(draft.as_file_mut(), fill)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        match self {
            Self::ReplacedFile(_) => draft.persist(path)?,
            _ => draft.persist_noclobber(path)?,
        };
        Ok(())
    }
}

fn buffered(
    sink: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    fill(&mut sink)?;
    sink.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("island.json");
        fs::write(&path, "old").unwrap();
        let result = Output::ReplacedFile(path.clone()).write(|sink| {
            sink.write_all(&vec![b'x'; 200_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(matches!(result, Err(WriteError::File(..))));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
