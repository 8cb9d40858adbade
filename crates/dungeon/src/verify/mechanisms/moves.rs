//! The moves that one mechanism allows, in the dungeon's own directions.

use super::{
    index::Part,
    rules::{FactBits, Place, any},
};
use crate::{Face, machine::Moved};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub place: Place,
    pub down: Face,
    pub facts: FactBits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Walk,
    Turn,
    /// An index into the mechanism's deeds.
    Work(usize),
    /// To `Place::Niche` or `Place::Outside`, and back.
    Reach(Place),
}

/// The two downs that a turn can bring.
pub(super) fn turns_from(down: Face) -> [Face; 2] {
    let rank = Face::ROUND.iter().position(|&it| it == down).unwrap_or(0);
    [1, 3].map(|steps| Face::ROUND[(rank + steps) % Face::ROUND.len()])
}

impl Part<'_> {
    pub fn settled(&self, facts: FactBits, down: Face, held: Option<Moved>) -> FactBits {
        self.rules.settled(facts, self.turn.drawn(down), held)
    }

    /// At a door, a turn stands for any that is called outside.
    pub fn moves_from(&self, state: State, held: Option<Moved>) -> Vec<(Move, State)> {
        let (rules, State { place, down, facts }) = (&self.rules, state);
        let holds = |tests| any(tests, self.turn.drawn(down), facts);
        let mut moves = Vec::new();
        for (_, to, _) in rules.ways.iter().filter(|it| it.0 == place && holds(&it.2)) {
            let facts = rules.watched_from(facts, *to);
            match *to {
                Place::Niche | Place::Outside => moves.push((Move::Reach(*to), state)),
                Place::Door(door) if self.halls[door].is_none() => {}
                place => moves.push((Move::Walk, State { place, down, facts })),
            }
        }
        for (index, deed) in rules.deeds.iter().enumerate() {
            if deed.place == place && holds(&deed.when) {
                let facts = self.settled(facts ^ deed.fact, down, held);
                moves.push((Move::Work(index), State { facts, ..state }));
            }
        }
        for down in turns_from(down) {
            let mut throws = rules.throws.iter();
            if !throws.any(|it| (it.0, it.1) == (place, self.turn.drawn(down)) && holds(&it.2)) {
                let facts = self.settled(facts, down, held);
                moves.push((Move::Turn, State { place, down, facts }));
            }
        }
        moves
    }
}
