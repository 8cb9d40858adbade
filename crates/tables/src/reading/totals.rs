//! Finds the rows of a sheet that only add up the rows above them.

use super::sheet::Row;
use crate::{ambiguity::Ambiguity, weight::parse_weight};

const LABELS: [&str; 6] = [
    "total",
    "totals",
    "sum",
    "subtotal",
    "sub-total",
    "grand total",
];
/// A sheet shows its numbers rounded, so a total may be off by this share.
const ROUNDING: f64 = 0.005;

pub(super) fn without_totals(rows: Vec<Row>, doubts: &mut Vec<(u32, Ambiguity)>) -> Vec<Row> {
    let last_line = rows.last().map(|row| row.line);
    let mut kept = Vec::with_capacity(rows.len());
    // For each column, the sum since the top and the sum since the last row of totals.
    let mut sums = Vec::<[f64; 2]>::new();
    for row in rows {
        let numbers: Vec<_> = (row.cells.iter())
            .map(|cell| parse_weight(cell).ok().flatten())
            .collect();
        sums.resize(sums.len().max(numbers.len()), [0.0; 2]);
        let is_sum = |(number, sums): (&Option<f64>, &[f64; 2])| {
            number.is_some_and(|it| {
                it > 0.0 && sums.iter().any(|sum| (sum - it).abs() <= ROUNDING * it)
            })
        };
        let adds_up =
            numbers.iter().zip(&sums).any(is_sum) || row.cells.iter().any(|cell| is_formula(cell));
        let cells = row.cells.iter().zip(&numbers);
        let mut words = cells
            .filter(|(cell, number)| number.is_none() && !cell.is_empty() && !is_formula(cell));
        let (label, is_last) = (
            words.next().map(|(cell, _)| cell),
            Some(row.line) == last_line,
        );
        let is_labelled = label.is_some_and(|label| is_label(label)) && words.next().is_none();
        let is_bare = label.is_none() && is_last && row.cell(0).is_empty() && kept.len() > 1;
        if adds_up && (is_labelled || is_bare) {
            doubts.push((row.line, Ambiguity::Totals));
            for [_, since_totals] in &mut sums {
                *since_totals = 0.0;
            }
            continue;
        } else if is_labelled && is_last {
            doubts.push((row.line, Ambiguity::NotTotals));
        }
        for (sums, number) in sums.iter_mut().zip(numbers) {
            *sums = sums.map(|sum| sum + number.unwrap_or(0.0));
        }
        kept.push(row);
    }
    kept
}

fn is_label(cell: &str) -> bool {
    let word = cell.trim_end_matches(':').trim_end();
    LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
}

fn is_formula(cell: &str) -> bool {
    (cell.get(..5)).is_some_and(|start| start.eq_ignore_ascii_case("=sum("))
}
