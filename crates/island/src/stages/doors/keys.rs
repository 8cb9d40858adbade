//! Hides each key near its door, and leads the way on from the keys and the tablets.

use super::{
    cuts::{Cut, Cuts, Doorway},
    passages::Link,
    plan::{Named, Plan},
};
use crate::{
    Door, Key, KeyId, PassageKind,
    content::Slot,
    layout::ChallengeKind,
    pipeline::{RoomId, Ways, parts::Lock},
};

/// The most rooms that are weighed for one key.
const MOST_HIDING_PLACES: usize = 64;

/// How a player goes on from a detour.
#[derive(Clone, Copy)]
struct WayOn<'a> {
    /// The steps that they walk twice.
    retraced: u32,
    /// The passage that is to be laid for it. With none, they go by the exits.
    laid: Option<(Named<'a>, Link)>,
}

impl<'a> Plan<'a> {
    pub fn hide_keys(&mut self, cuts: &Cuts<'a>) -> Vec<Lock> {
        let land = self.ways.land;
        let lock = |&(ref cut, id): &(Cut<'a>, KeyId)| {
            let room = self.hide_key(&cuts.shut, cut);
            let door = |doorway: &Doorway| Door {
                between: [land.hex(doorway.near), land.hex(doorway.far)],
                key: id,
            };
            Lock {
                key: Key {
                    id,
                    room: land.hex(room),
                },
                doors: cut.doorways.iter().map(door).collect(),
            }
        };
        cuts.locks.iter().map(lock).collect()
    }

    pub fn lead_on_from(&mut self, tablets: &[RoomId]) {
        for &room in tablets {
            let patterns = self.draw_route(Slot::Tablet);
            let way_on = self.way_on(room, self.path.steps(), &patterns);
            self.build(room, way_on);
        }
    }

    fn hide_key(&mut self, shut: &Ways, cut: &Cut<'a>) -> RoomId {
        let door = cut.follows.map_or(cut.doorways[0].near, |(near, _)| near);
        let reach = self.settings.key_distance - u32::from(cut.follows.is_some());
        let mut patterns = self.draw_route(Slot::Key);
        patterns.retain(|(_, pattern)| !pattern.two_keys);
        if let Some((_, pattern)) = cut.follows {
            patterns = vec![pattern];
            self.note_use(pattern, door);
        }

        let (path, bound_for) = (self.path, self.branches[door].turning);
        let mut best = (
            i64::MIN,
            door,
            WayOn {
                retraced: 0,
                laid: None,
            },
        );
        let given = cut.given.map(|(_, room)| vec![(room, 0)]);
        self.given_keys
            .retain(|&key| cut.given.is_none_or(|(_, room)| room != key));
        for (room, steps) in given.unwrap_or_else(|| rooms_within(shut, door, reach)) {
            let way_on = self.way_on(room, bound_for, &patterns);
            // If the shortest way from the dock to the key passes the door, the door is seen first.
            let is_door_seen_first = path.depth[room] == path.depth[door] + steps;
            let worth = 30 * i64::from(!path.contains(room))
                + 24 * i64::from(self.is_free(room))
                + 4 * i64::from(is_door_seen_first)
                + 4 * i64::from(self.ways.is_dead_end(room))
                + 8 * i64::from(way_on.is_by_ledge())
                + 2 * i64::from(steps.min(3))
                - 12 * i64::from(way_on.retraced)
                + self.stream.below(3) as i64;
            if worth > best.0 {
                best = (worth, room, way_on);
            }
        }
        let (_, room, way_on) = best;
        self.build(room, way_on);
        if self.is_free(room) && self.stream.chance(self.settings.challenge_share) {
            self.set_challenge(room, |kind| kind != ChallengeKind::FalseTablet);
        }
        self.is_taken[room] = true;
        room
    }

    /// The way that retraces least. Of passages that are as good, a ledge wins, and then the
    /// earliest pattern's.
    fn way_on(&self, room: RoomId, bound_for: u32, patterns: &[Named<'a>]) -> WayOn<'a> {
        let branches = &self.branches;
        let by_exits = WayOn {
            retraced: branches.least_retraced(room, self.ways.from(room), bound_for),
            laid: None,
        };
        let by_passages = patterns.iter().flat_map(|&pattern| {
            let saves_enough = move |link: &Link| {
                branches.apart(link.from, link.to) as f32 >= pattern.1.least_saving.0
            };
            let links = self.links_from(room, &pattern.1.passages);
            links.filter(saves_enough).filter_map(move |link| {
                Some(WayOn {
                    retraced: branches.retraced_by(room, link.to, bound_for)?,
                    laid: Some((pattern, link)),
                })
            })
        });
        (by_passages.filter(|way| way.retraced < by_exits.retraced))
            .min_by_key(|way| (way.retraced, !way.is_by_ledge()))
            .unwrap_or(by_exits)
    }

    fn build(&mut self, room: RoomId, way_on: WayOn) {
        if let Some((pattern, link)) = way_on.laid {
            self.lay(link);
            if !pattern.1.two_keys {
                self.note_use(pattern, room);
            }
        }
    }
}

impl WayOn<'_> {
    fn is_by_ledge(self) -> bool {
        (self.laid).is_some_and(|(_, link)| link.kind == PassageKind::Ledge)
    }
}

/// The nearest rooms, each with the steps to it.
fn rooms_within(ways: &Ways, start: RoomId, reach: u32) -> Vec<(RoomId, u32)> {
    let (mut found, mut index) = (vec![(start, 0)], 0);
    while let Some(&(room, steps)) = found.get(index).filter(|&&(_, steps)| steps < reach) {
        for next in ways.from(room) {
            if found.len() < MOST_HIDING_PLACES && found.iter().all(|&(seen, _)| seen != next) {
                found.push((next, steps + 1));
            }
        }
        index += 1;
    }
    found
}
