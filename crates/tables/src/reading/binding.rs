//! Binds files into one set of tables. Every name is known before any entry is read.

use std::path::Path;

use tumbletide_base::files::{Decimal, Faults, Name, TextFile, excerpt};

use super::{
    Parser,
    die::dice_named,
    entry::split_weight,
    listing::{Listing, Section},
    odds_columns::Weights,
    pasted::weigh_lines,
    sheet::{Grid, is_sheet},
    sums::parse_sum,
};
use crate::{
    Tables,
    ambiguity::Ambiguity,
    book::{Cell, Heading, Kind, Origin, RowId, Sheet, Table, TableId},
    candidates::List,
    cause::Cause,
    syntax::Entry,
    weight::is_whole,
};

enum Source<'a> {
    Listing(Listing<'a>),
    Grid(Grid, Weights),
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` was begun before, so these entries join it")]
struct BegunBefore<'a>(&'a str);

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
            if let Source::Grid(grid, weights) = source {
                binder.name_aliases(file, grid, weights, targets);
            }
        }
        for ((file, source), targets) in named.zip(&targets) {
            match source {
                Source::Listing(listing) => binder.add_listing(file, listing, targets),
                Source::Grid(grid, weights) => binder.add_grid(file, grid, weights, targets),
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
            let grid = Grid::parse(file)?;
            let fault = |(line, cause)| Faults::one(&file.name, Some(line as usize), cause);
            let weights = Weights::of(&grid).map_err(fault)?;
            Ok(Self::Grid(grid, weights))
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
            Source::Grid(Grid { header, rows, .. }, weights) => {
                let line = header.line;
                for (column, name) in header.cells.iter().enumerate() {
                    let id = is_table_name(name)
                        .then(|| self.table(name, Origin { file, line }, Kind::Column));
                    // A column of whole numbers with no name is the index that a program adds.
                    let is_index = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
                    let mut cells = rows.iter().map(|row| row.cell(column));
                    let is_lost = |cell: &str| !cell.is_empty() && (column > 0 || !is_index(cell));
                    if name.is_empty() && !weights.is_odds(column) && cells.any(is_lost) {
                        self.doubt(Origin { file, line }, Ambiguity::Nameless(column + 1));
                    }
                    targets.push(Vec::from_iter(id));
                }
            }
        }
        targets
    }

    /// `beasts.csv` also gives a table such as `beasts.Name` for each column, and the table
    /// `beasts` for the first column that does not hold odds.
    fn name_aliases(
        &mut self,
        file: u16,
        grid: &Grid,
        weights: &Weights,
        targets: &mut [Vec<TableId>],
    ) {
        let path = Path::new(&self.tables.files[usize::from(file)]);
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        let columns = grid.header.cells.iter().enumerate();
        let columns = columns.filter(|(_, name)| !name.is_empty());
        let first = columns
            .clone()
            .filter(|&(column, name)| is_table_name(name) && !weights.is_odds(column))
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
            let remark = self.tables.fault(Some(origin), BegunBefore(name));
            self.tables.remarks.add(remark);
            return id;
        }
        if kind == Kind::Written && name.ends_with(']') {
            self.doubt(origin, Ambiguity::OddMark);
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

    fn doubt(&mut self, origin: Origin, doubt: impl std::fmt::Display) {
        let fault = self.tables.fault(Some(origin), doubt);
        self.tables.doubts.add(fault);
    }

    fn doubt_all<'a>(&mut self, file: u16, doubts: impl IntoIterator<Item = &'a (u32, Ambiguity)>) {
        for &(line, ref doubt) in doubts {
            self.doubt(Origin { file, line }, doubt);
        }
    }

    fn add_listing(&mut self, file: u16, listing: &Listing, targets: &[Vec<TableId>]) {
        for (name, value) in &listing.defaults {
            // A file is read before those that it includes, so its own defaults win.
            let default = self.tables.defaults.entry(name.clone());
            default.or_insert_with(|| (*value).to_owned());
        }
        self.doubt_all(file, &listing.doubts);
        for (section, targets) in listing.sections.iter().zip(targets) {
            self.add_section(file, section, targets[0]);
        }
    }

    fn add_section(&mut self, file: u16, section: &Section, id: TableId) {
        let parser = Parser::new(&self.tables.names);
        let mut lines = section.entries.clone();
        lines.retain(|(_, source)| !parser.is_only_comments(source));
        let mut doubts = Vec::new();
        match weigh_lines(section.name, section.dice.as_deref(), &lines, &mut doubts) {
            Ok(weighed) => {
                let mut total = 0.0;
                for (line, source, weight) in weighed {
                    total += self
                        .add_entry(source, weight, Origin { file, line }, None, &[id])
                        .weight;
                }
                let is_percent = |source: &str| {
                    source.ends_with('%')
                        && split_weight(source).is_ok_and(|(text, _)| text != source)
                };
                if lines.iter().any(|line| is_percent(line.1)) && !is_whole(total, lines.len()) {
                    doubts.push((
                        section.line,
                        Ambiguity::NotWhole(excerpt(section.name), total * 100.0),
                    ));
                }
            }
            Err((line, error)) => self.entries[id.0].push(Entry {
                origin: Some(Origin { file, line }),
                ..Entry::broken(section.name, error.into())
            }),
        }
        self.doubt_all(file, &doubts);
    }

    fn add_grid(&mut self, file: u16, grid: &Grid, weights: &Weights, targets: &[Vec<TableId>]) {
        let sheet = self.tables.sheets.len() as u16;
        let mut rows = Vec::with_capacity(grid.rows.len());
        let has_commas = grid.columns_with_decimal_commas();
        self.doubt_all(file, grid.doubts.iter().chain(&weights.doubts));
        for (index, row) in (0..).zip(&grid.rows) {
            let (line, id) = (row.line, RowId { sheet, row: index });
            let cell = |(column, source): (usize, &String)| {
                let targets = &targets[column];
                let is_unclear = has_commas[column]
                    && Decimal::parse(source)
                        .is_ok_and(|number| number.is_some_and(Decimal::may_be_thousands));
                if is_unclear {
                    self.doubt(Origin { file, line }, Cause::UnclearPoint(excerpt(source)));
                }
                let targets = if source.is_empty() { &[] } else { &targets[..] };
                let weight = weights.at(index as usize, column);
                let entry =
                    self.add_entry(source, weight, Origin { file, line }, Some(id), targets);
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
        weight: f64,
        origin: Origin,
        row: Option<RowId>,
        targets: &[TableId],
    ) -> Entry {
        let mut entry = Parser::new(&self.tables.names).entry(source);
        (entry.origin, entry.row) = (Some(origin), row);
        entry.weight *= weight;
        if (source.rsplit_once("^-")).is_some_and(|(_, tail)| tail.parse::<f64>().is_ok()) {
            self.doubt(origin, Ambiguity::NegativeWeight);
        }
        for id in targets {
            self.entries[id.0].push(entry.clone());
        }
        entry
    }
}

/// A column headed `d20` numbers its rows. It makes no table, so that `[d20]` still rolls the die.
fn is_table_name(column: &str) -> bool {
    let is_dice = dice_named(column).is_some() && matches!(parse_sum(column), Ok(Some(_)));
    !column.is_empty() && !is_dice
}
