//! Finds the shortest way to the key, then to the prize, and then out.

use pathfinding::prelude::{bfs, dijkstra};
use tumbletide_tables::capitalised;

use super::{
    Standing,
    index::Index,
    moves::{Move, State},
    rules::{FactBits, Place},
};
use crate::{
    Face, RoomId, Stance,
    plan::{Gain, PrizeKind},
    verify::{Act, Season, Step},
};

/// In seconds of play, roughly.
const WALK_COST: u32 = 2;
const DEED_COST: u32 = 3;
const TURN_COST: u32 = 9;

/// All of the state of play.
#[derive(Clone)]
pub(super) struct Position {
    pub part: usize,
    pub place: Place,
    pub down: Face,
    pub facts: Vec<FactBits>,
    pub has_key: bool,
    pub has_prize: bool,
}

/// What a search keeps of a position. Its `state` has the facts of the puzzle that it was last in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    part: usize,
    state: State,
    /// The index of that puzzle on the route.
    puzzle: Option<usize>,
}

impl Position {
    pub fn start(index: &Index) -> Self {
        let down = Stance::OPENING.down;
        Self {
            part: index.entry,
            place: Place::Room(0),
            down,
            facts: index
                .parts
                .iter()
                .map(|it| it.settled(it.rules.first, down, None))
                .collect(),
            has_key: false,
            has_prize: false,
        }
    }

    pub fn of(index: &Index, standing: &Standing) -> Option<Self> {
        let (part, place) = match standing.room.0.checked_sub(index.design.layout.rooms.len()) {
            Some(hall) => index
                .halls
                .get(hall)
                .map(|it| (it.ends[0].0, Place::Door(it.ends[0].1)))?,
            None => index.place_of(standing.room.0),
        };
        let facts = index.parts.iter().zip(&standing.facts);
        Some(Self {
            part,
            place,
            down: standing.down,
            facts: facts.map(|(part, facts)| part.rules.bits(facts)).collect(),
            has_key: standing.has_key,
            has_prize: standing.has_prize,
        })
    }

    /// Every move that can be made, with the part that it ends in and how that then stands.
    pub fn moves(&self, index: &Index) -> Vec<(Move, usize, State)> {
        let state = State {
            place: self.place,
            down: self.down,
            facts: self.facts[self.part],
        };
        let mut moves = moves_from(index, self.part, state, |part| Some(self.facts[part]));
        moves.retain(|it| self.has_key || matches!(it.0, Move::Walk | Move::Reach(_)));
        moves
    }

    pub fn make(&mut self, index: &Index, (made, part, state): (Move, usize, State)) {
        for (other, facts) in index
            .parts
            .iter()
            .zip(&mut self.facts)
            .filter(|_| made == Move::Turn)
        {
            *facts = other.settled(*facts, state.down, None);
        }
        (self.part, self.place, self.down) = (part, state.place, state.down);
        self.facts[part] = state.facts;
        if made == Move::Reach(Place::Niche) {
            self.has_key |= part == index.entry;
            self.has_prize |= part == index.vault;
        }
    }
}

impl Index<'_> {
    fn place_of(&self, room: usize) -> (usize, Place) {
        let part = self.part_of(room);
        (part, Place::Room(room - self.parts[part].first_room))
    }

    /// Halls are numbered after the rooms.
    pub fn room_at(&self, part: usize, place: Place) -> RoomId {
        RoomId(match place {
            Place::Door(door) => {
                self.design.layout.rooms.len() + self.parts[part].halls[door].unwrap_or(0)
            }
            Place::Room(room) => self.parts[part].first_room + room,
            Place::Niche | Place::Outside => self.parts[part].first_room,
        })
    }
}

/// A part's own moves, and those along a hall to the door of the next part, whose facts `facts_of`
/// gives if that part may be entered.
fn moves_from(
    index: &Index,
    part: usize,
    state: State,
    facts_of: impl Fn(usize) -> Option<FactBits>,
) -> Vec<(Move, usize, State)> {
    let own = index.parts[part].moves_from(state, None).into_iter();
    let mut moves: Vec<_> = own.map(|(made, to)| (made, part, to)).collect();
    let Place::Door(door) = state.place else {
        return moves;
    };
    let hall = &index.halls[index.parts[part].halls[door].unwrap_or(0)];
    moves.retain(|it| it.0 != Move::Turn || hall.is_level && hall.gate.is_none());
    let (next, door) = hall.ends[usize::from(hall.ends[0] == (part, door))];
    if let Some(facts) = facts_of(next).filter(|_| hall.gate.is_none_or(|it| it.has(state.down))) {
        let (place, down) = (Place::Door(door), state.down);
        let facts = index.parts[next].settled(facts, down, None);
        moves.push((Move::Walk, next, State { place, down, facts }));
    }
    moves
}

pub(super) fn win(index: &Index, mut position: Position) -> Option<Vec<Step>> {
    let legs = [
        (!position.has_key, index.entry, Place::Niche),
        (!position.has_prize, index.vault, Place::Niche),
        (true, index.entry, Place::Outside),
    ];
    let mut steps = Vec::new();
    for (_, part, place) in legs.into_iter().filter(|leg| leg.0) {
        let is_goal = |made, state: State| {
            made == Move::Reach(place) && (place == Place::Niche || state.down == Face::MinusY)
        };
        steps.extend(leg(index, &mut position, part, is_goal)?);
    }
    Some(steps)
}

pub(super) fn visit(index: &Index, room: usize, down: Face) -> Option<Step> {
    let (mut position, (part, place)) = (Position::start(index), index.place_of(room));
    leg(index, &mut position, index.entry, |made, _| {
        made == Move::Reach(Place::Niche)
    })?;
    leg(index, &mut position, part, |_, state| {
        (state.place, state.down) == (place, down)
    })?
    .pop()
}

/// The cheapest steps to a move in the part `goal` that `is_goal` accepts. They enter only the puzzles
/// on the way there, each in turn, so a search need keep the facts of only one.
fn leg(
    index: &Index,
    position: &mut Position,
    goal: usize,
    is_goal: impl Fn(Move, State) -> bool,
) -> Option<Vec<Step>> {
    let mut route = bfs(
        &position.part,
        |&part| index.beside(part),
        |&part| part == goal,
    )?;
    route.retain(|&part| index.is_puzzle(part));
    let rank = |part| route.iter().position(|&it| it == part);
    let first = position.clone();
    let onward = |node: Node| {
        let is_inside = index.is_puzzle(node.part);
        let own = State {
            facts: if is_inside {
                node.state.facts
            } else {
                first.facts[node.part]
            },
            ..node.state
        };
        let facts_of = |part| match rank(part) {
            _ if !index.is_puzzle(part) => Some(first.facts[part]),
            Some(rank) if Some(rank) == node.puzzle => Some(node.state.facts),
            rank => (rank > node.puzzle).then(|| first.facts[part]),
        };
        let mut moves = moves_from(index, node.part, own, facts_of);
        moves.retain(|it| first.has_key || matches!(it.0, Move::Walk | Move::Reach(_)));
        let arrival = |(made, part, state): (Move, usize, State)| {
            let facts = if index.is_puzzle(part) {
                state.facts
            } else {
                node.state.facts
            };
            let to = Node {
                part,
                state: State { facts, ..state },
                puzzle: rank(part).or(node.puzzle),
            };
            (to, made, part == goal && is_goal(made, state))
        };
        moves
            .into_iter()
            .map(arrival)
            .collect::<Vec<_>>()
            .into_iter()
    };
    let cost = |made| match made {
        Move::Turn => TURN_COST,
        Move::Work(_) => DEED_COST,
        Move::Walk | Move::Reach(_) => WALK_COST,
    };
    let start = Node {
        part: first.part,
        state: State {
            place: first.place,
            down: first.down,
            facts: first.facts[first.part],
        },
        puzzle: rank(first.part),
    };
    let successors = |&(node, _): &(Node, bool)| {
        onward(node).map(|(to, made, is_done)| ((to, is_done), cost(made)))
    };
    let (path, _) = dijkstra(&(start, false), successors, |it| it.1)?;
    let mut steps = Vec::new();
    for pair in path.windows(2) {
        let (to, made, _) = onward(pair[0].0).find(|it| (it.0, it.2) == pair[1])?;
        let is_meant = |it: &(Move, usize, State)| {
            (it.0, it.1, it.2.place, it.2.down) == (made, to.part, to.state.place, to.state.down)
        };
        let (before, full) = (
            position.clone(),
            position.moves(index).into_iter().find(is_meant)?,
        );
        position.make(index, full);
        steps.extend(step(index, &before, made, position));
    }
    Some(steps)
}

/// Crossing a hall from one end to the other is no step.
fn step(index: &Index, before: &Position, made: Move, after: &Position) -> Option<Step> {
    let (design, room) = (index.design, index.room_at(after.part, after.place));
    let part = &index.parts[after.part];
    let (act, text) = match made {
        Move::Walk if before.part != after.part => return None,
        Move::Walk => (Act::Walk, format!("Go to the {}", design.room_title(room))),
        Move::Turn => (Act::Turn, format!("Turn {} down", after.down.title())),
        Move::Work(deed) => {
            let deed = &part.rules.deeds[deed];
            let undoes = before.facts[after.part] & deed.fact != 0;
            let kind = deed.declared.kind.clone();
            (
                Act::Deed { kind, undoes },
                capitalised(&deed.declared.words[usize::from(undoes)]),
            )
        }
        Move::Reach(Place::Outside) => (Act::Leave, "Leave by the entrance".to_owned()),
        Move::Reach(_) => {
            let is_key = part.prize == Some(PrizeKind::Key);
            let act = if is_key {
                Act::Gain(Gain::Taken(PrizeKind::Key))
            } else {
                Act::Take
            };
            (act, format!("Take the {}", design.title_of(part.prize?)))
        }
    };
    let facts = index.parts.iter().zip(&after.facts);
    Some(Step {
        act,
        room,
        stance: Stance::level(after.down),
        season: Season::Down(after.down),
        facts: facts.map(|(part, &bits)| part.rules.facts(bits)).collect(),
        text,
    })
}
