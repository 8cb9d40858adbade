//! Entries made ready to be drawn, in a time that does not depend on how many there are.

use std::collections::HashMap;

use tumbletide_base::seed::Stream;

use super::syntax::{Entry, Text};

#[derive(Debug)]
pub(super) struct List {
    pub entries: Vec<Entry>,
    pub pool: Candidates,
    packed: Packed,
}

/// A copy of the entries that have no brackets, end to end in one string. They take a sixth of the
/// memory this way, so a long list's entries are in the processor's cache far more often.
#[derive(Debug, Default)]
struct Packed {
    words: String,
    /// Where each entry begins, and where the last ends. One with brackets takes no room.
    bounds: Vec<u32>,
}

/// The entries of a list that a draw may pick, by index. None has a weight of 0.
#[derive(Debug)]
pub(super) struct Candidates {
    pub members: Vec<u32>,
    /// One alias table for each group of entries with the same `[^…]` brackets, so that a roll
    /// works out each group's weight only once.
    pub wheels: Vec<AliasTable>,
    has_scales: bool,
}

/// Walker's alias method: equal slots, each of which is shared by at most two entries.
#[derive(Debug)]
pub(super) struct AliasTable {
    slots: Vec<Slot>,
    pub weight: f64,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    own_share: f64,
    own: u32,
    other: u32,
}

impl List {
    pub fn new(entries: Vec<Entry>) -> Self {
        let pool = Candidates::new(&entries, 0..entries.len() as u32);
        let mut packed = Packed::default();
        for entry in &entries {
            packed.bounds.push(packed.words.len() as u32);
            if let Text::Plain(words) = &entry.text {
                packed.words += words;
            }
        }
        packed.bounds.push(packed.words.len() as u32);
        Self {
            entries,
            pool,
            packed,
        }
    }

    /// All of an entry's text, if it has some and no bracket.
    pub fn plain_words(&self, place: usize) -> Option<&str> {
        let Packed { words, bounds } = &self.packed;
        Some(&words[bounds[place] as usize..bounds[place + 1] as usize])
            .filter(|words| !words.is_empty())
    }

    /// The entries that can be drawn: those with a weight above 0.
    pub fn live(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.weight > 0.0)
    }
}

impl Candidates {
    pub fn new(entries: &[Entry], places: impl IntoIterator<Item = u32>) -> Self {
        let is_live = |&place: &u32| entries[place as usize].weight > 0.0;
        let members: Vec<_> = places.into_iter().filter(is_live).collect();
        let (mut groups, mut by_scales) = (Vec::<Vec<u32>>::new(), HashMap::new());
        for &place in &members {
            let scales = entries[place as usize].scales().iter();
            let sources: Vec<_> = scales.map(|scale| &scale.source).collect();
            let group = *by_scales.entry(sources).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[group].push(place);
        }
        let wheels = groups.iter().map(|group| AliasTable::new(entries, group));
        Self {
            wheels: wheels.collect(),
            has_scales: (members.iter()).any(|&place| entries[place as usize].scales.is_some()),
            members,
        }
    }

    /// Its one alias table, if no weight is worked out at the time of a roll.
    pub fn fixed_alias_table(&self) -> Option<&AliasTable> {
        self.wheels.first().filter(|_| !self.has_scales)
    }
}

impl AliasTable {
    fn new(entries: &[Entry], members: &[u32]) -> Self {
        let weight_of = |&place: &u32| entries[place as usize].weight;
        let weight: f64 = members.iter().map(weight_of).sum();
        let slot = |place: &u32| Slot {
            own_share: weight_of(place) * members.len() as f64 / weight,
            own: *place,
            other: *place,
        };
        let mut slots: Vec<_> = members.iter().map(slot).collect();
        let (mut short, mut spare): (Vec<_>, Vec<_>) =
            (0..slots.len()).partition(|&index| slots[index].own_share < 1.0);
        while let (Some(taker), Some(&giver)) = (short.pop(), spare.last()) {
            slots[taker].other = slots[giver].own;
            slots[giver].own_share -= 1.0 - slots[taker].own_share;
            if slots[giver].own_share < 1.0 {
                short.extend(spare.pop());
            }
        }
        Self { slots, weight }
    }

    #[inline]
    pub fn spin(&self, stream: &mut Stream) -> usize {
        let slot = self.slots[stream.below(self.slots.len())];
        let is_own = stream.chance(slot.own_share);
        std::hint::select_unpredictable(is_own, slot.own, slot.other) as usize
    }

    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// The index in the list of this alias table's entry number `index`.
    pub fn member(&self, index: usize) -> usize {
        self.slots[index].own as usize
    }
}
