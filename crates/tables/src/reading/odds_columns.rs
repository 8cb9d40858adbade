//! Finds the columns of a sheet that give its rows' odds: rolls of dice, or chances.

use std::{collections::BTreeMap, ops::Range};

use tumbletide_base::files::excerpt;

use super::{
    die::{Dice, DieError, dice_named},
    rolls::Rolls,
    sheet::{Grid, Row},
};
use crate::{
    ambiguity::Ambiguity,
    cause::Cause,
    weight::{is_whole, parse_weight},
};

const ROLL_WORDS: [&str; 4] = ["roll", "rolls", "die", "dice"];
const CHANCE_WORDS: [&str; 7] = [
    "chance",
    "chances",
    "odds",
    "probability",
    "prob",
    "likelihood",
    "weighting",
];
const PERCENT_WORDS: [&str; 3] = ["percent", "percentage", "pct"];
/// Headers that name a property of the thing, such as its weight in pounds, as often as its odds.
const UNCLEAR_WORDS: [&str; 5] = ["weight", "weights", "wt", "frequency", "freq"];

/// A fault, and the line that it is on.
type Fault = (u32, Cause);

/// What each cell's own weight is multiplied by.
#[derive(Default)]
pub(super) struct Weights {
    /// The columns of odds, each with a weight for every row.
    columns: BTreeMap<usize, Vec<f64>>,
    /// For every column, the column of odds that applies to it.
    sources: BTreeMap<usize, usize>,
    pub doubts: Vec<(u32, Ambiguity)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// With the dice, if the header names them.
    Rolls(Option<String>),
    Chances,
}

impl Weights {
    pub fn of(grid: &Grid) -> Result<Self, Fault> {
        let mut weights = Self::default();
        let columns = 0..grid.header.cells.len();
        let mut found: Vec<_> = (columns.clone())
            .filter_map(|column| Some((column, kind_of(grid, column)?)))
            .collect();
        // If there is a column of rolls, a column of chances only restates it, and is not used.
        if found.iter().any(|(_, kind)| *kind != Kind::Chances) {
            found.retain(|(_, kind)| *kind != Kind::Chances);
        }
        if found.is_empty() {
            found.extend(weights.guess(grid).map(|column| (column, Kind::Chances)));
        }
        let places: Vec<_> = found.iter().map(|(column, _)| *column).collect();
        // A long table may be printed in two halves, side by side, under the same names.
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for ((column, kind), span) in found.into_iter().zip(spans(grid, &places)) {
            if span.len() > 1 {
                weights
                    .sources
                    .extend(span.clone().map(|other| (other, column)));
                let names = &grid.header.cells[span.clone()];
                let names: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
                tables
                    .entry((kind, names))
                    .or_default()
                    .push((column, span));
            } else if columns.len() > 1 {
                weights.doubt(grid, column, Ambiguity::UnusedOdds);
            }
        }
        for ((kind, _), halves) in tables {
            weights.weigh(grid, &kind, &halves)?;
        }
        Ok(weights)
    }

    pub fn is_odds(&self, column: usize) -> bool {
        self.columns.contains_key(&column)
    }

    pub fn at(&self, row: usize, column: usize) -> f64 {
        (self.sources.get(&column)).map_or(1.0, |source| self.columns[source][row])
    }

    /// Guesses the column of odds where no header is sure to mean odds. It must add up to 100%.
    fn guess(&mut self, grid: &Grid) -> Option<usize> {
        for (column, name) in grid.header.cells.iter().enumerate() {
            let (words, cells) = (words(name), filled(grid, column));
            let shares: Option<Vec<_>> =
                cells.clone().map(|cell| parse_weight(cell).ok()?).collect();
            let Some(shares) = shares.filter(|shares| shares.len() > 1) else {
                let rolls: Option<Vec<_>> = cells.map(Rolls::parse).collect();
                let is_likely = |rolls: Vec<Rolls>| {
                    rolls.iter().any(Rolls::is_several) && Rolls::are_rising(&rolls)
                };
                if column == 0 && grid.rows.len() > 1 && rolls.is_some_and(is_likely) {
                    self.doubt(grid, column, Ambiguity::MayBeRolls);
                }
                continue;
            };
            let is_named = words.iter().any(|word| CHANCE_WORDS.contains(&&**word));
            let is_percent = name.contains('%') || cells.clone().all(|cell| cell.ends_with('%'));
            let total: f64 = shares.iter().sum();
            if (is_named || is_percent)
                && [total, total / 100.0]
                    .iter()
                    .any(|&it| is_whole(it, shares.len()))
            {
                self.doubt(grid, column, Ambiguity::TakenForOdds);
                return Some(column);
            } else if is_named || matches!(&words[..], [word] if UNCLEAR_WORDS.contains(&&**word)) {
                self.doubt(grid, column, Ambiguity::MayBeOdds);
            }
        }
        None
    }

    /// Each of `halves` is a column of odds, and the columns that those odds apply to.
    fn weigh(
        &mut self,
        grid: &Grid,
        kind: &Kind,
        halves: &[(usize, Range<usize>)],
    ) -> Result<(), Fault> {
        let (mut places, mut cells) = (Vec::new(), Vec::new());
        for (column, span) in halves {
            self.columns.insert(*column, vec![0.0; grid.rows.len()]);
            for (index, row) in grid.rows.iter().enumerate() {
                if span.clone().any(|column| !row.cell(column).is_empty()) {
                    places.push((*column, index));
                    cells.push((row.line, row.cell(*column)));
                }
            }
        }
        let weights = match kind {
            Kind::Rolls(dice) => self.weigh_rolls(&grid.header, dice.as_deref(), &cells)?,
            Kind::Chances => self.weigh_chances(&grid.header, halves[0].0, &cells)?,
        };
        for ((column, row), weight) in places.into_iter().zip(weights) {
            self.columns.entry(column).or_default()[row] = weight;
        }
        Ok(())
    }

    fn weigh_rolls(
        &mut self,
        header: &Row,
        name: Option<&str>,
        cells: &[(u32, &str)],
    ) -> Result<Vec<f64>, Fault> {
        let read = |&(line, cell): &(u32, &str)| match Rolls::parse(cell) {
            Some(rolls) => Ok((line, rolls)),
            None if cell.is_empty() => Err((line, DieError::NoRoll.into())),
            None => Err((line, DieError::NotRoll(excerpt(cell)).into())),
        };
        let rows = cells.iter().map(read).collect::<Result<Vec<_>, Fault>>()?;
        let dice = name.map_or_else(|| Dice::spanning(&rows), |name| Dice::named(name, &rows));
        let dice = dice.map_err(|error| (header.line, error.into()))?;
        let weights = dice
            .weigh(&rows)
            .map_err(|(line, error)| (line, error.into()))?;
        if name.is_none() && !dice.is_one_die() {
            self.doubts
                .push((header.line, Ambiguity::DiceOfColumn(dice.name.clone())));
        }
        for ((line, rolls), &weight) in rows.iter().zip(&weights) {
            if weight == 0.0 && !rolls.0.is_empty() {
                self.doubts
                    .push((*line, Ambiguity::NeverRolled(dice.name.clone())));
            }
        }
        Ok(weights)
    }

    fn weigh_chances(
        &mut self,
        header: &Row,
        column: usize,
        cells: &[(u32, &str)],
    ) -> Result<Vec<f64>, Fault> {
        let name = header.cell(column);
        let is_marked = |text: &str| {
            text.contains('%')
                || PERCENT_WORDS
                    .iter()
                    .any(|it| text.to_lowercase().contains(it))
        };
        let has_percents = is_marked(name) || cells.iter().any(|(_, cell)| cell.ends_with('%'));
        let read = |&(line, cell): &(u32, &str)| match parse_weight(cell) {
            // Among percentages, a bare number is one too.
            Ok(Some(share)) if has_percents && !cell.contains(['%', '/', ' ']) => Ok(share / 100.0),
            Ok(Some(share)) => Ok(share),
            Ok(None) => Err((line, Cause::NotChance(excerpt(cell)))),
            Err(cause) => Err((line, cause)),
        };
        let weights = cells.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let total: f64 = weights.iter().sum();
        if (has_percents || total < 1.0) && !is_whole(total, weights.len()) {
            self.doubts.push((
                header.line,
                Ambiguity::NotWhole(excerpt(name), total * 100.0),
            ));
        }
        Ok(weights)
    }

    fn doubt(&mut self, grid: &Grid, column: usize, doubt: fn(String) -> Ambiguity) {
        self.doubts
            .push((grid.header.line, doubt(excerpt(grid.header.cell(column)))));
    }
}

/// The kind of odds in a column, if its header is sure to mean odds and its cells can be odds.
fn kind_of(grid: &Grid, column: usize) -> Option<Kind> {
    let (name, mut cells) = (grid.header.cell(column), filled(grid, column));
    let words = words(name);
    let is_all_of = |lists: &[&[&str]]| {
        (words.iter()).all(|word| lists.iter().any(|list| list.contains(&&**word)))
    };
    let mut rolls = cells.clone().filter_map(Rolls::parse);
    if let Some(dice) = dice_named(name) {
        rolls.next().map(|_| Kind::Rolls(Some(dice)))
    } else if words.is_empty() && !name.contains('%') {
        // A nameless column of single numbers is only the row index that a program adds.
        (column == 0 && rolls.any(|rolls| rolls.is_several())).then_some(Kind::Rolls(None))
    } else if is_all_of(&[&CHANCE_WORDS, &PERCENT_WORDS]) {
        let is_range = |cell: &str| {
            Rolls::parse(cell).is_some_and(|it| it.is_several()) && !cell.contains(['/', ','])
        };
        if cells.clone().any(is_range) {
            return Some(Kind::Rolls(None));
        }
        cells
            .any(|cell| !matches!(parse_weight(cell), Ok(None)))
            .then_some(Kind::Chances)
    } else {
        (is_all_of(&[&ROLL_WORDS]) && rolls.next().is_some()).then_some(Kind::Rolls(None))
    }
}

/// For each column of odds, the columns that it applies to. A column of odds stands either first or
/// last in its group.
fn spans(grid: &Grid, odds: &[usize]) -> Vec<Range<usize>> {
    let names = &grid.header.cells;
    let is_leading = odds
        .first()
        .is_some_and(|&first| names[..first].iter().all(String::is_empty));
    let cuts = odds
        .windows(2)
        .map(|pair| if is_leading { pair[1] } else { pair[0] + 1 });
    let cuts: Vec<_> = [0].into_iter().chain(cuts).chain([names.len()]).collect();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn filled(grid: &Grid, column: usize) -> impl Iterator<Item = &str> + Clone {
    let cells = grid.rows.iter().map(move |row| row.cell(column));
    cells.filter(|cell| !cell.is_empty())
}

fn words(header: &str) -> Vec<String> {
    let words = header.split(|mark: char| !mark.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
