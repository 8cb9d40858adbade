//! The shape of a temporal dungeon: wings (groups of rooms) in a row, each shut off from the last
//! until the player makes a change in some era. A spare change guards a side room.

use bevy::math::IVec3;
use tumbletide_base::{files::Name, seed::Stream};

use super::{
    Change, Kit, Unmakeable,
    change::{Runs, Site},
    kit::LaidPart,
    skeleton::Skeleton,
};
use crate::{Face, plan::Era};

const LEVEL: [Face; 4] = [Face::PlusX, Face::PlusZ, Face::MinusX, Face::MinusZ];
const LEAST_CHANGES: usize = 3;
const FIRST_WING_ROOMS: usize = 3;
/// A wing that has grown into a corner is started again, this many times at most.
const MOST_TRIES: usize = 200;

/// A temporal dungeon's rooms and gates. Room 0 has the portal.
pub(super) struct Spine<'a> {
    pub skeleton: Skeleton,
    /// The gates on the way to the goal, and then the side room's.
    pub gates: Vec<Gate<'a>>,
    pub goal: usize,
    pub side_room: Option<usize>,
    pub architect: usize,
    pub hermit: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Gate<'a> {
    pub name: &'a Name,
    pub change: &'a Change,
    /// An index into the skeleton's joins. That join's first room is on the near side of the gate.
    pub join: usize,
}

type Named<'a> = &'a (Name, Change);

impl<'a> Spine<'a> {
    pub fn draw(
        kit: &'a Kit,
        portal: LaidPart,
        rooms: usize,
        stream: &mut Stream,
    ) -> Result<Self, Unmakeable> {
        let mut tries = (0..MOST_TRIES).map(|_| {
            let (chain, spare) = chain(kit, LEAST_CHANGES + stream.below(2), stream)?;
            Self::grow(portal, rooms, &chain, spare, stream)
        });
        tries.find_map(|spine| spine).ok_or(Unmakeable::Changes)
    }

    fn grow(
        portal: LaidPart,
        rooms: usize,
        chain: &[Named<'a>],
        spare: Option<Named<'a>>,
        stream: &mut Stream,
    ) -> Option<Self> {
        let mut sizes = vec![1; chain.len() + 1];
        sizes[0] = FIRST_WING_ROOMS;
        while sizes.iter().sum::<usize>() + usize::from(spare.is_some()) < rooms {
            sizes[stream.below(chain.len())] += 1;
        }
        let mut grower = Grower {
            skeleton: Skeleton::seedling(),
            portal,
            barred: portal.claims(),
            gates: Vec::new(),
        };
        let mut wings = vec![vec![0]];
        for (index, size) in sizes.into_iter().enumerate() {
            if index > 0 {
                wings.push(vec![grower.gate(
                    &wings[index - 1],
                    chain[index - 1],
                    stream,
                )?]);
            }
            while wings[index].len() < size {
                let room = grower.sprout(&wings[index], &LEVEL, stream)?;
                wings[index].push(room);
            }
        }
        let side_room = match spare {
            Some(spare) => Some(grower.gate(&wings[0], spare, stream)?),
            None => None,
        };
        let mut skeleton = grower.skeleton;
        for gap in skeleton.gaps() {
            if wings
                .iter()
                .any(|wing| gap.rooms.iter().all(|room| wing.contains(room)))
            {
                skeleton.join(gap);
            }
        }
        Some(Self {
            skeleton,
            gates: grower.gates,
            goal: wings[chain.len()][0],
            side_room,
            architect: wings[0][wings[0].len() - 1],
            hermit: wings[0][1],
        })
    }
}

/// Changes in an order in which each site can be reached in its era, and one more if there is one.
fn chain<'a>(
    kit: &'a Kit,
    count: usize,
    stream: &mut Stream,
) -> Option<(Vec<Named<'a>>, Option<Named<'a>>)> {
    let is_open = |change: &Change, era: Era, is_made: bool| {
        let way =
            (change.passage(era, is_made)).and_then(|name| kit.named(name).prefab.ways.first());
        way.is_some_and(|way| way.open.has(Face::MinusY))
    };
    let mut left: Vec<_> = (kit.changes.iter())
        .filter(|(_, change)| {
            !is_open(change, Era::Aged, false) && is_open(change, Era::Aged, true)
        })
        .collect();
    stream.shuffle(&mut left);
    let mut chain = Vec::<Named>::new();
    while chain.len() < count {
        let next = left.iter().position(|(_, next)| {
            next.site == Site::Architect
                || chain
                    .iter()
                    .all(|(_, before)| is_open(before, next.era, true))
        })?;
        chain.push(left.remove(next));
    }
    Some((chain, left.pop()))
}

struct Grower<'a, 'p> {
    skeleton: Skeleton,
    portal: LaidPart<'p>,
    barred: Vec<IVec3>,
    gates: Vec<Gate<'a>>,
}

impl<'a> Grower<'a, '_> {
    /// Adds a gate that leads out of a wing, and returns the new room beyond it.
    fn gate(
        &mut self,
        wing: &[usize],
        (name, change): Named<'a>,
        stream: &mut Stream,
    ) -> Option<usize> {
        let faces: &[Face] = match change.runs {
            Runs::Level => &LEVEL,
            Runs::Up => &[Face::PlusY],
            Runs::Down => &[Face::MinusY],
        };
        // A room has space for one shaft, and the portal's for none.
        let has_shaft = |room| (self.skeleton.around(room)).any(|(_, face)| !LEVEL.contains(&face));
        let is_apt = |&room: &usize| room != 0 && (change.runs == Runs::Level || !has_shaft(room));
        let rooms: Vec<_> = wing.iter().copied().filter(is_apt).collect();
        let beyond = self.sprout(&rooms, faces, stream)?;
        let join = self.skeleton.joins.len() - 1;
        self.gates.push(Gate { name, change, join });
        Some(beyond)
    }

    fn sprout(&mut self, rooms: &[usize], faces: &[Face], stream: &mut Stream) -> Option<usize> {
        let is_free = |&(room, face): &(usize, Face)| {
            let cell = self.skeleton.beside(room, face);
            self.skeleton.room_at(cell).is_none()
                && !self.barred.contains(&cell)
                && (room != 0 || self.portal.faces().any(|own| own == face))
        };
        let sides = rooms
            .iter()
            .flat_map(|&room| faces.iter().map(move |&face| (room, face)));
        let free: Vec<_> = sides.filter(is_free).collect();
        let &(room, face) = stream.pick(&free)?;
        Some(self.skeleton.sprout(room, face))
    }
}
