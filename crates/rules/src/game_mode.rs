//! What is to be played, and the bot that will play it, if one will.

use std::{fmt::Display, sync::Arc};

use tumbletide_island::{Atlas, Recipe};

use super::{
    dungeon, island,
    voyage::{ClaimError, Pilot, SaveFile, Slot, Voyage},
};

pub enum GameMode {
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
        saving: Saving,
        /// What the player must be told of their saves.
        notice: Option<String>,
        bot: Option<Pilot>,
    },
}

pub enum Saving {
    Never,
    To(SaveFile),
    /// The voyage that is already in the file is put aside, once the game has begun.
    InPlaceOfLast(SaveFile),
}

impl Saving {
    /// Saves in the player's usual slot. If that can't be written, the voyage goes unsaved, and the
    /// string tells the player so.
    pub fn of_new_voyage() -> Result<(Self, Option<String>), ClaimError> {
        let unsaved = |cause: &dyn Display| {
            (
                Self::Never,
                Some(format!("This voyage won't be saved: {cause}")),
            )
        };
        match Slot::usual().map(Slot::claim_with_folder) {
            Some(Ok(file)) => Ok((Self::InPlaceOfLast(file), None)),
            Some(Err(ClaimError::Write(error))) => Ok(unsaved(&error)),
            Some(Err(taken)) => Err(taken),
            None => Ok(unsaved(&"the system names no folder for your files")),
        }
    }
}

impl GameMode {
    pub fn has_bot(&self) -> bool {
        match self {
            Self::Island { bot, .. } => bot.is_some(),
            Self::Dungeon { bot, .. } => bot.is_some(),
            Self::Voyage { bot, .. } => bot.is_some(),
        }
    }
}
