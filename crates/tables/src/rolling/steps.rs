//! Carries out a bracket's steps: repeats, unique draws, word forms and joins.

use std::collections::HashSet;

use super::{
    Roll,
    census::{CensusKey, in_drawn_order},
    fate::Fate,
    roll::Rolled,
};
use crate::{
    amount::Amount,
    cause::Cause,
    syntax::{Bracket, Steps, Subject},
};

/// After this many repeats in a row, a unique draw turns to the exact list of what is left.
pub(crate) const PATIENCE: u32 = 64;

/// The items of one bracket, in the order in which they were drawn.
struct Hand {
    wanted: u64,
    items: Vec<String>,
    seen: HashSet<String>,
}

impl Roll<'_> {
    pub(super) fn follow(&mut self, bracket: &Bracket, steps: &Steps) -> Rolled {
        let is_named = matches!(bracket.subject, Subject::Table(_) | Subject::Computed(_));
        let is_listed = is_named || matches!(bracket.subject, Subject::Choice(_));
        if !steps.filters.is_empty() && !is_named {
            return Err(Cause::NeedsTable("where").into());
        } else if steps.has_neighbours && !is_listed {
            return Err(Cause::NeedsTable("neighbours").into());
        }
        let wanted = match &steps.times {
            Some(times) => Amount::of(&self.aside(times)?)?.rounded_down().max(0) as u64,
            None => 1,
        };
        self.spend(wanted)?;
        let mut hand = Hand {
            wanted,
            items: Vec::new(),
            seen: HashSet::new(),
        };
        if steps.is_unique {
            self.deal_unique(bracket, steps, &mut hand)?;
        }
        while !hand.is_full() {
            hand.items
                .push(self.captured(|roll| roll.item(bracket, steps))?);
        }
        self.write_list(hand.items, steps.join.as_deref(), " and ")
    }

    fn item(&mut self, bracket: &Bracket, steps: &Steps) -> Rolled {
        let item = if steps.has_neighbours {
            // `offer` has already put each entry through `shaped`.
            match self.captured(|roll| roll.subject(bracket))? {
                none if none.is_empty() => self.shaped(steps, |_| Ok(()))?,
                offered => offered,
            }
        } else {
            self.shaped(steps, |roll| roll.subject(bracket))?
        };
        self.text += &item;
        Ok(())
    }

    /// What `part` writes, or the `else` text if that is empty, in the word forms that the steps
    /// ask for.
    pub(super) fn shaped(
        &mut self,
        steps: &Steps,
        part: impl FnOnce(&mut Self) -> Rolled,
    ) -> Rolled<String> {
        let mut item = self.captured(part)?;
        if let Some(otherwise) = &steps.otherwise {
            self.with_own_dice(|roll| {
                if item.trim().is_empty() {
                    item = roll.captured(|roll| roll.write(otherwise))?;
                }
                Ok(())
            })?;
        }
        for (form, count) in &steps.forms {
            let count = count.as_ref().map(|count| self.aside(count)).transpose()?;
            if count.map(|count| Amount::of(&count)).transpose()? != Some(1.into()) {
                self.spend(1 + item.len() as u64 / 64)?;
                item = form.apply(&item);
            }
        }
        Ok(item)
    }

    /// Empty items are left out. With no `join`, it reads as "A, B and C".
    pub(super) fn write_list(
        &mut self,
        mut items: Vec<String>,
        join: Option<&str>,
        last_gap: &str,
    ) -> Rolled {
        items.retain(|item| !item.is_empty());
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                let is_last = place + 1 == items.len();
                self.text += join.unwrap_or(if is_last { last_gap } else { ", " });
            }
            self.text += item;
            self.spend(0)?;
        }
        Ok(())
    }

    fn deal_unique(&mut self, bracket: &Bracket, steps: &Steps, hand: &mut Hand) -> Rolled {
        let item = |roll: &mut Self| roll.item(bracket, steps);
        let (mut repeats, mut is_countable) = (0, true);
        while !hand.is_full() {
            if self.fate.is_census() {
                let text = self.unseen(CensusKey::item_of(bracket), &item, &hand.seen)?;
                let text = text.ok_or_else(|| hand.too_few())?;
                hand.take(text);
            } else if repeats < PATIENCE || !is_countable {
                // A repeat must leave no mark on the variables.
                let before = self.memory.clone();
                self.spend(before.bytes() as u64 / 256 + 1)?;
                if hand.take(self.captured(item)?) {
                    repeats = 0;
                } else {
                    (self.memory, repeats) = (before, repeats + 1);
                }
            } else {
                is_countable = self.deal_from_census(&item, hand)?;
            }
        }
        Ok(())
    }

    /// Draws unique items from the exact list of outcomes. Gives false if they can't be listed.
    fn deal_from_census(
        &mut self,
        item: &dyn Fn(&mut Self) -> Rolled,
        hand: &mut Hand,
    ) -> Rolled<bool> {
        let Some(outcomes) = self.census_if_any(item)? else {
            return Ok(false);
        };
        let Fate::Dice(stream) = &mut self.fate else {
            return Ok(false);
        };
        for outcome in in_drawn_order(outcomes, |outcome| outcome.probability, stream) {
            let may_recur = outcome.text.is_empty();
            if hand.take(outcome.text) {
                // If this item changed the variables, the next has other odds and needs a new
                // census.
                let is_changed = self.memory != outcome.memory;
                self.memory = outcome.memory;
                if may_recur || is_changed || hand.is_full() {
                    return Ok(true);
                }
            }
        }
        Err(hand.too_few().into())
    }
}

impl Hand {
    fn is_full(&self) -> bool {
        self.items.len() as u64 >= self.wanted
    }

    /// Adds `item` if it is new, and gives whether it was. An empty item never counts as a repeat.
    fn take(&mut self, item: String) -> bool {
        let is_new = item.is_empty() || self.seen.insert(item.clone());
        self.items.extend(is_new.then_some(item));
        is_new
    }

    fn too_few(&self) -> Cause {
        Cause::TooFew {
            wanted: self.wanted,
            found: self.items.len(),
        }
    }
}
