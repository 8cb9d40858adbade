//! Paths as people type them.

use std::path::{Path, PathBuf};

/// Strips quotes and expands `~`, since there is no shell here to do so.
pub(in crate::studio) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
