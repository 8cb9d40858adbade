//! Which cells of a temporal dungeon's grid are rooms, and which neighbours are joined.

use std::collections::HashMap;

use bevy::math::{IVec3, Vec3};

use crate::{Face, plan::PITCH_METRES};

/// The graph of rooms and the joins (halls) between them. Room 0 has the portal.
#[derive(Default)]
pub(super) struct Skeleton {
    pub cells: Vec<IVec3>,
    pub joins: Vec<Join>,
    /// For each room, the indices of its joins in `joins`.
    pub joins_of: Vec<Vec<usize>>,
    rooms_at: HashMap<IVec3, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Join {
    pub rooms: [usize; 2],
    /// From the first room to the second.
    pub face: Face,
}

impl Join {
    /// The other room, and the way to it.
    pub fn from(self, room: usize) -> (usize, Face) {
        if room == self.rooms[0] {
            (self.rooms[1], self.face)
        } else {
            (self.rooms[0], self.face.opposite())
        }
    }
}

impl Skeleton {
    pub fn seedling() -> Self {
        let mut skeleton = Self::default();
        skeleton.add(IVec3::ZERO);
        skeleton
    }

    pub fn room_at(&self, cell: IVec3) -> Option<usize> {
        self.rooms_at.get(&cell).copied()
    }

    pub fn beside(&self, room: usize, face: Face) -> IVec3 {
        self.cells[room] + face.vector().as_ivec3()
    }

    pub fn middle(&self, room: usize) -> Vec3 {
        self.cells[room].as_vec3() * PITCH_METRES
    }

    pub fn middle_of(&self, join: Join) -> Vec3 {
        self.middle(join.rooms[0])
            .midpoint(self.middle(join.rooms[1]))
    }

    /// Each room that `room` is joined to, and the face that leads to it.
    pub fn around(&self, room: usize) -> impl Iterator<Item = (usize, Face)> {
        (self.joins_of[room].iter()).map(move |&join| self.joins[join].from(room))
    }

    /// Adds a room beside `room`, joins the two, and returns the new room's index.
    pub fn sprout(&mut self, room: usize, face: Face) -> usize {
        let new = self.add(self.beside(room, face));
        self.join(Join {
            rooms: [room, new],
            face,
        });
        new
    }

    pub fn join(&mut self, join: Join) {
        for room in join.rooms {
            self.joins_of[room].push(self.joins.len());
        }
        self.joins.push(join);
    }

    /// Neighbours that are not joined. The portal has no way to spare.
    pub fn gaps(&self) -> Vec<Join> {
        let faces = [Face::PlusX, Face::PlusY, Face::PlusZ];
        let sides = (1..self.cells.len()).flat_map(|room| faces.map(|face| (room, face)));
        let gap = |(room, face)| {
            let other = self
                .room_at(self.beside(room, face))
                .filter(|&other| other != 0)?;
            let rooms = [room, other];
            (self.around(room).all(|(next, _)| next != other)).then_some(Join { rooms, face })
        };
        sides.filter_map(gap).collect()
    }

    fn add(&mut self, cell: IVec3) -> usize {
        self.rooms_at.insert(cell, self.cells.len());
        self.cells.push(cell);
        self.joins_of.push(Vec::new());
        self.cells.len() - 1
    }
}
