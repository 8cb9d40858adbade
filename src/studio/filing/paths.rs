//! Paths as people type them, and what can be picked in a folder.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

const MOST_NAMES_LISTED: usize = 500;

/// There is no shell here to take off quotes, or to expand `~`.
pub(in crate::studio) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Folders come first, and their names end in a slash.
pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
        let is_ours = |extension: &OsStr| {
            ["toml", "json"]
                .iter()
                .any(|ours| extension.eq_ignore_ascii_case(ours))
        };
        match name {
            _ if name.starts_with('.') => None,
            _ if path.is_dir() => Some(name + "/"),
            _ => path.extension().is_some_and(is_ours).then_some(name),
        }
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(name).chain(["../".to_owned()]).collect();
    names.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    names.truncate(MOST_NAMES_LISTED);
    names
}
