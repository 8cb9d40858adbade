//! Where a result goes: standard output, or a file that is written whole or not at all.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::store;

#[derive(Clone, Debug)]
pub enum Output {
    Standard,
    NewFile(PathBuf),
    ReplacedFile(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0} already exists; add --force to replace it")]
    Exists(PathBuf),
    #[error("can't write {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("can't write to standard output: {0}")]
    Standard(io::Error),
}

impl Output {
    pub fn to(path: Option<PathBuf>, may_replace: bool) -> Self {
        match path {
            Some(path) if may_replace => Self::ReplacedFile(path),
            Some(path) => Self::NewFile(path),
            None => Self::Standard,
        }
    }

    /// Fails if a file is in the way, or if none can be made. A long job asks first, so that its
    /// work is not lost.
    pub fn check(&self) -> Result<(), WriteError> {
        self.check_name()?;
        let (Self::NewFile(path) | Self::ReplacedFile(path)) = self else {
            return Ok(());
        };
        store::check_writable(path).map_err(|error| WriteError::File(path.clone(), error))
    }

    /// The path and the output for a second file, `name`, in the same folder. Gives `None` for
    /// standard output, a pipe or a device.
    pub fn beside(&self, name: &str) -> Option<(PathBuf, Self)> {
        let (path, like): (_, fn(PathBuf) -> Self) = match self {
            Self::Standard => return None,
            Self::NewFile(path) => (path, Self::NewFile),
            Self::ReplacedFile(path) => (path, Self::ReplacedFile),
        };
        let other = store::true_file(path)?.with_file_name(name);
        Some((other.clone(), like(other)))
    }

    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.check_name()?;
        match self {
            Self::Standard => match buffered(io::stdout().lock(), fill) {
                // The reader closed the pipe, as `head` does, so it has all that it wants.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                result => result.map_err(WriteError::Standard),
            },
            Self::NewFile(path) | Self::ReplacedFile(path) => self
                .write_file(path, fill)
                .map_err(|error| WriteError::File(path.clone(), error)),
        }
    }

    fn check_name(&self) -> Result<(), WriteError> {
        match self {
            Self::NewFile(path) if store::exists(path) => Err(WriteError::Exists(path.clone())),
            Self::ReplacedFile(path) if store::is_folder(path) => Err(WriteError::File(
                path.clone(),
                io::ErrorKind::IsADirectory.into(),
            )),
            _ => Ok(()),
        }
    }

    fn write_file(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        store::write(path, |sink| {
            fill(sink)?;
            // Another program may have taken the name while a long job wrote.
            (self.check_name()).map_err(|_| io::ErrorKind::AlreadyExists.into())
        })
    }
}

pub(super) fn buffered(
    sink: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    fill(&mut sink)?;
    sink.flush()
}

#[cfg(test)]
mod tests {
    use std::fs;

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

    #[test]
    fn a_file_that_appears_during_a_write_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("island.json");
        let result = Output::NewFile(path.clone()).write(|_| fs::write(&path, "theirs"));
        assert!(result.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    }

    #[test]
    #[cfg(unix)]
    fn a_link_to_a_file_that_is_not_yet_there_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("latest.json");
        std::os::unix::fs::symlink("island.json", &link).unwrap();
        Output::ReplacedFile(link.clone())
            .write(|sink| write!(sink, "new"))
            .unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("island.json")).unwrap(), b"new");
    }
}
