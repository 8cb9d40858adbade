//! Many results of one prompt, across which entries are allocated and results kept unique.

use std::collections::{HashMap, HashSet};

use tumbletide_base::{files::Faults, seed::Seed};

use super::{
    Prompt,
    cause::{Cause, MOST_REPEATS, MOST_UNIQUE},
    rolling::{Ledger, PATIENCE, Places, Roll, Stop, Trace, in_drawn_order},
};

const MOST_KEPT_BYTES: usize = 1 << 30;
/// A rehearsal is a trial run that counts where allocated tables are rolled. Each one settles one
/// more level of nesting. These extra ones are for a table that nests in itself, whose count may
/// never settle.
const SPARE_REHEARSALS: usize = 8;

/// The results of [`Prompt::run`]. It ends after an error.
#[must_use]
pub struct Run<'a> {
    prompt: &'a Prompt<'a>,
    roll: Roll<'a>,
    seed: Seed,
    left: u64,
    is_rehearsed: bool,
}

/// A result, and how it was rolled if that was asked for.
#[doc(hidden)]
pub struct Told {
    pub text: String,
    pub trace: String,
}

impl<'a> Run<'a> {
    pub(super) fn new(prompt: &'a Prompt<'a>, seed: Seed, count: u64) -> Self {
        Self {
            prompt,
            roll: Roll::new(prompt.tables, &prompt.inputs),
            seed,
            left: count,
            is_rehearsed: prompt.allocated.is_empty(),
        }
    }

    #[doc(hidden)]
    pub fn traced(mut self, is_traced: bool) -> Self {
        self.roll.trace = is_traced.then(Trace::default);
        self
    }

    /// Each allocated table that still has entries to place, and how many. After the last result,
    /// these are the entries for which the run had too few places.
    pub fn unplaced(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let tables = self.prompt.tables;
        let left = |&id| (tables.name(id), self.roll.ledger.unplaced(tables, id));
        (self.prompt.allocated.iter().map(left)).filter(|&(_, left)| left > 0)
    }

    #[doc(hidden)]
    pub fn next_told(&mut self) -> Option<Result<Told, Faults>> {
        let text = self.next()?;
        Some(text.map(|text| self.tell(text)))
    }

    /// The rest of the run, with no result twice. A seed whose result is a repeat is passed over.
    #[doc(hidden)]
    pub fn unique(&mut self) -> Result<Vec<Told>, Faults> {
        let results = self.draw_unique();
        results.map_err(|stop| stop.explain(self.prompt.tables))
    }

    /// Each different result in the order found, and how often it came.
    pub(super) fn tally(self) -> Result<Vec<(String, u64)>, Faults> {
        let (tables, mut bytes) = (self.prompt.tables, 0);
        let mut found = HashMap::<String, (usize, u64)>::new();
        for text in self {
            let (text, place) = (text?, found.len());
            bytes += if found.contains_key(&text) {
                0
            } else {
                text.len()
            };
            if place as u64 > MOST_UNIQUE || bytes > MOST_KEPT_BYTES {
                return Err(tables.fault(None, Cause::TooManyUnique));
            }
            found.entry(text).or_insert((place, 0)).1 += 1;
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|(_, (place, _))| *place);
        Ok((found.into_iter().map(|(text, (_, times))| (text, times))).collect())
    }

    fn tell(&self, text: String) -> Told {
        let trace = self.roll.trace.as_ref();
        Told {
            text,
            trace: trace.map_or_else(String::new, |trace| trace.tell(self.prompt.tables)),
        }
    }

    fn rehearse(&mut self) -> Result<(), Stop> {
        if std::mem::replace(&mut self.is_rehearsed, true) {
            return Ok(());
        }
        let (mut expected, mut best) = (Places::new(), (usize::MAX, Places::new()));
        for _ in 0..self.prompt.allocated.len() + SPARE_REHEARSALS {
            self.roll.ledger = Ledger::dealing(self.seed, expected.clone());
            for step in 0..self.left {
                self.roll
                    .afresh(&self.prompt.entry, self.seed.after(step))?;
            }
            let (found, left_over) = (
                self.roll.ledger.places(),
                self.unplaced().map(|it| it.1).sum(),
            );
            let is_settled = found == expected;
            if is_settled || left_over <= best.0 {
                best = (left_over, expected);
            }
            if is_settled {
                break;
            }
            expected = found;
        }
        self.roll.ledger = Ledger::dealing(self.seed, best.1);
        Ok(())
    }

    fn roll_next(&mut self) -> Result<String, Stop> {
        self.rehearse()?;
        self.roll.afresh(&self.prompt.entry, self.seed)?;
        self.seed = self.seed.after(1);
        Ok(self.roll.text.clone())
    }

    fn draw_unique(&mut self) -> Result<Vec<Told>, Stop> {
        let wanted = self.left;
        if wanted > MOST_UNIQUE {
            return Err(Cause::TooManyUnique.into());
        }
        self.rehearse()?;
        let (mut results, mut seen) = (Vec::new(), HashSet::new());
        let (mut repeats, mut bytes, mut is_countable) = (0, 0, self.prompt.allocated.is_empty());
        while self.left > 0 {
            let ledger = self.roll.ledger.clone();
            let text = self.roll_next()?;
            if seen.insert(text.clone()) {
                let told = self.tell(text);
                bytes += told.text.len() + told.trace.len();
                results.push(told);
                (self.left, repeats) = (self.left - 1, 0);
            } else {
                self.roll.ledger.take_back_to(ledger);
                repeats += 1;
            }
            let found = results.len();
            if bytes > MOST_KEPT_BYTES {
                return Err(Cause::TooManyUnique.into());
            } else if repeats == MOST_REPEATS {
                return Err(Cause::NothingNew { wanted, found }.into());
            } else if repeats == PATIENCE && std::mem::take(&mut is_countable) {
                results.extend(self.draw_rest(wanted, &seen)?);
            }
        }
        Ok(results)
    }

    /// Draws the remaining results from the exact list of outcomes, so that a rare result costs no
    /// more than a common one.
    fn draw_rest(&mut self, wanted: u64, seen: &HashSet<String>) -> Result<Vec<Told>, Stop> {
        let Some(mut odds) = self.roll.odds(&self.prompt.entry)? else {
            return Ok(Vec::new());
        };
        let found = odds.len();
        if (found as u64) < wanted {
            return Err(Cause::TooFew { wanted, found }.into());
        }
        odds.retain(|(text, _)| !seen.contains(text));
        let stream = &mut self.seed.stream("unique");
        let rest = in_drawn_order(odds, |&(_, probability)| probability, stream);
        let trace = self.roll.trace.as_ref();
        let trace = trace.map_or("", |_| "(drawn from the list of results that were left)\n");
        let told = |(text, _)| Told {
            text,
            trace: trace.to_owned(),
        };
        Ok((rest.take(std::mem::take(&mut self.left) as usize).map(told)).collect())
    }
}

impl Iterator for Run<'_> {
    type Item = Result<String, Faults>;

    fn next(&mut self) -> Option<Self::Item> {
        let left = self.left.checked_sub(1)?;
        let result = self.roll_next();
        self.left = if result.is_ok() { left } else { 0 };
        Some(result.map_err(|stop| stop.explain(self.prompt.tables)))
    }
}
