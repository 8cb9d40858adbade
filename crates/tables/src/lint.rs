//! Finds what is wrong with tables without rolling them.

use std::collections::{BTreeSet, HashSet};

use tumbletide_base::files::{Faults, Findings, Name, chain, excerpt};

use super::{
    Tables,
    book::{Kind, TableId},
    cause::Cause,
    links::Links,
    rolling::Inputs,
    syntax::{Bracket, Entry, Subject, Text},
};

#[derive(Debug, thiserror::Error)]
enum Finding<'a> {
    #[error("`{0}` is unreachable; if it is for prompts, mark it `[start]`")]
    Unreachable(&'a str),
    #[error("nothing sets `${0}`, so it must come from `--set`; `>>[${0} = …]` gives it a default")]
    NeverSet(&'a Name),
    #[error(
        "an allocated entry is placed whatever its `[^…]`; put the condition where it is rolled"
    )]
    ScaledAllocation,
}

impl Tables {
    #[doc(hidden)]
    pub fn lint(&self) -> Findings {
        let links = Links::of(self);
        let is_own = |&id: &TableId| self[id].heading.kind != Kind::Alias;
        let all: Vec<_> = self.ids().filter(is_own).collect();
        let entries = || all.iter().flat_map(|&id| &self[id].list.entries);
        let mut faults = self.faults_in(&all, entries(), &links, &Inputs::new());
        let mut warnings = self.doubts.clone();
        warnings.add(self.remarks.clone());

        let starts: Vec<_> = self.ids().filter(|&id| self[id].heading.is_start).collect();
        if starts.is_empty() {
            warnings.add(self.guess_unreachable(&links));
        } else {
            faults.add(self.unreachable_from(starts, &links));
        }
        let mut is_set: BTreeSet<_> = self.defaults.keys().collect();
        for entry in entries() {
            entry.visit(&mut |bracket| {
                if let Subject::Set(name, _) = &bracket.subject {
                    is_set.insert(name);
                }
            });
        }
        for entry in entries() {
            let read = entry.variables().into_iter().map(|variable| &variable.name);
            for name in read.filter(|name| is_set.insert(name)) {
                warnings.add(self.fault(entry.origin, Finding::NeverSet(name)));
            }
        }
        Findings { faults, warnings }
    }

    /// The faults in `prompt` and in the tables that it leads to by name. This finds, before the
    /// first roll, faults that a roll would meet only by bad luck.
    pub(super) fn faults_in_reach(&self, prompt: &Entry, links: &Links, inputs: &Inputs) -> Faults {
        let reached = links.surely_reach(prompt);
        let entries = reached.iter().flat_map(|&id| self[id].list.live());
        self.faults_in(&reached, [prompt].into_iter().chain(entries), links, inputs)
    }

    fn faults_in<'a>(
        &self,
        tables: &[TableId],
        entries: impl Iterator<Item = &'a Entry>,
        links: &Links,
        inputs: &Inputs,
    ) -> Faults {
        let mut faults = Faults::default();
        for entry in entries {
            entry.visit(&mut |bracket| {
                if is_faulty(bracket) {
                    faults.add_with(|| self.fault(entry.origin, self.cause(bracket, inputs)));
                } else if let Err(cause) = self.check_filters(bracket) {
                    faults.add(self.fault(entry.origin, cause));
                }
            });
        }
        for table in tables.iter().map(|&id| &self[id]) {
            if table.list.pool.members.is_empty() {
                faults.add(self.fault(Some(table.heading.origin), table.barren()));
            }
            let is_scaled = |entry: &&Entry| table.heading.is_allocated && entry.scales.is_some();
            for entry in table.list.entries.iter().filter(is_scaled) {
                faults.add(self.fault(entry.origin, Finding::ScaledAllocation));
            }
        }
        for ids in links.endless_loops(tables) {
            let names: Vec<_> = ids.iter().map(|&id| self.name(id)).collect();
            let origin = Some(self[ids[0]].heading.origin);
            faults.add(self.fault(origin, Cause::Endless(chain(&names))));
        }
        faults
    }

    fn check_filters(&self, bracket: &Bracket) -> Result<(), Cause> {
        let filters = bracket.steps.iter().flat_map(|steps| &steps.filters);
        for test in filters.flat_map(|filter| filter.0.iter().flatten()) {
            if let (Subject::Table(id), Text::Plain(column)) = (&bracket.subject, &test.left) {
                self.check_column(*id, &Name::new(column))?;
            }
        }
        Ok(())
    }

    fn cause(&self, bracket: &Bracket, inputs: &Inputs) -> Cause {
        match &bracket.subject {
            Subject::Unknown(name) if inputs.contains_key(&Name::new(name)) => {
                Cause::InputAsTable(excerpt(name))
            }
            Subject::Unknown(name) => self.unknown(name),
            Subject::Broken(cause) => cause.clone(),
            _ => Cause::Weightless(excerpt(&bracket.source)),
        }
    }

    /// With no table marked as a start, any might be one, so these are only warnings.
    fn guess_unreachable(&self, links: &Links) -> Faults {
        let mut starts = links.uncalled();
        let mut warnings = Faults::default();
        let is_written = |id: &&TableId| self[**id].heading.kind == Kind::Written;
        if starts.iter().filter(is_written).count() > 1 {
            for heading in starts
                .iter()
                .filter(is_written)
                .map(|&id| &self[id].heading)
            {
                warnings.add(self.fault(Some(heading.origin), Finding::Unreachable(&heading.name)));
            }
        }
        if starts.is_empty() {
            starts.extend(self.ids().next());
        }
        warnings.add(self.unreachable_from(starts, links));
        warnings
    }

    fn unreachable_from(&self, starts: Vec<TableId>, links: &Links) -> Faults {
        let reached: HashSet<_> = links.may_reach_from(starts).into_iter().collect();
        let mut faults = Faults::default();
        for heading in self
            .ids()
            .filter(|id| !reached.contains(id))
            .map(|id| &self[id].heading)
        {
            if heading.kind == Kind::Written {
                faults.add(self.fault(Some(heading.origin), Finding::Unreachable(&heading.name)));
            }
        }
        faults
    }
}

fn is_faulty(bracket: &Bracket) -> bool {
    match &bracket.subject {
        Subject::Unknown(_) | Subject::Broken(_) => true,
        Subject::Choice(list) => list.pool.members.is_empty(),
        _ => false,
    }
}
