//! What is to be played, and the bot that will play it, if one will.

use std::sync::Arc;

use super::{
    dungeon, island,
    voyage::{Pilot, Slot, Voyage},
};
use crate::island::{Atlas, Recipe};

pub(crate) enum Outing {
    Island {
        atlas: Arc<Atlas>,
        /// For the islands after this one.
        recipe: Box<Recipe>,
        bot: Option<island::Tactics>,
    },
    Dungeon {
        expedition: dungeon::Expedition,
        bot: Option<Box<dungeon::Bot>>,
    },
    Voyage {
        voyage: Box<Voyage>,
        /// With none, a player's voyage takes their usual one.
        slot: Option<Slot>,
        /// What the player must be told of their saves.
        notice: Option<String>,
        bot: Option<Pilot>,
    },
}

impl Outing {
    pub fn has_bot(&self) -> bool {
        match self {
            Self::Island { bot, .. } => bot.is_some(),
            Self::Dungeon { bot, .. } => bot.is_some(),
            Self::Voyage { bot, .. } => bot.is_some(),
        }
    }
}
