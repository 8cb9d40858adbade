//! One roll in progress: its text, its variables and its limits.

use std::{collections::BTreeMap, sync::Arc};

use tumbletide_base::{
    files::{Faults, Name, chain},
    seed::Seed,
};

use super::{Ledger, Trace, census::CensusKey, fate::Fate, filter_cache::FilterCache};
use crate::{
    Tables,
    amount::Amount,
    book::{Origin, RowId, TableId},
    cause::{Cause, MOST_DEPTH, MOST_RESULT_BYTES, MOST_STEPS},
    reading::parse_sum,
    syntax::{Bracket, Condition, Entry, Part, Subject, Test, Text, Variable},
};

pub(crate) type Inputs = BTreeMap<Name, String>;
pub(super) type Rolled<T = ()> = Result<T, Stop>;

pub(crate) struct Roll<'a> {
    pub(super) tables: &'a Tables,
    inputs: &'a Inputs,
    pub(super) fate: Fate,
    pub(super) memory: Memory,
    pub(super) filter_cache: FilterCache,
    pub text: String,
    pub ledger: Ledger,
    pub trace: Option<Trace>,
    depth: u32,
    steps: u64,
}

/// All that one part of a roll can leave for a later one.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    variables: BTreeMap<Name, (Arc<str>, Option<RowId>)>,
    catch: Catch,
}

/// Catches the first CSV row that is drawn while a variable is set, so that `$name.column` can read
/// that row later.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Catch {
    #[default]
    Off,
    Waiting,
    Row(RowId),
}

/// Why a roll failed. The line and the chain of tables are added as the error is passed up.
pub(crate) struct Stop(Box<(Cause, Option<Origin>, Vec<TableId>)>);

impl<'a> Roll<'a> {
    pub fn new(tables: &'a Tables, inputs: &'a Inputs) -> Self {
        Self {
            tables,
            inputs,
            fate: Fate::of(0.into()),
            memory: Memory::default(),
            filter_cache: FilterCache::default(),
            text: String::new(),
            ledger: Ledger::default(),
            trace: None,
            depth: 0,
            steps: 0,
        }
    }

    /// Rolls `prompt` from a clean state, and leaves the result in `text`.
    pub fn afresh(&mut self, prompt: &Entry, seed: Seed) -> Rolled {
        self.forget();
        self.fate = Fate::of(seed);
        self.entry(prompt)?;
        self.spend(0)
    }

    pub(super) fn forget(&mut self) {
        self.text.clear();
        if !self.memory.variables.is_empty() {
            self.memory.variables.clear();
        }
        (self.memory.catch, self.steps) = (Catch::Off, 0);
        if let Some(trace) = &mut self.trace {
            *trace = Trace::default();
        }
    }

    pub(super) fn entry(&mut self, entry: &Entry) -> Rolled {
        self.memory.catch.offer(entry.row);
        if let Some(trace) = &mut self.trace {
            trace.drew(entry.origin);
        }
        self.write(&entry.text)
            .map_err(|stop| stop.at(entry.origin))
    }

    pub(super) fn write(&mut self, text: &Text) -> Rolled {
        match text {
            Text::Plain(words) => self.text += words,
            Text::Mixed(parts) => {
                for part in &**parts {
                    match part {
                        Part::Words(words) => self.text += words,
                        Part::Bracket(bracket) if self.draw_plainly(bracket)? => {}
                        Part::Bracket(bracket) => self.bracket(bracket)?,
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn bracket(&mut self, bracket: &Bracket) -> Rolled {
        let start = self.text.len();
        if let Some(trace) = &mut self.trace {
            trace.open(&bracket.source);
        }
        if bracket.chance >= 1.0 || self.fate.chance(bracket.chance) {
            self.deeper(|roll| {
                if roll.fate.is_census() {
                    roll.merged(CensusKey::of(bracket), &|roll| roll.inside(bracket))
                } else {
                    roll.inside(bracket)
                }
            })?;
        }
        if let Some(trace) = &mut self.trace {
            trace.close(&self.text[start..]);
        }
        Ok(())
    }

    fn inside(&mut self, bracket: &Bracket) -> Rolled {
        match &bracket.steps {
            None => self.subject(bracket),
            Some(steps) => self.follow(bracket, steps),
        }
    }

    pub(super) fn subject(&mut self, bracket: &Bracket) -> Rolled {
        match &bracket.subject {
            Subject::Table(id) => self.table(*id, bracket),
            Subject::Computed(name) => self.computed(name, bracket),
            Subject::Choice(list) => self.choice(list, bracket),
            Subject::Sum(sum) => self.write_sum(sum),
            Subject::Weight(sum) => self.write_weight(sum),
            Subject::Variable(variable) => self.variable(variable),
            Subject::Set(name, value) => self.set(name, value),
            Subject::If(condition, then, otherwise) => {
                let holds = self.holds(condition)?;
                self.write(if holds { then } else { otherwise })
            }
            Subject::Unknown(name) => Err(self.unknown(name)),
            Subject::Broken(cause) => Err(cause.clone().into()),
        }
    }

    fn computed(&mut self, name: &Text, bracket: &Bracket) -> Rolled {
        let name = self.aside(name)?;
        match self.tables.names.find(name.trim()) {
            Some(id) => self.table(id, bracket),
            None => match parse_sum(name.trim())? {
                Some(sum) => self.write_sum(&sum),
                None => Err(self.unknown(name.trim())),
            },
        }
    }

    fn unknown(&self, name: &str) -> Stop {
        self.tables.unknown(name).into()
    }

    pub(super) fn variable(&mut self, variable: &Variable) -> Rolled {
        let Variable { name, column, .. } = variable;
        let input = || self.inputs.get(name).or(self.tables.defaults.get(name));
        let (value, row) = match self.memory.variables.get(name) {
            Some((value, row)) => (&**value, *row),
            None => match input() {
                Some(value) => (value.as_str(), None),
                None if variable.may_be_unset => return Ok(()),
                None => return Err(Cause::Unset(name.to_string()).into()),
            },
        };
        let Some(column) = column else {
            self.text += value;
            self.memory.catch.offer(row);
            return Ok(());
        };
        let row = row.ok_or_else(|| Cause::NoRow(name.to_string()))?;
        let sheet = self.tables.sheet(row);
        let cell = sheet.cell(row, sheet.column(column)?);
        cell.map_or(Ok(()), |cell| self.write(&cell.text))
    }

    fn set(&mut self, name: &Name, value: &Text) -> Rolled {
        let outer = std::mem::replace(&mut self.memory.catch, Catch::Waiting);
        let value = self.captured(|roll| roll.write(value))?;
        let row = match std::mem::replace(&mut self.memory.catch, outer) {
            Catch::Row(row) => Some(row),
            _ => None,
        };
        (self.memory.variables).insert(name.clone(), (value.into(), row));
        Ok(())
    }

    fn holds(&mut self, condition: &Condition) -> Rolled<bool> {
        'any: for tests in &condition.0 {
            for test in tests {
                if !self.passes(test)? {
                    continue 'any;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn passes(&mut self, test: &Test) -> Rolled<bool> {
        let left = self.aside(&test.left)?;
        Ok(match &test.against {
            Some((comparison, right)) => comparison.holds(&left, &self.aside(right)?)?,
            None => !left.trim().is_empty() && Amount::of(&left).ok() != Some(Amount::ZERO),
        })
    }

    /// Rolls text that is used, and not shown.
    pub(super) fn aside(&mut self, text: &Text) -> Rolled<String> {
        self.unshown(|roll| roll.write(text))
    }

    /// Gives what `part` writes, without showing it. A variable that is being set does not keep a
    /// row that `part` draws.
    pub(super) fn unshown(&mut self, part: impl FnOnce(&mut Self) -> Rolled) -> Rolled<String> {
        let outer = std::mem::take(&mut self.memory.catch);
        let text = self.captured(part);
        self.memory.catch = outer;
        text
    }

    /// Takes what `part` writes back out of the result.
    pub(super) fn captured(&mut self, part: impl FnOnce(&mut Self) -> Rolled) -> Rolled<String> {
        /// Copying this much costs about as much as a bracket.
        const STEP_BYTES: usize = 64;
        let start = self.text.len();
        part(self)?;
        self.spend(((self.text.len() - start) / STEP_BYTES) as u64)?;
        let captured = self.text[start..].to_owned();
        self.text.truncate(start);
        Ok(captured)
    }

    /// Runs `part` one level down, on a stack that grows as it must.
    pub(super) fn deeper<T>(&mut self, part: impl FnOnce(&mut Self) -> Rolled<T>) -> Rolled<T> {
        const LEVELS_BETWEEN_LOOKS: u32 = 4;
        const LEAST_STACK_BYTES: usize = 256 << 10;
        const NEW_STACK_BYTES: usize = 4 << 20;
        if self.depth == MOST_DEPTH {
            return Err(Cause::TooDeep.into());
        }
        self.spend(1)?;
        self.depth += 1;
        let result = if self.depth.is_multiple_of(LEVELS_BETWEEN_LOOKS) {
            stacker::maybe_grow(LEAST_STACK_BYTES, NEW_STACK_BYTES, || part(self))
        } else {
            part(self)
        };
        self.depth -= 1;
        result
    }

    pub(super) fn steps_left(&self) -> u64 {
        MOST_STEPS.saturating_sub(self.steps)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Rolled {
        if self.text.len() > MOST_RESULT_BYTES {
            return Err(Cause::TooLong.into());
        }
        if let Fate::Census(census) = &mut self.fate {
            return census.spend(steps);
        }
        self.steps += steps;
        if self.steps > MOST_STEPS {
            return Err(Cause::TooManySteps.into());
        }
        Ok(())
    }
}

impl Memory {
    pub fn is_catching(&self) -> bool {
        self.catch == Catch::Waiting
    }

    /// A measure of what it costs to copy and to compare.
    pub fn bytes(&self) -> usize {
        (self.variables.values().map(|(value, _)| 64 + value.len())).sum()
    }
}

impl Catch {
    fn offer(&mut self, row: Option<RowId>) {
        if let (Self::Waiting, Some(row)) = (*self, row) {
            *self = Self::Row(row);
        }
    }
}

impl Stop {
    pub fn cause(&self) -> &Cause {
        &self.0.0
    }

    pub(super) fn at(mut self, origin: Option<Origin>) -> Self {
        self.0.1 = self.0.1.or(origin);
        self
    }

    pub(super) fn within(mut self, table: TableId) -> Self {
        self.0.2.push(table);
        self
    }

    pub fn explain(self, tables: &Tables) -> Faults {
        let (cause, origin, path) = *self.0;
        let names: Vec<_> = path.iter().rev().map(|&id| tables.name(id)).collect();
        if names.is_empty() {
            return tables.fault(origin, cause);
        }
        tables.fault(origin, format_args!("{cause} (rolling {})", chain(&names)))
    }
}

impl<T: Into<Cause>> From<T> for Stop {
    #[cold]
    fn from(cause: T) -> Self {
        Self((cause.into(), None, Vec::new()).into())
    }
}
