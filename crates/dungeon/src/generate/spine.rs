//! Lays a temporal dungeon's plot out in rooms: a wing for each stretch of the route, a room for each
//! branch, and a place for each tool.

use bevy::math::IVec3;
use tumbletide_base::seed::Stream;

use super::{
    Kit, Unmakeable,
    change::{Runs, Site, Tool},
    kit::LaidPart,
    plot::{Plot, Way},
    skeleton::Skeleton,
};
use crate::{Face, plan::Era};

const LEVEL: [Face; 4] = [Face::PlusX, Face::PlusZ, Face::MinusX, Face::MinusZ];
/// A plot that does not fit together, or grows into a corner, is drawn again this many times at most.
const MOST_TRIES: usize = 200;

/// Room 0 has the portal.
pub(super) struct Spine<'a> {
    pub skeleton: Skeleton,
    pub gates: Vec<Gate<'a>>,
    pub tools: Vec<Stowed<'a>>,
    pub goal: usize,
    pub treasury: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Gate<'a> {
    pub way: Way<'a>,
    /// An index into the skeleton's joins. That join's first room is on the near side of the gate.
    pub join: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Stowed<'a> {
    pub tool: &'a Tool,
    pub room: usize,
    pub era: Era,
}

impl<'a> Spine<'a> {
    /// The room that is straight ahead on entering has the glass, and the hermit.
    pub const FIRST_ROOM: usize = 1;
    pub const ARCHITECTS_ROOM: usize = 2;

    pub fn draw(
        kit: &'a Kit,
        portal: LaidPart,
        rooms: usize,
        stream: &mut Stream,
    ) -> Result<Self, Unmakeable> {
        let mut tries = (0..MOST_TRIES).map(|_| {
            let grower = Grower {
                skeleton: Skeleton::seedling(),
                portal,
                barred: portal.claims(),
                gates: Vec::new(),
                wings: vec![vec![0]],
            };
            grower.grow(kit, &Plot::draw(kit, stream)?, rooms, stream)
        });
        tries.find_map(|spine| spine).ok_or(Unmakeable::Changes)
    }

    /// Whether a room has the near side of a gate, or the site of its deed.
    pub fn has_gate_in(&self, room: usize) -> bool {
        let mut gates = self.gates.iter();
        gates.any(|&it| self.site_of(it) == room || self.skeleton.joins[it.join].rooms[0] == room)
    }

    /// The room in which a gate's deed is done.
    pub fn site_of(&self, gate: Gate) -> usize {
        match gate.way.change.site {
            Site::Architect => Self::ARCHITECTS_ROOM,
            Site::Passage => self.skeleton.joins[gate.join].rooms[0],
        }
    }
}

struct Grower<'a, 'p> {
    skeleton: Skeleton,
    portal: LaidPart<'p>,
    barred: Vec<IVec3>,
    gates: Vec<Gate<'a>>,
    /// The rooms of each stretch of the route.
    wings: Vec<Vec<usize>>,
}

impl<'a> Grower<'a, '_> {
    fn grow(
        mut self,
        kit: &Kit,
        plot: &Plot<'a>,
        rooms: usize,
        stream: &mut Stream,
    ) -> Option<Spine<'a>> {
        let first = self.portal.faces().next()?;
        for faces in [&[first], &LEVEL[..]] {
            let room = self.sprout(&[0], faces, stream)?;
            self.wings[0].push(room);
        }
        let mut ends = vec![0; plot.branches.len()];
        for (wing, &way) in plot.route.iter().enumerate() {
            let beyond = self.gate(wing, way, stream)?;
            self.wings.push(vec![beyond]);
            for (branch, end) in plot.branches.iter().zip(&mut ends) {
                if branch.wing == wing {
                    *end = self.gate(wing, branch.way, stream)?;
                }
            }
        }
        // The rooms that are left over lie off the route, so they make no walk longer.
        for wing in (0..plot.route.len())
            .cycle()
            .take(rooms - self.skeleton.cells.len())
        {
            let room = self.sprout(&self.wings[wing].clone(), &LEVEL, stream)?;
            self.wings[wing].push(room);
        }
        for gap in self.skeleton.gaps() {
            if (self.wings.iter()).any(|wing| gap.rooms.iter().all(|room| wing.contains(room))) {
                self.skeleton.join(gap);
            }
        }
        let end_of = |holds| Some(ends[plot.branches.iter().position(|it| it.holds == holds)?]);
        let on_route = plot.route.iter().copied().enumerate();
        let mut tools = Vec::new();
        for (wing, way) in on_route.chain(plot.branches.iter().map(|it| (it.wing, it.way))) {
            let Some(tool) = &way.change.tool else {
                continue;
            };
            let (room, era) = match end_of(Some(way.name)) {
                Some(room) => (room, Era::Aged),
                None => self.open_niche(kit, &plot.route[..wing], way, &tools, stream)?,
            };
            tools.push(Stowed { tool, room, era });
        }
        Some(Spine {
            goal: self.wings[plot.route.len()][0],
            treasury: end_of(None)?,
            tools,
            skeleton: self.skeleton,
            gates: self.gates,
        })
    }

    /// A room and an era for a way's tool, which can be reached through no more than the ways `before`.
    fn open_niche(
        &self,
        kit: &Kit,
        before: &[Way],
        way: Way,
        taken: &[Stowed],
        stream: &mut Stream,
    ) -> Option<(usize, Era)> {
        let mut places = Vec::new();
        for &era in Era::ALL.iter().filter(|&&era| era != way.change.era) {
            let passed = before.iter().take_while(|it| it.can_be_passed(kit, era));
            let rooms = self.wings[..=passed.count()].iter().flatten();
            let is_free = |&&room: &&usize| {
                room > Spine::FIRST_ROOM && taken.iter().all(|it| (it.room, it.era) != (room, era))
            };
            places.extend(rooms.filter(is_free).map(|&room| (room, era)));
        }
        stream.pick(&places).copied()
    }

    /// Adds a gate that leads out of a wing, and returns the new room beyond it.
    fn gate(&mut self, wing: usize, way: Way<'a>, stream: &mut Stream) -> Option<usize> {
        let faces: &[Face] = match way.change.runs {
            Runs::Level => &LEVEL,
            Runs::Up => &[Face::PlusY],
            Runs::Down => &[Face::MinusY],
        };
        let near = |gate: &Gate| self.skeleton.joins[gate.join].rooms[0];
        // A room's middle has space for one shaft, or for what one change with a price works on.
        let is_middle_free = |room: usize| {
            (self.skeleton.around(room)).all(|(_, face)| LEVEL.contains(&face))
                && !(self.gates.iter()).any(|it| it.way.change.price.is_some() && near(it) == room)
        };
        let takes_middle = way.change.price.is_some() || way.change.runs != Runs::Level;
        let rooms: Vec<_> = match self.gates.iter().find(|it| it.way.name == way.name) {
            Some(twin) => vec![near(twin)],
            None => (self.wings[wing].iter().copied())
                .filter(|&room| room != 0 && (!takes_middle || is_middle_free(room)))
                .collect(),
        };
        let beyond = self.sprout(&rooms, faces, stream)?;
        let join = self.skeleton.joins.len() - 1;
        self.gates.push(Gate { way, join });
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
