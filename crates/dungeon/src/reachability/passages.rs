//! What the reachability map says of a room's ways out, and of what lies under sand or water.

use std::cmp::Reverse;

use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;
use tumbletide_matter::Substance;

use super::{Deed, Reachability};
use crate::{Dungeon, Face, RoomId, Shutter, Stance, key::Exit};

/// Whether an exit can be taken, from the largest place of its room to the largest of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Open,
    /// It can be taken, by a fall that hurts.
    Drop,
    Shuttered,
    /// It is open from some other part of the room, such as a ledge or the far side of a stone.
    FromElsewhere,
    /// In a machine, it is not open as things first lie, and no gate rules out this floor.
    Worked,
    /// It is blocked, can't be climbed, or is too long a fall.
    Barred,
}

impl Reachability {
    /// The sand or water that a point lies under.
    pub fn cover(&self, stance: Stance, room: RoomId, at: Vec3) -> Option<Substance> {
        let settled = &self.stances[self.index_of(stance)].settled;
        let covers = |&material: &Substance| {
            settled
                .height_over(material, room, at)
                .is_some_and(|metres| metres < 0.0)
        };
        Substance::ALL.iter().copied().find(covers)
    }

    pub fn passage(&self, dungeon: &Dungeon, stance: Stance, room: RoomId, exit: &Exit) -> Passage {
        let index = self.index_of(stance);
        let (ways, edges) = (&self.stances[index], &self.edges[index]);
        let room_of = |place: usize| ways.spots[ways.places[place].heart].room;
        // The largest first.
        let parts_of = |room: RoomId| {
            let own = (0..ways.places.len()).filter(|&place| room_of(place) == room);
            let mut parts: Vec<_> = own.collect();
            // Leave out the pens, where a rolling stone could shut a walker in, unless the room has
            // nothing else.
            if parts.iter().any(|&place| !ways.places[place].is_pen) {
                parts.retain(|&place| !ways.places[place].is_pen);
            }
            parts.sort_by_key(|&place| Reverse(ways.places[place].spots.len()));
            parts
        };
        let (parts, goal) = (
            parts_of(room),
            exit.to.and_then(|to| parts_of(to).first().copied()),
        );
        let leads_out = |from: usize, may_hurt: bool| {
            let onward = |&place: &usize| {
                let at = room_of(place);
                let is_on_way = at == room || Some(at) == exit.to || dungeon.is_hall(at);
                let walks = edges[place].iter().filter(move |edge| {
                    is_on_way && edge.deed == Deed::Arrive && (may_hurt || !edge.hurts)
                });
                walks.map(|edge| ways.spots[edge.spot].place)
            };
            bfs_reach(from, onward).any(|place| match exit.to {
                Some(_) => Some(place) == goal,
                None => edges[place].iter().any(|edge| edge.deed == Deed::Leave),
            })
        };
        let from_largest = |may_hurt| {
            parts
                .first()
                .is_some_and(|&place| leads_out(place, may_hurt))
        };
        let mut shutters = dungeon.shutters.iter().zip(&ways.settled.is_open);
        let is_between = |shutter: &Shutter| {
            let serves = |own: RoomId, other: RoomId| {
                shutter.room == own
                    && dungeon
                        .exits_of(own)
                        .iter()
                        .any(|exit| exit.to == Some(other) && exit.faces == [shutter.face])
            };
            exit.to
                .is_some_and(|to| serves(room, to) || serves(to, room))
        };
        if from_largest(false) {
            Passage::Open
        } else if dungeon.is_machine {
            unopened(dungeon, stance.down, exit)
        } else if from_largest(true) {
            Passage::Drop
        } else if shutters.any(|(shutter, &is_open)| !is_open && is_between(shutter)) {
            Passage::Shuttered
        } else if parts.iter().any(|&place| leads_out(place, true)) {
            Passage::FromElsewhere
        } else {
            Passage::Barred
        }
    }
}

fn unopened(dungeon: &Dungeon, down: Face, exit: &Exit) -> Passage {
    /// A gate that is this near to an exit stands in it.
    const NEAR_METRES: f32 = 1.5;
    let mut gates = dungeon
        .machine
        .gates
        .iter()
        .filter(|gate| gate.middle.distance(exit.at) < NEAR_METRES);
    if gates.any(|gate| gate.barred || !gate.floors.is_empty() && !gate.floors.contains(&down)) {
        Passage::Shuttered
    } else if exit.to.is_none() || exit.faces == [down.opposite()] {
        Passage::Barred
    } else {
        Passage::Worked
    }
}
