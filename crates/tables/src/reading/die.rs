//! The dice of a printed table, and the odds that they give to each of its rows.

use std::ops::RangeInclusive;

use tumbletide_base::files::excerpt;

use super::{rolls::Rolls, sums::parse_sum};
use crate::{amount::Operator, syntax::Sum};

/// The most totals that several dice together may have. One die may have any number of sides.
const MOST_TOTALS: usize = 1000;
/// What a header may say besides its dice, as in `Roll (d20)`.
const FILLER: [&str; 9] = [
    "roll", "rolls", "die", "dice", "result", "score", "on", "a", "#",
];

#[derive(Clone, Debug)]
pub(super) struct Dice {
    pub name: String,
    totals: RangeInclusive<i64>,
    /// The relative odds of each total. It is empty for one die, whose totals are equally likely.
    ways: Vec<f64>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum DieError {
    #[error("no row has a roll of {1} on {0}")]
    Gap(String, String),
    #[error("a roll of {0} is also on line {1}")]
    Overlap(String, u32),
    #[error("this row has no roll, such as `3` or `01-70`")]
    NoRoll,
    #[error(
        "`{0}` is not a roll, such as `3` or `01-70`; if a spreadsheet made it a date, format the column as text"
    )]
    NotRoll(String),
    #[error("these rolls fit no dice; name the dice, as in `2d6`")]
    UnknownDice,
    #[error("`{0}` has more than the limit of {MOST_TOTALS} totals")]
    TooManyTotals(String),
}

/// A fault in a table's rolls, and the line that it is on.
pub(super) type Misfit = (u32, DieError);

/// The dice that a header names, as `2d6`, `d%` and `Roll (d12 + d8)` do, and no other word.
pub(super) fn dice_named(header: &str) -> Option<String> {
    let words = header.split([' ', '(', ')', '[', ']', ':']);
    let is_filler = |word: &&str| FILLER.iter().any(|it| it.eq_ignore_ascii_case(word));
    let name: String = words.filter(|word| !is_filler(word)).collect();
    let name = if name.eq_ignore_ascii_case("d00") {
        "d100".to_owned()
    } else {
        name
    };
    terms(&name).map(|_| name)
}

impl Dice {
    /// `name` is from [`dice_named`]. The rows show whether `d66` means two dice read as digits, or
    /// one die of 66 sides.
    pub fn named(name: &str, rows: &[(u32, Rolls)]) -> Result<Self, DieError> {
        let (dice, added) = terms(name).ok_or(DieError::UnknownDice)?;
        let (name, mut lowest, mut ways) = (name.to_owned(), added, vec![1.0]);
        if let [(1, sides @ 1..)] = dice[..] {
            let digits = Self::of_digits(sides, rows).filter(|_| added == 0);
            return Ok(digits.unwrap_or(Self {
                name,
                totals: added + 1..=added + sides,
                ways: Vec::new(),
            }));
        }
        for &(count, sides) in &dice {
            for _ in 0..count {
                let faces = sides.unsigned_abs() as usize;
                // Dice of one side add no total, and must not be thrown without end.
                if ways.len() + faces > MOST_TOTALS + 1 || count > MOST_TOTALS as u64 {
                    return Err(DieError::TooManyTotals(excerpt(&name)));
                }
                lowest += sides.min(1);
                ways = with_die(&ways, faces);
            }
        }
        let totals = lowest..=lowest + ways.len() as i64 - 1;
        Ok(Self { name, totals, ways })
    }

    /// The dice whose lowest and highest totals the rows have.
    pub fn spanning(rows: &[(u32, Rolls)]) -> Result<Self, DieError> {
        let ends = || rows.iter().flat_map(|(_, rolls)| rolls.ends());
        let (Some(lowest), Some(highest)) = (ends().min(), ends().max()) else {
            return Err(DieError::UnknownDice);
        };
        let name = match lowest {
            0 => format!("d{}", 10_i64.pow(highest.max(1).ilog10() + 1)),
            1 => format!("d{highest}"),
            _ if Self::of_digits(highest, rows).is_some() => format!("d{highest}"),
            2..=4 if highest > lowest && highest % lowest == 0 => {
                format!("{lowest}d{}", highest / lowest)
            }
            _ => return Err(DieError::UnknownDice),
        };
        Self::named(&name, rows)
    }

    /// For `d66`, one die gives the tens and another the ones.
    fn of_digits(highest: i64, rows: &[(u32, Rolls)]) -> Option<Self> {
        let (sides, lowest) = (highest % 10, if highest < 100 { 11 } else { 111 });
        let is_throw = |total: i64| {
            let is_face = |digit: u8| (1..=sides).contains(&i64::from(digit - b'0'));
            (lowest..=highest).contains(&total) && total.to_string().bytes().all(is_face)
        };
        let mut ends = rows.iter().flat_map(|(_, rolls)| rolls.ends());
        (sides > 1 && highest == sides * lowest && ends.all(is_throw)).then(|| Self {
            name: format!("d{highest}"),
            totals: lowest..=highest,
            ways: (lowest..=highest)
                .map(|total| f64::from(is_throw(total)))
                .collect(),
        })
    }

    pub fn is_one_die(&self) -> bool {
        self.ways.is_empty()
    }

    /// The weight of each row. Every total must pick exactly one.
    pub fn weigh(&self, rows: &[(u32, Rolls)]) -> Result<Vec<f64>, Misfit> {
        let mut ranges: Vec<_> = (rows.iter().enumerate())
            .flat_map(|(row, (_, rolls))| rolls.0.iter().map(move |range| (range, row)))
            .flat_map(|(range, row)| self.totals_in(range).map(move |totals| (totals, row)))
            .collect();
        ranges.sort_by_key(|(totals, _)| *totals.start());
        let mut weights = vec![0.0; rows.len()];
        let (mut next, mut last_line) = (*self.totals.start(), rows.first().map_or(0, |row| row.0));
        for (totals, row) in ranges {
            let line = rows[row].0;
            if let Some(gap) = self.trimmed(next..=totals.start() - 1) {
                return Err((line, DieError::Gap(self.name.clone(), shown(&gap))));
            } else if let Some(both) =
                self.trimmed(*totals.start()..=*totals.end().min(&(next - 1)))
            {
                return Err((line, DieError::Overlap(shown(&both), last_line)));
            }
            (next, last_line) = (totals.end() + 1, line);
            weights[row] += self.ways_of(totals);
        }
        match self.trimmed(next..=*self.totals.end()) {
            Some(gap) => Err((last_line, DieError::Gap(self.name.clone(), shown(&gap)))),
            None => Ok(weights),
        }
    }

    /// On a d10 or a d100, a roll of 0 or 00 is the highest.
    fn totals_in(&self, range: &RangeInclusive<i64>) -> impl Iterator<Item = RangeInclusive<i64>> {
        let (first, last, top) = (*range.start(), *range.end(), *self.totals.end());
        let has_zero = self.is_one_die()
            && *self.totals.start() == 1
            && [10, 100, 1000, 10_000].contains(&top);
        let parts = match (first, last) {
            (0, 0) if has_zero => [Some(top..=top), None],
            (0, _) if has_zero && last < top => [Some(1..=last), Some(top..=top)],
            (1.., 0) if has_zero => [Some(first..=top), None],
            _ => [Some(first.min(last)..=first.max(last)), None],
        };
        parts.into_iter().filter_map(|part| self.trimmed(part?))
    }

    /// Narrows `range` to the first and last totals that the dice can give, if they can give any.
    fn trimmed(&self, range: RangeInclusive<i64>) -> Option<RangeInclusive<i64>> {
        let within = *range.start().max(self.totals.start())..=*range.end().min(self.totals.end());
        let mut thrown = within.filter(|&total| self.ways_of(total..=total) > 0.0);
        let first = thrown.next()?;
        Some(first..=thrown.next_back().unwrap_or(first))
    }

    fn ways_of(&self, totals: RangeInclusive<i64>) -> f64 {
        let [first, last] =
            [totals.start(), totals.end()].map(|end| (end - self.totals.start()) as usize);
        if self.is_one_die() {
            (last - first + 1) as f64
        } else {
            self.ways[first..=last].iter().sum()
        }
    }
}

/// The count and the sides of each kind of die, and the number that is added to them. The sides of
/// a die that is taken away are negative.
fn terms(name: &str) -> Option<(Vec<(u64, i64)>, i64)> {
    fn gather(sum: &Sum, sign: i64, dice: &mut Vec<(u64, i64)>) -> Option<i64> {
        match sum {
            Sum::Number(number) => {
                Some(sign * i64::from(i32::try_from(number.rounded_down()).ok()?))
            }
            &Sum::Dice { count, sides } => {
                dice.push((count, sign * i64::from(i32::try_from(sides).ok()?)));
                Some(0)
            }
            Sum::Both(both) => {
                let turn = match both.1 {
                    Operator::Plus => 1,
                    Operator::Minus => -1,
                    Operator::Times | Operator::Over => return None,
                };
                Some(gather(&both.0, sign, dice)? + gather(&both.2, sign * turn, dice)?)
            }
            Sum::Range { .. } | Sum::Variable(_) => None,
        }
    }
    let mut dice = Vec::new();
    let added = gather(&parse_sum(name).ok()??, 1, &mut dice)?;
    (!dice.is_empty()).then_some((dice, added))
}

/// The share of each total, once one more die is added.
fn with_die(shares: &[f64], faces: usize) -> Vec<f64> {
    let share = |total: usize| {
        let earlier = &shares[total.saturating_sub(faces - 1)..shares.len().min(total + 1)];
        earlier.iter().sum::<f64>() / faces as f64
    };
    (0..shares.len() + faces - 1).map(share).collect()
}

fn shown(totals: &RangeInclusive<i64>) -> String {
    match (totals.start(), totals.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }
}
