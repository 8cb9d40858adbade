//! Reads and writes JSON records. Each has an envelope: the keys `format` and `version`.

use std::io::{self, Write};

use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{json, value::RawValue};

use super::{Faults, TextFile, complaints::reworded};

/// A kind of record, and the newest version of it that this program knows.
#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

/// One item of a list in a record. It is parsed on its own, so that a fault in it does not hide the
/// faults of other items.
pub struct Row<'a> {
    file: &'a TextFile,
    text: &'a str,
    pub line: usize,
}

/// The keys that are read first, since the shape of the rest of the record depends on them.
#[derive(Deserialize)]
#[serde(expecting = "a record, which is a JSON object")]
struct Envelope {
    format: String,
    version: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum EnvelopeError {
    #[error("holds no record")]
    Empty,
    #[error("a file of this kind holds only one record")]
    Second,
    #[error("the format is `{found}`, where `{wanted}` was expected")]
    OtherFormat { found: String, wanted: &'static str },
    #[error(
        "the record has version {found}, which is newer than this program's {known}; update Tumbletide to open it"
    )]
    Newer { found: u32, known: u32 },
    #[error("there is no version 0; versions start at 1")]
    VersionZero,
}

impl Format {
    /// The JSON Schema of `T`, which is this kind of record.
    pub fn schema<T: JsonSchema>(self) -> Schema {
        let mut schema = schema_for!(T);
        let own = [
            ("format", json!({"const": self.name})),
            (
                "version",
                json!({"type": "integer", "minimum": 1, "maximum": self.version}),
            ),
        ];
        if let Some(keys) = schema
            .get_mut("properties")
            .and_then(|it| it.as_object_mut())
        {
            keys.extend(own.map(|(key, schema)| (key.to_owned(), schema)));
        }
        schema.insert("title".to_owned(), self.name.into());
        schema
    }

    /// Whether a record that gives this `format` and `version` can be read as this kind.
    pub fn check(self, format: &str, version: u32) -> Result<(), EnvelopeError> {
        match version {
            _ if format != self.name => Err(EnvelopeError::OtherFormat {
                found: format.to_owned(),
                wanted: self.name,
            }),
            0 => Err(EnvelopeError::VersionZero),
            found if found > self.version => Err(EnvelopeError::Newer {
                found,
                known: self.version,
            }),
            _ => Ok(()),
        }
    }

    /// Whether the file's first record claims to be of this kind.
    pub fn opens(self, file: &TextFile) -> bool {
        self.version_of(file).is_some()
    }

    /// Whether the file begins with a whole record of some other kind.
    pub fn is_denied_by(self, file: &TextFile) -> bool {
        Envelope::first_of(file).is_some_and(|envelope| envelope.format != self.name)
    }

    /// Whether the file's first record is of this kind, but from a later release.
    pub fn is_outgrown_by(self, file: &TextFile) -> bool {
        self.version_of(file) > Some(self.version)
    }

    /// Whether the file's first record is of this kind, and from no later release.
    pub fn knows(self, file: &TextFile) -> bool {
        self.version_of(file)
            .is_some_and(|version| version <= self.version)
    }

    fn version_of(self, file: &TextFile) -> Option<u32> {
        let envelope = Envelope::first_of(file)?;
        (envelope.format == self.name).then_some(envelope.version)
    }
}

pub fn looks_like_record(file: &TextFile) -> bool {
    file.text.trim_start().starts_with('{')
}

/// Hands each record of a file to `visit`, with the line on which it starts.
pub fn read_records<T: DeserializeOwned>(
    file: &TextFile,
    format: Format,
    mut visit: impl FnMut(T, usize) -> Result<(), Faults>,
) -> Result<(), Faults> {
    let mut faults = Faults::default();
    let mut envelopes = serde_json::Deserializer::from_str(&file.text).into_iter::<Envelope>();
    let (mut start, mut line) = (0, 1);
    while let Some(envelope) = envelopes.next() {
        let envelope = match envelope {
            Ok(envelope) => envelope,
            Err(error) => {
                faults.add(json_fault(file, 1, &error));
                return Err(faults);
            }
        };
        let spaced = &file.text[start..envelopes.byte_offset()];
        let text = spaced.trim_start();
        line += spaced[..spaced.len() - text.len()].matches('\n').count();
        faults.absorb(
            format
                .check(&envelope.format, envelope.version)
                .map_err(|error| Faults::one(&file.name, Some(line), error))
                .and_then(|()| {
                    serde_json::from_str(text).map_err(|error| json_fault(file, line, &error))
                })
                .and_then(|record| visit(record, line)),
        );
        line += text.matches('\n').count();
        start = envelopes.byte_offset();
    }
    if start == 0 {
        faults.add(file.fault(EnvelopeError::Empty));
    }
    faults.or(())
}

/// Reads a file that must hold exactly one record.
pub fn read_record<T: DeserializeOwned>(file: &TextFile, format: Format) -> Result<T, Faults> {
    let mut found = None;
    read_records(file, format, |record, line| match found.replace(record) {
        Some(_) => Err(Faults::one(&file.name, Some(line), EnvelopeError::Second)),
        None => Ok(()),
    })?;
    Ok(found.expect("a file with no record is a fault"))
}

/// Writes the record as one line of JSON.
pub fn write_record(sink: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *sink, record)?;
    writeln!(sink)
}

impl<'a> Row<'a> {
    /// `items` must be borrowed from the text of `file`, in their order there.
    pub fn locate(file: &'a TextFile, items: &[&'a RawValue]) -> Vec<Self> {
        let (mut counted, mut line) = (0, 1);
        let row = |item: &&'a RawValue| {
            let text = item.get();
            let start = text.as_ptr().addr() - file.text.as_ptr().addr();
            line += file.text[counted..start].matches('\n').count();
            counted = start;
            Self { file, text, line }
        };
        items.iter().map(row).collect()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        serde_json::from_str(self.text).map_err(|error| {
            let line = line_of(&error, self.line);
            Faults::one(&self.file.name, Some(line), cause_of(&error))
        })
    }
}

impl Envelope {
    fn first_of(file: &TextFile) -> Option<Self> {
        serde_json::Deserializer::from_str(&file.text)
            .into_iter()
            .next()?
            .ok()
    }
}

fn json_fault(file: &TextFile, first_line: usize, error: &serde_json::Error) -> Faults {
    let cause = format!("{} (column {})", cause_of(error), error.column());
    Faults::one(&file.name, Some(line_of(error, first_line)), cause)
}

/// `first_line` is where the text that was parsed starts in its file.
fn line_of(error: &serde_json::Error, first_line: usize) -> usize {
    first_line + error.line().saturating_sub(1)
}

fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    reworded(
        message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause),
    )
}
