//! Finds the rows that may pass a `where`, without a search of the whole table.

use std::collections::HashMap;

use tumbletide_base::files::Name;

use super::filter::{Filter, Test, cell, listed};
use crate::{
    Tables,
    amount::Amount,
    book::TableId,
    syntax::{Comparison, comparable},
};

/// The indices of one table's columns. Each is made when a test first needs it.
pub(super) struct TableIndex {
    all: Vec<u32>,
    pub heaviest_weight: f64,
    columns: HashMap<Name, ColumnIndex>,
}

/// Two indices of one column. Either is `None` if a cell can't be read for it. The search of the
/// rows that follows then reports that cell.
struct ColumnIndex {
    /// For each value, the places of the entries whose rows list it.
    by_value: Option<HashMap<String, Vec<u32>>>,
    /// Every number from the least up, and the place of each one's entry.
    by_size: Option<(Vec<Amount>, Vec<u32>)>,
}

impl TableIndex {
    pub fn new(tables: &Tables, id: TableId) -> Self {
        let entries = &tables[id].list.entries;
        Self {
            all: (0..entries.len() as u32).collect(),
            heaviest_weight: entries.iter().map(|entry| entry.weight).fold(0.0, f64::max),
            columns: HashMap::new(),
        }
    }

    /// Gives whether every row can be put to the test without a fault.
    pub fn prepare(&mut self, tables: &Tables, id: TableId, test: &Test) -> bool {
        let index = (self.columns.entry(test.column.clone()))
            .or_insert_with(|| ColumnIndex::new(tables, id, &test.column));
        if test.comparison.is_of_order() {
            index.by_size.is_some() && Amount::of(test.value).is_ok()
        } else {
            index.by_value.is_some()
        }
    }

    /// The filter that leaves the fewest entries, and for each side of its `or`, the entries that
    /// may pass. Every test must have been through `prepare`.
    pub fn narrowest<'f, 't>(&self, filters: &'f [Filter<'t>]) -> (&'f Filter<'t>, Vec<&[u32]>) {
        let narrowed = filters.iter().map(|filter| {
            let lists = filter.iter().map(|tests| self.candidates(tests));
            (filter, lists.collect::<Vec<_>>())
        });
        let size = |(_, lists): &(_, Vec<&[u32]>)| lists.iter().map(|it| it.len()).sum::<usize>();
        narrowed
            .min_by_key(size)
            .expect("only a bracket with a filter comes here")
    }

    /// The values that a column lists.
    pub fn values(&self, column: &Name) -> Option<&HashMap<String, Vec<u32>>> {
        self.columns.get(column)?.by_value.as_ref()
    }

    fn candidates(&self, tests: &[Test]) -> &[u32] {
        let found = tests.iter().filter_map(|test| match test.comparison {
            Comparison::Equal => {
                let places = self.values(&test.column)?.get(&comparable(test.value));
                Some(places.map_or(&[][..], Vec::as_slice))
            }
            Comparison::Unequal => None,
            _ => self.columns[&test.column]
                .between(tests.iter().filter(|it| it.column == test.column)),
        });
        found.min_by_key(|places| places.len()).unwrap_or(&self.all)
    }
}

impl ColumnIndex {
    fn new(tables: &Tables, id: TableId, column: &Name) -> Self {
        let mut by_value = Some(HashMap::<_, Vec<_>>::new());
        let mut numbers = Some(Vec::new());
        for (place, entry) in (0..).zip(&tables[id].list.entries) {
            let text = entry
                .row
                .map_or(Ok(""), |row| cell(tables, row, column))
                .ok();
            by_value = by_value.and_then(|mut index| {
                for value in listed(text?).ok()? {
                    let places = index.entry(value).or_default();
                    places.extend((places.last() != Some(&place)).then_some(place));
                }
                Some(index)
            });
            numbers = numbers.and_then(|mut numbers| {
                if !text?.is_empty() {
                    numbers.push((Amount::of(text?).ok()?, place));
                }
                Some(numbers)
            });
        }
        let by_size = numbers.map(|mut numbers| {
            numbers.sort_unstable();
            numbers.into_iter().unzip()
        });
        Self { by_value, by_size }
    }

    /// The entries whose numbers lie within all the bounds that `tests` set.
    fn between<'a>(&self, tests: impl Iterator<Item = &'a Test<'a>>) -> Option<&[u32]> {
        let (numbers, places) = self.by_size.as_ref()?;
        let (mut start, mut end) = (0, numbers.len());
        for test in tests.filter(|test| test.comparison.is_of_order()) {
            let bound = Amount::of(test.value).ok()?;
            let below = numbers.partition_point(|&number| number < bound);
            let up_to = numbers.partition_point(|&number| number <= bound);
            match test.comparison {
                Comparison::Less => end = end.min(below),
                Comparison::AtMost => end = end.min(up_to),
                Comparison::More => start = start.max(up_to),
                _ => start = start.max(below),
            }
        }
        Some(&places[start.min(end)..end])
    }
}
