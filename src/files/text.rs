//! Text files, however they were saved.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    ops::Range,
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Faults;

/// The most that is read of a file, in mebibytes.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit(u64);

impl SizeLimit {
    /// For configs and assets, which are a few kilobytes.
    pub const EDITED: Self = Self(1);
    /// The largest island's record is about 300 MiB, or three times that when indented.
    pub const RECORD: Self = Self(2048);
    /// A save is a few hundred kilobytes.
    pub const SAVE: Self = Self(64);
    /// A referee's whole library is a few mebibytes.
    pub const TABLES: Self = Self(64);

    pub fn bytes(self) -> usize {
        (self.0 << 20) as usize
    }
}

#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("can't be read: {0}")]
    Io(#[from] io::Error),
    #[error("is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("is not a text file")]
    NotText,
}

/// A file's text in UTF-8 with `\n` line ends, and the name to report its faults under.
#[derive(Clone, Debug)]
pub(crate) struct TextFile {
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path, limit: SizeLimit) -> Result<Self, Faults> {
        let name = path.display().to_string();
        match read_bytes(path, limit) {
            Ok(bytes) => Self::decode(&name, bytes),
            Err(error) => Err(Faults::one(&name, None, error)),
        }
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Faults> {
        let mut text = to_utf8(bytes);
        if text.contains('\0') {
            return Err(Faults::one(name, None, ReadError::NotText));
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(Self {
            name: name.to_owned(),
            text,
        })
    }

    /// A fault of the file as a whole.
    pub fn fault(&self, cause: impl Display) -> Faults {
        Faults::one(&self.name, None, cause)
    }

    /// A fault on the line where the bytes of `span` begin.
    pub fn fault_at(&self, span: Range<usize>, cause: impl Display) -> Faults {
        let before = self.text.bytes().take(span.start);
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        Faults::one(&self.name, Some(line), cause)
    }

    pub fn check_size(&self, SizeLimit(mebibytes): SizeLimit) -> Result<(), Faults> {
        if self.text.len() as u64 > mebibytes << 20 {
            return Err(self.fault(ReadError::TooLarge(mebibytes)));
        }
        Ok(())
    }
}

/// In any letter case.
pub(crate) fn has_extension(path: impl AsRef<Path>, wanted: &str) -> bool {
    (path.as_ref().extension()).is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

fn read_bytes(path: &Path, SizeLimit(mebibytes): SizeLimit) -> Result<Vec<u8>, ReadError> {
    let most = mebibytes << 20;
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device reports no length, so the read is bounded too.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(ReadError::TooLarge(mebibytes));
    }
    Ok(bytes)
}

fn to_utf8(bytes: Vec<u8>) -> String {
    let wide_or_marked = match bytes[..] {
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ => Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
    };
    match wide_or_marked {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for saved in [
            "\u{feff}café\r\nb".as_bytes().to_vec(),
            b"caf\xe9\rb".to_vec(),
            wide("\u{feff}café\r\nb", u16::to_le_bytes),
            wide("\u{feff}café\nb", u16::to_be_bytes),
            wide("café\nb", u16::to_le_bytes),
        ] {
            assert_eq!(TextFile::decode("a", saved).unwrap().text, "café\nb");
        }
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        let binary = TextFile::decode("a.png", b"\x89PNG\0\0".to_vec());
        assert_eq!(binary.unwrap_err().to_string(), "a.png: is not a text file");

        let large = tempfile::NamedTempFile::new().unwrap();
        large.as_file().set_len((1 << 20) + 1).unwrap();
        let faults = TextFile::read(large.path(), SizeLimit::EDITED).unwrap_err();
        assert!(faults.to_string().ends_with("limit of 1 MiB"));
    }
}
