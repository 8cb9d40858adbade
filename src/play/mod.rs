//! The rules of the game, its physics, and a bot that plays it.
//!
//! Everything runs on a fixed step from one [`Controls`] resource, and knows nothing of drawing.
//! That is why a headless run is the same game.

mod bot;
mod combat;
mod controls;
mod crew;
mod critters;
mod dock;
mod doors;
mod headless;
mod hunter;
mod live_rooms;
mod physics;
mod pickups;
mod player;
mod steering;
mod tablets;
#[cfg(test)]
mod tests;
mod visit;

use bevy::prelude::*;

pub(crate) use bot::{Bot, Tactics};
pub(crate) use combat::{Breakable, Health, HitPause};
pub(crate) use controls::Controls;
pub(crate) use crew::Crew;
pub(crate) use critters::{Critter, Mind};
pub(crate) use dock::at_boat;
pub(crate) use doors::Gate;
pub(crate) use headless::run_headless;
pub(crate) use hunter::WAKING_SECONDS;
pub(crate) use physics::{Position, Walker};
pub(crate) use pickups::{Item, Pickup};
pub(crate) use player::{Act, MACHETE_METRES, Player};
pub(crate) use tablets::TabletStand;
pub(crate) use visit::{
    Ashore, Explored, Happening, OnIsland, Outcome, Report, Satchel, Spent, Visit, land,
};

const STEPS_PER_SECOND: f64 = 60.0;
pub(crate) const STEP_SECONDS: f32 = (1.0 / STEPS_PER_SECOND) as f32;

/// The order of one step. None of it runs once the visit has an outcome.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// The bot, if there is one, works the controls.
    Input,
    /// Each walker picks a velocity, and blows are struck.
    Decide,
    Move,
    /// Blows land, things are picked up, and doors open.
    Resolve,
    /// Rooms wake and sleep around the player.
    Stream,
}

/// All of [`Step`]. Whoever shows the game can pause it with a run condition on this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND));
    app.configure_sets(
        FixedUpdate,
        Rules
            .run_if(|visit: Option<Res<Visit>>| visit.is_some_and(|visit| visit.outcome.is_none())),
    );
    app.configure_sets(
        FixedUpdate,
        (
            Step::Input,
            Step::Decide,
            Step::Move,
            Step::Resolve,
            Step::Stream,
        )
            .chain()
            .in_set(Rules)
            .run_if(combat::is_flowing),
    );
    app.add_plugins((
        visit::plugin,
        controls::plugin,
        physics::plugin,
        combat::plugin,
        bot::plugin,
    ));

    // Chained, since an order left to the scheduler would not replay.
    app.add_systems(
        FixedUpdate,
        (
            (
                player::act,
                critters::think,
                critters::keep_apart,
                crew::follow,
            )
                .chain()
                .in_set(Step::Decide),
            (
                combat::land_blows,
                pickups::collect,
                crew::join,
                doors::unlock,
                tablets::take,
                hunter::wake,
                dock::sail,
                visit::keep_log,
            )
                .chain()
                .in_set(Step::Resolve),
            live_rooms::follow_player.in_set(Step::Stream),
        ),
    );
}

/// Counts a timer down by one step, and says whether it has run out.
fn tick(seconds_left: &mut f32) -> bool {
    *seconds_left = (*seconds_left - STEP_SECONDS).max(0.0);
    *seconds_left == 0.0
}
