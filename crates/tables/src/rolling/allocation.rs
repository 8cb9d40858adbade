//! Deals out the entries of a table marked `[allocate]`, so that each comes up once in a run. A
//! place is one roll of such a table, and gets either one entry or nothing.
//!
//! A run is rehearsed first, to count those places. A place may lie in another table's entry or
//! `else`, and so depend on how that table is dealt. The rehearsal is therefore repeated, each time
//! with the last one's counts, until they stay the same.

use std::{collections::BTreeMap, sync::Arc};

use tumbletide_base::{
    files::excerpt,
    seed::{Seed, Stream},
};

use super::{Roll, census::in_drawn_order, fate::Fate, roll::Rolled};
use crate::{Tables, book::TableId, cause::Cause, syntax::Bracket};

/// How many places a run has for each table.
pub(crate) type Places = BTreeMap<TableId, u64>;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// `None` in a run that has no allocated table.
    seed: Option<Seed>,
    expected: Arc<Places>,
    accounts: BTreeMap<TableId, Account>,
    dealers: BTreeMap<TableId, Dealer>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    visits: u64,
    placed: usize,
}

/// Each table has its own random stream, so that dealing one leaves the others as they were.
#[derive(Clone)]
struct Dealer {
    /// The entries, in the order in which they are placed.
    order: Arc<[u32]>,
    stream: Stream,
}

impl Roll<'_> {
    pub(super) fn allocated(&mut self, id: TableId, bracket: &Bracket) -> Rolled {
        let tables = self.tables;
        match bracket.steps.as_deref() {
            _ if self.fate.is_census() => Err(Cause::Allocated(excerpt(tables.name(id))).into()),
            Some(steps) if steps.has_neighbours => Err(Cause::NotForAllocated("neighbours").into()),
            Some(steps) if !steps.filters.is_empty() => Err(Cause::NotForAllocated("where").into()),
            _ => self.with_own_dice(|roll| match roll.ledger.visit(tables, id) {
                Some(place) => roll.entry(&tables[id].list.entries[place]),
                None => Ok(()),
            }),
        }
    }

    /// Runs `part`, which depends on what is placed, on its own random stream. It must not change
    /// the draws that follow it, or the run would not have the places that were counted.
    pub(super) fn with_own_dice(&mut self, part: impl FnOnce(&mut Self) -> Rolled) -> Rolled {
        let (Fate::Dice(stream), Some(_)) = (&mut self.fate, self.ledger.seed) else {
            return part(self);
        };
        let own = Fate::Dice(stream.fork());
        let outer = std::mem::replace(&mut self.fate, own);
        let result = part(self);
        self.fate = outer;
        result
    }
}

impl Ledger {
    /// A table with no count in `expected` gives its entries to the first places that roll it.
    pub fn dealing(seed: Seed, expected: Places) -> Self {
        Self {
            seed: Some(seed),
            expected: expected.into(),
            ..Self::default()
        }
    }

    /// How many places the run has reached so far, for each table.
    pub fn places(&self) -> Places {
        (self
            .accounts
            .iter()
            .map(|(&id, account)| (id, account.visits)))
        .collect()
    }

    /// Undoes the places of a result that was dropped. The dealers' streams are not rewound.
    pub fn take_back_to(&mut self, earlier: Self) {
        self.accounts = earlier.accounts;
    }

    /// How many of the table's entries have had no place.
    pub fn unplaced(&self, tables: &Tables, id: TableId) -> usize {
        let placed = self.accounts.get(&id).map_or(0, |account| account.placed);
        tables[id].list.pool.members.len() - placed
    }

    /// The entry that goes in this place, if any.
    fn visit(&mut self, tables: &Tables, id: TableId) -> Option<usize> {
        let seed = self.seed?;
        let Dealer { order, stream } = self.dealers.entry(id).or_insert_with(|| {
            let (list, mut stream) = (&tables[id].list, seed.stream(tables.name(id)));
            let weight = |&place: &u32| list.entries[place as usize].weight;
            let order = in_drawn_order(list.pool.members.clone(), weight, &mut stream).collect();
            Dealer { order, stream }
        });
        let account = self.accounts.entry(id).or_default();
        let expected = self.expected.get(&id).copied().unwrap_or(0);
        let places_left = expected.saturating_sub(account.visits).max(1);
        account.visits += 1;
        // This chance makes every choice of places equally likely. It reaches 1 when there are no
        // more places left than entries.
        let share = (order.len() - account.placed) as f64 / places_left as f64;
        stream.chance(share).then(|| {
            account.placed += 1;
            order[account.placed - 1] as usize
        })
    }
}
