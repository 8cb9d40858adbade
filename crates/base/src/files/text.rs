//! Text files: UTF-8, or UTF-16 with a byte-order mark, and with any line ends.

use std::{fmt::Display, io, ops::Range, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::Faults;

/// The most that is read of a file, in mebibytes.
#[derive(Clone, Copy)]
pub struct SizeLimit(u64);

impl SizeLimit {
    /// For configs and assets, which are a few kilobytes.
    pub const EDITED: Self = Self(1);
    /// The largest island's record is about 300 MiB, or three times that when indented.
    pub const RECORD: Self = Self(2048);
    /// A model of a few thousand triangles is under 1 MiB, and its texture is a few more.
    pub const MODEL: Self = Self(16);
    /// A save is a few hundred kilobytes.
    pub const SAVE: Self = Self(64);
    /// A game master's whole library of random tables is a few mebibytes.
    pub const TABLES: Self = Self(64);

    pub fn bytes(self) -> usize {
        (self.0 << 20) as usize
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("can't be read: {0}")]
    Io(#[from] io::Error),
    #[error("is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("is not a text file; if it is meant to be one, save it as UTF-8")]
    NotText,
    #[error("this line is not valid {0}; save the file as UTF-8 (in Excel, as \"CSV UTF-8\")")]
    Invalid(&'static str),
}

/// A file's text in UTF-8 with `\n` line ends, and the name to report its faults under.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub name: String,
    pub text: String,
    pub style: TextStyle,
}

/// How a file was saved, so that an edit can be saved in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextStyle {
    /// Without this mark, Excel reads a CSV file in an old code page, not as UTF-8.
    has_byte_order_mark: bool,
    has_crlf: bool,
}

impl TextStyle {
    /// Gives `text` this style's byte-order mark and line ends. The result is always UTF-8.
    pub fn encode(self, text: &str) -> String {
        let mark = if self.has_byte_order_mark {
            "\u{feff}"
        } else {
            ""
        };
        let line_end = if self.has_crlf { "\r\n" } else { "\n" };
        format!("{mark}{}", text.replace('\n', line_end))
    }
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
        let (text, encoding, is_invalid) = UTF_8.decode(&bytes);
        if text.contains('\0') {
            return Err(Faults::one(name, None, ReadError::NotText));
        }
        let style = TextStyle {
            has_byte_order_mark: Encoding::for_bom(&bytes).is_some(),
            has_crlf: text.contains("\r\n"),
        };
        let file = Self {
            name: name.to_owned(),
            text: if text.contains('\r') {
                text.replace("\r\n", "\n").replace('\r', "\n")
            } else {
                text.into_owned()
            },
            style,
        };
        match file
            .text
            .find(char::REPLACEMENT_CHARACTER)
            .filter(|_| is_invalid)
        {
            Some(at) => Err(file.fault_at(at..at, ReadError::Invalid(encoding.name()))),
            None => Ok(file),
        }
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

/// Letter case is ignored.
pub fn has_extension(path: impl AsRef<Path>, wanted: &str) -> bool {
    (path.as_ref().extension()).is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

pub(super) fn read_bytes(
    path: &Path,
    SizeLimit(mebibytes): SizeLimit,
) -> Result<Vec<u8>, ReadError> {
    super::store::read(path, mebibytes << 20)?.ok_or(ReadError::TooLarge(mebibytes))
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
            "café\rb".as_bytes().to_vec(),
            wide("\u{feff}café\r\nb", u16::to_le_bytes),
            wide("\u{feff}café\nb", u16::to_be_bytes),
        ] {
            assert_eq!(TextFile::decode("a", saved).unwrap().text, "café\nb");
        }
    }

    #[test]
    fn text_that_is_not_unicode_is_refused_with_its_line() {
        let stray = ["René\r\nВолк\r\n".as_bytes(), b"caf\xe9"].concat();
        let cyrillic = b"a\nb\n\xc2\xee\xeb\xea".to_vec();
        for saved in [stray, cyrillic] {
            let fault = TextFile::decode("a", saved).unwrap_err().to_string();
            assert!(
                fault.starts_with("a:3: this line is not valid UTF-8; save"),
                "{fault}"
            );
        }
        assert!(TextFile::decode("a", "a true \u{fffd}".into()).is_ok());
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        let binary = TextFile::decode("a.png", b"\x89PNG\0\0".to_vec());
        assert!(
            binary
                .unwrap_err()
                .to_string()
                .starts_with("a.png: is not a text file")
        );

        let large = tempfile::NamedTempFile::new().unwrap();
        large.as_file().set_len((1 << 20) + 1).unwrap();
        let faults = TextFile::read(large.path(), SizeLimit::EDITED).unwrap_err();
        assert!(faults.to_string().ends_with("limit of 1 MiB"));
    }
}
