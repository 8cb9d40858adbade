//! Each room's ways out, and how passable each one is in every state.

use std::collections::BTreeMap;

use bevy::math::Vec3;
use tumbletide_base::files::Name;
use tumbletide_dungeon::{
    Design, Dungeon, Face, RoomId, Stance,
    key::Exit,
    plan::{Effect, Era, Link, PITCH_METRES, Placement},
    reachability::{Passage, Reachability},
    verify::{Proof, Season},
};

use super::states::{FACES, face_letter};

pub(super) struct Way {
    /// The room that the way leads to, or `None` for the outside.
    pub to: Option<RoomId>,
    /// The face that it is in, or the two that it lies between.
    pub faces: Vec<Face>,
    /// Where it leaves the room.
    pub at: Vec3,
    /// What stands in it, and what clears that.
    pub remark: Option<String>,
    pub passing: Vec<Passing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passing {
    Open,
    Drop,
    Sometimes,
    Shut,
}

impl Way {
    /// As in "Way E, to 4 (portcullis)".
    pub fn words(&self) -> String {
        let faces: Vec<_> = self.faces.iter().map(|&face| face_letter(face)).collect();
        let to = self
            .to
            .map_or("outside".to_owned(), |to| format!("to {}", to.0 + 1));
        let remark = self.remark.as_ref().map(|remark| format!(" ({remark})"));
        format!(
            "Way {}, {to}{}",
            faces.join("/"),
            remark.unwrap_or_default()
        )
    }
}

impl Passing {
    pub const ALL: [Self; 4] = [Self::Open, Self::Drop, Self::Sometimes, Self::Shut];

    pub fn of(is_open: bool) -> Self {
        if is_open { Self::Open } else { Self::Shut }
    }

    pub fn sign(self) -> &'static str {
        ["●", "▼", "◐", "○"][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["open", "a drop", "depends", "shut"][self as usize]
    }

    pub fn meaning(self, design: &Design) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Drop => "open, by a fall that hurts",
            Self::Sometimes if design.layout.temporal => "as a deed decides",
            Self::Sometimes if design.layout.has_mechanisms() => "as its mechanism says",
            Self::Sometimes if design.is_machine() => "not open as things first lie",
            Self::Sometimes => "open after some turns, or from part of the room",
            Self::Shut if design.layout.temporal => "shut",
            Self::Shut => "shut, out of reach or unsafe",
        }
    }
}

/// The ways of a drawn dungeon. It does not declare them as a grid's prefabs do, so they come from
/// its reachability in every stance.
pub(super) fn mapped(
    dungeon: &Dungeon,
    reachability: &Reachability,
    states: &[Season],
) -> Vec<Vec<Way>> {
    of_exits(dungeon, states, |room, exit, state| {
        let stances = Stance::tour().map(|(_, stance)| stance);
        let stances = stances.filter(|stance| Season::Down(stance.down) == state);
        let passages = stances.map(|stance| reachability.passage(dungeon, stance, room, exit));
        summed(&passages.collect::<Vec<_>>())
    })
}

/// The ways of a dungeon of mechanisms, which come from its proof.
pub(super) fn declared(dungeon: &Dungeon, proof: &Proof, states: &[Season]) -> Vec<Vec<Way>> {
    of_exits(dungeon, states, |room, exit, state| match exit.to {
        None => Passing::of(state == Season::Down(Face::MinusY)),
        Some(to) if !proof.passages.contains(&(state, [room, to])) => Passing::Shut,
        Some(to) if proof.worked.contains(&(state, [room, to])) => Passing::Sometimes,
        Some(_) => Passing::Open,
    })
}

fn of_exits(
    dungeon: &Dungeon,
    states: &[Season],
    passing: impl Fn(RoomId, &Exit, Season) -> Passing,
) -> Vec<Vec<Way>> {
    let ways_of = |room: RoomId| {
        let way = |exit: Exit| Way {
            passing: states.iter().map(|&it| passing(room, &exit, it)).collect(),
            to: exit.to,
            faces: exit.faces,
            at: exit.at,
            remark: None,
        };
        dungeon.exits_of(room).into_iter().map(way).collect()
    };
    let rooms = (0..dungeon.design.layout.rooms.len()).map(RoomId);
    rooms.map(ways_of).collect()
}

fn summed(passages: &[Passage]) -> Passing {
    let all = |kinds: &[Passage]| passages.iter().all(|passage| kinds.contains(passage));
    if all(&[Passage::Open]) {
        Passing::Open
    } else if all(&[Passage::Open, Passage::Drop]) {
        Passing::Drop
    } else if all(&[Passage::Shuttered, Passage::Barred]) {
        Passing::Shut
    } else {
        Passing::Sometimes
    }
}

/// The ways of a dungeon that is a grid of prefabs, which come from its proof.
pub(super) fn proved(design: &Design, proof: &Proof, states: &[Season]) -> Vec<Vec<Way>> {
    let (layout, cell) = (&design.layout, |at: Vec3| at.round().as_ivec3().to_array());
    let rooms: BTreeMap<_, _> = (0..)
        .zip(&layout.rooms)
        .map(|(id, room)| (cell(*room.at), RoomId(id)))
        .collect();
    let mut gaps: BTreeMap<_, Vec<&Link>> = BTreeMap::new();
    for link in &layout.links {
        gaps.entry(cell(*link.at)).or_default().push(link);
    }
    let ways_of = |(id, room): (usize, &Placement)| {
        let way = |face: Face| {
            let links = gaps.get(&cell(*room.at + face.vector() * PITCH_METRES / 2.0))?;
            let to = *rooms.get(&cell(*room.at + face.vector() * PITCH_METRES))?;
            let passing = |&state: &Season| match state {
                Season::Down(_) => Passing::of(proof.passages.contains(&(state, [RoomId(id), to]))),
                Season::Era(era) => {
                    let [before, after] = [false, true].map(|is_made| {
                        let mut there = links
                            .iter()
                            .filter(|link| link.when.holds(era, |_| is_made));
                        there.any(|link| is_passable(design, link))
                    });
                    if before == after {
                        Passing::of(before)
                    } else {
                        Passing::Sometimes
                    }
                }
            };
            Some(Way {
                to: Some(to),
                faces: vec![face],
                at: *room.at + face.vector() * 4.5,
                remark: remark(design, links),
                passing: states.iter().map(passing).collect(),
            })
        };
        let outside = design
            .plan(&room.plan)
            .ok()
            .and_then(|plan| plan.prefab.as_ref()?.outside);
        let door = outside
            .filter(|it| *room.at + room.turn.vector(*it.at) == *layout.start)
            .map(|_| {
                let leads_out = |state: &Season| {
                    [Season::Down(Face::MinusY), Season::Era(Era::Adult)].contains(state)
                };
                Way {
                    to: None,
                    faces: vec![Face::towards(*layout.start - *room.at)],
                    at: *layout.start,
                    remark: None,
                    passing: states
                        .iter()
                        .map(|state| Passing::of(leads_out(state)))
                        .collect(),
                }
            });
        door.into_iter()
            .chain(FACES.into_iter().filter_map(way))
            .collect()
    };
    layout.rooms.iter().enumerate().map(ways_of).collect()
}

fn is_passable(design: &Design, link: &Link) -> bool {
    let prefab = design
        .plan(&link.plan)
        .ok()
        .and_then(|plan| plan.prefab.as_ref());
    prefab.is_some_and(|prefab| prefab.ways.iter().any(|way| !way.open.is_empty()))
}

fn remark(design: &Design, links: &[&Link]) -> Option<String> {
    let is_plain = |link: &&&Link| ["hall", "passage"].contains(&link.plan.as_str());
    let titles = links.iter().filter(|link| !is_plain(link));
    let mut words = Vec::new();
    for title in titles.filter_map(|link| Some(design.plan(&link.plan).ok()?.title.to_lowercase()))
    {
        words.extend((!words.contains(&title)).then_some(title));
    }
    let change = links
        .iter()
        .find_map(|link| link.when.with.as_ref().or(link.when.without.as_ref()));
    let is_price = links.iter().any(|link| {
        link.when.with.is_some()
            && link.when.holds(Era::Aged, |_| true)
            && !is_passable(design, link)
    });
    let label = if is_price {
        "barred by the deed"
    } else {
        "deed"
    };
    words.extend(change.map(|change| format!("{label}: {}", deed_of(design, change))));
    (!words.is_empty()).then(|| words.join("; "))
}

pub(super) fn deed_of(design: &Design, change: &Name) -> String {
    let found = (design.handles()).find(|handle| handle.does == Effect::Change(change.clone()));
    found.map_or_else(|| change.spoken(), |handle| handle.deed.clone())
}
