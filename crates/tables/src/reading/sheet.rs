//! Reads a CSV file, however a spreadsheet or a person saved it.

use tumbletide_base::files::{Decimal, Faults, TextFile, excerpt, has_extension};

use super::{fences::unfenced, rolls::Rolls, totals::without_totals};
use crate::ambiguity::Ambiguity;

/// If two separators split equally many rows, the one listed first wins.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// The separator and the header are judged from this many rows.
const SAMPLE_ROWS: usize = 200;
const MOST_COLUMNS: usize = 16_384;

pub(super) struct Grid {
    pub header: Row,
    pub rows: Vec<Row>,
    pub doubts: Vec<(u32, Ambiguity)>,
}

pub(super) struct Row {
    pub line: u32,
    pub cells: Vec<String>,
    /// A space follows each of its separators, as in a sentence.
    is_prose: bool,
}

#[derive(Debug, thiserror::Error)]
enum SheetError {
    #[error("holds no header")]
    Empty,
    #[error("a quote opens here, and never closes")]
    OpenQuote,
    #[error(
        "this row has {0} cells, and the header on line {1} has {2}; put quotes around a cell that holds a separator or a decimal comma"
    )]
    TooWide(usize, u32, usize),
    #[error("there are more columns than the limit of {MOST_COLUMNS}")]
    TooManyColumns,
}

/// Whether a file of this name is read as a spreadsheet.
pub fn is_sheet(name: &str) -> bool {
    has_extension(name, "csv") || has_extension(name, "tsv")
}

impl Grid {
    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let fault = |line: u32, error| Faults::one(&file.name, Some(line as usize), error);
        let mut doubts = Vec::new();
        let whole = unfenced(&file.text, &mut doubts).join("\n");
        let (text, separator, titles) = find_layout(&whole);
        let (text, open_quote) = tidy(text, separator);
        if let Some(line) = open_quote {
            return Err(fault(line, SheetError::OpenQuote));
        }
        let mut rows = rows(&text, separator, &whole);
        let titles: Vec<_> = rows.by_ref().take(titles).collect();
        let header = rows.next().ok_or_else(|| file.fault(SheetError::Empty))?;
        let columns = header.cells.len();
        if columns > MOST_COLUMNS {
            return Err(fault(header.line, SheetError::TooManyColumns));
        }
        let (rows, mut faults): (Vec<_>, _) = (rows.collect(), Faults::default());
        for row in rows.iter().filter(|row| row.width() > columns) {
            let error = SheetError::TooWide(row.width(), header.line, columns);
            faults.add(fault(row.line, error));
        }
        doubts.extend(doubt_header(&titles, &header, &rows).map(|doubt| (header.line, doubt)));
        let rows = without_totals(rows, &mut doubts);
        faults.or(Self {
            header,
            rows,
            doubts,
        })
    }

    pub fn columns_with_decimal_commas(&self) -> Vec<bool> {
        let mut found = vec![false; self.header.cells.len()];
        for row in &self.rows {
            for (found, cell) in found.iter_mut().zip(&row.cells) {
                *found |= matches!(Decimal::parse(cell), Ok(Some(number)) if number.has_comma);
            }
        }
        found
    }
}

impl Row {
    /// A row may stop short of the last column.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn has_number(&self) -> bool {
        (self.cells.iter()).any(|cell| !matches!(Decimal::parse(cell), Ok(None)))
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Up to the last cell that holds anything.
    pub fn width(&self) -> usize {
        (self.cells.iter().rposition(|cell| !cell.is_empty())).map_or(0, |last| last + 1)
    }
}

/// Warns if the wrong row may have been taken for the header. A single line above the header is
/// surely a title if an empty row follows it, or if the header stands over numbers.
fn doubt_header(titles: &[Row], header: &Row, rows: &[Row]) -> Option<Ambiguity> {
    let is_number =
        |cell: &str| !matches!(Decimal::parse(cell), Ok(None)) || Rolls::parse(cell).is_some();
    if let Some(number) = header.cells.iter().find(|cell| is_number(cell)) {
        return Some(Ambiguity::NumberInHeader(excerpt(number)));
    }
    let is_sure = match titles {
        [] => true,
        [title] => header.line > title.line + 1 || heads_numbers(header, rows),
        _ => false,
    };
    (!is_sure).then_some(Ambiguity::Title)
}

fn heads_numbers(header: &Row, rows: &[Row]) -> bool {
    !header.has_number() && !rows.is_empty() && rows.iter().all(Row::has_number)
}

/// The text without any `sep=` hint, its separator, and how many rows stand above the header.
fn find_layout(text: &str) -> (&str, u8, usize) {
    /// A byte that no text holds, so that each line is one cell.
    const NO_SEPARATOR: u8 = 0;
    let hint = text.trim_start().strip_prefix("sep=");
    let hint = hint.filter(|rest| rest.starts_with([',', ';', '\t', '|']));
    let (text, separators) = match hint {
        Some(rest) => (&rest[1..], &rest.as_bytes()[..1]),
        None => (text, &SEPARATORS[..]),
    };
    let layout = |&separator: &u8| {
        let tidied = tidy(text, separator).0;
        let sample: Vec<_> = rows(&tidied, separator, text).take(SAMPLE_ROWS).collect();
        let titles = count_titles(&sample, separator)?;
        let columns = sample[titles].cells.len();
        let fits = |row: &&Row| row.width() > 1 && row.width() <= columns;
        Some((sample.iter().filter(fits).count(), separator, titles))
    };
    let layouts = separators.iter().rev().filter_map(layout);
    match layouts.max_by_key(|layout| layout.0) {
        Some((_, separator, titles)) => (text, separator, titles),
        None => (text, NO_SEPARATOR, 0),
    }
}

/// How many rows stand above the header, or `None` if the separator does not split the file into
/// columns.
fn count_titles(sample: &[Row], separator: u8) -> Option<usize> {
    let widest = sample.iter().map(Row::width).max()?;
    let is_padded = sample[0].cells.len() > 1;
    if widest == 1 {
        // A spreadsheet pads a single column with separators, and a stray tab is no column.
        return (separator != b'\t' && is_padded).then_some(0);
    }
    let titles = (0..sample.len())
        .take_while(|&place| is_title(&sample[place..], widest))
        .count();
    let (header, below) = sample[titles..].split_first()?;
    let is_one_word = titles == 1 && sample[0].filled() == 1 && !sample[0].cells[0].contains(' ');
    let is_set_apart = header.line > sample[0].line + 1
        && below.first().is_some_and(|row| row.line == header.line + 1);
    // One word is itself the header if what follows it reads as numbers, or as prose.
    if is_one_word && !is_set_apart && (header.has_number() || header.is_prose) {
        return is_padded.then_some(0);
    }
    // Rows that look like titles may be entries with an empty last cell, as in a list where only
    // some entries have a note.
    let has_capital = |row: &Row| row.cell(0).starts_with(char::is_uppercase);
    let are_entries = sample[..titles]
        .iter()
        .all(|row| !row.cell(0).contains(' '))
        || has_capital(&sample[0]) && !has_capital(header);
    let is_unbroken = header.line == sample[0].line + titles as u32;
    if titles > 1 && is_padded && is_unbroken && are_entries && !heads_numbers(header, below) {
        return Some(0);
    }
    let split = below.iter().filter(|row| row.cells.len() > 1).count();
    (titles == 0 || split > 0 && 2 * split >= below.len()).then_some(titles)
}

/// Whether the first of `rows` stands above the header.
fn is_title(rows: &[Row], widest: usize) -> bool {
    let [row, next, after, ..] = rows else {
        return rows[0].filled() == 1 && rows[0].width() < widest;
    };
    let lacks_first_name = widest == 2 && row.width() == 2;
    let is_short =
        row.filled() < next.filled() && row.cells.first().is_some_and(|cell| !cell.is_empty());
    let is_set_apart = next.line > row.line + 1 && after.line == next.line + 1;
    let is_sentence = row.is_prose && row.cells.len() < next.cells.len();
    row.filled() == 1 && !lacks_first_name
        || heads_numbers(next, &rows[2..]) && (is_short || is_set_apart)
        || is_short && is_set_apart && !next.has_number()
        || is_sentence && !next.is_prose
}

/// The rows of the tidied `text` that hold anything. A cell's line breaks become spaces.
fn rows(text: &str, separator: u8, untidied: &str) -> impl Iterator<Item = Row> {
    let lines: Vec<_> = untidied.lines().collect();
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        let position = record.position()?;
        // The reader's position is from before any blank lines that it passed over.
        let ahead = text.as_bytes()[position.byte() as usize..].iter();
        let blank_lines = ahead.take_while(|&&byte| byte == b'\n').count();
        let cell = |cell: &str| {
            let lines = cell.lines().map(str::trim).filter(|line| !line.is_empty());
            lines.collect::<Vec<_>>().join(" ")
        };
        let line = position.line() as usize + blank_lines;
        let mut pieces = lines
            .get(line - 1)
            .unwrap_or(&"")
            .split(char::from(separator))
            .skip(1);
        Some(Row {
            line: line as u32,
            is_prose: record.len() > 1 && pieces.all(|piece| piece.starts_with(' ')),
            cells: record.iter().map(cell).collect(),
        })
    };
    let rows = reader.into_records().map_while(Result::ok).filter_map(row);
    rows.filter(|row| row.filled() > 0)
}

/// Drops the spaces before each cell, since they would hide its opening quote from the reader.
/// Also gives the line of a quote that is never closed.
fn tidy(text: &str, separator: u8) -> (String, Option<u32>) {
    let (mut tidied, mut line) = (String::with_capacity(text.len()), 1);
    let (mut open_quote, mut is_cell_start) = (None, true);
    let mut marks = text.chars().peekable();
    while let Some(mark) = marks.next() {
        line += u32::from(mark == '\n');
        let ends_cell = open_quote.is_none() && (mark == '\n' || mark == char::from(separator));
        if is_cell_start && !ends_cell && mark.is_whitespace() {
            continue;
        }
        if mark == '"' && is_cell_start {
            open_quote = Some(line);
        } else if mark == '"' && open_quote.is_some() {
            match marks.next_if_eq(&'"') {
                Some(doubled) => tidied.push(doubled),
                None => open_quote = None,
            }
        }
        tidied.push(mark);
        is_cell_start = ends_cell;
    }
    (tidied, open_quote)
}
