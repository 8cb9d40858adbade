//! What a dungeon of mechanisms promises, checked one by one.

use std::collections::BTreeSet;

use bevy::platform::collections::{HashMap, HashSet};
use pathfinding::prelude::bfs_reach;

use super::{
    index::{Index, Part},
    moves::{Move, State},
    rules::Place,
    search::Position,
};
use crate::{
    Face, RoomId,
    machine::Moved,
    plan::{Point, Purpose, Wanderer},
    verify::{Act, Breach, Season, Step, breach::MOST_IDLE_TURNS, promises::hasty_wanderer},
};

/// The proof gives up on a mechanism that has more states.
const MOST_STATES: usize = 20_000;
/// A dungeon with this many rooms must need two puzzles.
const ROOMS_FOR_TWO: usize = 8;

/// Every state of a part that can come about, and the moves. A puzzle is first entered by its first
/// door, and anything else by any.
pub(super) struct Closure {
    pub states: Vec<State>,
    moves: Vec<(State, Move, State)>,
}

pub(super) fn closures(index: &Index) -> Result<Vec<Closure>, Breach> {
    let closure = |part: &Part| {
        let is_puzzle = part.rules.mechanism.purpose == Purpose::Puzzle;
        let entered: Vec<_> = doors(part)
            .take(if is_puzzle { 1 } else { usize::MAX })
            .collect();
        let states: Vec<_> = reach(part, &entered, None).take(MOST_STATES + 1).collect();
        let moves = states.iter().flat_map(|&from| {
            (part.moves_from(from, None).into_iter()).map(move |(made, to)| (from, made, to))
        });
        (states.len() <= MOST_STATES)
            .then(|| Closure {
                moves: moves.collect(),
                states: states.clone(),
            })
            .ok_or(Breach::Vast)
    };
    index.parts.iter().map(closure).collect()
}

fn doors(part: &Part) -> impl Iterator<Item = Place> {
    (0..part.halls.len())
        .filter(|&it| part.halls[it].is_some())
        .map(Place::Door)
}

/// The states that follow from arriving at any of some doors, with the part as it was built.
fn reach(part: &Part, from: &[Place], held: Option<Moved>) -> impl Iterator<Item = State> {
    let down = Face::MinusY;
    let facts = part.settled(part.settled(part.rules.first, down, None), down, held);
    let first: Vec<_> = from
        .iter()
        .map(|&place| Some(State { place, down, facts }))
        .collect();
    let onward = move |state: &Option<State>| match state {
        None => first.clone(),
        &Some(state) => (part.moves_from(state, held).into_iter())
            .map(|it| Some(it.1))
            .collect(),
    };
    bfs_reach(None, onward).flatten()
}

/// The kinds of thing without whose moving there is no way to the prize. A mechanism must declare
/// the need too, since only its full proof knows that there is no way round.
pub(super) fn needs(index: &Index) -> Vec<Moved> {
    let is_needed = |&kind: &Moved| {
        let passes = |from: usize, to: usize| {
            let part = &index.parts[to];
            let is_entered = |&place: &Place| matches!(place, Place::Door(door) if part.halls[door].is_some_and(|hall| index.halls[hall].ends.iter().any(|end| end.0 == from)));
            let entered: Vec<_> = doors(part).filter(is_entered).collect();
            let declares = &part.rules.mechanism.declares;
            !(declares.needs.contains(&kind) && declares.starts.has(part.turn.drawn(Face::MinusY)))
                || reach(part, &entered, Some(kind))
                    .any(|it| matches!(it.place, Place::Door(_)) && !entered.contains(&it.place))
        };
        let passes = &passes;
        let onward = |&from: &usize| index.beside(from).filter(move |&to| passes(from, to));
        !bfs_reach(index.entry, onward).any(|part| part == index.vault)
    };
    Moved::ALL.iter().copied().filter(is_needed).collect()
}

pub(super) fn broken(
    index: &Index,
    closures: &[Closure],
    win: &[Step],
    needs: &[Moved],
) -> Vec<Breach> {
    let (design, layout) = (index.design, &index.design.layout);
    let mut breaches: Vec<_> = index.overlap().map(Breach::Misplaced).into_iter().collect();
    for (part, closure) in closures.iter().enumerate() {
        breaches.extend(trap(index, part, closure).map(|state| {
            let room = index.room_at(part, state.place);
            Breach::Trap(format!(
                "{}, when down is {}",
                design.room_title(room),
                state.down
            ))
        }));
        let (room, mechanism) = (
            RoomId(index.parts[part].first_room),
            index.parts[part].rules.mechanism,
        );
        let is_bare = mechanism.purpose != Purpose::Puzzle && index.parts[part].prize.is_none();
        breaches.extend(is_bare.then(|| Breach::Crossing(design.room_title(room).to_owned())));
    }
    breaches.extend(
        (0..index.parts.len())
            .filter(|&it| is_bypassed(index, it))
            .map(|part| {
                Breach::Bypass(
                    design
                        .room_title(RoomId(index.parts[part].first_room))
                        .to_owned(),
                )
            }),
    );
    let joined = bfs_reach(index.entry, |&part| index.beside(part)).count();
    breaches.extend((joined < index.parts.len()).then_some(Breach::Loose));
    breaches.extend(keyless_stray(index).then_some(Breach::Keyless));
    let moves_matter = [Moved::Sand, Moved::Water, Moved::Rolling]
        .iter()
        .any(|it| needs.contains(it));
    breaches.extend((!moves_matter).then_some(Breach::Still));
    let deeds = win
        .iter()
        .filter(|step| matches!(step.act, Act::Deed { .. }));
    let worked: BTreeSet<_> = deeds.map(|step| index.part_of(step.room.0)).collect();
    breaches.extend(
        (layout.rooms.len() >= ROOMS_FOR_TWO && worked.len() < 2).then_some(Breach::OnePuzzle),
    );
    let runs = win
        .chunk_by(|a, b| a.act == b.act)
        .filter(|run| run[0].act == Act::Turn);
    breaches.extend(
        runs.map(<[_]>::len)
            .find(|&turns| turns > MOST_IDLE_TURNS)
            .map(Breach::Idle),
    );
    breaches.extend(
        layout
            .wanderers
            .iter()
            .filter_map(|it| unfair_wanderer(index, it)),
    );
    breaches
}

/// A state from which some door, or the niche, can't be reached. A walker who has left can turn
/// freely, and come back.
fn trap(index: &Index, part: usize, closure: &Closure) -> Option<State> {
    let mut sources: HashMap<_, Vec<_>> = HashMap::new();
    for &(from, _, to) in &closure.moves {
        sources.entry(to).or_default().push(Some(from));
    }
    let (own, mechanism) = (&index.parts[part], index.parts[part].rules.mechanism);
    let ends = [
        (mechanism.niche.is_some(), Place::Niche),
        (mechanism.start.is_some(), Place::Outside),
    ];
    doors(own)
        .chain(ends.into_iter().filter(|it| it.0).map(|it| it.1))
        .find_map(|end| {
            let arrives =
                |it: &&(State, Move, State)| it.2.place == end || it.1 == Move::Reach(end);
            let goals: Vec<_> = closure
                .moves
                .iter()
                .filter(arrives)
                .map(|it| Some(it.2))
                .collect();
            let back = |state: &Option<State>| {
                state
                    .map_or(Some(&goals), |it| sources.get(&it))
                    .into_iter()
                    .flatten()
                    .copied()
            };
            let safe: HashSet<_> = bfs_reach(None, back).flatten().collect();
            closure
                .states
                .iter()
                .copied()
                .find(|state| !safe.contains(state))
        })
}

/// Whether a part is a puzzle whose far door can be reached without passing through it.
fn is_bypassed(index: &Index, part: usize) -> bool {
    let onward = |&from: &usize| index.beside(from).filter(|&to| to != part);
    let beyond = index.beside(part).nth(1).filter(|_| index.is_puzzle(part));
    beyond.is_some_and(|beyond| bfs_reach(index.entry, onward).any(|it| it == beyond))
}

/// Whether a player could walk out of the entry with no key, and so with no way to turn.
fn keyless_stray(index: &Index) -> bool {
    let moves = Position::start(index).moves(index);
    moves.iter().any(|it| it.0 == Move::Walk)
}

fn unfair_wanderer(index: &Index, wanderer: &Wanderer) -> Option<Breach> {
    let rooms = &index.design.layout.rooms;
    let clear_part = |stop: &Point| {
        let part = index.part_of(rooms.iter().position(|room| room.at == *stop)?);
        index.parts[part].rules.mechanism.clear.then_some(part)
    };
    let is_clear = |leg: &[Point]| {
        let ends = [clear_part(&leg[0]), clear_part(&leg[1])];
        let mut halls = index.halls.iter().filter(|hall| hall.gate.is_none());
        ends[0] != ends[1]
            && halls.any(|hall| hall.ends.iter().all(|end| ends.contains(&Some(end.0))))
    };
    if wanderer.route.windows(2).all(is_clear) {
        hasty_wanderer(wanderer)
    } else {
        Some(Breach::Route(wanderer.kind))
    }
}

/// Each walk from one room to the next that some state allows, or with `is_sure` every state, with
/// its down.
pub(super) fn passages(
    index: &Index,
    closures: &[Closure],
    is_sure: bool,
) -> BTreeSet<(Season, [RoomId; 2])> {
    let mut walks = BTreeSet::new();
    for (part, closure) in closures.iter().enumerate() {
        for (from, _, to) in closure.moves.iter().filter(|it| it.1 == Move::Walk) {
            let mut alike = closure
                .states
                .iter()
                .filter(|it| (it.place, it.down) == (from.place, from.down));
            let allows = |state: &State| {
                (index.parts[part].moves_from(*state, None).iter()).any(|it| it.1.place == to.place)
            };
            if is_sure && !alike.all(allows) {
                continue;
            }
            walks.insert((
                from.down,
                index.room_at(part, from.place),
                index.room_at(part, to.place),
            ));
        }
    }
    let rooms = index.design.layout.rooms.len();
    let mut passages = BTreeSet::new();
    for &(down, from, to) in walks.iter().filter(|it| it.1.0 < rooms) {
        let Some(hall) = to.0.checked_sub(rooms) else {
            passages.insert((Season::Down(down), [from, to]));
            continue;
        };
        let is_open = index.halls[hall].gate.is_none_or(|it| it.has(down));
        let onward = walks.range((down, to, RoomId(0))..(down, RoomId(to.0 + 1), RoomId(0)));
        let beyond = onward.filter(|it| {
            is_open && it.2.0 < rooms && index.part_of(it.2.0) != index.part_of(from.0)
        });
        passages.extend(beyond.map(|it| (Season::Down(down), [from, it.2])));
    }
    passages
}
