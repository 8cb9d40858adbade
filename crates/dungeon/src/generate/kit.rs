//! All that dungeons are made from, read once.

use std::collections::BTreeMap;

use bevy::{
    math::{IVec3, Vec3},
    prelude::Deref,
};
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Faults, Name, TextFile},
    seed::Stream,
};
use tumbletide_tables::Tables;

use super::{
    Change, Unmakeable,
    panels::{self, Panel},
};
use crate::{
    Face,
    plan::{Downs, Mechanism, Orientation, PITCH_METRES, Prefab, Purpose, Role, RoomPlan},
};

pub struct Kit {
    parts: Vec<Part>,
    mechanisms: Vec<(Name, Stocked)>,
    pub(super) changes: Vec<(Name, Change)>,
    pub(super) tables: Tables,
}

pub(super) struct Part {
    pub name: Name,
    pub plan: RoomPlan,
    pub prefab: Prefab,
    pub panels: Vec<Panel>,
    /// The least and greatest corners of a box round all its hollows.
    pub bounds: [Vec3; 2],
}

/// A mechanism, with what is worked out once for each of its rooms.
#[derive(Deref)]
pub(super) struct Stocked {
    #[deref]
    mechanism: Mechanism,
    pub panels: Vec<Vec<Panel>>,
    /// The least and greatest corners, from the first room's middle.
    pub bounds: Vec<[Vec3; 2]>,
}

pub(super) type Named<'a> = (&'a Name, &'a Stocked);

/// A prefab in one orientation. Its methods use the dungeon's directions, not the plan's.
#[derive(Clone, Copy)]
pub(super) struct LaidPart<'a> {
    pub part: &'a Part,
    pub turn: Orientation,
}

impl Kit {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let (mut parts, mut faults) = (Vec::new(), Faults::default());
        for (name, file) in assets.folder("rooms") {
            let plan = faults.absorb(RoomPlan::parse(file));
            parts.extend(plan.and_then(|plan| Part::of(name, plan)));
        }
        let mut mechanisms = Vec::new();
        for (name, file) in assets.folder("mechanisms") {
            let mechanism = faults.absorb(Mechanism::parse(file));
            mechanisms.extend(mechanism.map(|it| (name.clone(), Stocked::of(it))));
        }
        let mut kit = Self {
            parts: faults.or(parts)?,
            mechanisms,
            changes: Vec::new(),
            tables: assets.tables()?,
        };
        let mut faults = Faults::default();
        for (name, file) in assets.folder("changes") {
            let change = faults.absorb(kit.read_change(file));
            kit.changes
                .extend(change.map(|change| (name.clone(), change)));
        }
        faults.or(kit)
    }

    pub fn read_change(&self, file: &TextFile) -> Result<Change, Faults> {
        let passages = self
            .parts
            .iter()
            .filter(|it| it.prefab.role == Role::Passage);
        Change::parse(
            file,
            &passages.map(|part| part.name.as_str()).collect::<Vec<_>>(),
        )
    }

    pub fn prefabs(&self) -> impl Iterator<Item = (&Name, &RoomPlan, &Prefab)> {
        (self.parts.iter()).map(|part| (&part.name, &part.plan, &part.prefab))
    }

    pub fn all_mechanisms(&self) -> impl Iterator<Item = (&Name, &Mechanism)> {
        self.stock().map(|(name, it)| (name, &it.mechanism))
    }

    pub fn mechanism(&self, name: &Name) -> Option<&Mechanism> {
        self.all_mechanisms().find(|it| it.0 == name).map(|it| it.1)
    }

    pub(super) fn stock(&self) -> impl Iterator<Item = Named<'_>> {
        self.mechanisms.iter().map(|(name, it)| (name, it))
    }

    pub(super) fn mechanisms(&self, purpose: Purpose) -> impl Iterator<Item = Named<'_>> {
        self.stock()
            .filter(move |it| it.1.purpose == purpose && it.1.weight() > 0.0)
    }

    pub(super) fn parts(&self, role: Role) -> impl Iterator<Item = &Part> {
        (self.parts.iter()).filter(move |part| part.prefab.role == role && part.weight() > 0.0)
    }

    pub(super) fn named(&self, name: &Name) -> &Part {
        let found = self.parts.iter().find(|part| part.name == *name);
        found.expect("a change's passages were looked for when it was read")
    }

    pub(super) fn draw(&self, role: Role, stream: &mut Stream) -> Result<&Part, Unmakeable> {
        let order = by_weight(self.parts(role).map(|part| (part, part.weight())), stream);
        order.first().copied().ok_or(Unmakeable::Lacking(role))
    }

    /// The plans of the parts that are used, without their own prizes and levers.
    pub(super) fn plans<'a>(used: impl Iterator<Item = &'a Part>) -> BTreeMap<Name, RoomPlan> {
        let mut plans = BTreeMap::new();
        for part in used {
            (plans.entry(part.name.clone())).or_insert_with(|| part.plan.clone().emptied());
        }
        plans
    }
}

impl Stocked {
    fn of(mechanism: Mechanism) -> Self {
        let rooms = || mechanism.rooms.iter().enumerate();
        let niche = |room| mechanism.niche.filter(|_| room == 0).map(|it| it.at);
        Self {
            panels: rooms()
                .map(|(room, plan)| panels::find(plan, niche(room)))
                .collect(),
            bounds: rooms()
                .map(|(room, plan)| plan.bounds().map(|it| it + mechanism.middle(room)))
                .collect(),
            mechanism,
        }
    }

    pub fn weight(&self) -> f32 {
        self.mechanism.weight.map_or(1.0, |weight| weight.0)
    }
}

impl Part {
    fn of(name: &Name, plan: RoomPlan) -> Option<Self> {
        let prefab = plan.prefab.clone()?;
        let bounds = plan.extent();
        Some(Self {
            name: name.clone(),
            panels: panels::find(&plan, prefab.niche.map(|it| it.at)),
            plan,
            prefab,
            bounds,
        })
    }

    pub fn weight(&self) -> f32 {
        self.prefab.weight.map_or(1.0, |weight| weight.0)
    }

    /// Every orientation in which the part may be laid, in a random order.
    pub fn lies(&self, stream: &mut Stream) -> Vec<LaidPart<'_>> {
        let turns = Orientation::all().filter(|&turn| self.prefab.turns.allow(turn));
        let mut lies: Vec<_> = turns.map(|turn| LaidPart { part: self, turn }).collect();
        stream.shuffle(&mut lies);
        lies
    }

    pub fn as_drawn(&self) -> LaidPart<'_> {
        LaidPart {
            part: self,
            turn: Orientation::AS_DRAWN,
        }
    }
}

impl LaidPart<'_> {
    pub fn faces(self) -> impl Iterator<Item = Face> {
        (self.part.prefab.ways.iter()).map(move |way| self.turn.face(way.face))
    }

    /// The directions of gravity in which a way lets a walker in, and those in which it lets one
    /// out.
    pub fn way(self, face: Face) -> [Downs; 2] {
        let way = self.part.prefab.way(self.turn.drawn(face));
        way.map_or_else(Default::default, |way| {
            [way.entered(), way.left()].map(|downs| downs.turned(self.turn))
        })
    }

    pub fn niche(self) -> Downs {
        let niche = self.part.prefab.niche;
        niche.map_or_else(Downs::default, |niche| niche.reach.turned(self.turn))
    }

    /// The other grid cells that the part reaches into, as offsets from its own cell.
    pub fn claims(self) -> Vec<IVec3> {
        let [a, b] =
            (self.part.bounds).map(|corner| (self.turn.vector(corner) / PITCH_METRES).round());
        let (min, max) = (a.min(b).as_ivec3(), a.max(b).as_ivec3());
        let row = move |y, z| (min.x..=max.x).map(move |x| IVec3::new(x, y, z));
        let cells = (min.z..=max.z).flat_map(|z| (min.y..=max.y).flat_map(move |y| row(y, z)));
        cells.filter(|&cell| cell != IVec3::ZERO).collect()
    }
}

/// The items in a random order, in which the heavier tend to come first. Those of no weight are
/// left out.
pub(super) fn by_weight<T>(weighed: impl Iterator<Item = (T, f32)>, stream: &mut Stream) -> Vec<T> {
    let wait = |(item, weight): (T, f32)| {
        (
            item,
            -libm::log(1.0 - stream.fraction()) / f64::from(weight),
        )
    };
    let mut waits: Vec<_> = weighed.filter(|it| it.1 > 0.0).map(wait).collect();
    waits.sort_by(|a, b| a.1.total_cmp(&b.1));
    waits.into_iter().map(|(item, _)| item).collect()
}
