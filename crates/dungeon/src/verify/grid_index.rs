//! A design's rooms and links, matched up by where they are.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec3;
use tumbletide_base::files::Name;

use super::Breach;
use crate::{
    Design, Face,
    plan::{
        Dressing, Effect, Gain, Handle, Link, Orientation, PITCH_METRES, Placement, Point, Prefab,
        Role, RoomPlan, When,
    },
};

pub(super) struct GridIndex<'a> {
    pub design: &'a Design,
    pub rooms: Vec<Chamber<'a>>,
    pub gaps: Vec<Gap<'a>>,
    /// The room by which the dungeon is entered and left.
    pub door: usize,
    /// The name of each change that some handle makes.
    pub changes: Vec<&'a Name>,
    /// Each sight and tool that some handle needs.
    pub gains: Vec<&'a Gain>,
    cells: BTreeMap<[i32; 3], usize>,
}

pub(super) struct Chamber<'a> {
    pub placement: &'a Placement,
    pub plan: &'a RoomPlan,
    pub prefab: &'a Prefab,
    pub dressings: Vec<&'a Dressing>,
    /// For each face, the index of the gap on that side.
    pub gaps: [Option<usize>; 6],
}

/// The space between two joined rooms. It may hold a different link in each era.
pub(super) struct Gap<'a> {
    pub rooms: [usize; 2],
    pub links: Vec<(&'a Link, &'a Prefab)>,
}

impl<'a> GridIndex<'a> {
    pub fn of(design: &'a Design) -> Result<Self, Vec<Breach>> {
        let layout = &design.layout;
        let mut grid_index = Self {
            design,
            rooms: Vec::new(),
            gaps: Vec::new(),
            door: 0,
            changes: Vec::new(),
            gains: Vec::new(),
            cells: BTreeMap::new(),
        };
        let mut breaches: Vec<_> = (layout.rooms.iter())
            .filter_map(|room| grid_index.add_room(room).err())
            .collect();
        if breaches.is_empty() {
            breaches.extend(
                layout
                    .links
                    .iter()
                    .filter_map(|link| grid_index.add_link(link).err()),
            );
            breaches.extend(grid_index.overlaps());
            let is_door = |room: &Chamber| {
                (room.prefab.outside).is_some_and(|it| room.placed(it.at) == *layout.start)
            };
            match grid_index.rooms.iter().position(is_door) {
                Some(door) => grid_index.door = door,
                None => breaches.push(Breach::Start),
            }
        }
        let made = design.handles().filter_map(|handle| match &handle.does {
            Effect::Change(name) => Some(name),
            Effect::Travel(_) | Effect::Undo(_) => None,
        });
        grid_index.changes = made.collect::<BTreeSet<_>>().into_iter().collect();
        let needs = design.handles().flat_map(|handle| &handle.needs);
        let gains: BTreeSet<_> = needs.map(|need| &need.has).collect();
        grid_index.gains = gains.into_iter().collect();
        let most = grid_index.changes.len().max(grid_index.gains.len());
        breaches.extend((most > u16::BITS as usize).then_some(Breach::Vast));
        breaches.extend((!layout.halls.is_empty()).then_some(Breach::Halls));
        if breaches.is_empty() {
            Ok(grid_index)
        } else {
            Err(breaches)
        }
    }

    pub fn is_temporal(&self) -> bool {
        self.design.layout.temporal
    }

    pub fn loops(&self) -> usize {
        (self.gaps.len() + 1).saturating_sub(self.rooms.len())
    }

    pub fn room_at(&self, middle: Vec3) -> Option<usize> {
        self.cells.get(&cell_at(middle)?).copied()
    }

    /// A shaft of a temporal dungeon brings its own way from floor to floor.
    pub fn is_shaft(&self, face: Face) -> bool {
        self.is_temporal() && face.vector().y != 0.0
    }

    fn declared(
        &self,
        name: &Name,
        at: Point,
        turn: Orientation,
        is_hall: bool,
    ) -> Result<(&'a RoomPlan, &'a Prefab), Breach> {
        let plan = self.design.plan(name)?;
        let is_apt = |prefab: &&Prefab| {
            prefab.role.is_hall() == is_hall && prefab.role.is_temporal() == self.is_temporal()
        };
        let prefab = (plan.prefab.as_ref().filter(is_apt))
            .ok_or_else(|| Breach::Undeclared(name.clone()))?;
        if !prefab.turns.allow(turn) || self.is_temporal() && !turn.is_upright() {
            return Err(Breach::Turned(name.clone(), *at));
        }
        Ok((plan, prefab))
    }

    fn add_room(&mut self, placement: &'a Placement) -> Result<(), Breach> {
        let (plan, prefab) = self.declared(&placement.plan, placement.at, placement.turn, false)?;
        if placement.dressings.iter().any(Dressing::is_solid) {
            return Err(Breach::Cluttered(*placement.at));
        }
        if cell_at(*placement.at)
            .is_none_or(|cell| self.cells.insert(cell, self.rooms.len()).is_some())
        {
            return Err(Breach::Misplaced(*placement.at));
        }
        self.rooms.push(Chamber {
            placement,
            plan,
            prefab,
            dressings: self.design.dressings_of(placement).collect(),
            gaps: [None; 6],
        });
        Ok(())
    }

    fn add_link(&mut self, link: &'a Link) -> Result<(), Breach> {
        let (_, prefab) = self.declared(&link.plan, link.at, link.turn, true)?;
        let end = |face: Face| {
            let room = self.room_at(*link.at - face.vector() * PITCH_METRES / 2.0)?;
            let Chamber {
                prefab, placement, ..
            } = &self.rooms[room];
            let has_way = prefab.way(placement.turn.drawn(face)).is_some();
            (has_way || self.is_shaft(face) && prefab.clear).then_some((room, face))
        };
        let face = prefab.ways.first().map(|way| link.turn.face(way.face));
        let ends = face.and_then(|face| Some([end(face)?, end(face.opposite())?]));
        let ends = ends.ok_or(Breach::Stray(*link.at))?;
        let is_covered = |(room, face): (usize, Face)| {
            let Chamber {
                plan, placement, ..
            } = &self.rooms[room];
            plan.may_cover(placement.turn.drawn(face))
        };
        if prefab.role == Role::Gate && ends.into_iter().any(is_covered) {
            return Err(Breach::Pocket(*link.at));
        }
        let gap = self.rooms[ends[0].0].gaps[ends[0].1 as usize].unwrap_or(self.gaps.len());
        if gap == self.gaps.len() {
            self.gaps.push(Gap {
                rooms: ends.map(|(room, _)| room),
                links: Vec::new(),
            });
        }
        self.gaps[gap].links.push((link, prefab));
        for (room, face) in ends {
            self.rooms[room].gaps[face as usize] = Some(gap);
        }
        Ok(())
    }

    fn overlaps(&self) -> Vec<Breach> {
        let mut known = BTreeMap::new();
        let mut bounds = |room: &Chamber<'a>| {
            let drawn = known
                .entry(&room.placement.plan)
                .or_insert_with(|| room.plan.extent());
            let [a, b] = drawn.map(|corner| room.placed(Point(corner)));
            [a.min(b), a.max(b)]
        };
        let boxes: Vec<_> = self.rooms.iter().map(&mut bounds).collect();
        let meet = |a: &[Vec3; 2], b: &[Vec3; 2]| a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all();
        (0..boxes.len())
            .filter(|&room| boxes[..room].iter().any(|other| meet(other, &boxes[room])))
            .map(|room| Breach::Misplaced(*self.rooms[room].placement.at))
            .collect()
    }
}

impl<'a> Chamber<'a> {
    /// The room's handles, each with the times at which it is there, or `None` for always.
    pub fn handles(&self) -> impl Iterator<Item = (Option<&'a When>, &'a Handle)> {
        let dressed = (self.dressings.iter())
            .flat_map(|it| it.handles.iter().map(|handle| (Some(&it.when), handle)));
        self.plan
            .handles
            .iter()
            .map(|handle| (None, handle))
            .chain(dressed)
    }

    fn placed(&self, point: Point) -> Vec3 {
        *self.placement.at + self.placement.turn.vector(*point)
    }
}

fn cell_at(middle: Vec3) -> Option<[i32; 3]> {
    (middle % PITCH_METRES == Vec3::ZERO).then(|| (middle / PITCH_METRES).as_ivec3().to_array())
}
