//! Gathers the files of a set of tables, with all that they include.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use tumbletide_base::files::{Faults, SizeLimit, TextFile};

use super::{listing::Listing, sheet::is_sheet};
use crate::Tables;

const MOST_FILES: usize = 4096;

#[derive(Debug, thiserror::Error)]
enum SourceError {
    #[error("can't include `{0}`: there is no such file")]
    Missing(String),
    #[error("the tables are past the limit of {MOST_FILES} files, or of 64 MiB in all")]
    TooMuch,
}

impl Tables {
    /// Reads text files and CSV files, and the files that they include. Each is read only once.
    ///
    /// # Errors
    ///
    /// If a file can't be read or split into tables. A fault in an entry waits until a prompt can
    /// reach it.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Faults> {
        Self::bind(&Self::gather(paths)?)
    }

    /// Reads the files and all that they include. Each file is followed by those that it includes.
    #[doc(hidden)]
    pub fn gather(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<TextFile>, Faults> {
        let mut waiting: Vec<_> = paths
            .into_iter()
            .map(|path| path.as_ref().to_owned())
            .collect();
        waiting.reverse();
        let (mut files, mut seen, mut faults) = (Vec::new(), HashSet::new(), Faults::default());
        let mut bytes = 0;
        while let Some(path) = waiting.pop() {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let Some(file) = faults.absorb(TextFile::read(&path, SizeLimit::TABLES)) else {
                continue;
            };
            bytes += file.text.len();
            if files.len() == MOST_FILES || bytes > SizeLimit::TABLES.bytes() {
                return Err(file.fault(SourceError::TooMuch));
            }
            let found = includes(&file, &path, Path::is_file);
            waiting.extend(faults.absorb(found).into_iter().flatten().rev());
            files.push(file);
        }
        faults.or(files)
    }

    /// Reads one file that is already in memory. It is CSV if `name` ends in `.csv` or `.tsv`.
    ///
    /// # Errors
    ///
    /// If the text can't be split into tables, or includes another file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::of_files(&[TextFile::decode(name, text.into())?])
    }

    /// Reads files that are all in memory, and so may include only each other.
    #[doc(hidden)]
    pub fn of_files(files: &[TextFile]) -> Result<Self, Faults> {
        let is_at_hand = |path: &Path| {
            (files.iter()).any(|file| Path::new(&file.name).file_name() == path.file_name())
        };
        let mut faults = Faults::default();
        for (index, file) in files.iter().enumerate() {
            if index == MOST_FILES {
                return Err(file.fault(SourceError::TooMuch));
            }
            file.check_size(SizeLimit::TABLES)?;
            faults.absorb(includes(file, Path::new(&file.name), is_at_hand));
        }
        faults.or(())?;
        Self::bind(files)
    }
}

fn includes(
    file: &TextFile,
    path: &Path,
    exists: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>, Faults> {
    let (mut paths, mut faults) = (Vec::new(), Faults::default());
    if !is_sheet(&file.name) {
        // A file that can't be split into tables is reported later, by `bind`.
        for (line, name) in Listing::parse(file).unwrap_or_default().includes {
            let included = path.with_file_name("").join(name.replace('\\', "/"));
            if !exists(&included) {
                let missing = SourceError::Missing(included.display().to_string());
                faults.add(Faults::one(&file.name, Some(line as usize), missing));
            }
            paths.push(included);
        }
    }
    faults.or(paths)
}
