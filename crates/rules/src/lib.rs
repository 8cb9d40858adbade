//! The rules of the game, its physics, and bots that play it.
//!
//! Everything runs on a fixed step from a set of controls, and knows nothing of drawing. That is
//! why a headless run is the same game.

mod boat;
pub mod dungeon;
mod game_mode;
pub mod island;
mod stepping;
mod visit;
pub mod voyage;

use bevy::prelude::*;
use tumbletide_matter::physics::{self, Physics};

use stepping::{headless_app, play_out, tick};

pub use boat::{Fittings, load_content};
pub use game_mode::{GameMode, Saving};
pub use visit::{Autoplay, OfVisit, Outcome, Report, Visit, begin as begin_visit};

/// The system set that holds all of one step. Whoever shows the game can pause it with a run
/// condition on this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules;

pub fn plugin(app: &mut App) {
    let is_under_way =
        |visit: Option<Res<Visit>>| visit.is_some_and(|visit| visit.outcome.is_none());
    app.configure_sets(
        FixedUpdate,
        (Rules.run_if(is_under_way), Physics.in_set(Rules)),
    );
    app.add_plugins((
        physics::plugin,
        island::plugin,
        dungeon::plugin,
        voyage::plugin,
    ));
}
