//! Which tables roll which, and which of them can ever finish.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{
    Tables,
    amount::Amount,
    book::TableId,
    syntax::{Bracket, Entry, Part, Subject, Text},
};

pub(super) struct Links<'a> {
    tables: &'a Tables,
    /// For each table, the tables that its entries with a weight above 0 may roll.
    calls: Vec<Calls>,
}

#[derive(Default)]
struct Calls {
    named: Vec<TableId>,
    computed: Vec<Pattern>,
}

/// The fixed start and end, in lower case, of a table's name that is computed during a roll.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern(String, String);

impl<'a> Links<'a> {
    pub fn of(tables: &'a Tables) -> Self {
        let calls = (tables.all.iter().map(|table| Calls::of(table.list.live()))).collect();
        Self { tables, calls }
    }

    /// The tables that `entry` leads to by their written names.
    pub fn surely_reach(&self, entry: &Entry) -> Vec<TableId> {
        self.spread(Calls::of([entry]), false)
    }

    /// The tables of `surely_reach`, and every table that a computed name might match.
    pub fn may_reach(&self, entry: &Entry) -> Vec<TableId> {
        self.spread(Calls::of([entry]), true)
    }

    pub fn may_reach_from(&self, named: Vec<TableId>) -> Vec<TableId> {
        let computed = Vec::new();
        self.spread(Calls { named, computed }, true)
    }

    /// The tables that no other might roll, not even by an entry with no weight.
    pub fn uncalled(&self) -> Vec<TableId> {
        let mut is_called = vec![false; self.calls.len()];
        let mut patterns = HashMap::new();
        for caller in self.tables.ids() {
            let calls = Calls::of(&self.tables[caller].list.entries);
            for id in calls.named.into_iter().filter(|&id| id != caller) {
                is_called[id.0] = true;
            }
            patterns.extend(calls.computed.into_iter().map(|pattern| (pattern, caller)));
        }
        for (pattern, &caller) in &patterns {
            for id in self.matching(pattern).filter(|&id| id != caller) {
                is_called[id.0] = true;
            }
        }
        self.tables.ids().filter(|id| !is_called[id.0]).collect()
    }

    fn spread(&self, first: Calls, is_hopeful: bool) -> Vec<TableId> {
        let (mut is_seen, mut patterns) = (vec![false; self.calls.len()], HashSet::new());
        let mut waiting = vec![&first];
        while let Some(calls) = waiting.pop() {
            let is_new = |pattern: &&Pattern| is_hopeful && patterns.insert((*pattern).clone());
            let computed = calls.computed.iter().filter(is_new);
            let computed = computed.flat_map(|pattern| self.matching(pattern));
            for id in calls.named.iter().copied().chain(computed) {
                if !std::mem::replace(&mut is_seen[id.0], true) {
                    waiting.push(&self.calls[id.0]);
                }
            }
        }
        self.tables.ids().filter(|id| is_seen[id.0]).collect()
    }

    fn matching(&self, Pattern(start, end): &Pattern) -> impl Iterator<Item = TableId> {
        self.tables.ids().filter(move |&id| {
            let name = self.tables.name(id).to_lowercase();
            name.starts_with(start) && name.ends_with(end)
        })
    }

    /// Each loop that a roll of one of `starts` could never leave, as a chain back to its first
    /// table.
    pub fn endless_loops(&self, starts: &[TableId]) -> Vec<Vec<TableId>> {
        let ends = self.endings();
        // For each table, the start whose walk first reached it.
        let mut walked_from = vec![None; ends.len()];
        let mut loops = Vec::new();
        for &start in starts.iter().filter(|id| !ends[id.0]) {
            let (mut walk, mut here) = (Vec::new(), start);
            while walked_from[here.0].is_none() {
                walked_from[here.0] = Some(start);
                walk.push(here);
                let mut entries = self.tables[here].list.live();
                here = (entries.find_map(|entry| holds_up(&entry.text, &ends)))
                    .expect("a table that can't end calls another");
            }
            if let Some(first) = walk.iter().position(|&id| id == here) {
                loops.push([&walk[first..], &[here]].concat());
            }
        }
        loops
    }

    /// Whether each table has some way to finish.
    fn endings(&self) -> Vec<bool> {
        let count = self.calls.len();
        let mut callers = vec![Vec::new(); count];
        for (caller, calls) in self.calls.iter().enumerate() {
            calls.named.iter().for_each(|id| callers[id.0].push(caller));
        }
        let (mut ends, mut is_waiting) = (vec![false; count], vec![true; count]);
        let mut waiting: VecDeque<_> = (0..count).rev().collect();
        while let Some(index) = waiting.pop_front() {
            is_waiting[index] = false;
            let table = &self.tables.all[index];
            ends[index] = table.heading.is_allocated
                || table.list.pool.members.is_empty()
                || (table.list.live()).any(|entry| holds_up(&entry.text, &ends).is_none());
            for &caller in callers[index].iter().filter(|_| ends[index]) {
                if !ends[caller] && !std::mem::replace(&mut is_waiting[caller], true) {
                    waiting.push_back(caller);
                }
            }
        }
        ends
    }
}

/// If `text` can't finish without rolling a table that is not known to end, gives such a table.
fn holds_up(text: &Text, ends: &[bool]) -> Option<TableId> {
    let is_sure = |bracket: &&Bracket| {
        let steps = bracket.steps.as_deref();
        bracket.chance >= 1.0
            && steps.is_none_or(|steps| {
                is_at_least_once(steps.times.as_ref()) && steps.filters.is_empty()
            })
    };
    (text.brackets().filter(is_sure)).find_map(|bracket| match &bracket.subject {
        Subject::Table(id) => (!ends[id.0]).then_some(*id),
        Subject::Computed(text) | Subject::Set(_, text) => holds_up(text, ends),
        Subject::If(_, then, otherwise) => holds_up(then, ends).and(holds_up(otherwise, ends)),
        Subject::Choice(list) => {
            let sides = list.live().map(|side| holds_up(&side.text, ends));
            sides.reduce(Option::and).flatten()
        }
        _ => None,
    })
}

fn is_at_least_once(times: Option<&Text>) -> bool {
    match times {
        None => true,
        Some(Text::Plain(count)) => Amount::of(count).is_ok_and(|count| count >= 1.into()),
        Some(Text::Mixed(_)) => false,
    }
}

impl Calls {
    fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut calls = Self::default();
        for entry in entries {
            entry.visit(&mut |bracket| match &bracket.subject {
                Subject::Table(id) => calls.named.push(*id),
                Subject::Computed(name) => calls.computed.push(Pattern::of(name)),
                _ => {}
            });
            // `[$b.Hoard]` rolls a cell of some sheet, and each has a table such as `beasts.Hoard`.
            let columns = entry.variables().into_iter().flat_map(|it| &it.column);
            (calls.computed).extend(columns.map(|name| Pattern(String::new(), format!(".{name}"))));
        }
        calls.named.sort_unstable();
        calls.named.dedup();
        calls
    }
}

impl Pattern {
    fn of(name: &Text) -> Self {
        let words = |part: Option<&Part>| match part {
            Some(Part::Words(words)) => words.trim().to_lowercase(),
            _ => String::new(),
        };
        match name {
            Text::Plain(name) => Self(name.to_lowercase(), String::new()),
            Text::Mixed(parts) => Self(words(parts.first()), words(parts.last())),
        }
    }
}
