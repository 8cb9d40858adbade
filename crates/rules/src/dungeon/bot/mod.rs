//! A bot that fetches a dungeon's prizes, and gets out.
//!
//! It plans on a survey or a proof, but acts only through [`Controls`](super::Controls).

mod caution;
mod pilot;
mod playing;
mod travelling;

use std::sync::Arc;

use bevy::prelude::Resource;
use tumbletide_dungeon::{Dungeon, survey::Survey};

use super::survey;

pub(super) use pilot::{Pilot, Progress, wait_to_land};
pub(super) use playing::play;
pub(super) use travelling::travel;

/// With no new state reached for this long, it gives up.
const PATIENCE_SECONDS: f32 = 600.0;

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub struct Bot(Mind);

enum Mind {
    Tumbling(playing::Tumbler),
    Temporal(Box<travelling::Traveller>),
}

impl Bot {
    pub fn of(dungeon: &Arc<Dungeon>) -> Self {
        if dungeon.design.layout.temporal {
            Self(Mind::Temporal(
                travelling::Traveller::new(&dungeon.design).into(),
            ))
        } else {
            Self::new(survey(dungeon).into())
        }
    }

    /// For a tumbling dungeon that has been surveyed already.
    pub fn new(survey: Arc<Survey>) -> Self {
        Self(Mind::Tumbling(playing::Tumbler::new(survey)))
    }
}
