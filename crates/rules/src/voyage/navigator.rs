//! The bot's part in a voyage: its orders at sea, and a fresh island or dungeon bot for each visit.

use bevy::prelude::*;

use super::{Order, Voyage};
use crate::{
    dungeon::{self, CurrentDungeon},
    island::{self, Tactics},
};

#[derive(Resource, Clone)]
pub struct Pilot {
    tactics: Tactics,
}

impl Pilot {
    pub fn new(tactics: Tactics) -> Self {
        Self { tactics }
    }

    /// Inserts the bot that plays the leg that is in the world.
    pub fn board(&self, world: &mut World) {
        world.insert_resource(island::Bot::new(self.tactics));
        if let Some(dungeon) = world.get_resource::<CurrentDungeon>() {
            world.insert_resource(dungeon::Bot::of(dungeon));
        }
    }
}

impl Voyage {
    /// What the bot would do at sea. It goes by what the chart's screen shows.
    pub fn bots_order(&self) -> Option<Order> {
        let (log, yard) = (&self.log, self.shipyard());
        let can = |order| {
            (yard.as_ref()).is_some_and(|yard| yard.purse_after(order, log.coins).is_some())
        };
        if log.crew.len() >= log.berths && can(Order::AddBerth) {
            return Some(Order::AddBerth);
        } else if can(Order::BuyHat) {
            return Some(Order::BuyHat);
        }
        self.most_direct().map(|passage| Order::Sail(passage.to))
    }
}
