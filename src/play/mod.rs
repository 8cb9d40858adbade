//! The rules of the game, its physics, and bots that play it.
//!
//! Everything runs on a fixed step from a set of controls, and knows nothing of drawing. That is
//! why a headless run is the same game.

pub(crate) mod dungeon;
pub(crate) mod island;
mod visit;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    island::{Atlas, Recipe},
    physics::{self, Physics, STEP_SECONDS},
};

pub(crate) use visit::{Autoplay, OfVisit, Outcome, Report, Visit, begin as begin_visit};

/// All of one step. Whoever shows the game can pause it with a run condition on this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules;

/// What is to be played, and the bot that will play it, if one will.
pub(crate) enum Outing {
    Island {
        atlas: Arc<Atlas>,
        /// For the islands after this one.
        recipe: Box<Recipe>,
        bot: Option<island::Tactics>,
    },
    Dungeon {
        expedition: dungeon::Expedition,
        bot: Option<dungeon::Bot>,
    },
}

impl Outing {
    pub fn has_bot(&self) -> bool {
        matches!(
            self,
            Self::Island { bot: Some(_), .. } | Self::Dungeon { bot: Some(_), .. }
        )
    }
}

pub(crate) fn plugin(app: &mut App) {
    let is_under_way =
        |visit: Option<Res<Visit>>| visit.is_some_and(|visit| visit.outcome.is_none());
    app.configure_sets(
        FixedUpdate,
        (Rules.run_if(is_under_way), Physics.in_set(Rules)),
    );
    app.add_plugins((physics::plugin, island::plugin, dungeon::plugin));
}

fn headless_app() -> App {
    physics::headless_app(plugin)
}

/// Steps a game as fast as it will go, until it has an outcome.
fn play_out(app: &mut App) -> Report {
    loop {
        app.update();
        if let Some(report) = app.world().resource::<Visit>().report() {
            return report;
        }
    }
}

/// Counts a timer down by one step, and says whether it has run out.
fn tick(seconds_left: &mut f32) -> bool {
    *seconds_left = (*seconds_left - STEP_SECONDS).max(0.0);
    *seconds_left == 0.0
}
