//! Where a voyage stands, and what it has gathered.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    files::{Faults, Name, UnknownName},
    seed::Seed,
};
use tumbletide_dungeon::Dungeon;
use tumbletide_island::{
    Atlas, Content, Friend, LootKind, Stat, UpgradeKind, Zone,
    chart::{COLUMNS_TO_A_ZONE, Chart, Inputs, Isle, SeaHex, Size},
};

use super::passages::{first_island, guardians};
use crate::{
    Outcome, Report,
    dungeon::{DungeonInventory, Foothold},
    island::{Hand, Powers, Progress},
    visit::{Tally, VoyageTally},
};

pub(super) const SIZE: Size = Size::exactly(COLUMNS_TO_A_ZONE * Zone::ALL.len() as u16, 6);
const FIRST_BERTHS: usize = 2;

#[derive(Resource, Clone)]
pub struct Voyage {
    pub chart: Arc<Chart>,
    pub content: Arc<Content>,
    pub log: Log,
    pub leg: Leg,
    /// The island in which each zone ends, from west to east.
    pub guardians: Vec<SeaHex>,
    pub(super) notes: Option<String>,
}

/// A voyage's state, which changes only between visits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Log {
    /// Every island that was landed on. The last is the present one.
    pub track: Vec<SeaHex>,
    pub tablets: u32,
    pub coins: u32,
    /// The berths for the crew. The captain's is not counted.
    pub berths: usize,
    pub crew: Vec<Hand>,
    pub lost_crew: Vec<Hand>,
    pub friends: BTreeSet<Friend>,
    pub frog_has_hat: bool,
    /// The treasures that were won, each with what it does.
    pub treasures: Vec<(String, LootKind)>,
    pub fever: Fever,
    /// How often the player has fallen on an island.
    pub falls: u32,
    pub seconds: f32,
    pub walked_metres: f32,
    pub keys_found: u32,
    pub tablets_found: u32,
    /// Version 1 has none of the rest. With no sea among these files of `upgrades`, a fall costs nothing.
    #[serde(default)]
    pub upgrades: Vec<Name>,
    /// The hearts that special rooms have given.
    #[serde(default)]
    pub hearts: u32,
    /// Each is a heart more on the next island.
    #[serde(default)]
    pub meals: u32,
    /// The upgrades that the present harbour has for sale, or had.
    #[serde(default)]
    pub stock: Vec<Name>,
    /// The kinds of critter that have been seen.
    #[serde(default)]
    pub met: BTreeSet<Name>,
    #[serde(default)]
    pub coins_earned: u32,
    #[serde(default)]
    pub coins_spent: u32,
}

/// Who sails, and on what sea. Each is a file of `upgrades`.
#[derive(Clone, Debug, PartialEq)]
pub struct Outset {
    pub captain: Name,
    pub sea: Name,
}

impl Default for Outset {
    fn default() -> Self {
        Self {
            captain: Name::new("wren"),
            sea: Name::new("open"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fever {
    #[default]
    Coming,
    Raging,
    Cured,
}

#[derive(Clone)]
pub enum Leg {
    Ashore(Shore),
    /// In the dungeon under that island.
    Below(Shore, Descent),
    /// Lying off the last island, with the chart unrolled.
    AtSea,
    Home,
    /// The last fall that the sea allows has been taken.
    Lost,
}

#[derive(Clone)]
pub struct Shore {
    pub(super) atlas: Arc<Atlas>,
    pub(super) progress: Box<Progress>,
}

/// A visit to a dungeon, as it last stood in safety.
#[derive(Clone, Default)]
pub struct Descent {
    pub(super) inventory: DungeonInventory,
    /// The dungeon, and where the player stood in it. With `None`, the visit begins at the door.
    pub(super) place: Option<(Arc<Dungeon>, Foothold)>,
}

/// All that can be done at sea. A player gives these on the chart's screen, and so does the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Sail(SeaHex),
    /// With its place in the harbour's stock.
    Buy(usize),
    BuyMeal,
    AddBerth,
    SellTablet,
    BuyHat,
}

impl Voyage {
    /// A new voyage, with the player cast away on its first island.
    pub fn begin(seed: Seed, outset: Outset, content: Arc<Content>) -> Result<Self, Faults> {
        for (name, kind) in [
            (&outset.captain, UpgradeKind::Captain),
            (&outset.sea, UpgradeKind::Sea),
        ] {
            if !content.upgrades_of(kind).any(|it| it.0 == name) {
                let known = content.upgrades_of(kind).map(|it| it.0.as_str());
                return Err(Faults::one(
                    "the voyage",
                    None,
                    UnknownName::new(kind.name(), name.as_str(), known),
                ));
            }
        }
        let chart = Chart::generate(seed, Inputs::of_size(SIZE), &content)?;
        let guardians = guardians(&chart);
        let first = first_island(&chart, &guardians).expect("no seed leaves 120 hexes empty");
        let mut voyage = Self {
            chart: chart.into(),
            content,
            log: Log {
                berths: FIRST_BERTHS,
                upgrades: vec![outset.captain, outset.sea],
                ..default()
            },
            leg: Leg::AtSea,
            guardians,
            notes: None,
        };
        voyage.land_on(first);
        Ok(voyage)
    }

    /// The island that the boat is at, or has just left.
    pub fn here(&self) -> &Isle {
        let isle = self.log.track.last().and_then(|&hex| self.chart.isle(hex));
        isle.expect("a voyage begins on an island")
    }

    /// What the captain has between islands.
    pub fn powers(&self) -> Powers {
        Powers::of(
            &self.log.upgrades,
            &self.log.crew,
            self.log.fever == Fever::Raging,
            &self.content,
        )
    }

    /// How many more falls end the voyage. On a calm sea, none does.
    pub fn lives(&self) -> Option<u32> {
        let lives = self.powers().stat(Stat::Lives) as u32;
        (lives > 0).then(|| lives.saturating_sub(self.log.falls))
    }

    /// The coins that a fall would cost.
    pub fn toll(&self) -> u32 {
        self.lives().map_or(0, |_| self.log.coins / 2)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.leg, Leg::Home | Leg::Lost)
    }

    pub(super) fn is_lost(&self) -> bool {
        self.lives() == Some(0)
    }

    /// The moves, charms and fittings that have been gained.
    pub fn gains(&self) -> impl Iterator<Item = &Name> {
        let is_gained = |name: &&Name| {
            (self.content.upgrade(name))
                .is_ok_and(|it| !matches!(it.upgrade, UpgradeKind::Captain | UpgradeKind::Sea))
        };
        self.log.upgrades.iter().filter(is_gained)
    }

    /// Carries out an order, and returns whether that was possible.
    pub fn obey(&mut self, order: Order) -> bool {
        match order {
            _ if !matches!(self.leg, Leg::AtSea) => false,
            Order::Sail(to) => self.sail(to),
            _ => self.trade(order),
        }
    }

    /// `visit` is the report of the visit in which the voyage ended, if the bot gave it up.
    pub fn report(&self, visit: Option<Report>) -> Report {
        let log = &self.log;
        let outcome = if matches!(self.leg, Leg::Home) {
            Outcome::Won
        } else {
            Outcome::Died
        };
        let last = visit.unwrap_or(Report::new(outcome, 0.0, 0.0, default()));
        let tally = Tally {
            keys: log.keys_found as usize + last.tally.keys,
            tablets: log.tablets_found + last.tally.tablets,
            voyage: Some(VoyageTally {
                islands: log.track.len(),
                falls: log.falls,
                spare_tablets: log.tablets,
                coins_earned: log.coins_earned,
                coins_spent: log.coins_spent,
                upgrades: self.gains().cloned().collect(),
            }),
            ..default()
        };
        Report::new(
            last.outcome,
            log.seconds + last.seconds,
            log.walked_metres + last.walked,
            tally,
        )
    }
}
