//! Finds the line of each island and lane in a chart's file, so that faults can name it. Only a
//! faulty chart is read this way.

use serde::Deserialize;
use serde_json::value::RawValue;
use tumbletide_base::files::{Faults, Row, TextFile};

use super::{Isle, Lane};

/// An index into the chart's islands or into its lanes.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Island(usize),
    Lane(usize),
}

pub(super) struct Rows<'a> {
    islands: Vec<Row<'a>>,
    lanes: Vec<Row<'a>>,
}

#[derive(Default, Deserialize)]
struct Lists<'a> {
    #[serde(borrow)]
    islands: Vec<&'a RawValue>,
    #[serde(borrow)]
    lanes: Vec<&'a RawValue>,
}

impl<'a> Rows<'a> {
    /// Finds no rows unless the whole file parses as JSON with both lists.
    pub fn of(file: &'a TextFile) -> Self {
        let lists: Lists = serde_json::from_str(&file.text).unwrap_or_default();
        Self {
            islands: Row::locate(file, &lists.islands),
            lanes: Row::locate(file, &lists.lanes),
        }
    }

    pub fn line_of(&self, entry: Entry) -> Option<usize> {
        let row = match entry {
            Entry::Island(place) => self.islands.get(place),
            Entry::Lane(place) => self.lanes.get(place),
        };
        row.map(|row| row.line)
    }

    /// Reads each row by itself, and gives the faults of them all.
    pub fn check(&self) -> Result<(), Faults> {
        let islands = self.islands.iter().map(|row| row.read::<Isle>().err());
        let lanes = self.lanes.iter().map(|row| row.read::<Lane>().err());
        let mut faults = Faults::default();
        islands
            .chain(lanes)
            .flatten()
            .for_each(|fault| faults.add(fault));
        faults.or(())
    }
}
