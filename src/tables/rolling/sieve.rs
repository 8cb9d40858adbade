//! Draws from the rows that pass a `where`.

use std::{collections::HashMap, sync::Arc};

use super::{Roll, Stop, roll::Rolled};
use crate::{
    files::{Decimal, Name, UnknownName, excerpt},
    tables::{
        Tables,
        amount::Amount,
        book::{RowId, TableId},
        cause::Cause,
        pool::Pool,
        syntax::{Bracket, Comparison, Condition, Steps, comparable},
    },
};

/// Testing this many rows counts as one step of a roll.
const STEP_ROWS: usize = 16;
/// Past this many entries in all, the pools that were kept are dropped.
const MOST_SIFTED: usize = 4_000_000;

/// For each value in a column, the places of the entries whose rows list it.
type Index = HashMap<String, Vec<u32>>;

#[derive(Default)]
pub(super) struct Sieves {
    /// By a bracket's text, and the columns and values that its tests came to.
    pools: HashMap<(TableId, Box<str>, Vec<String>), Arc<Pool>>,
    pooled: usize,
    indices: HashMap<(TableId, Name), Index>,
}

struct Test<'a> {
    column: Name,
    comparison: Comparison,
    value: &'a str,
}

/// Each `where` must hold. One holds if every test of any one of its lists does.
type Filters<'a> = Vec<Vec<Vec<Test<'a>>>>;

impl Roll<'_> {
    pub(super) fn filtered(&mut self, id: TableId, bracket: &Bracket, steps: &Steps) -> Rolled {
        let (tables, mut words) = (self.tables, Vec::new());
        for text in steps.filters.iter().flat_map(Condition::texts) {
            words.push(self.aside(text)?);
        }
        let key = (id, bracket.source.clone(), words);
        let pool = if let Some(pool) = self.sieves.pools.get(&key) {
            pool.clone()
        } else {
            let pool = Arc::new(self.sift(id, &filters(steps, &key.2))?);
            self.sieves.keep(key.clone(), pool.clone());
            pool
        };
        if self.draw(&tables[id].list, &pool, bracket)? {
            return Ok(());
        }
        Err(self.no_match(id, &key.2).into())
    }

    fn sift(&mut self, id: TableId, filters: &Filters) -> Rolled<Pool> {
        let (tables, entries) = (self.tables, &self.tables[id].list.entries);
        for test in filters.iter().flatten().flatten() {
            tables.check_column(id, &test.column)?;
        }
        let needed = filters
            .iter()
            .filter(|lists| lists.len() == 1)
            .flatten()
            .flatten();
        let mut equalities = needed.filter(|test| test.comparison == Comparison::Equal);
        let candidates = match equalities.next() {
            Some(test) => {
                let index = self.sieves.index(tables, id, &test.column)?;
                index
                    .get(&comparable(test.value))
                    .cloned()
                    .unwrap_or_default()
            }
            None => (0..entries.len() as u32).collect(),
        };
        self.spend((candidates.len() / STEP_ROWS) as u64)?;
        let mut places = Vec::new();
        for place in candidates {
            let entry = &entries[place as usize];
            let fits = entry
                .row
                .map_or(Ok(false), |row| fits(tables, row, filters));
            places.extend(
                fits.map_err(|cause| Stop::from(cause).at(entry.origin))?
                    .then_some(place),
            );
        }
        Ok(Pool::new(entries, places))
    }

    fn no_match(&self, id: TableId, words: &[String]) -> Cause {
        let meant = words.chunks(2).find_map(|pair| {
            let index = self.sieves.indices.get(&(id, Name::new(&pair[0])))?;
            let mut known: Vec<_> = index.keys().map(String::as_str).collect();
            known.sort_unstable();
            UnknownName::meant(&pair[1], known)
                .filter(|_| !index.contains_key(&comparable(&pair[1])))
        });
        let tests: Vec<_> = words.chunks(2).map(|pair| pair.join(": ")).collect();
        let advice = meant.map_or_else(String::new, |value| {
            format!("; did you mean `{}`?", excerpt(value))
        });
        Cause::NoMatch(
            excerpt(self.tables.name(id)),
            excerpt(&tests.join(", ")),
            advice,
        )
    }
}

impl Sieves {
    fn keep(&mut self, key: (TableId, Box<str>, Vec<String>), pool: Arc<Pool>) {
        let size = 16 + pool.members.len() + key.2.iter().map(String::len).sum::<usize>();
        if self.pooled + size > MOST_SIFTED {
            (self.pools, self.pooled) = Default::default();
        }
        self.pooled += size;
        self.pools.insert(key, pool);
    }

    fn index(&mut self, tables: &Tables, id: TableId, column: &Name) -> Rolled<&Index> {
        let key = (id, column.clone());
        if !self.indices.contains_key(&key) {
            let mut index = Index::new();
            for (place, entry) in (0..).zip(&tables[id].list.entries) {
                let cell = entry.row.map_or(Ok(""), |row| cell(tables, row, column));
                for value in cell
                    .and_then(listed)
                    .map_err(|cause| Stop::from(cause).at(entry.origin))?
                {
                    let places = index.entry(value).or_default();
                    places.extend((places.last() != Some(&place)).then_some(place));
                }
            }
            self.indices.insert(key.clone(), index);
        }
        Ok(&self.indices[&key])
    }
}

/// `words` has the column and the value of each test, in order.
fn filters<'a>(steps: &Steps, words: &'a [String]) -> Filters<'a> {
    let mut pairs = words.chunks(2);
    let mut list = |tests: &Vec<crate::tables::syntax::Test>| {
        let comparisons = tests.iter().flat_map(|test| &test.against);
        let test = |((comparison, _), pair): (&(_, _), &'a [String])| Test {
            column: Name::new(&pair[0]),
            comparison: *comparison,
            value: &pair[1],
        };
        comparisons.zip(&mut pairs).map(test).collect()
    };
    (steps.filters.iter())
        .map(|filter| filter.0.iter().map(&mut list).collect())
        .collect()
}

fn fits(tables: &Tables, row: RowId, filters: &Filters) -> Result<bool, Cause> {
    let mut all_hold = true;
    for lists in filters {
        let mut any_holds = false;
        for tests in lists {
            let mut holds = true;
            for test in tests {
                holds &= test.holds(cell(tables, row, &test.column)?)?;
            }
            any_holds |= holds;
        }
        all_hold &= any_holds;
    }
    Ok(all_hold)
}

fn cell<'a>(tables: &'a Tables, row: RowId, column: &Name) -> Result<&'a str, Cause> {
    let sheet = tables.sheet(row);
    let column = sheet.columns.iter().position(|known| known == column);
    match column.and_then(|column| sheet.cell(row, column)) {
        Some(cell) if cell.is_unclear => Err(Cause::UnclearPoint(excerpt(&cell.source))),
        cell => Ok(cell.map_or("", |cell| &cell.source)),
    }
}

/// A cell may list several values, as in "swamp, jungle". The whole of it is one too.
fn listed(cell: &str) -> Result<Vec<String>, Cause> {
    let is_list = match Decimal::parse(cell) {
        Err(unclear) if cell.split(',').skip(1).all(|group| group.len() >= 3) => {
            return Err(unclear.into());
        }
        number => !matches!(number, Ok(Some(_))),
    };
    let items = cell.split([',', ';', '/']).filter(|_| is_list);
    Ok(items.chain([cell]).map(comparable).collect())
}

impl Test<'_> {
    fn holds(&self, cell: &str) -> Result<bool, Cause> {
        if self.comparison.is_of_order() {
            Amount::of(self.value)?;
            return Ok(!cell.is_empty() && self.comparison.holds(cell, self.value)?);
        }
        let is_listed = listed(cell)?.contains(&comparable(self.value));
        Ok(is_listed == (self.comparison == Comparison::Equal))
    }
}
