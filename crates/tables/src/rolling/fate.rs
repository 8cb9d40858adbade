//! What decides each choice: a random stream, or a census, which takes every branch in turn to find
//! exact odds.

use tumbletide_base::seed::{Seed, Stream};

use super::{census::Census, roll::Rolled};
use crate::{candidates::AliasTable, syntax::Entry};

pub(super) enum Fate {
    Dice(Stream),
    Census(Box<Census>),
}

impl Fate {
    pub fn of(seed: Seed) -> Self {
        Self::Dice(seed.stream("roll"))
    }

    pub fn is_census(&self) -> bool {
        matches!(self, Self::Census(_))
    }

    /// `probability` is below 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        match self {
            _ if probability <= 0.0 => false,
            Self::Dice(stream) => stream.chance(probability),
            Self::Census(census) => {
                census.fork(2, |way| [probability, 1.0 - probability][way]) == 0
            }
        }
    }

    /// Draws an entry by its weight, and gives its index.
    pub fn spin(&mut self, alias_table: &AliasTable, entries: &[Entry]) -> usize {
        match self {
            Self::Dice(stream) => alias_table.spin(stream),
            Self::Census(census) => {
                let share = |way| entries[alias_table.member(way)].weight / alias_table.weight;
                alias_table.member(census.fork(alias_table.count(), share))
            }
        }
    }

    /// Draws an index into `weights`, which must not be empty and must all be above 0.
    pub fn pick(&mut self, weights: &[f64]) -> usize {
        let total: f64 = weights.iter().sum();
        match self {
            Self::Dice(stream) => {
                let mut left = stream.fraction() * total;
                let is_passed = |weight: &f64| {
                    left -= weight;
                    left < 0.0
                };
                (weights.iter().position(is_passed)).unwrap_or(weights.len() - 1)
            }
            Self::Census(census) => census.fork(weights.len(), |way| weights[way] / total),
        }
    }

    /// Both ends included.
    pub fn between(&mut self, low: i64, high: i64) -> Rolled<i64> {
        match self {
            Self::Dice(stream) => Ok(stream.whole_between(low, high)),
            Self::Census(census) => Ok(low + census.dice(1, high.abs_diff(low) + 1)? - 1),
        }
    }

    pub fn dice(&mut self, count: u64, sides: u64) -> Rolled<i64> {
        match self {
            Self::Dice(stream) => Ok((0..count)
                .map(|_| stream.whole_between(1, sides as i64))
                .sum()),
            Self::Census(census) => census.dice(count, sides),
        }
    }
}
