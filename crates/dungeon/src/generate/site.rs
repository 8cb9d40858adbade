//! The grid of cells that a tumbling dungeon's mechanisms are laid in, door to door.

use bevy::{
    math::{IVec3, UVec3, Vec3},
    platform::collections::HashSet,
};
use tumbletide_base::seed::Stream;
use tumbletide_matter::block;

use super::kit::Named;
use crate::{
    Face,
    plan::{CELL_SIZE_METRES, Orientation, Purpose},
};

/// The least and greatest cells that may be used. They keep the largest dungeon within its limits.
const BOUNDS: [IVec3; 2] = [IVec3::new(-3, -3, -1), IVec3::new(3, 3, 6)];

#[derive(Default)]
pub(super) struct Site<'a> {
    pub laid: Vec<Laid<'a>>,
    pub joins: Vec<[DoorId; 2]>,
    taken: HashSet<IVec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub named: Named<'a>,
    pub cell: IVec3,
    pub turn: Orientation,
    /// Mechanisms that have no puzzle between them are in one zone.
    pub zone: usize,
}

/// An index into the mechanisms that are laid, and one into that one's doors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct DoorId(pub usize, pub usize);

impl<'a> Site<'a> {
    pub fn with_entry(named: Named<'a>) -> Self {
        let mut site = Self::default();
        site.lay(Laid {
            named,
            cell: IVec3::ZERO,
            turn: Orientation::AS_DRAWN,
            zone: 0,
        });
        site
    }

    pub fn room_count(&self) -> usize {
        self.laid.iter().map(|it| it.named.1.room_count()).sum()
    }

    /// In the order in which they were laid.
    pub fn of_purpose(&self, purpose: Purpose) -> impl Iterator<Item = &Laid<'a>> {
        (self.laid.iter()).filter(move |it| it.named.1.purpose == purpose)
    }

    pub fn face(&self, DoorId(laid, door): DoorId) -> Face {
        self.laid[laid]
            .turn
            .face(self.laid[laid].named.1.doors[door].face)
    }

    pub fn point(&self, DoorId(laid, door): DoorId) -> Vec3 {
        let laid = self.laid[laid];
        laid.origin() + laid.turn.vector(*laid.named.1.doors[door].at)
    }

    /// The doors of one mechanism that have no hall yet.
    pub fn spare_doors(&self, laid: usize) -> Vec<DoorId> {
        let doors = (0..self.laid[laid].named.1.doors.len()).map(|door| DoorId(laid, door));
        doors
            .filter(|door| !self.joins.as_flattened().contains(door))
            .collect()
    }

    /// Whether something could yet be laid beyond a door.
    pub fn has_space_beyond(&self, door: DoorId) -> bool {
        self.is_free(self.beyond(door))
    }

    /// Each way to lay a mechanism beyond a door, with the index of its own door that meets it.
    pub fn fittings(
        &self,
        door: DoorId,
        named: Named<'a>,
        stream: &mut Stream,
    ) -> Vec<(Laid<'a>, usize)> {
        let (mechanism, near) = (named.1, self.laid[door.0]);
        let is_junction = mechanism.purpose == Purpose::Junction;
        let is_new_zone =
            mechanism.purpose == Purpose::Puzzle || near.named.1.purpose == Purpose::Puzzle;
        let zone = if is_new_zone {
            self.laid.len()
        } else {
            near.zone
        };
        let mut fittings = Vec::new();
        // The dungeon turns about z, so a mechanism that keeps that axis meets the same four floors.
        let is_apt = |turn: &Orientation| {
            turn.vector(Vec3::Z).z != 0.0 && mechanism.declares.starts.has(turn.drawn(Face::MinusY))
        };
        for turn in Orientation::all().filter(is_apt) {
            for (index, own) in mechanism
                .doors
                .iter()
                .enumerate()
                .filter(|it| it.0 == 0 || is_junction)
            {
                let cell = self.beyond(door) - turn.vector(own.cell().as_vec3()).as_ivec3();
                let laid = Laid {
                    named,
                    cell,
                    turn,
                    zone,
                };
                if turn.face(own.face) == self.face(door).opposite()
                    && laid.cells().all(|it| self.is_free(it))
                {
                    fittings.push((laid, index));
                }
            }
        }
        stream.shuffle(&mut fittings);
        fittings
    }

    /// Returns the index of what it has laid.
    pub fn attach(&mut self, door: DoorId, (laid, own): (Laid<'a>, usize)) -> usize {
        self.joins.push([door, DoorId(self.laid.len(), own)]);
        self.lay(laid);
        self.laid.len() - 1
    }

    /// Takes back the last that was attached.
    pub fn detach(&mut self) {
        self.joins.pop();
        for cell in self.laid.pop().into_iter().flat_map(Laid::cells) {
            self.taken.remove(&cell);
        }
    }

    /// Each pair of spare doors that face each other, within one zone.
    pub fn gaps(&self) -> Vec<[DoorId; 2]> {
        let spare: Vec<_> = (0..self.laid.len())
            .flat_map(|it| self.spare_doors(it))
            .collect();
        let ends: Vec<_> = spare
            .iter()
            .map(|&it| (it, self.cell(it), self.beyond(it), self.laid[it.0].zone))
            .collect();
        let pairs = ends.iter().flat_map(|near| {
            let meets = move |far: &&(DoorId, IVec3, IVec3, usize)| {
                near.0.0 < far.0.0 && (near.1, near.2, near.3) == (far.2, far.1, far.3)
            };
            ends.iter().filter(meets).map(|far| [near.0, far.0])
        });
        pairs.collect()
    }

    fn lay(&mut self, laid: Laid<'a>) {
        self.taken.extend(laid.cells());
        self.laid.push(laid);
    }

    fn cell(&self, DoorId(laid, door): DoorId) -> IVec3 {
        let laid = self.laid[laid];
        laid.cell
            + (laid.turn)
                .vector(laid.named.1.doors[door].cell().as_vec3())
                .as_ivec3()
    }

    fn beyond(&self, door: DoorId) -> IVec3 {
        self.cell(door) + self.face(door).vector().as_ivec3()
    }

    fn is_free(&self, cell: IVec3) -> bool {
        cell.clamp(BOUNDS[0], BOUNDS[1]) == cell && !self.taken.contains(&cell)
    }
}

impl Laid<'_> {
    /// The face, as drawn, that is down when play begins.
    pub fn floor(self) -> Face {
        self.turn.drawn(Face::MinusY)
    }

    pub fn origin(self) -> Vec3 {
        self.cell.as_vec3() * CELL_SIZE_METRES
    }

    /// Each cell that its rooms reach into, or come within half a metre of. Some come twice.
    fn cells(self) -> impl Iterator<Item = IVec3> {
        self.named.1.bounds.iter().flat_map(move |&[min, max]| {
            let [a, b] = [min - 0.49, max + 0.49]
                .map(|it| self.turn.vector((it / CELL_SIZE_METRES).round()).as_ivec3());
            let cells = block(UVec3::ZERO, (a - b).abs().as_uvec3() + 1);
            cells.map(move |it| self.cell + a.min(b) + it.as_ivec3())
        })
    }
}
