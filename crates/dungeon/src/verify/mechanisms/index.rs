//! A design's mechanisms and halls, matched up by where they are.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::Vec3;

use super::rules::Rules;
use crate::{
    Design, Face,
    openings::HALF_WAY_METRES,
    plan::{Downs, Dressing, Installation, Mechanism, Orientation, PrizeKind, Purpose},
    verify::Breach,
};

/// The least rock between two hollows that should not meet.
const ROCK_METRES: f32 = 0.5;

pub(super) struct Index<'a> {
    pub design: &'a Design,
    pub parts: Vec<Part<'a>>,
    pub halls: Vec<Hall>,
    /// The part that has the way outside, and the one that has the prize.
    pub entry: usize,
    pub vault: usize,
}

/// One of the layout's mechanisms.
pub(super) struct Part<'a> {
    pub rules: Arc<Rules<'a>>,
    pub first_room: usize,
    pub turn: Orientation,
    /// For each door, the index of its hall.
    pub halls: Vec<Option<usize>>,
    /// What lies in its niche.
    pub prize: Option<PrizeKind>,
}

pub(super) struct Hall {
    /// A part and one of its doors, for each end.
    pub ends: [(usize, usize); 2],
    /// The downs in which its gate is open, if it has one.
    pub gate: Option<Downs>,
    /// It is along z, so it is never a shaft, and a walker can call a turn in it.
    pub is_level: bool,
}

impl<'a> Index<'a> {
    pub fn of(design: &'a Design) -> Result<Self, Breach> {
        let (layout, mut known) = (&design.layout, BTreeMap::new());
        let mut parts = Vec::new();
        let mut next_room = 0;
        for installation in &layout.mechanisms {
            let name = &installation.mechanism;
            if !known.contains_key(name) {
                known.insert(name, Arc::new(Rules::of(design, name)?));
            }
            let rules = known[name].clone();
            let rooms = installation.rooms(rules.mechanism);
            if rooms.start != next_room || rooms.end > layout.rooms.len() {
                return Err(Breach::Loose);
            }
            next_room = rooms.end;
            parts.push(part(design, installation, rules)?);
        }
        if next_room != layout.rooms.len() || layout.is_grid() || layout.temporal {
            return Err(Breach::Loose);
        }
        let is_entry = |part: &Part| {
            let start = part.rules.mechanism.start;
            part.prize == Some(PrizeKind::Key)
                && start.is_some_and(|it| part.placed(design, *it) == *layout.start)
        };
        let mut index = Self {
            design,
            entry: parts.iter().position(is_entry).ok_or(Breach::Keyless)?,
            vault: (parts
                .iter()
                .position(|it| it.prize.is_some() && it.prize == layout.quest))
            .ok_or(Breach::Unwinnable)?,
            parts,
            halls: Vec::new(),
        };
        index.join()?;
        Ok(index)
    }

    /// The part that a room of the layout is in.
    pub fn part_of(&self, room: usize) -> usize {
        self.parts.partition_point(|part| part.first_room <= room) - 1
    }

    /// Each part that one is joined to.
    pub fn beside(&self, part: usize) -> impl Iterator<Item = usize> {
        let halls = self.parts[part].halls.iter().flatten();
        halls.map(move |&hall| self.halls[hall].ends.iter().map(|end| end.0).sum::<usize>() - part)
    }

    pub fn is_puzzle(&self, part: usize) -> bool {
        self.parts[part].rules.mechanism.purpose == Purpose::Puzzle
    }

    fn join(&mut self) -> Result<(), Breach> {
        let (design, cell) = (self.design, |at: Vec3| {
            (at * 2.0).round().as_ivec3().to_array()
        });
        let mut doors = BTreeMap::new();
        for (index, (part, installation)) in
            self.parts.iter().zip(&design.layout.mechanisms).enumerate()
        {
            let open = part.rules.mechanism.doors.iter().enumerate();
            for (number, door) in open.filter(|it| !installation.walled.contains(&it.0)) {
                let at = part.placed(design, *door.at);
                doors.insert((cell(at), part.turn.face(door.face)), ((index, number), at));
            }
        }
        let mut gates: Vec<_> = design.layout.gates.iter().collect();
        for (index, hall) in design.layout.halls.iter().enumerate() {
            let (face, middle) = (Face::towards(hall.direction()), hall.0.midpoint(*hall.1));
            let mut end = |at: Vec3, face| {
                doors
                    .remove(&(cell(at), face))
                    .filter(|_| !hall.is_diagonal())
            };
            let ends = end(*hall.0, face).zip(end(*hall.1, face.opposite()));
            let ends: [_; 2] = ends
                .map(|(near, far)| (near.0, far.0))
                .ok_or(Breach::Stray(middle))?
                .into();
            for (part, door) in ends {
                self.parts[part].halls[door] = Some(index);
            }
            let is_level = face.vector().z != 0.0;
            let is_plain = is_level && ends.iter().all(|end| !self.is_puzzle(end.0));
            let found = gates.iter().position(|it| {
                is_plain
                    && *it.at == middle
                    && it.face == face
                    && it.needs.is_none()
                    && !it.barred
                    && !it.floors.is_empty()
            });
            let gate = found.map(|it| gates.swap_remove(it).floors.clone().into());
            self.halls.push(Hall {
                ends,
                gate,
                is_level,
            });
        }
        let strays = gates
            .iter()
            .map(|gate| *gate.at)
            .chain(doors.values().map(|door| door.1));
        strays.map(Breach::Unjoined).next().map_or(Ok(()), Err)
    }

    /// A room or a hall that comes too near to one that it should not meet.
    pub fn overlap(&self) -> Option<Vec3> {
        let (layout, mut known) = (&self.design.layout, BTreeMap::new());
        let mut boxes = Vec::new();
        for (room, placement) in layout.rooms.iter().enumerate() {
            let plan = self.design.plan(&placement.plan).ok()?;
            let drawn = known
                .entry(&placement.plan)
                .or_insert_with(|| plan.bounds());
            let [a, b] = drawn.map(|corner| *placement.at + placement.turn.vector(corner));
            boxes.push(([a.min(b), a.max(b)], [self.part_of(room); 2]));
        }
        let rooms = boxes.len();
        for (hall, joined) in layout.halls.iter().zip(&self.halls) {
            let wide = (1.0 - hall.direction().abs()) * HALF_WAY_METRES;
            boxes.push((
                [hall.0.min(*hall.1) - wide, hall.0.max(*hall.1) + wide],
                joined.ends.map(|end| end.0),
            ));
        }
        let meets = |&(index, ([min, max], parts)): &(usize, &([Vec3; 2], [usize; 2]))| {
            boxes[..index]
                .iter()
                .enumerate()
                .any(|(other, ([low, high], owners))| {
                    (other >= rooms || !parts.contains(&owners[0]))
                        && (*min - *high).max(*low - *max).max_element() < ROCK_METRES
                })
        };
        (boxes.iter().enumerate().find(meets)).map(|(_, ([min, max], _))| min.midpoint(*max))
    }
}

impl Part<'_> {
    fn placed(&self, design: &Design, point: Vec3) -> Vec3 {
        *design.layout.rooms[self.first_room].at + self.turn.vector(point)
    }
}

fn part<'a>(
    design: &Design,
    installation: &Installation,
    rules: Arc<Rules<'a>>,
) -> Result<Part<'a>, Breach> {
    let (name, mechanism) = (&installation.mechanism, rules.mechanism);
    let placements = &design.layout.rooms[installation.rooms(mechanism)];
    let (at, turn) = (*placements[0].at, placements[0].turn);
    let is_walled_wrongly =
        mechanism.purpose != Purpose::Junction && !installation.walled.is_empty();
    if turn.vector(Vec3::Z).z == 0.0 || is_walled_wrongly {
        return Err(Breach::Turned(name.clone(), at));
    }
    for (room, placement) in placements.iter().enumerate() {
        let middle = at + turn.vector(mechanism.middle(room));
        if (&placement.plan, *placement.at, placement.turn)
            != (&Mechanism::plan_name(name, room), middle, turn)
        {
            return Err(Breach::Loose);
        }
        if (placement.dressings.iter()).any(|it| Dressing::is_solid(it) || !it.levers.is_empty()) {
            return Err(Breach::Cluttered(middle));
        }
    }
    let mut prizes = placements[0].dressings.iter().flat_map(|it| &it.prizes);
    Ok(Part {
        prize: prizes
            .find(|prize| mechanism.niche.is_some_and(|it| it.at == prize.at))
            .map(|it| it.kind),
        first_room: installation.first_room,
        turn,
        halls: vec![None; mechanism.doors.len()],
        rules,
    })
}
