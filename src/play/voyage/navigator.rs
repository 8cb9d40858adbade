//! The bot's part in a voyage: its orders at sea, and a fresh mind for each visit.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{Leg, Order, Voyage};
use crate::{
    dungeon::{Dungeon, survey::Survey},
    play::{
        dungeon::{self, survey},
        island::{self, Tactics},
    },
};

#[derive(Resource, Clone)]
pub(crate) struct Pilot {
    tactics: Tactics,
    /// It takes seconds, so it is made only if the bot goes down.
    survey: OnceLock<Arc<Survey>>,
}

impl Pilot {
    pub fn new(tactics: Tactics) -> Self {
        Self {
            tactics,
            survey: OnceLock::new(),
        }
    }

    /// Takes the controls of the present leg.
    pub fn board(&self, voyage: &Voyage, dungeon: &Arc<Dungeon>, world: &mut World) {
        world.insert_resource(island::Bot::new(self.tactics));
        if matches!(voyage.leg, Leg::Below(..)) {
            let survey = self.survey.get_or_init(|| survey(dungeon).into());
            world.insert_resource(dungeon::Bot::new(survey.clone()));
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
