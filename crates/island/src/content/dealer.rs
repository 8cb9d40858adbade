//! Deals prefabs like cards, so that an island seldom repeats one.

use std::{collections::BTreeMap, iter::repeat_n};

use tumbletide_base::{files::Name, seed::Stream};

use super::{Content, Fit, PrefabEntry};
use crate::{hexes::Sides, layout::VARIANTS};

/// If every prefab that fits is rare, one of them is dealt after this many cards.
const MOST_PASSED: u32 = 32;

pub(crate) struct Dealer<'a> {
    /// The cards. A prefab has as many as its weight, rounded up.
    prefabs: Vec<&'a PrefabEntry>,
    /// How often each card has come up.
    uses: Vec<u32>,
    /// For each prefab that has a `most`, how many more rooms may have it.
    left: BTreeMap<&'a Name, u32>,
    /// For each pattern, at its `Sides::index`: a deck of any prefabs, of dry ones and of wet ones.
    decks: Vec<[Deck; 3]>,
    wetness: f64,
}

#[derive(Default)]
struct Deck {
    /// Indices of the prefabs that have not yet come up in this round.
    cards: Vec<usize>,
    /// The uses that each of them had when the round began.
    round: u32,
}

impl<'a> Dealer<'a> {
    /// A `wetness` above a half favours prefabs with pools, and one below favours those without.
    pub fn new(content: &'a Content, zone: &Name, wetness: f64) -> Self {
        let cards = |prefab: &'a PrefabEntry| repeat_n(prefab, prefab.weight.ceil() as usize);
        let prefabs: Vec<_> = content.prefabs_of(zone).flat_map(cards).collect();
        Self {
            left: (prefabs.iter().filter_map(|it| Some((&it.name, it.most?)))).collect(),
            uses: vec![0; prefabs.len()],
            decks: (0..=Sides::ALL.index())
                .map(|_| Default::default())
                .collect(),
            prefabs,
            wetness,
        }
    }

    /// Counts the prefabs that the island has already towards their `most`.
    pub fn after<'b>(mut self, dealt: impl Iterator<Item = &'b Name>) -> Self {
        if !self.left.is_empty() {
            dealt.for_each(|name| self.count(name));
        }
        self
    }

    fn count(&mut self, name: &Name) {
        if let Some(left) = self.left.get_mut(name) {
            *left = left.saturating_sub(1);
        }
    }

    /// Deals only prefabs that pass `test`, wherever one of those fits.
    pub fn favouring(mut self, open: Sides, test: impl Fn(&PrefabEntry) -> bool) -> Self {
        let is_favoured = |prefab: &&PrefabEntry| {
            test(prefab) && fits(prefab, open.pattern()) && self.left.get(&prefab.name) != Some(&0)
        };
        if self.prefabs.iter().any(is_favoured) {
            self.prefabs.retain(is_favoured);
        }
        self
    }

    /// One of the least used prefabs for these open sides, of which there must be some.
    pub fn deal(&mut self, open: Sides, stream: &mut Stream) -> Fit {
        let insistence = (2.0 * self.wetness - 1.0).abs();
        let pool = (insistence > 0.0 && stream.chance(insistence)).then_some(self.wetness > 0.5);
        let mut passed = 0;
        let prefab = loop {
            let card = (self.draw(open.pattern(), pool, stream))
                .or_else(|| self.draw(open.pattern(), None, stream))
                .expect("every pattern has a prefab with no `most`");
            self.uses[card] += 1;
            // A weight that is not whole passes over a share of its cards.
            let prefab = self.prefabs[card];
            let share = f64::from(prefab.weight / prefab.weight.ceil());
            if share >= 1.0 || stream.chance(share) || passed == MOST_PASSED {
                break prefab;
            }
            passed += 1;
        };
        self.count(&prefab.name);

        let turns = prefab.rotations(open);
        let rotation = turns.clone().nth(stream.below(turns.count()));
        let variant = stream.below(VARIANTS.into()) as u8;
        Fit {
            prefab: prefab.name.clone(),
            placement: prefab.place(open, rotation.unwrap_or_default(), variant),
        }
    }

    fn draw(&mut self, pattern: Sides, pool: Option<bool>, stream: &mut Stream) -> Option<usize> {
        let deck = &mut self.decks[pattern.index()][pool.map_or(0, |pool| 1 + usize::from(pool))];
        let is_left = |card: usize| self.left.get(&self.prefabs[card].name) != Some(&0);
        while !deck.cards.is_empty() {
            let card = deck.cards.swap_remove(stream.below(deck.cards.len()));
            // A prefab that fits any exits may have been dealt from another deck since.
            if self.uses[card] == deck.round && is_left(card) {
                return Some(card);
            }
        }
        let suited = (0..self.prefabs.len()).filter(|&card| {
            let prefab = self.prefabs[card];
            fits(prefab, pattern)
                && pool.is_none_or(|pool| pool == prefab.has_pool)
                && is_left(card)
        });
        deck.cards.extend(suited);
        deck.round = deck.cards.iter().map(|&card| self.uses[card]).min()?;
        deck.cards.retain(|&card| self.uses[card] == deck.round);
        Some(deck.cards.swap_remove(stream.below(deck.cards.len())))
    }
}

fn fits(prefab: &PrefabEntry, pattern: Sides) -> bool {
    prefab.open.is_none_or(|open| open.pattern() == pattern)
}
