//! The numbers that describe an island.

use std::ops::Index;

use tumbletide_base::files::named_enum;

use super::{RoomGraph, walks::Walks};
use crate::{Island, Occupant, Passage, Spawn, Stage};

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
    Retraced = "retraced", Doors, "The share of the full walk that uses an opening or a passage for a second time.";
    EmptyDeadEnds = "empty_dead_ends", Population, "Rooms with one way in or out, and nothing to find.";
    Minutes = "minutes", Population, "How long the bot would take to get every tablet, estimated with no physics.";
}

impl Metric {
    /// Values are whole multiples of one over this.
    pub fn parts_per_unit(self) -> f64 {
        match self {
            Self::Retraced => 1000.0,
            Self::Minutes => 10.0,
            _ => 1.0,
        }
    }
}

/// Fitted by least squares to the bot's times, as `docs/survey.md` says.
const SECONDS_PER_STEP: f64 = 3.91;
const SECONDS_PER_CRITTER: f64 = 0.75;
const SECONDS_PER_CHALLENGE: f64 = 7.56;

/// Every metric of one island. Those of stages that have not run are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures([f64; Metric::ALL.len()]);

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
        let count = |metric| match metric {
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
            Metric::EmptyDeadEnds => empty_dead_ends(island, &web),
            Metric::Retraced | Metric::Minutes => 0,
        };
        Self(std::array::from_fn(|index| {
            let metric = Metric::ALL[index];
            let value = match metric {
                _ if !island.has_run(metric.stage()) => 0.0,
                Metric::Retraced => f64::from(walks.retraced) / f64::from(walks.full.max(1)),
                Metric::Minutes => bot_seconds(island, &web, &walks) / 60.0,
                _ => count(metric) as f64,
            };
            (value * metric.parts_per_unit()).round() / metric.parts_per_unit()
        }))
    }
}

fn empty_dead_ends(island: &Island, graph: &RoomGraph) -> usize {
    let is_find = |it: &&Spawn| matches!(it.occupant, Occupant::Loot(_) | Occupant::Crew(_));
    let paid = (island
        .spawns
        .iter()
        .filter(is_find)
        .map(|it| it.place.hex()))
    .chain(island.keys.iter().map(|it| it.room))
    .chain(island.tablets.iter().map(|it| it.room))
    .chain(island.bells.iter().map(|it| it.room))
    .chain(island.dock.map(|it| it.room));
    let mut is_empty: Vec<_> = (island.rooms.iter())
        .map(|room| {
            let is_plain = room.special.is_none() && room.part_of.is_none();
            is_plain && room.exits.count() == 1
        })
        .collect();
    let is_exit = |it: &Passage| {
        let from = graph.room_at(it.from).map(|room| &island.rooms[room]);
        from.is_some_and(|room| room.neighbours().any(|hex| hex == it.to))
    };
    let ways_on =
        (island.passages.iter().filter(|it| !is_exit(it))).flat_map(|it| [it.from, it.to]);
    for room in paid.chain(ways_on).filter_map(|hex| graph.room_at(hex)) {
        is_empty[room] = false;
    }
    is_empty.into_iter().filter(|&it| it).count()
}

fn bot_seconds(island: &Island, graph: &RoomGraph, walks: &Walks) -> f64 {
    let is_on_walk = |hex| {
        graph
            .room_at(hex)
            .is_some_and(|it| walks.rooms.contains(&it))
    };
    let critters = (island.spawns.iter())
        .filter(|it| matches!(it.occupant, Occupant::Critter(_)) && is_on_walk(it.place.hex()));
    // The bot takes on only the challenges that keep a key.
    let challenges = (island.keys.iter())
        .filter_map(|key| island.rooms[graph.room_at(key.room)?].challenge.as_ref());
    SECONDS_PER_STEP * f64::from(walks.greedy)
        + SECONDS_PER_CRITTER * critters.count() as f64
        + SECONDS_PER_CHALLENGE * challenges.count() as f64
}

impl Index<Metric> for Measures {
    type Output = f64;

    fn index(&self, metric: Metric) -> &f64 {
        &self.0[metric as usize]
    }
}
