//! A room's entry in a referee's key: what is in it, and where its ways lead.

use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;
use tumbletide_matter::Substance;

use super::{
    Dungeon, Face, Room, RoomId,
    plan::{Era, Sight},
};

pub struct Thing {
    pub text: String,
    pub at: Vec3,
    /// The face that it is fixed to. A thing that hangs or lies loose has none.
    pub on: Option<Face>,
}

/// A way out of a room, through any halls.
pub struct Exit {
    /// `None` if the exit leads outside.
    pub to: Option<RoomId>,
    /// The face that it is in, or the two that it lies between.
    pub faces: Vec<Face>,
    /// Where it leaves the room.
    pub at: Vec3,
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
        let prizes = self.prizes.iter().map(|(prize, by)| {
            self.fixed(&format!("the {}", prize.title()), *prize.at, prize.on, *by)
        });
        let inscriptions = self.inscriptions_in(room).into_iter();
        let inscriptions = inscriptions
            .filter(|words| words.on.is_some())
            .map(|words| thing("an inscription", words.at, words.on));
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

    pub fn inscriptions_in(&self, room: RoomId) -> Vec<Thing> {
        let all = self.inscriptions.iter();
        let all = all.map(|(words, by)| self.fixed(&words.text, *words.at, words.on, *by));
        all.filter(|thing| self.room_at(thing.at) == Some(room))
            .collect()
    }

    /// A thing that a mover carries is listed at that mover's position, and on no face.
    fn fixed(&self, text: &str, at: Vec3, on: Face, carrier: Option<usize>) -> Thing {
        Thing {
            text: text.to_owned(),
            at: carrier.map_or(at - on.vector() * 0.1, |mover| self.movers[mover].at),
            on: carrier.is_none().then_some(on),
        }
    }

    /// The sand and water in a room that lie on whatever is the floor. Charmed pools are left out.
    pub fn matter_in(&self, room: RoomId) -> impl Iterator<Item = Substance> {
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
                at,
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

    /// Each sight that some era has as things stand, with the last such era and its point.
    pub fn sights_of_all_eras(&self) -> impl Iterator<Item = (&Sight, Era, Vec3)> {
        let is_made = |name: &_| self.moment.changes.contains(name);
        self.design.layout.rooms.iter().flat_map(move |room| {
            self.design.dressings_of(room).flat_map(move |dressing| {
                let last = (Era::ALL.iter()).rfind(|&&era| dressing.when.holds(era, is_made));
                (dressing.sights.iter())
                    .filter_map(move |it| Some((it, *last?, *room.at + room.turn.vector(*it.at))))
            })
        })
    }

    pub fn is_hall(&self, room: RoomId) -> bool {
        room.0 >= self.design.layout.rooms.len()
    }
}
