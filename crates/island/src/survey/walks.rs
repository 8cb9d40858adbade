//! The shortest walks that win an island.
//!
//! The search is over a room, the tide, and a bit for each key, tablet and opened shortcut. It
//! uses no secret.

use bevy::platform::collections::{HashMap, HashSet};
use pathfinding::directed::{
    astar::astar,
    dijkstra::{dijkstra, dijkstra_all},
};

use super::RoomGraph;
use crate::{Island, PassageKind, Tide};

/// Shortcuts are walked back through only while they, the keys and the tablets are this few.
const MOST_EXACT_BITS: usize = 12;
/// The search follows only the first so many sets of bits of each size, counted for each room, so
/// that its time is bounded. Twelve bits give at most 924 of one size, so up to 100 rooms it is
/// exact. With more bits it can't be, and follows fewer.
const MOST_EXACT_STATES: usize = 92_400;
const MOST_ROUGH_STATES: usize = 30_000;

/// The shortest walks. Lengths are in steps from room to room.
#[derive(Default)]
pub(super) struct Walks {
    pub winning: u32,
    pub full: u32,
    /// The steps of the full walk that use an opening or a passage for a second time.
    pub retraced: u32,
    /// The length of the walk that always goes for the nearest key or tablet, as the bot does.
    pub greedy: u32,
    /// The rooms of that walk, each once.
    pub rooms: HashSet<usize>,
    /// The length of the full walk if every door stood open.
    pub full_unlocked: u32,
    pub lock_depth: u32,
}

/// Keys and tablets past the last bit are ignored. The verifier allows a record more than the
/// settings can ask for.
type Held = u64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walker {
    room: u32,
    is_high_tide: bool,
    held: Held,
}

#[derive(Clone, Copy, Default)]
struct Way {
    to: usize,
    steps: u32,
    /// The key of its door, or the shortcut that it goes back through.
    needs: Held,
    opens: Held,
    tide: Option<Tide>,
}

#[derive(Clone, Default)]
struct Place {
    ways: Vec<Way>,
    /// What a walker takes on coming in, since it can do no harm.
    finds: Held,
    /// A tablet that turns the tide, which a walker may leave for later.
    turning_tablet: Held,
    has_bell: bool,
}

struct Course {
    places: Vec<Place>,
    start: Walker,
    keys: Held,
    tablets: Held,
    most_sets: usize,
    /// For each tablet, its bit and each room's steps to the dock by way of it, with no way shut.
    round_trips: Vec<(Held, Vec<u32>)>,
}

impl Walks {
    pub fn of(island: &Island, graph: &RoomGraph) -> Self {
        let course = Course::of(island, graph);
        let full = course.shortest(0, true);
        let length = |walk: &[(usize, usize, u32)]| walk.iter().map(|step| step.2).sum();
        let goal = (island.critical_path.last()).and_then(|&hex| graph.room_at(hex));
        let greedy = course.greedy(goal.unwrap_or_default());
        let mut used = HashSet::new();
        let again =
            (full.iter()).filter(|&&(from, to, _)| !used.insert((from.min(to), from.max(to))));
        Self {
            winning: length(&course.shortest(0, false)),
            full: length(&full),
            retraced: again.map(|step| step.2).sum(),
            greedy: greedy.1,
            rooms: greedy.0.iter().map(|walker| walker.room as usize).collect(),
            full_unlocked: length(&course.shortest(course.keys, true)),
            lock_depth: course.lock_depth(),
        }
    }
}

impl Course {
    fn of(island: &Island, graph: &RoomGraph) -> Self {
        let room = |hex| graph.room_at(hex).expect("all that is placed is in a room");
        let (keys, things) = (island.keys.len(), island.keys.len() + island.tablets.len());
        let shortcuts = (island.passages.iter()).filter(|it| it.kind == PassageKind::Shortcut);
        let is_exact = things + shortcuts.count() <= MOST_EXACT_BITS;
        let mut places = places_with_ways(island, graph, is_exact);
        for (index, key) in island.keys.iter().enumerate() {
            places[room(key.room)].finds |= bit(index);
        }
        for (index, tablet) in (keys..).zip(&island.tablets) {
            let place = &mut places[room(tablet.room)];
            if tablet.turns_tide {
                place.turning_tablet |= bit(index);
            } else {
                place.finds |= bit(index);
            }
        }
        for bell in &island.bells {
            places[room(bell.room)].has_bell = true;
        }
        let dock = island.dock.map_or(0, |dock| room(dock.room));
        let round_trip = |tablet: &crate::Tablet| {
            let home = tablet.room.unsigned_distance_to(island.rooms[dock].hex);
            let rooms = island.rooms.iter();
            rooms
                .map(|it| it.hex.unsigned_distance_to(tablet.room) + home)
                .collect()
        };
        let most_states = if is_exact {
            MOST_EXACT_STATES
        } else {
            MOST_ROUGH_STATES
        };
        Self {
            most_sets: (most_states / places.len()).max(1),
            start: Walker {
                room: dock as u32,
                is_high_tide: island.tide == Tide::High,
                held: places[dock].finds,
            },
            round_trips: (keys..things)
                .map(bit)
                .zip(island.tablets.iter().map(round_trip))
                .collect(),
            places,
            keys: (0..keys).map(bit).sum(),
            tablets: (keys..things).map(bit).sum(),
        }
    }

    /// Each step to another room, ring of a bell and turning of the tide by a tablet.
    fn moves(&self, walker: Walker) -> impl Iterator<Item = (Walker, u32)> {
        let place = &self.places[walker.room as usize];
        let tide = if walker.is_high_tide {
            Tide::High
        } else {
            Tide::Low
        };
        let turned = Walker {
            is_high_tide: !walker.is_high_tide,
            ..walker
        };
        let taken = Walker {
            held: walker.held | place.turning_tablet,
            ..turned
        };
        let in_place = [(place.has_bell, turned), (taken.held != walker.held, taken)];
        let open = (place.ways.iter()).filter(move |way| {
            way.needs & !walker.held == 0 && way.tide.is_none_or(|it| it == tide)
        });
        let stepped = open.map(move |way| {
            let held = walker.held | way.opens | self.places[way.to].finds;
            (
                Walker {
                    room: way.to as u32,
                    held,
                    ..walker
                },
                way.steps,
            )
        });
        stepped.chain(
            in_place
                .into_iter()
                .filter_map(|(can, after)| can.then_some((after, 0))),
        )
    }

    /// A round trip from the dock for every tablet, or for any one. Each step is two rooms and a
    /// length.
    fn shortest(&self, given: Held, needs_all: bool) -> Vec<(usize, usize, u32)> {
        let mut followed = vec![HashSet::new(); Held::BITS as usize + 1];
        // Promise 9 lets every set that is followed go on to a larger one, so a walk is found.
        let mut follows = |held: Held| {
            let sets = &mut followed[held.count_ones() as usize];
            sets.len() < self.most_sets && sets.insert(held) || sets.contains(&held)
        };
        let onward = |&walker: &Walker| {
            let mut moves = Vec::with_capacity(8);
            let is_followed =
                |(next, _): &(Walker, u32)| next.held == walker.held || follows(next.held);
            moves.extend(self.moves(walker).filter(is_followed));
            moves
        };
        let at_least = |walker: &Walker| {
            let left = (self.round_trips.iter()).filter(|it| needs_all && it.0 & !walker.held != 0);
            left.map(|it| it.1[walker.room as usize]).max().unwrap_or(0)
        };
        let is_won = |walker: &Walker| {
            let taken = walker.held & self.tablets;
            walker.room == self.start.room && (taken == self.tablets || !needs_all && taken != 0)
        };
        let start = Walker {
            held: self.start.held | given,
            ..self.start
        };
        let (walk, _) = astar(&start, onward, at_least, is_won).unwrap_or_default();
        let rooms = walk
            .windows(2)
            .map(|pair| (pair[0].room as usize, pair[1].room as usize));
        let step = |(from, to): (usize, usize)| {
            let way = self.places[from].ways.iter().find(|way| way.to == to)?;
            Some((from, to, way.steps))
        };
        rooms.filter_map(step).collect()
    }

    /// A round trip for every key and tablet, the nearest first but the one in `goal` last, with its
    /// length.
    fn greedy(&self, goal: usize) -> (Vec<Walker>, u32) {
        let last = (self.places[goal].finds | self.places[goal].turning_tablet) & self.tablets;
        let (mut walk, mut length) = (vec![self.start], 0);
        let mut go = |is_there: &dyn Fn(Walker, Walker) -> bool| {
            let from = walk[walk.len() - 1];
            let leg = dijkstra(&from, |&it| self.moves(it), |&it| is_there(from, it));
            leg.map(|(leg, steps)| {
                walk.extend(leg);
                length += steps;
            })
        };
        let early = (self.keys | self.tablets) & !last;
        while go(&|from, it| early & !from.held & it.held != 0).is_some() {}
        go(&|_, it| it.room as usize == goal && it.held & last == last);
        go(&|_, it| it.room == self.start.room);
        (walk, length)
    }

    /// No passage leads around a lock, so none lowers this.
    fn lock_depth(&self) -> u32 {
        let onward = |&room: &usize| {
            let ways = self.places[room]
                .ways
                .iter()
                .filter(|way| way.needs & !self.keys == 0);
            ways.map(|way| (way.to, u32::from(way.needs != 0)))
        };
        let depths = dijkstra_all(&(self.start.room as usize), onward).into_values();
        depths.map(|(_, doors)| doors).max().unwrap_or(0)
    }
}

fn bit(index: usize) -> Held {
    Held::checked_shl(1, index as u32).unwrap_or(0)
}

/// Unless `is_exact`, a shortcut leads only one way.
fn places_with_ways(island: &Island, graph: &RoomGraph, is_exact: bool) -> Vec<Place> {
    let room = |hex| graph.room_at(hex).expect("all that is placed is in a room");
    let mut places = vec![Place::default(); island.rooms.len()];
    let mut ways = HashMap::<(usize, usize), Way>::new();
    let mut shortcut_bits = (island.keys.len() + island.tablets.len()..).map(bit);
    for passage in island
        .passages
        .iter()
        .filter(|it| it.kind != PassageKind::Secret)
    {
        let (from, to) = (room(passage.from), room(passage.to));
        let is_tracked = is_exact && passage.kind == PassageKind::Shortcut;
        let opens = is_tracked
            .then(|| shortcut_bits.next())
            .flatten()
            .unwrap_or(0);
        let (steps, tide) = (
            passage.from.unsigned_distance_to(passage.to),
            passage.kind.tide(),
        );
        ways.insert(
            (from, to),
            Way {
                to,
                steps,
                needs: 0,
                opens,
                tide,
            },
        );
        if is_tracked || tide.is_some() {
            ways.insert(
                (to, from),
                Way {
                    to: from,
                    steps,
                    needs: opens,
                    opens: 0,
                    tide,
                },
            );
        }
    }
    for door in &island.doors {
        let key = island.keys.iter().position(|key| key.id == door.key);
        let [near, far] = door.between.map(room);
        for (from, to) in [(near, far), (far, near)] {
            ways.entry((from, to)).or_insert(Way::exit(to)).needs = key.map_or(0, bit);
        }
    }
    for (from, place) in places.iter_mut().enumerate() {
        let exits = graph.neighbours(from);
        place
            .ways
            .extend(exits.map(|to| ways.remove(&(from, to)).unwrap_or(Way::exit(to))));
    }
    // In the record's order, so that a tie between walks is broken the same way each time.
    for passage in &island.passages {
        let (one, other) = (room(passage.from), room(passage.to));
        for (from, to) in [(one, other), (other, one)] {
            places[from].ways.extend(ways.remove(&(from, to)));
        }
    }
    places
}

impl Way {
    fn exit(to: usize) -> Self {
        Self {
            to,
            steps: 1,
            ..Self::default()
        }
    }
}
