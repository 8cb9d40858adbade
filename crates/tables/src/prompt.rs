//! A line of text with brackets in it, made ready to roll.

use std::{collections::BTreeSet, fmt};

use tumbletide_base::{
    files::{Faults, Name, UnknownName},
    seed::Seed,
};

use super::{
    Run, Tables,
    book::TableId,
    links::Links,
    reading::Parser,
    rolling::{Inputs, Roll},
    syntax::Entry,
};

/// What to roll, and the inputs that it is rolled with. [`Tables::prompt`] makes one.
#[derive(Clone, Debug)]
pub struct Prompt<'a> {
    pub(super) tables: &'a Tables,
    pub(super) entry: Entry,
    pub(super) inputs: Inputs,
    /// The tables marked `[allocate]` that the prompt may roll.
    pub(super) allocated: Vec<TableId>,
}

/// A prompt that has been read, and can be kept apart from its tables.
#[derive(Clone, Debug)]
pub struct Prepared {
    entry: Entry,
    allocated: Vec<TableId>,
}

/// The outcomes of a prompt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Odds {
    /// All of them, likeliest first.
    Exact(Vec<Outcome>),
    /// The outcomes are endless, or listing them would pass a limit.
    TooMany,
}

/// One text that a prompt can give.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The whole result.
    pub text: String,
    /// From 0 to 1.
    pub probability: f64,
}

/// Shows twelve significant digits, which is as many as survive the arithmetic.
pub struct Probability(pub f64);

impl Tables {
    /// Reads a prompt, such as `[d4] [Gem; plural]`.
    ///
    /// # Errors
    ///
    /// With every fault in the prompt and in the tables that it is sure to be able to reach.
    pub fn prompt(&self, text: &str) -> Result<Prompt<'_>, Faults> {
        self.prompt_with(text, Inputs::new())
    }

    /// As [`Self::prompt`], with inputs. Knowing them, it can report an input's name that was
    /// written as a table's.
    #[doc(hidden)]
    pub fn prompt_with(&self, text: &str, inputs: Inputs) -> Result<Prompt<'_>, Faults> {
        let mut prompt = self.prompt_of(self.prepare(text));
        (self.faults_in_reach(&prompt.entry, &Links::of(self), &inputs)).or(())?;
        for (name, value) in &inputs {
            prompt = prompt.with(name.as_str(), value);
        }
        Ok(prompt)
    }

    /// Reads a prompt without looking for faults, for tables that have been checked already. Any
    /// fault is then found only by the roll that meets it.
    #[doc(hidden)]
    pub fn prepare(&self, text: &str) -> Prepared {
        let entry = Parser::new(&self.names).prompt(&on_one_line(text));
        let mut allocated = Vec::new();
        if self.all.iter().any(|table| table.heading.is_allocated) {
            allocated = Links::of(self).may_reach(&entry);
            allocated.retain(|&id| self[id].heading.is_allocated);
        }
        Prepared { entry, allocated }
    }

    /// `prepared` must be from these tables.
    #[doc(hidden)]
    pub fn prompt_of(&self, prepared: Prepared) -> Prompt<'_> {
        let Prepared { entry, allocated } = prepared;
        Prompt {
            tables: self,
            entry,
            inputs: Inputs::new(),
            allocated,
        }
    }
}

impl Prompt<'_> {
    /// Gives the variable `$name` a value to start with. The value is only ever text.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.inputs.insert(Name::new(name), on_one_line(value));
        self
    }

    /// One result. The same tables, inputs and seed always give the same one.
    ///
    /// # Errors
    ///
    /// If the roll meets a fault or passes a limit.
    pub fn roll(&self, seed: Seed) -> Result<String, Faults> {
        self.run(seed, 1).collect()
    }

    /// `count` results, for `seed` and the seeds after it. Each entry of an allocated table is
    /// placed once among them.
    pub fn run(&self, seed: Seed, count: u64) -> Run<'_> {
        Run::new(self, seed, count)
    }

    /// Every outcome with its true probability.
    ///
    /// # Errors
    ///
    /// If any roll could meet a fault, or could reach an allocated table.
    pub fn odds(&self) -> Result<Odds, Faults> {
        let odds = Roll::new(self.tables, &self.inputs).odds(&self.entry);
        let odds = odds.map_err(|stop| stop.explain(self.tables))?;
        Ok(odds.map_or(Odds::TooMany, |odds| Odds::Exact(likeliest_first(odds))))
    }

    /// An estimate of the odds, from the results of a run.
    #[doc(hidden)]
    pub fn sample(&self, seed: Seed, count: u64) -> Result<Vec<Outcome>, Faults> {
        let shares = self.run(seed, count).tally()?.into_iter();
        Ok(likeliest_first(
            shares.map(|(text, times)| (text, times as f64 / count as f64)),
        ))
    }

    /// The inputs that nothing reads, which are probably misspelt.
    #[doc(hidden)]
    pub fn idle_inputs(&self) -> Vec<UnknownName> {
        let tables = self.tables.all.iter().flat_map(|table| &table.list.entries);
        let read: BTreeSet<_> = tables
            .chain([&self.entry])
            .flat_map(Entry::variables)
            .map(|variable| &variable.name)
            .collect();
        let idle = self.inputs.keys().filter(|name| !read.contains(name));
        let known = || read.iter().map(|name| name.as_str());
        (idle.map(|name| UnknownName::new("input", name.as_str(), known()))).collect()
    }
}

/// Turns line breaks into spaces, since a result must be one line.
fn on_one_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(['\r', '\n', '\0'], " ")
}

/// Outcomes that are equally likely keep their order.
fn likeliest_first(odds: impl IntoIterator<Item = (String, f64)>) -> Vec<Outcome> {
    let outcome = |(text, probability)| Outcome { text, probability };
    let mut outcomes: Vec<_> = odds.into_iter().map(outcome).collect();
    outcomes.sort_by_cached_key(|outcome| {
        std::cmp::Reverse(Probability(outcome.probability).rounded().to_bits())
    });
    outcomes
}

impl Probability {
    fn rounded(&self) -> f64 {
        format!("{:.11e}", self.0).parse().unwrap_or(self.0)
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.rounded() {
            tiny if tiny > 0.0 && tiny < 1e-12 => write!(formatter, "{tiny:e}"),
            usual => write!(formatter, "{usual}"),
        }
    }
}

/// Reads `NAME=VALUE`.
pub fn parse_input(text: &str) -> Result<(Name, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or_default();
    let name = name.trim().trim_start_matches('$');
    let is_word = name
        .chars()
        .all(|mark| mark.is_alphanumeric() || mark == '_');
    if !is_word || !name.starts_with(|first: char| !first.is_ascii_digit()) {
        return Err("give a name of letters, digits and _, then = and a value, as in zone=swamp");
    }
    Ok((Name::new(name), value.trim().to_owned()))
}
