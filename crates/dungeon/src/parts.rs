//! A dungeon, put together and ready to play.

use std::sync::OnceLock;

use bevy::math::Vec3;
use schemars::JsonSchema;
use tumbletide_base::{Colour, files::Name};
use tumbletide_matter::{CELL_METRES, Cave, Pool, Surface};

use super::{
    Convex, Design, Face, Polygon,
    buckets::Buckets,
    machine::Machine,
    plan::{
        BayStyle, Catch, Denizen, Element, Feature, Fill, Handle, Inscription, LeverPlan, Look,
        Moment, Mount, Piece, Prize, PrizeKind, Prop, Sight,
    },
};

pub struct Dungeon {
    pub design: Design,
    /// The time at which it is seen, which matters only if it is temporal.
    pub moment: Moment,
    /// The rooms of the layout, and then its halls and links.
    pub rooms: Vec<Room>,
    pub(super) room_buckets: Buckets,
    pub rungs: Vec<Rungs>,
    /// The least and greatest corners of each bed of spikes, and the face that it is on.
    pub spikes: Vec<([Vec3; 2], Face)>,
    pub shutters: Vec<Shutter>,
    pub(super) shutter_floors: OnceLock<Vec<Vec<Face>>>,
    pub movers: Vec<Mover>,
    pub fills: Vec<(RoomId, Fill)>,
    pub levers: Vec<LeverPlan>,
    /// Each with the mover that carries it, if one does.
    pub prizes: Vec<(Prize, Option<usize>)>,
    pub inscriptions: Vec<(Inscription, Option<usize>)>,
    pub handles: Vec<Handle>,
    pub sights: Vec<Sight>,
    pub denizens: Vec<(RoomId, Denizen)>,
    /// Whether it has a winding key.
    pub is_machine: bool,
    pub machine: Machine,
    /// The walls that hold sand and water, with every shutter and gate open.
    pub walls: Cave,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    JsonSchema,
)]
pub struct RoomId(pub usize);

pub struct Room {
    pub title: String,
    pub middle: Vec3,
    pub stone: Colour,
    pub walls: Look,
    pub hollows: Vec<Convex>,
    pub shell: Vec<Polygon>,
    pub fixtures: Vec<(Convex, Look, Option<Colour>)>,
    /// Water that stands or runs in its course for good, and is only drawn.
    pub waters: Vec<Convex>,
    pub props: Vec<Prop>,
    pub architecture: Vec<Element>,
    /// Their points are relative to the room's `middle`.
    pub features: Vec<Feature>,
}

/// A straight run of rungs.
#[derive(Clone, Copy, Debug)]
pub struct Rungs {
    pub ends: [Vec3; 2],
    /// Away from the wall.
    pub out: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Shutter {
    pub room: RoomId,
    /// The middle of its opening, on the room's face.
    pub at: Vec3,
    pub face: Face,
}

/// A thing that physics moves. Its pieces and props are placed relative to `at`.
#[derive(Clone)]
pub struct Mover {
    pub room: RoomId,
    pub at: Vec3,
    pub fixing: Fixing,
    pub kilograms: f32,
    /// How far it reaches from `at`.
    pub reach: f32,
    pub pieces: Vec<Piece>,
    pub props: Vec<Prop>,
    pub name: Option<Name>,
    pub run: Option<Vec3>,
    pub catch: Option<Catch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fixing {
    Mount(Mount),
    /// Half of a shutter. It opens anticlockwise about its axis.
    Leaf {
        shutter: usize,
        axis: Vec3,
    },
    /// It hangs from the mover before it, unless it is the first of its chain.
    Link {
        /// From its middle to its lower end.
        half: Vec3,
        /// How many links are above it.
        rank: usize,
    },
    Grub,
}

impl Dungeon {
    /// The room that each fill starts in.
    pub fn fill_homes(&self) -> Vec<Option<RoomId>> {
        self.fills.iter().map(|fill| Some(fill.0)).collect()
    }

    pub fn room_ids(&self) -> Vec<RoomId> {
        (0..self.rooms.len()).map(RoomId).collect()
    }

    /// The least and greatest corners of some rooms, rounded outwards to whole metres.
    pub fn bounds_of(&self, rooms: &[RoomId]) -> [Vec3; 2] {
        let [min, max] = Convex::extent(rooms.iter().flat_map(|it| &self.rooms[it.0].hollows));
        [min.floor(), max.ceil()]
    }

    pub fn room_at(&self, point: Vec3) -> Option<RoomId> {
        let mut near = self.room_buckets.near(point);
        near.find(|&room| self.rooms[room].contains(point))
            .map(RoomId)
    }

    /// The other rooms that `room` opens into.
    pub fn neighbours(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        let [min, max] = self.rooms[room.0].bounds();
        let meets = move |&other: &RoomId| {
            let [low, high] = self.rooms[other.0].bounds();
            let gap = (low - max).max(min - high).max_element();
            other != room && gap < CELL_METRES && self.junction(room, other).is_some()
        };
        (0..self.rooms.len()).map(RoomId).filter(meets)
    }

    /// A point where two rooms meet.
    pub fn junction(&self, a: RoomId, b: RoomId) -> Option<Vec3> {
        let enters = |a: RoomId, b: RoomId| {
            let ends = self.rooms[a.0]
                .hollows
                .iter()
                .flat_map(|hollow| &hollow.faces);
            ends.map(Polygon::middle)
                .find(|&end| self.rooms[b.0].contains(end))
        };
        enters(b, a).or_else(|| enters(a, b))
    }

    /// The surface of a pool, kept behind the shutters that are shut.
    pub fn surface_of(&self, matter: &Pool, walls: &Cave) -> Surface {
        let mut surface = Surface::of(matter, walls);
        for shutter in self
            .shutters
            .iter()
            .filter(|shutter| shutter.is_shut(walls))
        {
            for point in &mut surface.positions {
                *point = shutter.kept_in(*point);
            }
        }
        surface
    }

    /// The prizes that the player must bring out, with their titles and without repeats.
    pub fn quest(&self) -> impl Iterator<Item = (PrizeKind, &str)> {
        let [first, second] = self.design.layout.quest();
        let kinds = [Some(first), (second != first).then_some(second)];
        (kinds.into_iter().flatten()).map(|kind| (kind, self.design.title_of(kind)))
    }

    /// A quest's prize goes by its own name, and any other by its kind.
    pub fn title_of(&self, kind: PrizeKind) -> &str {
        let own = self.quest().find(|(wanted, _)| *wanted == kind);
        own.map_or(kind.title(), |(_, title)| title)
    }

    /// Whether a wandering trap ever comes near a point.
    pub fn is_swept(&self, point: Vec3, up: Vec3) -> bool {
        const MARGIN_METRES: f32 = 0.7;
        let mut wanderers = self.design.layout.wanderers.iter();
        wanderers.any(|wanderer| wanderer.sweeps(point, up, MARGIN_METRES))
    }

    /// Whether it is a tumbling dungeon of prefabs.
    pub fn is_tumbling_grid(&self) -> bool {
        self.design.layout.is_grid() && !self.design.layout.temporal
    }

    pub fn start(&self) -> Vec3 {
        self.design.layout.start.0
    }

    /// Whether a point is in a pen: so near a rolling stone that the stone could shut a walker in.
    /// No checkpoint is saved in a pen, so going back to the last checkpoint always leads out of
    /// it.
    pub fn is_pen(&self, point: Vec3) -> bool {
        const ROLLING_METRES: f32 = 2.0;
        let mut rollers = self
            .movers
            .iter()
            .filter(|mover| mover.fixing == Fixing::Mount(Mount::Rolling));
        !self.is_machine
            && rollers.any(|roller| roller.at.distance(point) < roller.reach + ROLLING_METRES)
    }

    pub fn is_well_inside(&self, point: Vec3) -> bool {
        let layout = &self.design.layout;
        !layout.temporal && point.distance(self.start()) >= layout.well_inside.0
    }
}

impl Room {
    pub fn has_windows(&self) -> bool {
        (self.architecture.iter())
            .any(|it| matches!(it, Element::Bays { style, .. } if *style == BayStyle::Windows))
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        Convex::extent(&self.hollows)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.hollows.iter().any(|hollow| hollow.contains(point))
    }
}

impl Mover {
    /// With no pieces, and nothing that works it.
    pub(super) fn bare(room: RoomId, at: Vec3, fixing: Fixing, kilograms: f32, reach: f32) -> Self {
        Self {
            room,
            at,
            fixing,
            kilograms,
            reach,
            pieces: Vec::new(),
            props: Vec::new(),
            name: None,
            run: None,
            catch: None,
        }
    }

    /// The space that the mover may sweep in a turn: the corners of a box, and a margin around it.
    pub fn sweep(&self, rests_at: Vec3) -> ([Vec3; 2], f32) {
        let Fixing::Mount(Mount::Slide { by, .. }) = self.fixing else {
            return ([rests_at; 2], self.reach);
        };
        let [min, max] = Convex::extent(self.pieces.iter().flat_map(Piece::solids));
        let corners = [min.min(min + *by), max.max(max + *by)];
        (corners.map(|corner| corner + self.at), 0.0)
    }

    /// Whether the proof leaves it out, as something that can be pushed aside.
    pub fn is_loose(&self) -> bool {
        matches!(
            self.fixing,
            Fixing::Mount(Mount::Loose | Mount::Raft) | Fixing::Link { .. } | Fixing::Grub
        )
    }
}
