//! A set of tables, and finding one by its name.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Display,
    ops::Index,
};

use tumbletide_base::files::{Faults, Name, UnknownName, excerpt};

use super::{candidates::List, cause::Cause, syntax::Text};

/// Tables that may roll each other, from any number of text and CSV files.
#[derive(Debug, Default)]
pub struct Tables {
    pub(super) all: Vec<Table>,
    pub(super) names: Names,
    pub(super) sheets: Vec<Sheet>,
    pub(super) files: Vec<String>,
    /// The values of inputs that are not given.
    pub(super) defaults: BTreeMap<Name, String>,
    /// Warnings about input that could be read in two ways. The caller should show these.
    pub(super) doubts: Faults,
    /// What is odd about the files, but has only one meaning.
    pub(super) remarks: Faults,
}

#[derive(Debug)]
pub(super) struct Table {
    pub heading: Heading,
    pub list: List,
    /// The sheets that the table's rows come from, as indices into `Tables::sheets`.
    pub sheets: Vec<u16>,
}

#[derive(Debug)]
pub(super) struct Heading {
    pub name: String,
    pub origin: Origin,
    pub kind: Kind,
    pub is_allocated: bool,
    /// The table is marked `[start]`: it is meant to be rolled from a prompt.
    pub is_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Written,
    Column,
    /// A second table for a column, named after its file, such as `beasts.Name`.
    Alias,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub file: u16,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RowId {
    pub sheet: u16,
    pub row: u32,
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub columns: Vec<Name>,
    /// A row may stop short of the last column.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug)]
pub(super) struct Cell {
    /// As it was written, without its weight.
    pub source: Box<str>,
    pub text: Text,
    /// The cell is a number such as `1.500` in a column that has decimal commas, so its point may
    /// group thousands.
    pub is_unclear: bool,
}

/// A name matches in any letter case, unless another table has it exactly.
#[derive(Debug, Default)]
pub(super) struct Names {
    exact: HashMap<String, TableId>,
    folded: HashMap<String, TableId>,
}

impl Names {
    pub fn insert(&mut self, name: &str, id: TableId) {
        self.exact.insert(name.to_owned(), id);
        self.folded.entry(fold(name)).or_insert(id);
    }

    pub fn exactly(&self, name: &str) -> Option<TableId> {
        self.exact.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Option<TableId> {
        self.exactly(name)
            .or_else(|| self.folded.get(&fold(name)).copied())
    }
}

fn fold(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

impl Tables {
    /// The name of each table, in the order in which they were read.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let named = self.ids().map(|id| &self[id].heading);
        let named = named.filter(|heading| heading.kind != Kind::Alias);
        named.map(|heading| heading.name.as_str())
    }

    /// What the files left unclear, such as a column of weights that may be pounds. Each line says
    /// how it was read, and how to change that.
    #[must_use]
    pub fn warnings(&self) -> Option<&Faults> {
        Some(&self.doubts).filter(|doubts| !doubts.is_empty())
    }

    /// The tables that begin in a file, each with its line.
    #[doc(hidden)]
    pub fn in_file(&self, name: &str) -> impl Iterator<Item = (&str, usize)> {
        let headings = self.all.iter().map(|table| &table.heading);
        let own = headings.filter(move |heading| {
            heading.kind != Kind::Alias && self.files[usize::from(heading.origin.file)] == name
        });
        own.map(|heading| (heading.name.as_str(), heading.origin.line as usize))
    }

    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        self.names.find(name).is_some()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TableId> + use<> {
        (0..self.all.len()).map(TableId)
    }

    pub(super) fn name(&self, id: TableId) -> &str {
        &self[id].heading.name
    }

    pub(super) fn unknown(&self, name: &str) -> Cause {
        if self.all.is_empty() {
            return Cause::NoTables(excerpt(name));
        }
        UnknownName::new("table", name, self.names()).into()
    }

    /// A fault with no origin is reported as being in the prompt.
    pub(super) fn fault(&self, origin: Option<Origin>, cause: impl Display) -> Faults {
        match origin {
            Some(Origin { file, line }) => {
                Faults::one(&self.files[usize::from(file)], Some(line as usize), cause)
            }
            None => Faults::one("prompt", None, cause),
        }
    }

    /// Whether any row of the table has the column.
    pub(super) fn check_column(&self, id: TableId, column: &Name) -> Result<(), Cause> {
        let sheets = self[id]
            .sheets
            .iter()
            .map(|&sheet| &self.sheets[usize::from(sheet)]);
        let mut known = sheets.flat_map(|sheet| &sheet.columns).map(Name::as_str);
        if self[id].sheets.is_empty() {
            Err(Cause::NoColumns(excerpt(self.name(id))))
        } else if known.clone().any(|known| known == column.as_str()) {
            Ok(())
        } else {
            Err(UnknownName::new("column", column.as_str(), &mut known).into())
        }
    }

    pub(super) fn sheet(&self, row: RowId) -> &Sheet {
        &self.sheets[usize::from(row.sheet)]
    }
}

#[doc(hidden)]
impl Index<TableId> for Tables {
    type Output = Table;

    fn index(&self, TableId(index): TableId) -> &Table {
        &self.all[index]
    }
}

impl Table {
    /// Why nothing could be drawn from it.
    pub fn barren(&self) -> Cause {
        let name = excerpt(&self.heading.name);
        if self.list.entries.is_empty() {
            Cause::Empty(name)
        } else {
            Cause::Weightless(name)
        }
    }
}

impl Sheet {
    pub fn column(&self, name: &Name) -> Result<usize, UnknownName> {
        let known = self.columns.iter().map(Name::as_str);
        (self.columns.iter().position(|column| column == name))
            .ok_or_else(|| UnknownName::new("column", name.as_str(), known))
    }

    pub fn cell(&self, row: RowId, column: usize) -> Option<&Cell> {
        self.rows[row.row as usize].get(column)
    }
}
