//! Places each entry of an allocated table once, among all the places where it is rolled.
//!
//! A run is rolled twice. The rehearsal only counts those places.

use std::{collections::BTreeMap, sync::Arc};

use super::{Roll, census::in_drawn_order, roll::Rolled};
use crate::{
    files::excerpt,
    seed::{Seed, Stream},
    tables::{Tables, book::TableId, cause::Cause, syntax::Bracket},
};

#[derive(Clone, Default)]
pub(in crate::tables) struct Ledger {
    accounts: BTreeMap<TableId, Account>,
    /// A rehearsal has none.
    dealer: Option<(Seed, Stream)>,
}

#[derive(Clone, Default)]
struct Account {
    places_left: u64,
    /// The entries, in the order in which they are placed.
    order: Option<Arc<[u32]>>,
    placed: usize,
}

impl Roll<'_> {
    pub(super) fn allocated(&mut self, id: TableId, bracket: &Bracket) -> Rolled {
        let tables = self.tables;
        match bracket.steps.as_deref() {
            _ if self.fate.is_census() => Err(Cause::Allocated(excerpt(tables.name(id))).into()),
            Some(steps) if steps.has_neighbours => Err(Cause::NotForAllocated("neighbours").into()),
            Some(steps) if !steps.filters.is_empty() => Err(Cause::NotForAllocated("where").into()),
            _ => match self.ledger.visit(tables, id) {
                Some(place) => self.entry(&tables[id].list.entries[place]),
                None => Ok(()),
            },
        }
    }
}

impl Ledger {
    /// Ends the rehearsal.
    pub fn begin_dealing(&mut self, seed: Seed) {
        self.dealer = Some((seed, seed.stream("allocation")));
    }

    /// Undoes the places of a result that was dropped. The dealer's dice stay rolled.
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
        let account = self.accounts.entry(id).or_default();
        let Some((seed, stream)) = &mut self.dealer else {
            account.places_left += 1;
            return None;
        };
        let order = account.order.get_or_insert_with(|| {
            let list = &tables[id].list;
            let weight = |&place: &u32| list.entries[place as usize].weight;
            let stream = &mut seed.stream(tables.name(id));
            in_drawn_order(list.pool.members.clone(), weight, stream).collect()
        });
        // This chance makes every choice of places equally likely, and is 1 when they run short.
        let share = (order.len() - account.placed) as f64 / account.places_left.max(1) as f64;
        account.places_left = account.places_left.saturating_sub(1);
        stream.chance(share).then(|| {
            account.placed += 1;
            order[account.placed - 1] as usize
        })
    }
}
