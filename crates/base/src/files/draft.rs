//! A file that takes the place of another only once it is whole.

use std::{fs::File, io, path::Path};

use tempfile::{Builder, NamedTempFile, TempPath};

pub(super) struct Draft {
    pub file: File,
    /// Where the system allows, it has no name until it is whole, so a killed run leaves nothing.
    name: Option<TempPath>,
}

impl Draft {
    pub fn beside(path: &Path) -> io::Result<Self> {
        if let Ok(file) = nameless::create(folder_of(path)) {
            return Ok(Self { file, name: None });
        }
        // Made with the usual permissions, where a temporary file would be private.
        let (file, name) = with_new_name(path, |name| File::create_new(name))?.into_parts();
        Ok(Self {
            file,
            name: Some(name),
        })
    }

    /// Gives it a hidden name beside `path`, once all of it is on the disk.
    pub fn finish(self, path: &Path) -> io::Result<TempPath> {
        self.file.sync_all()?;
        match self.name {
            Some(name) => Ok(name),
            None => {
                Ok(with_new_name(path, |name| nameless::link(&self.file, name))?.into_temp_path())
            }
        }
    }
}

fn with_new_name<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    Builder::new()
        .prefix(".tumbletide-")
        .make_in(folder_of(path), make)
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != "");
    parent.unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666))?);
        // Without `/proc`, it could never be given a name.
        std::fs::metadata(handle(&file))?;
        Ok(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(
            CWD,
            handle(file),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
