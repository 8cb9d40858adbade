//! A census: exact odds, found by replaying a roll down every path of choices.
//!
//! Each bracket's paths are first merged into its distinct outcomes, so the work grows with the
//! outcomes and not with the ways to them. A table that rolls itself takes its own outcomes from
//! the round before, and rounds go on until the odds add to 1.

use std::{
    collections::{HashMap, HashSet},
    mem::{replace, take},
    sync::Arc,
};

use tumbletide_base::seed::Stream;

use super::{
    Roll,
    fate::Fate,
    roll::{Memory, Rolled},
};
use crate::{
    book::TableId,
    cause::{Cause, MOST_OUTCOMES},
    syntax::{Bracket, Entry, Subject, Sum},
};

/// The limit on a census, counted in brackets, paths and copied text. It is a few seconds' work.
const MOST_WORK: u64 = 12_000_000;
/// A loop that still gives new outcomes after this many rounds is taken to have no end of them.
const MOST_GROWING_ROUNDS: u32 = 100;
/// How much probability may still be going round a loop when the rounds stop.
const SETTLED: f64 = 1e-14;

type Part<'p, 'a> = &'p dyn Fn(&mut Roll<'a>) -> Rolled;

#[derive(Default)]
pub(super) struct Census {
    path: Path,
    /// The outcomes of each part, for each starting memory. A part still being counted has `None`.
    counted: HashMap<(CensusKey, Memory), Option<Arc<[Way]>>>,
    last_round: HashMap<(CensusKey, Memory), Option<Arc<[Way]>>>,
    has_looped: bool,
    /// For a number of dice and of sides, the odds of each total from the least.
    totals: HashMap<(u64, u64), Arc<[f64]>>,
    work_left: u64,
}

/// Which part of the tables is being counted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum CensusKey {
    Table(TableId),
    /// This and `Item` are keyed by the bracket's address.
    Bracket(usize),
    Item(usize),
    Sum(Sum),
}

/// One outcome of a part.
#[derive(Clone)]
pub(super) struct Way {
    pub text: String,
    pub memory: Memory,
    pub probability: f64,
}

/// The choices of one replay. They are counted through like the wheels of an odometer.
#[derive(Default)]
struct Path {
    /// For each fork, the branch that was taken and how many branches there are.
    forks: Vec<(usize, usize)>,
    passed: usize,
    probability: f64,
}

impl<'a> Roll<'a> {
    /// Each text that the prompt can give, in the order found, or `None` if there are too many.
    pub fn odds(&mut self, prompt: &Entry) -> Rolled<Option<Vec<(String, f64)>>> {
        self.forget();
        let whole = |roll: &mut Self| {
            roll.entry(prompt)?;
            roll.memory = Memory::default();
            Ok(())
        };
        match self.census(&whole, MOST_WORK).0 {
            Ok(ways) => Ok(Some(
                (ways.into_iter().map(|way| (way.text, way.probability))).collect(),
            )),
            Err(stop) if matches!(stop.cause(), Cause::TooManyOutcomes) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// A census inside a roll. Its work counts as that roll's steps, and it may take half of those
    /// left.
    pub(super) fn census_if_any(&mut self, part: Part<'_, 'a>) -> Rolled<Option<Vec<Way>>> {
        let (ways, work) = self.census(part, self.steps_left() / 2);
        self.spend(work)?;
        match ways {
            Err(stop) if matches!(stop.cause(), Cause::TooManyOutcomes | Cause::Allocated(_)) => {
                Ok(None)
            }
            ways => ways.map(Some),
        }
    }

    /// Lists the outcomes of `part`, and gives the work that this took. It leaves the roll as it
    /// was.
    fn census(&mut self, part: Part<'_, 'a>, most_work: u64) -> (Rolled<Vec<Way>>, u64) {
        let census = Census {
            work_left: most_work,
            ..Census::default()
        };
        let (dice, trace) = (
            replace(&mut self.fate, Fate::Census(census.into())),
            self.trace.take(),
        );
        let ways = self.rounds(part);
        let work = most_work - self.census_mut().work_left;
        (self.fate, self.trace) = (dice, trace);
        (ways, work)
    }

    fn rounds(&mut self, part: Part<'_, 'a>) -> Rolled<Vec<Way>> {
        let (mut last_size, mut last_total, mut growing_rounds) = (usize::MAX, -1.0, 0);
        loop {
            let mut ways = self.every_path(part)?;
            let census = self.census_mut();
            if !take(&mut census.has_looped) {
                return Ok(ways);
            }
            census.last_round = take(&mut census.counted);
            let size = census
                .last_round
                .values()
                .flatten()
                .map(|ways| ways.len())
                .sum();
            let total: f64 = ways.iter().map(|way| way.probability).sum();
            let is_still =
                total - replace(&mut last_total, total) <= SETTLED * (1.0 - total).max(0.01);
            if size != replace(&mut last_size, size) {
                growing_rounds += 1;
            } else if is_still && total > 1.0 - 1e-9 {
                for way in &mut ways {
                    way.probability /= total;
                }
                return Ok(ways);
            } else if is_still {
                return Err(Cause::MayNotEnd.into());
            }
            if growing_rounds > MOST_GROWING_ROUNDS {
                return Err(Cause::TooManyOutcomes.into());
            }
        }
    }

    /// Takes one of the distinct outcomes of `part`.
    pub(super) fn merged(&mut self, key: CensusKey, part: Part<'_, 'a>) -> Rolled {
        let ways = self.ways(key, part)?;
        if ways.is_empty() {
            return Err(Cause::Unsettled.into());
        }
        let way = &ways[(self.census_mut()).fork(ways.len(), |way| ways[way].probability)];
        self.text += &way.text;
        self.memory = way.memory.clone();
        Ok(())
    }

    /// Takes one of the outcomes of `part` whose text is not in `seen`, if there is any.
    pub(super) fn unseen(
        &mut self,
        key: CensusKey,
        part: Part<'_, 'a>,
        seen: &HashSet<String>,
    ) -> Rolled<Option<String>> {
        let ways = self.ways(key, part)?;
        self.spend(ways.len() as u64 / 4)?;
        let (old, new): (Vec<_>, Vec<_>) = ways.iter().partition(|way| seen.contains(&way.text));
        let census = self.census_mut();
        if new.is_empty() {
            return if census.has_looped {
                Err(Cause::Unsettled.into())
            } else {
                Ok(None)
            };
        }
        let sum = |ways: &[&Way]| ways.iter().map(|way| way.probability).sum::<f64>();
        // The new outcomes are scaled up to the total of all outcomes, not to 1. Probability that
        // is still going round a loop must stay missing.
        let boost = (sum(&old) + sum(&new)) / sum(&new);
        let way = new[census.fork(new.len(), |way| new[way].probability * boost)];
        self.memory = way.memory.clone();
        Ok(Some(way.text.clone()))
    }

    fn ways(&mut self, key: CensusKey, part: Part<'_, 'a>) -> Rolled<Arc<[Way]>> {
        self.spend(self.memory.bytes() as u64 / 64)?;
        let key = (key, self.memory.clone());
        let census = self.census_mut();
        match census.counted.get(&key) {
            Some(Some(ways)) => return Ok(ways.clone()),
            Some(None) => {
                census.has_looped = true;
                return Ok(census
                    .last_round
                    .get(&key)
                    .cloned()
                    .flatten()
                    .unwrap_or_default());
            }
            None => census.counted.insert(key.clone(), None),
        };
        let ways: Arc<[Way]> = self.every_path(part)?.into();
        self.census_mut().counted.insert(key, Some(ways.clone()));
        Ok(ways)
    }

    /// Replays `part` down every path. It leaves the roll as it was, even after an error.
    fn every_path(&mut self, part: Part<'_, 'a>) -> Rolled<Vec<Way>> {
        let (path, text) = (take(&mut self.census_mut().path), take(&mut self.text));
        let memory = self.memory.clone();
        let ways = self.tally_paths(part, &memory);
        (self.census_mut().path, self.text, self.memory) = (path, text, memory);
        ways
    }

    fn tally_paths(&mut self, part: Part<'_, 'a>, start: &Memory) -> Rolled<Vec<Way>> {
        // Each outcome has its place in the order found, and its probability.
        let mut found = HashMap::<(String, Memory), (usize, f64)>::new();
        loop {
            self.census_mut().path.rewind();
            self.text.clear();
            self.memory = start.clone();
            match part(self) {
                Err(stop) if matches!(stop.cause(), Cause::Unsettled) => {}
                Err(stop) => return Err(stop),
                Ok(()) => {
                    self.spend(1 + (self.text.len() + self.memory.bytes()) as u64 / 16)?;
                    let (outcome, place) =
                        ((take(&mut self.text), take(&mut self.memory)), found.len());
                    found.entry(outcome).or_insert((place, 0.0)).1 +=
                        self.census_mut().path.probability;
                }
            }
            if found.len() > MOST_OUTCOMES {
                return Err(Cause::TooManyOutcomes.into());
            } else if !self.census_mut().path.advance() {
                break;
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|(_, (place, _))| *place);
        let way = |((text, memory), (_, probability))| Way {
            text,
            memory,
            probability,
        };
        Ok(found.into_iter().map(way).collect())
    }

    fn census_mut(&mut self) -> &mut Census {
        match &mut self.fate {
            Fate::Census(census) => census,
            Fate::Dice(_) => unreachable!("only a census counts outcomes"),
        }
    }
}

impl Census {
    /// Takes one of `count` branches. Later replays take the others.
    pub fn fork(&mut self, count: usize, probability: impl Fn(usize) -> f64) -> usize {
        let path = &mut self.path;
        if path.passed == path.forks.len() {
            path.forks.push((0, count));
        }
        let (way, _) = path.forks[path.passed];
        path.passed += 1;
        path.probability *= probability(way);
        way
    }

    pub fn dice(&mut self, count: u64, sides: u64) -> Rolled<i64> {
        let spread = count * (sides - 1) + 1;
        if spread > MOST_OUTCOMES as u64 {
            return Err(Cause::TooManyOutcomes.into());
        }
        if !self.totals.contains_key(&(count, sides)) {
            /// This many additions cost about as much as a bracket.
            const STEP_ADDITIONS: u64 = 200;
            self.spend(count.saturating_sub(1) * spread * sides / STEP_ADDITIONS)?;
            self.totals
                .insert((count, sides), totals(count, sides as usize));
        }
        let totals = self.totals[&(count, sides)].clone();
        Ok(count as i64 + self.fork(totals.len(), |way| totals[way]) as i64)
    }

    pub fn spend(&mut self, work: u64) -> Rolled {
        self.work_left = (self.work_left.checked_sub(work)).ok_or(Cause::TooManyOutcomes)?;
        Ok(())
    }
}

fn totals(count: u64, sides: usize) -> Arc<[f64]> {
    let add_die = |odds: Vec<f64>, _| {
        let mut next = vec![0.0; odds.len() + sides - 1];
        for (total, probability) in odds.iter().enumerate() {
            let share = probability / sides as f64;
            next[total..total + sides]
                .iter_mut()
                .for_each(|sum| *sum += share);
        }
        next
    };
    (0..count).fold(vec![1.0], add_die).into()
}

impl CensusKey {
    pub fn of(bracket: &Bracket) -> Self {
        match bracket.subject {
            Subject::Table(id) if bracket.steps.is_none() => Self::Table(id),
            _ => Self::Bracket(std::ptr::from_ref(bracket).addr()),
        }
    }

    pub fn item_of(bracket: &Bracket) -> Self {
        Self::Item(std::ptr::from_ref(bracket).addr())
    }
}

impl Path {
    fn rewind(&mut self) {
        (self.passed, self.probability) = (0, 1.0);
    }

    /// Gives false when every path has been taken.
    fn advance(&mut self) -> bool {
        while self
            .forks
            .pop_if(|(way, count)| *way + 1 == *count)
            .is_some()
        {}
        self.forks.last_mut().map(|(way, _)| *way += 1).is_some()
    }
}

/// Puts `items` in the order in which they would be drawn by weight, one by one (Efraimidis and
/// Spirakis, 2006).
pub(crate) fn in_drawn_order<T>(
    items: Vec<T>,
    weight: impl Fn(&T) -> f64,
    stream: &mut Stream,
) -> impl Iterator<Item = T> {
    let timed = |item| (-libm::log(1.0 - stream.fraction()) / weight(&item), item);
    let mut items: Vec<_> = items.into_iter().map(timed).collect();
    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    items.into_iter().map(|(_, item)| item)
}
