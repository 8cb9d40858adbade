//! The shortest walks that win an island.
//!
//! Only the dock, the keys, the tablets and the rooms beside doors matter, so the island is first
//! shrunk to those stops. The order in which to take the things (the keys and tablets) is then
//! found by the method of Held and Karp, one more thing at each round.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::platform::collections::HashMap;
use hexx::Hex;

use super::RoomGraph;
use crate::{Island, hexes::Side};

/// A round keeps only this many of its shortest walks. Ten things never give more, since
/// 10!/(5!·4!) is 1,260. With more things, a walk may be found that is longer than the shortest.
const MOST_WALKS: usize = 1260;
/// Keys and tablets past this many are ignored, since `Held` has a bit for each. The verifier
/// allows a record more than the settings can ask for.
const MOST_THINGS: usize = u64::BITS as usize;

/// The lengths of the shortest walks, in steps from room to room.
#[derive(Default)]
pub(super) struct Walks {
    pub winning: u32,
    pub full: u32,
    /// The length of the full walk if every door stood open.
    pub full_unlocked: u32,
    pub lock_depth: u32,
}

/// A bit for each thing: the keys, and then the tablets.
type Held = u64;

struct Way {
    to: usize,
    steps: u32,
    /// The key of its door, if it passes one.
    needs: Held,
}

struct Stops {
    /// The ways out of each stop. The first stops are where the things lie, in their order, and the
    /// next is the dock.
    ways: Vec<Vec<Way>>,
    things: usize,
    keys: Held,
    /// A cache: for a stop and a set of keys, the steps to every stop.
    known: HashMap<(usize, Held), Vec<u32>>,
}

impl Walks {
    pub fn of(island: &Island, web: &RoomGraph) -> Self {
        let mut stops = Stops::of(island, web);
        let (winning, full) = stops.shortest(0);
        let doors = stops.cheapest(stops.things, stops.keys, |way| u32::from(way.needs != 0));
        Self {
            winning,
            full,
            full_unlocked: stops.shortest(stops.keys).1,
            lock_depth: doors.into_iter().max().unwrap_or(0),
        }
    }
}

impl Stops {
    fn of(island: &Island, web: &RoomGraph) -> Self {
        let room = |hex: Hex| web.room_at(hex).expect("all that is placed is in a room");
        let keys = island.keys.iter().map(|key| key.room);
        let things = keys
            .chain(island.tablets.iter().map(|tablet| tablet.room))
            .take(MOST_THINGS);
        let mut rooms: Vec<_> = things.map(room).collect();
        let things = rooms.len();
        rooms.extend(island.dock.map(|dock| room(dock.room)));
        let mut ways: Vec<_> = rooms.iter().map(|_| Vec::new()).collect();

        let mut exits = web.exits.clone();
        for door in &island.doors {
            let key = island.keys.iter().position(|key| key.id == door.key);
            let ([near, far], first) = (door.between, rooms.len());
            for (from, to, stop) in [(near, far, first + 1), (far, near, first)] {
                let shut = Side::between(from, to).into_iter().collect();
                exits[room(from)] = exits[room(from)].without(shut);
                rooms.push(room(from));
                ways.push(vec![Way {
                    to: stop,
                    steps: 1,
                    needs: key.map_or(0, |key| 1 << key),
                }]);
            }
        }
        let mut steps = vec![RoomGraph::NONE; exits.len()];
        for (ways, &from) in ways.iter_mut().zip(&rooms) {
            let reached = web.flood(from, &exits, &mut steps);
            let all = rooms.iter().enumerate().map(|(to, &room)| Way {
                to,
                steps: steps[room],
                needs: 0,
            });
            ways.extend(all.filter(|way| way.steps != RoomGraph::NONE));
            for room in reached {
                steps[room] = RoomGraph::NONE;
            }
        }
        Self {
            ways,
            things,
            keys: (1 << island.keys.len()) - 1,
            known: HashMap::new(),
        }
    }

    /// The steps of the shortest round trips from the dock: to fetch any tablet, and to fetch them
    /// all.
    fn shortest(&mut self, held: Held) -> (u32, u32) {
        let (dock, all) = (self.things, Held::MAX >> (MOST_THINGS - self.things));
        let tablets = all & !self.keys;
        let (mut with_any, mut with_all) = (RoomGraph::NONE, RoomGraph::NONE);
        // What each walk holds, where it ends, and its steps.
        let mut walks = vec![(held, dock, 0)];
        while !walks.is_empty() {
            let mut longer = Vec::new();
            for (held, at, steps) in walks {
                let onward = self.steps_from(at, held);
                if held & tablets != 0 {
                    with_any = with_any.min(steps + onward[dock]);
                }
                if held & tablets == tablets {
                    with_all = with_all.min(steps + onward[dock]);
                    continue;
                }
                let next = (0..dock)
                    .filter(|&thing| held >> thing & 1 == 0 && onward[thing] != RoomGraph::NONE);
                longer.extend(next.map(|thing| (held | 1 << thing, thing, steps + onward[thing])));
            }
            longer.sort_unstable();
            longer.dedup_by_key(|&mut (held, at, _)| (held, at));
            if longer.len() > MOST_WALKS {
                longer
                    .select_nth_unstable_by_key(MOST_WALKS, |&(held, at, steps)| (steps, held, at));
                longer.truncate(MOST_WALKS);
            }
            walks = longer;
        }
        (with_any, with_all)
    }

    fn steps_from(&mut self, stop: usize, held: Held) -> &[u32] {
        let keys = held & self.keys;
        if !self.known.contains_key(&(stop, keys)) {
            self.known
                .insert((stop, keys), self.cheapest(stop, keys, |way| way.steps));
        }
        &self.known[&(stop, keys)]
    }

    /// Dijkstra's method. The `pathfinding` crate's version hashes its nodes, which would take most
    /// of a survey's time.
    fn cheapest(&self, from: usize, keys: Held, cost: impl Fn(&Way) -> u32) -> Vec<u32> {
        let mut costs = vec![RoomGraph::NONE; self.ways.len()];
        costs[from] = 0;
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((so_far, stop))) = open.pop() {
            let is_current = so_far == costs[stop];
            for way in self.ways[stop].iter().take_while(|_| is_current) {
                if way.needs & !keys == 0 && so_far + cost(way) < costs[way.to] {
                    costs[way.to] = so_far + cost(way);
                    open.push(Reverse((costs[way.to], way.to)));
                }
            }
        }
        costs
    }
}
