//! Draws from the rows that pass a `where`.

use std::{collections::HashMap, sync::Arc};

use tumbletide_base::files::{Name, UnknownName, excerpt};

use super::{
    Roll, Stop,
    column_index::TableIndex,
    fate::Fate,
    filter::{Filter, filters, first_passed, fits},
    roll::Rolled,
};
use crate::{
    Tables,
    book::TableId,
    candidates::Candidates,
    cause::Cause,
    syntax::{Bracket, Condition, Steps, comparable},
};

/// Testing this many rows counts as one step of a roll.
const STEP_ROWS: usize = 16;
/// The cache is emptied when it would hold more than this many entries in all.
const MOST_SIFTED: usize = 4_000_000;
/// If more rows than this may pass, this many are tried at random before all are searched.
const RANDOM_TRIES: usize = 64;

#[derive(Default)]
pub(super) struct FilterCache {
    /// The entries that passed, keyed by the table, the bracket's text, and its tests' columns and
    /// values.
    pools: HashMap<(TableId, Box<str>, Vec<String>), Arc<Candidates>>,
    pooled: usize,
    indices: HashMap<TableId, TableIndex>,
}

impl Roll<'_> {
    pub(super) fn filtered(&mut self, id: TableId, bracket: &Bracket, steps: &Steps) -> Rolled {
        let (tables, mut words) = (self.tables, Vec::new());
        for text in steps.filters.iter().flat_map(Condition::texts) {
            words.push(self.aside(text)?);
        }
        if !steps.has_neighbours
            && let Some(place) = self.try_at_random(id, steps, &words)?
        {
            return self.entry(&tables[id].list.entries[place]);
        }
        let key = (id, bracket.source.clone(), words);
        let pool = if let Some(pool) = self.filter_cache.pools.get(&key) {
            pool.clone()
        } else {
            let pool = Arc::new(self.sift(id, &filters(steps, &key.2))?);
            self.filter_cache.keep(key.clone(), pool.clone());
            pool
        };
        if self.draw(&tables[id].list, &pool, bracket)? {
            return Ok(());
        }
        Err(self.no_match(id, &key.2).into())
    }

    /// Tries rows until one passes, which gives each its true odds. A search of many rows for each
    /// new value, as in `where Level < $l`, would take quadratic time.
    fn try_at_random(
        &mut self,
        id: TableId,
        steps: &Steps,
        words: &[String],
    ) -> Rolled<Option<usize>> {
        let (tables, list) = (self.tables, &self.tables[id].list);
        let is_suited =
            list.entries.len() > RANDOM_TRIES && list.pool.fixed_alias_table().is_some();
        let (Fate::Dice(stream), true) = (&mut self.fate, is_suited) else {
            return Ok(None);
        };
        let filters = filters(steps, words);
        let (index, is_faultless) = self.filter_cache.index(tables, id, &filters)?;
        let (narrowest, lists) = index.narrowest(&filters);
        let count: usize = lists.iter().map(|places| places.len()).sum();
        if !is_faultless || count <= RANDOM_TRIES {
            return Ok(None);
        }
        for _ in 0..RANDOM_TRIES {
            let (mut from, mut drawn) = (0, stream.below(count));
            while drawn >= lists[from].len() {
                (from, drawn) = (from + 1, drawn - lists[from].len());
            }
            let place = lists[from][drawn] as usize;
            let entry = &list.entries[place];
            // A row that passes on both sides of an `or` must not count twice.
            if let Some(row) = entry.row
                && stream.chance(entry.weight / index.heaviest_weight)
                && first_passed(tables, row, narrowest)? == Some(from)
                && fits(tables, row, &filters)?
            {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn sift(&mut self, id: TableId, filters: &[Filter]) -> Rolled<Candidates> {
        let (tables, entries) = (self.tables, &self.tables[id].list.entries);
        let mut candidates = self
            .filter_cache
            .index(tables, id, filters)?
            .0
            .narrowest(filters)
            .1
            .concat();
        candidates.sort_unstable();
        candidates.dedup();
        self.spend((candidates.len() / STEP_ROWS) as u64)?;
        let mut places = Vec::new();
        for place in candidates {
            let entry = &entries[place as usize];
            let fits = entry
                .row
                .map_or(Ok(false), |row| fits(tables, row, filters));
            places.extend(
                fits.map_err(|cause| Stop::from(cause).at(entry.origin))?
                    .then_some(place),
            );
        }
        Ok(Candidates::new(entries, places))
    }

    fn no_match(&self, id: TableId, words: &[String]) -> Cause {
        let meant = words.chunks(2).find_map(|pair| {
            let index = self
                .filter_cache
                .indices
                .get(&id)?
                .values(&Name::new(&pair[0]))?;
            let mut known: Vec<_> = index.keys().map(String::as_str).collect();
            known.sort_unstable();
            UnknownName::meant(&pair[1], known)
                .filter(|_| !index.contains_key(&comparable(&pair[1])))
        });
        let tests: Vec<_> = words.chunks(2).map(|pair| pair.join(": ")).collect();
        let advice = meant.map_or_else(String::new, |value| {
            format!("; did you mean `{}`?", excerpt(value))
        });
        Cause::NoMatch(
            excerpt(self.tables.name(id)),
            excerpt(&tests.join(", ")),
            advice,
        )
    }
}

impl FilterCache {
    fn keep(&mut self, key: (TableId, Box<str>, Vec<String>), pool: Arc<Candidates>) {
        let size = 16 + pool.members.len() + key.2.iter().map(String::len).sum::<usize>();
        if self.pooled + size > MOST_SIFTED {
            (self.pools, self.pooled) = Default::default();
        }
        self.pooled += size;
        self.pools.insert(key, pool);
    }

    /// The table's index, made ready for `filters`, and whether every row can be tested without a
    /// fault.
    fn index(
        &mut self,
        tables: &Tables,
        id: TableId,
        filters: &[Filter],
    ) -> Rolled<(&TableIndex, bool)> {
        let index = (self.indices.entry(id)).or_insert_with(|| TableIndex::new(tables, id));
        let mut is_faultless = true;
        for test in filters.iter().flatten().flatten() {
            tables.check_column(id, &test.column)?;
            is_faultless &= index.prepare(tables, id, test);
        }
        Ok((index, is_faultless))
    }
}
