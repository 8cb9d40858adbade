//! A file that is not text.

use std::path::Path;

use super::{Faults, SizeLimit, text::read_bytes};

/// A file's bytes, and the name to report its faults under.
#[derive(Clone)]
pub struct BinaryFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl BinaryFile {
    pub fn read(path: &Path, limit: SizeLimit) -> Result<Self, Faults> {
        let name = path.display().to_string();
        let bytes = read_bytes(path, limit).map_err(|error| Faults::one(&name, None, error))?;
        Ok(Self { name, bytes })
    }
}
