//! Which cells of the grid are rooms, and which neighbours are joined.
//!
//! Two arms grow from the entry and are made to meet, so there is always a second way round.

use std::collections::{HashMap, VecDeque};

use bevy::math::{IVec3, Vec3};
use tumbletide_base::seed::Stream;

use crate::{Face, plan::PITCH_METRES};

const MOST_CELLS_ACROSS: i32 = 6;
/// The joins of one room. Few prefabs have more ways than this.
const MOST_JOINS: usize = 4;
/// The chance that a room grows from the newest one that has space, which makes long arms.
const WINDING: f64 = 0.55;

/// The graph of rooms and the joins (halls) between them. Room 0 is the entry, and the first two
/// joins are the entry's.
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

    /// The entry's two `ways` must be on different axes, and lead out of the box of `barred` cells.
    pub fn grow(
        rooms: usize,
        ways: [Face; 2],
        barred: &[IVec3],
        loops: f64,
        stream: &mut Stream,
    ) -> Self {
        let mut skeleton = Self::seedling();
        let mut arms = vec![None];
        for face in ways {
            skeleton.sprout(0, face);
            arms.push(Some(face));
        }
        let corner = skeleton.cells[1] + skeleton.cells[2];
        let mut bounds = [corner.min(IVec3::ZERO), corner.max(IVec3::ZERO)];
        let space = rooms as f32 * stream.between(1.0, 1.5);
        while ((bounds[1] - bounds[0] + 1).element_product() as f32) < space {
            widen(&mut bounds, stream);
        }
        let bridges = |skeleton: &Self, arms: &[Option<Face>]| {
            let mut gaps = skeleton.gaps();
            gaps.retain(|gap| arms[gap.rooms[0]] != arms[gap.rooms[1]]);
            gaps
        };
        while skeleton.cells.len() < rooms {
            let is_last = skeleton.cells.len() + 1 == rooms;
            let bud = if is_last && bridges(&skeleton, &arms).is_empty() {
                Some((1, ways[1]))
            } else {
                skeleton.bud(
                    |cell| cell.clamp(bounds[0], bounds[1]) == cell && !barred.contains(&cell),
                    stream,
                )
            };
            match bud {
                Some((room, face)) => {
                    skeleton.sprout(room, face);
                    arms.push(arms[room]);
                }
                None => widen(&mut bounds, stream),
            }
        }
        let bridge = stream.pick(&bridges(&skeleton, &arms)).copied();
        skeleton.join(bridge.expect("a room in the corner between the arms touches both"));
        let mut gaps = skeleton.gaps();
        stream.shuffle(&mut gaps);
        for gap in gaps {
            if stream.chance(loops)
                && gap
                    .rooms
                    .iter()
                    .all(|&room| skeleton.joins_of[room].len() < MOST_JOINS)
            {
                skeleton.join(gap);
            }
        }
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

    /// The fewest halls from one room to each.
    pub fn halls_from(&self, room: usize) -> Vec<usize> {
        let mut halls = vec![usize::MAX; self.cells.len()];
        let mut queue = VecDeque::from([(room, 0)]);
        while let Some((room, count)) = queue.pop_front() {
            if count < halls[room] {
                halls[room] = count;
                queue.extend(self.around(room).map(|(next, _)| (next, count + 1)));
            }
        }
        halls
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

    /// Neighbours that are not joined. The entry has no way to spare.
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

    /// A room with few joins, and a free cell beside it.
    fn bud(
        &self,
        is_allowed: impl Fn(IVec3) -> bool,
        stream: &mut Stream,
    ) -> Option<(usize, Face)> {
        let mut rooms: Vec<_> = (1..self.cells.len()).rev().collect();
        if !stream.chance(WINDING) {
            stream.shuffle(&mut rooms);
        }
        rooms.sort_by_key(|&room| self.joins_of[room].len().max(2));
        rooms.into_iter().find_map(|room| {
            let is_free = |&face: &Face| {
                let cell = self.beside(room, face);
                is_allowed(cell) && self.room_at(cell).is_none()
            };
            let faces: Vec<_> = Face::each().filter(is_free).collect();
            stream.pick(&faces).map(|&face| (room, face))
        })
    }
}

/// Grows the bounds by one cell, most likely where they are narrowest. They pass
/// `MOST_CELLS_ACROSS` only when every axis has reached it.
fn widen([min, max]: &mut [IVec3; 2], stream: &mut Stream) {
    let across = |face: &Face| (*max - *min + 1).dot(face.vector().as_ivec3().abs());
    let narrowest = Face::each().map(|face| across(&face)).min().unwrap_or(0);
    let most = (narrowest + 1).min(MOST_CELLS_ACROSS - 1).max(narrowest);
    let faces: Vec<_> = Face::each().filter(|face| across(face) <= most).collect();
    let step = faces[stream.below(faces.len())].vector().as_ivec3();
    (*min, *max) = (*min + step.min(IVec3::ZERO), *max + step.max(IVec3::ZERO));
}
