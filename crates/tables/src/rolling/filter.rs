//! The tests of a `where`, once their values are known, and whether a row passes them.

use tumbletide_base::files::{Decimal, Name, excerpt};

use crate::{
    Tables,
    amount::{Amount, proper_fraction},
    book::RowId,
    cause::Cause,
    syntax::{Comparison, Steps, comparable},
};

pub(super) struct Test<'a> {
    pub column: Name,
    pub comparison: Comparison,
    pub value: &'a str,
}

/// One `where`. It holds if every test of any one of its lists does.
pub(super) type Filter<'a> = Vec<Vec<Test<'a>>>;

/// `words` has the column and the value of each test, in order.
pub(super) fn filters<'a>(steps: &Steps, words: &'a [String]) -> Vec<Filter<'a>> {
    let mut pairs = words.chunks(2);
    let mut list = |tests: &Vec<crate::syntax::Test>| {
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

pub(super) fn fits(tables: &Tables, row: RowId, filters: &[Filter]) -> Result<bool, Cause> {
    let mut all_hold = true;
    for filter in filters {
        all_hold &= first_passed(tables, row, filter)?.is_some();
    }
    Ok(all_hold)
}

/// The index of the first list whose tests all hold. Every test is tried, so none hides a fault.
pub(super) fn first_passed(
    tables: &Tables,
    row: RowId,
    filter: &Filter,
) -> Result<Option<usize>, Cause> {
    let mut first = None;
    for (place, tests) in filter.iter().enumerate() {
        let mut holds = true;
        for test in tests {
            holds &= test.holds(cell(tables, row, &test.column)?)?;
        }
        first = first.or(holds.then_some(place));
    }
    Ok(first)
}

pub(super) fn cell<'a>(tables: &'a Tables, row: RowId, column: &Name) -> Result<&'a str, Cause> {
    let sheet = tables.sheet(row);
    let column = sheet.columns.iter().position(|known| known == column);
    match column.and_then(|column| sheet.cell(row, column)) {
        Some(cell) if cell.is_unclear => Err(Cause::UnclearPoint(excerpt(&cell.source))),
        cell => Ok(cell.map_or("", |cell| &cell.source)),
    }
}

/// The values that a cell lists, as in "swamp, jungle". The whole cell counts as a value too.
pub(super) fn listed(cell: &str) -> Result<Vec<String>, Cause> {
    let is_list = match Decimal::parse(cell) {
        Err(unclear) if cell.split(',').skip(1).all(|group| group.len() >= 3) => {
            return Err(unclear.into());
        }
        number => !matches!(number, Ok(Some(_))) && proper_fraction(cell).is_none(),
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
