//! The bot's part in a voyage: its orders at sea, and a fresh island or dungeon bot for each visit.

use bevy::prelude::*;

use super::{Order, Price, Voyage, Ware};
use crate::{
    Outcome, Report,
    dungeon::{self, CurrentDungeon},
    island::{self, Tactics},
};

/// On a calm sea, the bot gives up after this many falls.
const MOST_FALLS: u32 = 10;
/// It buys no more berths than this, to leave room for fittings.
const MOST_BERTHS: usize = 4;
/// It keeps this many tablets for later crossings, but for the last.
const SPARE_TABLETS: u32 = 3;

#[derive(Resource, Clone)]
pub struct Pilot {
    tactics: Tactics,
}

impl Pilot {
    pub fn new(tactics: Tactics) -> Self {
        Self { tactics }
    }

    /// Inserts the bot that plays the leg that is in the world.
    pub fn board(&self, voyage: &Voyage, world: &mut World) {
        let luck = voyage.here().seed.after(voyage.log.falls.into());
        world.insert_resource(island::Bot::new(self.tactics).with_luck(luck));
        if let Some(dungeon) = world.get_resource::<CurrentDungeon>() {
            world.insert_resource(dungeon::Bot::of(dungeon));
        }
    }
}

impl Voyage {
    /// What the bot would do at sea. It goes by what the chart's screen shows.
    pub fn bots_order(&self) -> Option<Order> {
        let (log, passage) = (&self.log, self.most_direct()?);
        let spare = log.tablets - passage.tablets;
        let is_last = self.guardians.last() == Some(&passage.to);
        let is_wanted = |ware: &Ware| match (ware.order, ware.price) {
            _ if ware.bar.is_some() => false,
            (_, Price::Tablets(tablets)) => tablets <= spare,
            (_, Price::Pays(_)) => spare > SPARE_TABLETS * u32::from(!is_last),
            (Order::BuyMeal, _) => self.guardians.contains(&passage.to),
            (Order::AddBerth, _) => log.crew.len() >= log.berths && log.berths < MOST_BERTHS,
            _ => true,
        };
        let mut wanted: Vec<_> = self.wares().into_iter().filter(is_wanted).collect();
        self.here().seed.stream("whim").shuffle(&mut wanted);
        let first = wanted.iter().min_by_key(|it| {
            (
                it.order == Order::BuyMeal,
                !matches!(it.price, Price::Tablets(_)),
            )
        });
        Some(first.map_or(Order::Sail(passage.to), |it| it.order))
    }

    /// The bot's last line, if the visit's end is the end of its run. It lands again after a fall.
    pub fn bots_loss(&self, visit: Report) -> Option<Report> {
        let gives_up = match visit.outcome {
            Outcome::Won => false,
            Outcome::Died => self.log.falls >= MOST_FALLS,
            Outcome::Stuck => true,
        };
        gives_up.then(|| self.report(Some(visit)))
    }
}
