//! Draws an entry from a table or a choice, by its weight.

use tumbletide_base::files::excerpt;

use super::{Roll, fate::Fate, roll::Rolled};
use crate::{
    book::{Table, TableId},
    candidates::{AliasTable, Candidates, List},
    cause::{Cause, MOST_WEIGHT},
    syntax::{Bracket, Entry, Steps, Subject},
    weight::parse_weight,
};

impl Roll<'_> {
    /// A fast path for a bracket that only names a table, in a roll that keeps no trace or row. It
    /// does what [`Self::bracket`] would, in fewer steps, and gives false if it does not apply.
    #[inline]
    pub(super) fn draw_plainly(&mut self, bracket: &Bracket) -> Rolled<bool> {
        let (&Subject::Table(id), None, 1.0) = (&bracket.subject, &bracket.steps, bracket.chance)
        else {
            return Ok(false);
        };
        let Table { heading, list, .. } = &self.tables[id];
        let is_watched = self.trace.is_some() || self.memory.is_catching() || heading.is_allocated;
        let (Some(alias_table), Fate::Dice(stream), false) =
            (list.pool.fixed_alias_table(), &mut self.fate, is_watched)
        else {
            return Ok(false);
        };
        let place = alias_table.spin(stream);
        match list.plain_words(place) {
            Some(words) => self.spend(1).map(|()| self.text += words),
            None => self.deeper(|roll| {
                roll.entry(&list.entries[place])
                    .map_err(|stop| stop.within(id))
            }),
        }
        .map(|()| true)
    }

    pub(super) fn table(&mut self, id: TableId, bracket: &Bracket) -> Rolled {
        let table = &self.tables[id];
        let drawn = match bracket.steps.as_deref() {
            _ if table.heading.is_allocated => self.allocated(id, bracket),
            Some(steps) if !steps.filters.is_empty() => self.filtered(id, bracket, steps),
            _ => match self.draw(&table.list, &table.list.pool, bracket) {
                Ok(false) => Err(table.barren().into()),
                drawn => drawn.map(drop),
            },
        };
        drawn.map_err(|stop| stop.within(id))
    }

    pub(super) fn choice(&mut self, list: &List, bracket: &Bracket) -> Rolled {
        if !self.draw(list, &list.pool, bracket)? {
            return Err(Cause::Weightless(excerpt(&bracket.source)).into());
        }
        Ok(())
    }

    /// Gives false if there was nothing to draw, and no `else` to stand in for it.
    pub(super) fn draw(
        &mut self,
        list: &List,
        pool: &Candidates,
        bracket: &Bracket,
    ) -> Rolled<bool> {
        let steps = bracket.steps.as_deref();
        let Some(place) = self.pick(list, pool)? else {
            return Ok(steps.is_some_and(|steps| steps.otherwise.is_some()));
        };
        match steps {
            Some(steps) if steps.has_neighbours => self.offer(list, pool, place, steps)?,
            _ => self.entry(&list.entries[place])?,
        }
        Ok(true)
    }

    fn pick(&mut self, list: &List, pool: &Candidates) -> Rolled<Option<usize>> {
        let first_of = |alias_table: &AliasTable| &list.entries[alias_table.member(0)];
        if let Some(alias_table) = pool.fixed_alias_table() {
            return Ok(Some(self.fate.spin(alias_table, &list.entries)));
        }
        let (mut wheels, mut weights) = (Vec::new(), Vec::new());
        for alias_table in &pool.wheels {
            let weight = alias_table.weight * self.scale(first_of(alias_table))?;
            if weight > 0.0 {
                wheels.push(alias_table);
                weights.push(weight);
            }
        }
        Ok((!wheels.is_empty()).then(|| {
            let alias_table = wheels[self.fate.pick(&weights)];
            self.fate.spin(alias_table, &list.entries)
        }))
    }

    /// What the entry's `[^…]` brackets multiply its weight by. One that gives nothing gives 0.
    fn scale(&mut self, entry: &Entry) -> Rolled<f64> {
        let mut product = 1.0;
        for scale in entry.scales() {
            let text = self.unshown(|roll| roll.bracket(scale));
            let factor = text.and_then(|text| {
                let factor = parse_weight(&text)?.or(text.trim().is_empty().then_some(0.0));
                let is_sound = |factor: &f64| (0.0..=MOST_WEIGHT).contains(&(factor * product));
                Ok((factor.filter(is_sound)).ok_or_else(|| Cause::BadWeight(excerpt(&text)))?)
            });
            product *= factor.map_err(|stop| stop.at(entry.origin))?;
        }
        Ok(product)
    }

    /// Writes the entry at `place` between its neighbours. The last entry is beside the first.
    fn offer(&mut self, list: &List, pool: &Candidates, place: usize, steps: &Steps) -> Rolled {
        let members = &pool.members;
        let (before, after) = members.split_at(members.partition_point(|&at| at < place as u32));
        let mut around = after[1..].iter().chain(before).map(|&at| at as usize);
        let next = self.first_live(list, &mut around)?;
        let previous = self.first_live(list, &mut around.rev())?;
        let mut items = Vec::new();
        for place in [previous, Some(place), next].into_iter().flatten() {
            items.push(self.shaped(steps, |roll| roll.entry(&list.entries[place]))?);
        }
        self.write_list(items, steps.join.as_deref(), " or ")
    }

    fn first_live(
        &mut self,
        list: &List,
        places: &mut impl Iterator<Item = usize>,
    ) -> Rolled<Option<usize>> {
        for place in places {
            if self.scale(&list.entries[place])? > 0.0 {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
