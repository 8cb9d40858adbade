//! Figures that tell one generated dungeon from another.

use std::{collections::BTreeSet, ops::Index};

use tumbletide_base::files::named_enum;

use super::{
    Design,
    plan::{Effect, Role},
    verify::{Act, Proof},
};

named_enum! {
    pub enum Metric as "metric" {
        Rooms = "rooms",
        Loops = "loops",
        Walks = "walks",
        Turns = "turns",
        Pulls = "pulls",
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
            Self::Pulls => "Pulls of a lever in the shortest solution",
            Self::Detours => "Rooms that the shortest solution never enters",
            Self::Gates => "Halls with a gate",
            Self::Pools => "Rooms with sand or water",
            Self::Kinds => "Different prefabs among the rooms",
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
            Metric::Turns => proof.count(|act| *act == Act::Wait),
            Metric::Pulls => proof.count(|act| matches!(act, Act::Pull(_))),
            Metric::Detours => {
                layout.rooms.len()
                    - proof
                        .solution
                        .iter()
                        .map(|step| step.room)
                        .collect::<BTreeSet<_>>()
                        .len()
            }
            Metric::Gates => halls().filter(|hall| hall.role == Role::Gate).count(),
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

impl Index<Metric> for Measures {
    type Output = u32;

    fn index(&self, metric: Metric) -> &u32 {
        &self.0[metric as usize]
    }
}
