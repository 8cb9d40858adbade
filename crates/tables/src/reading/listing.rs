//! Splits a text file at its `>>` lines.

use tumbletide_base::files::{Faults, Name, TextFile, UnknownName};

use super::{
    brackets::{after_word, outermost},
    die::dice_named,
    entry::split_assignment,
    fences::unfenced,
};
use crate::ambiguity::Ambiguity;

/// A text file of tables. What comes before the first table is a title or notes, and is ignored.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub sections: Vec<Section<'a>>,
    pub includes: Vec<(u32, &'a str)>,
    pub defaults: Vec<(Name, &'a str)>,
    pub doubts: Vec<(u32, Ambiguity)>,
}

#[derive(Default)]
pub(super) struct Section<'a> {
    pub name: &'a str,
    pub line: u32,
    pub is_allocated: bool,
    pub is_start: bool,
    /// The dice named on the `>>` line, such as `[2d6]`. Each entry then begins with its rolls.
    pub dice: Option<String>,
    pub entries: Vec<(u32, &'a str)>,
}

#[derive(Debug, thiserror::Error)]
enum ListingError {
    #[error(
        "holds no table; a line such as `>>Gem` starts one, and a spreadsheet's name must end in .csv or .tsv"
    )]
    NoTable,
    #[error("`>>` needs the name of a table")]
    NoName,
    #[error(transparent)]
    Mark(UnknownName),
}

/// Whether any line begins a table.
pub fn looks_like_tables(file: &TextFile) -> bool {
    (file.text.lines()).any(|line| line.trim_start().starts_with(">>"))
}

impl<'a> Listing<'a> {
    pub fn parse(file: &'a TextFile) -> Result<Self, Faults> {
        if !looks_like_tables(file) {
            return Err(file.fault(ListingError::NoTable));
        }
        let (mut listing, mut faults) = (Self::default(), Faults::default());
        let lines = unfenced(&file.text, &mut listing.doubts);
        for (line, text) in (1..).zip(lines.into_iter().map(str::trim)) {
            if let Some(heading) = text.strip_prefix(">>") {
                if let Err(error) = listing.add_heading(line, heading.trim()) {
                    faults.add(Faults::one(&file.name, Some(line as usize), error));
                }
            } else if let Some(section) = listing.sections.last_mut().filter(|_| !text.is_empty()) {
                section.entries.push((line, text));
            }
        }
        faults.or(listing)
    }

    fn add_heading(&mut self, line: u32, text: &'a str) -> Result<(), ListingError> {
        let mut section = Section {
            name: text,
            line,
            ..Section::default()
        };
        for pair in outermost(text).into_iter().rev() {
            if pair.end < section.name.len() {
                break;
            }
            let mark = text[pair.start + 1..pair.end - 1].trim();
            if mark.eq_ignore_ascii_case("allocate") {
                section.is_allocated = true;
            } else if mark.eq_ignore_ascii_case("start") {
                section.is_start = true;
            } else if let Some(dice) = dice_named(mark).filter(|_| pair.start > 0) {
                section.dice = Some(dice);
            } else if let Some(path) = after_word(mark, "include") {
                self.includes.push((line, path.trim_matches('"')));
            } else if let Some(default) = split_assignment(mark) {
                self.defaults.push(default);
            } else if pair.start == 0 && !mark.starts_with('#') {
                let known = ["allocate", "start", "include FILE", "$name = value"];
                return Err(ListingError::Mark(UnknownName::new("mark", mark, known)));
            } else if !mark.starts_with('#') {
                break;
            }
            section.name = text[..pair.start].trim_end();
        }
        if !section.name.is_empty() {
            self.sections.push(section);
        } else if text.is_empty() || section.is_allocated || section.is_start {
            return Err(ListingError::NoName);
        }
        Ok(())
    }
}
