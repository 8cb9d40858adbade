//! Binds files into one set of tables. Every name is known before any entry is read.

use std::path::Path;

use super::{
    Parser,
    entry::split_weight,
    listing::Listing,
    sheet::{Grid, is_sheet},
    sums::parse_sum,
};
use crate::{
    files::{Decimal, Faults, Name, TextFile, excerpt},
    tables::{
        Tables,
        book::{Cell, Heading, Kind, Origin, RowId, Sheet, Table, TableId},
        cause::Cause,
        pool::List,
        syntax::{Entry, Sum},
    },
};

enum Source<'a> {
    Listing(Listing<'a>),
    Grid(Grid),
}

#[derive(Debug, thiserror::Error)]
enum Remark<'a> {
    #[error("`{0}` was begun before, so these entries join it")]
    Again(&'a str),
    #[error("column {0} has no name, so it makes no table")]
    Nameless(usize),
    #[error("a weight can't be negative, so this `^` stays text")]
    Negative,
    #[error("a mark on a `>>` line is `[allocate]` or `[start]`, so this is part of the name")]
    OddMark,
    #[error("this line is taken for the header, and what is above it for a title")]
    Header,
}

#[derive(Default)]
struct Binder {
    tables: Tables,
    headings: Vec<Heading>,
    entries: Vec<Vec<Entry>>,
}

impl Tables {
    pub(super) fn bind(files: &[TextFile]) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let split = |file| faults.absorb(Source::parse(file));
        let sources: Vec<_> = files.iter().filter_map(split).collect();
        faults.or(())?;

        let mut binder = Binder::default();
        binder.tables.files = files.iter().map(|file| file.name.clone()).collect();
        let named = (0..).zip(&sources);
        let mut targets: Vec<_> = (named.clone())
            .map(|(file, source)| binder.name_tables(file, source))
            .collect();
        for ((file, source), targets) in named.clone().zip(&mut targets) {
            if let Source::Grid(grid) = source {
                binder.name_aliases(file, grid, targets);
            }
        }
        for ((file, source), targets) in named.zip(&targets) {
            match source {
                Source::Listing(listing) => binder.add_listing(file, listing, targets),
                Source::Grid(grid) => binder.add_grid(file, grid, targets),
            }
        }
        let table = |(heading, entries): (_, Vec<Entry>)| {
            let mut sheets: Vec<_> = entries
                .iter()
                .filter_map(|entry| Some(entry.row?.sheet))
                .collect();
            sheets.dedup();
            Table {
                heading,
                sheets,
                list: List::new(entries),
            }
        };
        binder.tables.all = (binder.headings.into_iter().zip(binder.entries).map(table)).collect();
        Ok(binder.tables)
    }
}

impl<'a> Source<'a> {
    fn parse(file: &'a TextFile) -> Result<Self, Faults> {
        if is_sheet(&file.name) {
            Grid::parse(file).map(Self::Grid)
        } else {
            Listing::parse(file).map(Self::Listing)
        }
    }
}

impl Binder {
    /// For each section or column, the tables that its entries go to.
    fn name_tables(&mut self, file: u16, source: &Source) -> Vec<Vec<TableId>> {
        let mut targets = Vec::new();
        match source {
            Source::Listing(listing) => {
                for section in &listing.sections {
                    let line = section.line;
                    let id = self.table(section.name, Origin { file, line }, Kind::Written);
                    self.headings[id.0].is_allocated |= section.is_allocated;
                    self.headings[id.0].is_start |= section.is_start;
                    targets.push(vec![id]);
                }
            }
            Source::Grid(Grid { header, rows, .. }) => {
                let line = header.line;
                for (column, name) in header.cells.iter().enumerate() {
                    let id = is_table_name(name)
                        .then(|| self.table(name, Origin { file, line }, Kind::Column));
                    let mut cells = rows.iter().filter_map(|row| row.cells.get(column));
                    if name.is_empty() && cells.any(|cell| !cell.is_empty()) {
                        self.remark(Origin { file, line }, Remark::Nameless(column + 1));
                    }
                    targets.push(Vec::from_iter(id));
                }
            }
        }
        targets
    }

    /// `beasts.csv` also gives `beasts.Name` for each column, and `beasts` for the first.
    fn name_aliases(&mut self, file: u16, grid: &Grid, targets: &mut [Vec<TableId>]) {
        let path = Path::new(&self.tables.files[usize::from(file)]);
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        let columns = grid.header.cells.iter().enumerate();
        let columns = columns.filter(|(_, name)| !name.is_empty());
        let first = columns
            .clone()
            .filter(|(_, name)| is_table_name(name))
            .take(1)
            .map(|(column, _)| (column, stem.clone()));
        let each = columns.map(|(column, name)| (column, format!("{stem}.{name}")));
        for (column, name) in first.chain(each) {
            if self.tables.names.find(&name).is_none() {
                let line = grid.header.line;
                targets[column].push(self.table(&name, Origin { file, line }, Kind::Alias));
            }
        }
    }

    fn table(&mut self, name: &str, origin: Origin, kind: Kind) -> TableId {
        if let Some(id) = self.tables.names.exactly(name) {
            self.remark(origin, Remark::Again(name));
            return id;
        }
        if kind == Kind::Written && name.ends_with(']') {
            self.remark(origin, Remark::OddMark);
        }
        let id = TableId(self.headings.len());
        self.tables.names.insert(name, id);
        self.entries.push(Vec::new());
        self.headings.push(Heading {
            name: name.to_owned(),
            origin,
            kind,
            is_allocated: false,
            is_start: false,
        });
        id
    }

    fn remark(&mut self, origin: Origin, remark: impl std::fmt::Display) {
        let fault = self.tables.fault(Some(origin), remark);
        self.tables.remarks.add(fault);
    }

    fn add_listing(&mut self, file: u16, listing: &Listing, targets: &[Vec<TableId>]) {
        for (name, value) in &listing.defaults {
            // The file that includes another is read first, and has the last word.
            let default = self.tables.defaults.entry(name.clone());
            default.or_insert_with(|| (*value).to_owned());
        }
        for (section, targets) in listing.sections.iter().zip(targets) {
            for &(line, source) in &section.entries {
                if !Parser::new(&self.tables.names).is_only_comments(source) {
                    self.add_entry(source, Origin { file, line }, None, targets);
                }
            }
        }
    }

    fn add_grid(&mut self, file: u16, grid: &Grid, targets: &[Vec<TableId>]) {
        let sheet = self.tables.sheets.len() as u16;
        let mut rows = Vec::with_capacity(grid.rows.len());
        let has_commas = grid.columns_with_decimal_commas();
        if grid.header_is_guessed {
            self.remark(
                Origin {
                    file,
                    line: grid.header.line,
                },
                Remark::Header,
            );
        }
        for (index, row) in (0..).zip(&grid.rows) {
            let (line, id) = (row.line, RowId { sheet, row: index });
            let cell = |(column, source): (usize, &String)| {
                let targets = &targets[column];
                let is_unclear = has_commas[column]
                    && Decimal::parse(source)
                        .is_ok_and(|number| number.is_some_and(Decimal::may_be_thousands));
                if is_unclear {
                    self.remark(Origin { file, line }, Cause::UnclearPoint(excerpt(source)));
                }
                let targets = if source.is_empty() { &[] } else { &targets[..] };
                let entry = self.add_entry(source, Origin { file, line }, Some(id), targets);
                Cell {
                    source: split_weight(source).map_or(&**source, |both| both.0).into(),
                    text: entry.text,
                    is_unclear,
                }
            };
            rows.push(
                row.cells[..row.width()]
                    .iter()
                    .enumerate()
                    .map(cell)
                    .collect(),
            );
        }
        let columns = grid
            .header
            .cells
            .iter()
            .map(|name| Name::new(name))
            .collect();
        self.tables.sheets.push(Sheet { columns, rows });
    }

    fn add_entry(
        &mut self,
        source: &str,
        origin: Origin,
        row: Option<RowId>,
        targets: &[TableId],
    ) -> Entry {
        let entry = Entry {
            origin: Some(origin),
            row,
            ..Parser::new(&self.tables.names).entry(source)
        };
        if (source.rsplit_once("^-")).is_some_and(|(_, tail)| tail.parse::<f64>().is_ok()) {
            self.remark(origin, Remark::Negative);
        }
        for id in targets {
            self.entries[id.0].push(entry.clone());
        }
        entry
    }
}

/// A column headed `d20` numbers its rows, and must not take the place of the die.
fn is_table_name(column: &str) -> bool {
    !column.is_empty() && !matches!(parse_sum(column), Ok(Some(Sum::Dice { .. })))
}
