//! A bot that fetches a dungeon's prizes, and gets out.
//!
//! It plans on a reachability map or a proof, but acts only through [`Controls`](super::Controls).

mod caution;
mod operating;
mod pilot;
mod playing;
mod routing;
mod travelling;

use std::sync::Arc;

use bevy::prelude::Resource;
use tumbletide_dungeon::{
    Dungeon,
    reachability::{Puzzle, Reachability},
};

use super::reachability;
use operating::{Operator, Planner};

#[cfg(test)]
pub(super) use operating::act;
pub(super) use operating::operate;
pub(super) use pilot::{Pilot, Progress, wait_to_land};
pub(super) use playing::play;
pub(super) use travelling::travel;

/// The bot gives up when it has reached no new state for this long.
const PATIENCE_SECONDS: f32 = 600.0;

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub struct Bot(Mind);

enum Mind {
    Tumbling(playing::TumblingBot),
    Machine(Box<Operator>),
    Temporal(Box<travelling::Traveller>),
}

impl Bot {
    pub fn of(dungeon: &Arc<Dungeon>) -> Self {
        if dungeon.design.layout.temporal {
            Self(Mind::Temporal(Box::default()))
        } else if dungeon.design.layout.has_mechanisms() {
            let router = routing::Router::new(dungeon.clone());
            Self(Mind::Machine(
                Operator::new(Planner::Declared(router.into())).into(),
            ))
        } else if dungeon.is_machine {
            Self::operating(Puzzle::of(dungeon).into())
        } else {
            Self::new(reachability(dungeon).into())
        }
    }

    /// For a machine that has been proved already.
    pub fn operating(puzzle: Arc<Puzzle>) -> Self {
        Self(Mind::Machine(Operator::new(Planner::Whole(puzzle)).into()))
    }

    /// For a tumbling dungeon that has been mapped already.
    pub fn new(reachability: Arc<Reachability>) -> Self {
        Self(Mind::Tumbling(playing::TumblingBot::new(reachability)))
    }
}
