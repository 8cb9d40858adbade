//! Rows for a spreadsheet, in which no cell can become a formula.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use super::has_extension;

/// How the cells of a line of output are separated.
#[derive(Clone, Copy)]
pub enum Cells {
    /// By tabs, with no quoting or escaping.
    Plain,
    /// By this byte, with text in quotes.
    Spreadsheet(u8),
}

impl Cells {
    pub fn for_file(path: &Path) -> Self {
        let mut kinds = [("csv", b','), ("tsv", b'\t')].into_iter();
        let kind = kinds.find(|(ending, _)| has_extension(path, ending));
        kind.map_or(Self::Plain, |(_, delimiter)| Self::Spreadsheet(delimiter))
    }

    pub fn write_row(self, sink: &mut dyn Write, cells: &[&str]) -> io::Result<()> {
        let Self::Spreadsheet(delimiter) = self else {
            return match cells {
                [only] => writeln!(sink, "{only}"),
                _ => writeln!(sink, "{}", cells.join("\t")),
            };
        };
        let mut builder = csv::WriterBuilder::new();
        // Text is always quoted, since some spreadsheets split cells at semicolons too.
        builder
            .delimiter(delimiter)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .buffer_capacity(256);
        let mut row = builder.from_writer(Vec::new());
        row.write_record(cells.iter().map(|cell| inert(cell).into_owned()))?;
        sink.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

/// Puts an apostrophe before a cell that looks like a formula, so a spreadsheet takes it for text.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
