//! Figures that tell one generated dungeon from another.

use std::{collections::BTreeSet, ops::Index};

use tumbletide_base::files::named_enum;

use super::{
    Design, RoomId,
    machine::Moved,
    plan::{Effect, Installation, Role},
    verify::{Act, Facts, Proof},
};

named_enum! {
    pub enum Metric as "metric" {
        Rooms = "rooms",
        Loops = "loops",
        Walks = "walks",
        Turns = "turns",
        Deeds = "deeds",
        Undoings = "undoings",
        Retreats = "retreats",
        Detours = "off-path",
        Gates = "gates",
        Pools = "pools",
        Kinds = "kinds",
        Wanderers = "wanderers",
        Changes = "changes",
        Journeys = "journeys",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Measures([u32; Metric::ALL.len()]);

impl Metric {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Rooms => "Rooms",
            Self::Loops => "Halls, less rooms, plus one",
            Self::Walks => "Halls passed in the shortest solution",
            Self::Turns => "Turns in the shortest solution",
            Self::Deeds => "Handles worked in the shortest solution",
            Self::Undoings => "Deeds that undo another, and turns that pour matter back",
            Self::Retreats => "Steps back to a room that was left, before the prize is taken",
            Self::Detours => "Rooms that the shortest solution never enters",
            Self::Gates => "Halls with a gate",
            Self::Pools => "Rooms with sand or water",
            Self::Kinds => "Different plans among the rooms",
            Self::Wanderers => "Wanderers",
            Self::Changes => "Changes made or undone in the shortest solution",
            Self::Journeys => "Journeys through time in the shortest solution",
        }
    }
}

impl Measures {
    pub fn of(design: &Design, proof: &Proof) -> Self {
        let layout = &design.layout;
        let rooms = || {
            layout
                .rooms
                .iter()
                .filter_map(|room| design.plan(&room.plan).ok())
        };
        let halls = || {
            layout
                .links
                .iter()
                .filter_map(|link| design.plan(&link.plan).ok()?.prefab.as_ref())
        };
        let measure = |metric| match metric {
            Metric::Rooms => layout.rooms.len(),
            Metric::Loops => proof.loops,
            Metric::Walks => proof.count(|act| matches!(act, Act::Walk | Act::Ride(_))),
            Metric::Turns => proof.count(|act| matches!(act, Act::Wait | Act::Turn)),
            Metric::Deeds => proof.count(|act| match act {
                Act::Work(effect) => !matches!(effect, Effect::Travel(_)),
                act => matches!(act, Act::Pull(_) | Act::Deed { .. }),
            }),
            Metric::Undoings => {
                proof.count(|act| {
                    matches!(
                        act,
                        Act::Deed { undoes: true, .. } | Act::Work(Effect::Undo(_))
                    )
                }) + pourings_back(design, proof)
            }
            Metric::Retreats => {
                let inward = proof
                    .solution
                    .iter()
                    .take_while(|step| step.act != Act::Take);
                let mut rooms = vec![RoomId(0)];
                rooms.extend(inward.map(|step| step.room));
                returns(rooms)
            }
            Metric::Detours => {
                layout.rooms.len()
                    - proof
                        .solution
                        .iter()
                        .map(|step| step.room)
                        .collect::<BTreeSet<_>>()
                        .len()
            }
            Metric::Gates => {
                halls().filter(|hall| hall.role == Role::Gate).count() + layout.gates.len()
            }
            Metric::Pools => rooms().filter(|plan| !plan.fills.is_empty()).count(),
            Metric::Kinds => layout
                .rooms
                .iter()
                .map(|room| &room.plan)
                .collect::<BTreeSet<_>>()
                .len(),
            Metric::Wanderers => layout.wanderers.len(),
            Metric::Changes => {
                proof.count(|act| matches!(act, Act::Work(Effect::Change(_) | Effect::Undo(_))))
            }
            Metric::Journeys => proof.count(|act| matches!(act, Act::Work(Effect::Travel(_)))),
        };
        Self(std::array::from_fn(|index| {
            measure(Metric::ALL[index]) as u32
        }))
    }
}

/// How often the solution sends sand or water back to where it lay before.
fn pourings_back(design: &Design, proof: &Proof) -> usize {
    let in_one = |(index, installation): (usize, &Installation)| {
        let falls = &design
            .mechanisms
            .get(&installation.mechanism)?
            .declares
            .falls;
        let pours = falls
            .iter()
            .filter(|it| matches!(it.moves, Moved::Sand | Moved::Water));
        let places: Facts = pours.flat_map(|it| it.sets.iter().cloned()).collect();
        let lies = proof
            .solution
            .iter()
            .map(|step| &step.facts[index] & &places);
        Some(returns(lies.collect()))
    };
    design
        .layout
        .mechanisms
        .iter()
        .enumerate()
        .filter_map(in_one)
        .sum()
}

/// How often a history comes back to a value that it had left.
pub(crate) fn returns<T: Ord>(mut history: Vec<T>) -> usize {
    history.dedup();
    history.len() - BTreeSet::from_iter(&history).len()
}

impl Index<Metric> for Measures {
    type Output = u32;

    fn index(&self, metric: Metric) -> &u32 {
        &self.0[metric as usize]
    }
}
