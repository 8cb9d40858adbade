//! Where a voyage stands, and what it has gathered.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{files::Faults, seed::Seed};
use tumbletide_dungeon::Dungeon;
use tumbletide_island::{
    Atlas, Content, Friend, LootKind, Zone,
    chart::{COLUMNS_TO_A_ZONE, Chart, Inputs, Isle, SeaHex, Size},
};

use super::passages::{first_island, guardians};
use crate::{
    Outcome, Report,
    dungeon::{DungeonInventory, Foothold},
    island::{Hand, Progress},
    visit::Tally,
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
    AddBerth,
    SellTablet,
    BuyHat,
}

impl Voyage {
    /// A new voyage, with the player cast away on its first island.
    pub fn begin(seed: Seed, content: Arc<Content>) -> Result<Self, Faults> {
        let chart = Chart::generate(seed, Inputs::of_size(SIZE), &content)?;
        let guardians = guardians(&chart);
        let first = first_island(&chart, &guardians).expect("no seed leaves 120 hexes empty");
        let mut voyage = Self {
            chart: chart.into(),
            content,
            log: Log {
                berths: FIRST_BERTHS,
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

    /// Carries out an order, and returns whether that was possible.
    pub fn obey(&mut self, order: Order) -> bool {
        match order {
            _ if !matches!(self.leg, Leg::AtSea) => false,
            Order::Sail(to) => self.sail(to),
            Order::AddBerth | Order::SellTablet | Order::BuyHat => self.trade(order),
        }
    }

    /// `visit` is the report of the visit in which the voyage ended, if it did not end at home.
    pub fn report(&self, visit: Option<Report>) -> Report {
        let log = &self.log;
        let last = visit.unwrap_or(Report::new(Outcome::Won, 0.0, 0.0, default()));
        let tally = Tally {
            keys: log.keys_found as usize + last.tally.keys,
            tablets: log.tablets_found + last.tally.tablets,
            islands: Some(log.track.len()),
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
