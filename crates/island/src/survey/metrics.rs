//! The numbers that describe an island.

use std::ops::Index;

use tumbletide_base::files::named_enum;

use super::{RoomGraph, walks::Walks};
use crate::{Island, Occupant, Stage};

/// Declares each metric with the stage after which it is known, and its meaning.
macro_rules! metrics {
    ($($variant:ident = $name:literal, $stage:ident, $meaning:literal;)+) => {
        named_enum! {
            pub enum Metric as "metric" {
                $($variant = $name,)+
            }
        }

        impl Metric {
            pub fn stage(self) -> Stage {
                [$(Stage::$stage),+][self as usize]
            }

            pub fn meaning(self) -> &'static str {
                [$($meaning),+][self as usize]
            }
        }
    };
}

// The order is that of the survey's columns, so a new metric goes last.
metrics! {
    Rooms = "rooms", Regions, "Rooms on the island.";
    Loops = "loops", Regions, "Openings, less rooms, plus one.";
    DeadEnds = "dead_ends", Regions, "Rooms with one exit.";
    Junctions = "junctions", Regions, "Rooms with three exits or more.";
    Regions = "regions", Regions, "Regions that the rooms are split into.";
    Coast = "coast_length", Regions, "Sides of rooms that face no room. Each is 11.5 m.";
    Path = "critical_path", CriticalPath, "Steps from the dock's room to the furthest one.";
    Tablets = "tablets", CriticalPath, "Tablets to be found.";
    Specials = "specials", CriticalPath, "Special rooms.";
    Locks = "locks", Doors, "Keys, each with its doors.";
    LockDepth = "lock_depth", Doors, "The most doors that must be passed to come to any room.";
    WinningWalk = "winning_walk", Doors, "Steps in the shortest walk to any tablet and back.";
    FullWalk = "full_walk", Doors, "Steps in the shortest walk to every tablet and back.";
    KeyDetour = "key_detour", Doors, "Steps that the locks add to the full walk.";
    Critters = "critters", Population, "Critters that are placed.";
    Crew = "crew", Population, "Crew to be found.";
    Loot = "loot", Population, "Chests, and the rewards of special rooms.";
    Breakables = "breakables", Population, "Things to be broken.";
}

/// Every metric of one island. Those of stages that have not run are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures([u32; Metric::ALL.len()]);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is known only after the stage `{stage}`, so `--until` must not come before that", stage = .0.stage())]
pub struct Unmeasured(pub Metric);

impl Measures {
    /// `island` must be fresh from the generator, or have passed the verifier.
    pub fn of(island: &Island) -> Self {
        let (web, rooms) = (RoomGraph::of(island), &island.rooms);
        let exits = || rooms.iter().map(|room| room.exits.count() as usize);
        let spawns = |is_counted: fn(&Occupant) -> bool| {
            island
                .spawns
                .iter()
                .filter(|spawn| is_counted(&spawn.occupant))
                .count()
        };
        let walks = if island.has_run(Stage::Doors) {
            Walks::of(island, &web)
        } else {
            Walks::default()
        };
        let measure = |metric| match metric {
            Metric::Rooms => rooms.len(),
            Metric::Loops if rooms.is_empty() => 0,
            Metric::Loops => exits().sum::<usize>() / 2 + 1 - rooms.len(),
            Metric::DeadEnds => exits().filter(|&count| count == 1).count(),
            Metric::Junctions => exits().filter(|&count| count >= 3).count(),
            Metric::Regions => rooms
                .iter()
                .map(|room| room.region as usize + 1)
                .max()
                .unwrap_or(0),
            Metric::Coast => web.coast_sides(),
            Metric::Path => island.critical_path.len().saturating_sub(1),
            Metric::Tablets => island.tablets.len(),
            Metric::Specials => rooms.iter().filter(|room| room.special.is_some()).count(),
            Metric::Locks => island.keys.len(),
            Metric::LockDepth => walks.lock_depth as usize,
            Metric::WinningWalk => walks.winning as usize,
            Metric::FullWalk => walks.full as usize,
            Metric::KeyDetour => walks.full.saturating_sub(walks.full_unlocked) as usize,
            Metric::Critters => spawns(|occupant| matches!(occupant, Occupant::Critter(_))),
            Metric::Crew => spawns(|occupant| matches!(occupant, Occupant::Crew(_))),
            Metric::Loot => spawns(|occupant| matches!(occupant, Occupant::Loot(_))),
            Metric::Breakables => spawns(|occupant| matches!(occupant, Occupant::Breakable(_))),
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
