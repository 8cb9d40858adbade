//! What a generated dungeon promises, checked one by one.

use std::collections::BTreeMap;

use super::{
    Breach, Season,
    breach::LEAST_DEEDS,
    graph::Graph,
    grid_index::{Chamber, GridIndex},
    moves::Move,
};
use crate::{
    Face, Lever, RoomId, Stance,
    plan::{Downs, Effect, Era, Point, Wanderer},
};

/// Time to climb from a room's floor through a hall, and out of the way beyond it.
const PASSING_SECONDS: f32 = 8.0;

type Path<'a> = &'a [(usize, Move, usize)];

pub(super) fn broken(grid_index: &GridIndex, graph: &Graph, win: Option<Path>) -> Vec<Breach> {
    let Some(win) = win else {
        return vec![Breach::Unwinnable];
    };
    let mut breaches = traps(grid_index, graph);
    let fetching = graph
        .cheapest(|_, _| true, |state| state.has_prize)
        .unwrap_or_default();
    let deeds = fetching
        .iter()
        .filter(|&&(from, _, to)| graph.is_deed(from, to))
        .count();
    let unit = if grid_index.is_temporal() {
        "changes"
    } else {
        "turns"
    };
    breaches.extend((deeds < LEAST_DEEDS).then_some(Breach::TooEasy(deeds, unit)));
    let wanderers = grid_index.design.layout.wanderers.iter();
    breaches.extend(wanderers.filter_map(|wanderer| unfair_wanderer(grid_index, wanderer)));
    if grid_index.is_temporal() {
        breaches.extend(backward_changes(grid_index));
        return breaches;
    }

    let door = &grid_index.rooms[grid_index.door];
    let first_down = door
        .placement
        .turn
        .drawn(Stance::OPENING.next_in_play(Lever::Up).down);
    let is_open = door
        .prefab
        .outside
        .is_some_and(|it| it.reach.has(first_down));
    breaches.extend(is_open.then_some(Breach::OpenEntrance));
    breaches.extend((grid_index.loops() == 0).then_some(Breach::NoLoop));
    let has_second_way = win.iter().any(|&(_, made, _)| {
        let avoiding = || graph.cheapest(|_, other| other != made, |state| state.has_left);
        matches!(made, Move::Cross(_)) && avoiding().is_some()
    });
    breaches.extend((!has_second_way).then_some(Breach::OneWay));
    let unchanging = grid_index
        .rooms
        .iter()
        .enumerate()
        .filter(|(_, room)| !changes_with_gravity(grid_index, room));
    breaches.extend(unchanging.map(|(room, _)| {
        Breach::Unchanging(grid_index.design.room_title(RoomId(room)).to_owned())
    }));
    breaches
}

/// One breach for each room that has a state from which the quest can't be finished.
fn traps(grid_index: &GridIndex, graph: &Graph) -> Vec<Breach> {
    let mut traps = BTreeMap::new();
    for state in graph.traps() {
        traps.entry(state.room).or_insert(state);
    }
    let told = traps.into_values().map(|state| {
        let room = &grid_index.rooms[state.room];
        let hall = (state.mouth).map_or(String::new(), |face| {
            format!("hall on the {face} side of the ")
        });
        let lever = match Season::of(grid_index, state) {
            Season::Down(_) => format!(" and the lever is {}", state.lever.name()),
            Season::Era(_) => String::new(),
        };
        let (title, at, season) = (
            grid_index.design.room_title(RoomId(state.room)),
            *room.placement.at,
            Season::of(grid_index, state),
        );
        Breach::Trap(format!("{hall}{title} at {at}, when {season}{lever}"))
    });
    told.collect()
}

/// Whether a room's way is open, or what is in its niche can be reached, under some directions of
/// gravity and not others.
fn changes_with_gravity(grid_index: &GridIndex, room: &Chamber) -> bool {
    let is_partial = |downs: Downs| !downs.is_empty() && downs != Downs::ALL;
    let mut linked = Face::each().filter(|&face| room.gaps[face as usize].is_some());
    let is_stocked = |at: Point| {
        let mut dressings = room.dressings.iter();
        dressings.any(|it| {
            it.prizes.iter().any(|it| it.at == at) || it.levers.iter().any(|it| it.at == at)
        })
    };
    linked.any(|face| grid_index.way(room, face).into_iter().any(is_partial))
        || (room.prefab.niche).is_some_and(|niche| is_partial(niche.reach) && is_stocked(niche.at))
}

fn unfair_wanderer(grid_index: &GridIndex, wanderer: &Wanderer) -> Option<Breach> {
    let is_clear = |leg: &[Point]| {
        let [Some(from), Some(to)] = [leg[0], leg[1]].map(|stop| grid_index.room_at(*stop)) else {
            return false;
        };
        let mut gaps = grid_index.rooms[from]
            .gaps
            .iter()
            .flatten()
            .map(|&gap| &grid_index.gaps[gap]);
        from != to
            && [from, to]
                .iter()
                .all(|&room| grid_index.rooms[room].prefab.clear)
            && gaps
                .any(|gap| gap.rooms.contains(&to) && gap.links.iter().all(|(_, hall)| hall.clear))
    };
    if grid_index.is_temporal() || !wanderer.route.windows(2).all(is_clear) {
        return Some(Breach::Route(wanderer.kind));
    }
    hasty_wanderer(wanderer)
}

pub(super) fn hasty_wanderer(wanderer: &Wanderer) -> Option<Breach> {
    let is_hasty = wanderer.kind.is_trap() && wanderer.stop_seconds.0 < PASSING_SECONDS;
    is_hasty.then_some(Breach::NoGap(wanderer.kind))
}

/// A change may show only in the last era in which it can be made, and in later ones.
fn backward_changes(grid_index: &GridIndex) -> Vec<Breach> {
    let mut made_in = BTreeMap::new();
    for (when, handle) in grid_index.rooms.iter().flat_map(Chamber::handles) {
        if let Effect::Change(name) | Effect::Undo(name) = &handle.does {
            let last = when.and_then(|when| when.eras.iter().max().copied());
            let era = made_in.entry(name).or_insert(Era::Infant);
            *era = last.unwrap_or(Era::Aged).max(*era);
        }
    }
    let dressed = grid_index
        .rooms
        .iter()
        .flat_map(|room| &room.dressings)
        .map(|it| &it.when);
    let whens = dressed.chain(grid_index.design.layout.links.iter().map(|link| &link.when));
    let mut breaches = BTreeMap::new();
    for when in whens {
        let first = when.eras.iter().min().copied().unwrap_or(Era::Infant);
        for name in when.with.iter().chain(&when.without) {
            if made_in.get(name).is_some_and(|&era| first < era) {
                breaches.insert(name, Breach::Backward(name.clone(), first));
            }
        }
    }
    breaches.into_values().collect()
}
