//! A room's entry in a referee's key: what is in it, and where its ways lead.

use std::cmp::Reverse;

use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;

use super::{
    Dungeon, Face, Room, RoomId, Stance,
    survey::{Deed, Survey},
};
use crate::matter::Material;

pub(crate) struct Thing {
    pub text: String,
    pub at: Vec3,
    /// What hangs or lies loose is on none.
    pub on: Option<Face>,
}

/// A way out of a room, through any halls.
pub(crate) struct Exit {
    /// Or the outside.
    pub to: Option<RoomId>,
    /// The face that it is in, or the two that it lies between.
    pub faces: Vec<Face>,
}

/// How an exit is, from the largest part of its room to the largest part of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Open,
    /// It can be taken, by a fall that hurts.
    Drop,
    Shuttered,
    /// It is open from some other part of the room, such as a ledge or the far side of a stone.
    FromElsewhere,
    /// It is blocked, or can't be climbed.
    Barred,
}

impl Dungeon {
    pub fn things_in(&self, room: RoomId) -> Vec<Thing> {
        let thing = |text: &str, at: Vec3, on| Thing {
            text: text.to_owned(),
            at,
            on,
        };
        let spikes = self
            .spikes
            .iter()
            .map(|&([min, max], on)| thing("spikes", min.midpoint(max), Some(on)));
        let levers = self
            .levers
            .iter()
            .map(|lever| thing("a lever", *lever.at, Some(lever.on)));
        // What is carried is where its carrier is, and on no face.
        let fixed = |text: &str, at: Vec3, on: Face, carrier: Option<usize>| match carrier {
            Some(mover) => thing(text, self.movers[mover].at, None),
            None => thing(text, at - on.vector() * 0.1, Some(on)),
        };
        let prizes = self.prizes.iter().map(|(prize, by)| {
            fixed(
                &format!("the {}", prize.kind.title()),
                *prize.at,
                prize.on,
                *by,
            )
        });
        let inscriptions = self.inscriptions.iter().filter(|(_, by)| by.is_none());
        let inscriptions =
            inscriptions.map(|(words, _)| fixed("an inscription", *words.at, words.on, None));
        let found = spikes.chain(levers).chain(prizes).chain(inscriptions);
        let Room {
            features, middle, ..
        } = &self.rooms[room.0];
        features
            .iter()
            .map(|feature| thing(&feature.text, middle + *feature.at, feature.on))
            .chain(found.filter(|thing| self.room_at(thing.at) == Some(room)))
            .collect()
    }

    /// These lie on whatever is the floor.
    pub fn matter_in(&self, room: RoomId) -> impl Iterator<Item = Material> {
        let own = self
            .fills
            .iter()
            .filter(move |(filled, fill)| *filled == room && fill.charm.is_none());
        own.map(|(_, fill)| fill.material)
    }

    pub fn exits_of(&self, room: RoomId) -> Vec<Exit> {
        let exit = |to: Option<RoomId>, at: Vec3| {
            let way = at - self.rooms[room.0].middle;
            let is_toward = |face: &Face| face.vector().dot(way) > 0.7 * way.abs().max_element();
            Exit {
                to,
                faces: Face::ALL.iter().copied().filter(is_toward).collect(),
            }
        };
        let door = (self.room_at(self.start()) == Some(room)).then(|| exit(None, self.start()));
        let ways = self
            .neighbours(room)
            .filter_map(|next| Some((next, self.junction(room, next)?)));
        let exits = ways.flat_map(|(next, at)| {
            let onward = |&at: &RoomId| {
                self.neighbours(at)
                    .filter(move |&next| self.is_hall(at) && next != room)
            };
            let ends = bfs_reach(next, onward).filter(|&end| !self.is_hall(end));
            ends.map(move |end| exit(Some(end), at))
        });
        door.into_iter().chain(exits).collect()
    }

    pub fn is_hall(&self, room: RoomId) -> bool {
        room.0 >= self.design.layout.rooms.len()
    }
}

impl Survey {
    /// The sand or water that a point lies under.
    pub fn cover(&self, stance: Stance, room: RoomId, at: Vec3) -> Option<Material> {
        let settled = &self.stances[self.index_of(stance)].settled;
        let covers = |&material: &Material| {
            settled
                .height_over(material, room, at)
                .is_some_and(|metres| metres < 0.0)
        };
        Material::ALL.iter().copied().find(covers)
    }

    pub fn passage(&self, dungeon: &Dungeon, stance: Stance, room: RoomId, exit: &Exit) -> Passage {
        let index = self.index_of(stance);
        let (ways, edges) = (&self.stances[index], &self.edges[index]);
        let room_of = |place: usize| ways.spots[ways.places[place].heart].room;
        // The largest first.
        let parts_of = |room: RoomId| {
            let own = (0..ways.places.len())
                .filter(|&place| room_of(place) == room && !ways.places[place].is_pen);
            let mut parts: Vec<_> = own.collect();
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
        let is_between = |shutter: &super::Shutter| {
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
