//! An island's rules: walking, fighting, keys, tablets, passages and challenges.

mod ailments;
mod arena;
mod blows;
mod bot;
mod bridge;
mod caches;
mod challenges;
mod charms;
mod chores;
mod combat;
mod controls;
mod crew;
mod critters;
mod dock;
mod doors;
mod finds;
mod friends;
mod hazards;
mod hunter;
mod inventory;
mod landfall;
mod landing;
mod live_rooms;
mod moves;
mod passages;
mod physics;
mod pickups;
mod player;
mod powers;
mod progress;
mod roles;
mod ropes;
mod steering;
mod tablets;
#[cfg(test)]
mod tests;
mod trail;
mod underfoot;

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_island::Atlas;
use tumbletide_matter::physics::{Physics, STEP_SECONDS};

use super::{OfVisit, Outcome, Report, Rules, Visit, tick};

pub use ailments::Ailments;
pub use arena::{DYING_SECONDS, Duel, ENTRANCE_SECONDS, lair};
pub use bot::{Bot, Skill, Tactics};
pub use bridge::Bridge;
pub use challenges::{Attempt, Boulder, Piece, Seal, Withheld};
pub use chores::{Chore, Task};
pub use combat::{Breakable, DESPERATE_HEARTS, Harm, Health, HitPause};
pub use controls::Controls;
use controls::Truce;
pub use crew::{Crew, MOST_FOLLOWERS};
pub use critters::{Critter, Mind, Part};
pub use dock::{Hindrance, at_boat, hindrance};
pub use doors::Gate;
pub use finds::{Find, FindKind, GoingDown};
pub use friends::{Companion, Memory, Pups};
pub use hazards::Hazard;
pub use hunter::WAKING_SECONDS;
pub use inventory::{Hand, IslandInventory};
pub use landfall::Landfall;
pub use landing::{CurrentIsland, Explored, Happening, Spent, land, land_in, land_with};
pub use moves::{MACHETE_METRES, SPIN_METRES};
pub use passages::{Barrier, TideBell};
pub use physics::{Position, Walker};
pub use pickups::{Item, Pickup};
pub use player::{Act, Player};
pub use powers::Powers;
pub use progress::Progress;
pub use roles::{Escort, HEALING_METRES};
pub use ropes::{Mast, Riding};
pub use tablets::TabletStand;
pub use trail::Trail;
pub use underfoot::{Patch, Wear, lean};

/// The order of one step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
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

pub(super) fn plugin(app: &mut App) {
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
            .after(Physics)
            .run_if(resource_exists::<CurrentIsland>)
            .run_if(combat::is_flowing),
    );
    app.add_plugins((
        landing::plugin,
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
                (player::act, moves::strike).chain(),
                controls::end_truce,
                (
                    critters::think,
                    roles::heal,
                    critters::keep_apart,
                    arena::jostle,
                    hazards::land,
                )
                    .chain()
                    .run_if(resource_equals(Truce(false))),
                moves::deal,
                crew::follow,
                friends::follow,
                (crew::catch_up, ropes::follow, challenges::roll).chain(),
            )
                .chain()
                .in_set(Step::Decide),
            (underfoot::tread, physics::move_walkers, ropes::ride)
                .chain()
                .in_set(Step::Move),
            (
                combat::age_wounds,
                challenges::play,
                (
                    charms::strike,
                    ailments::wear_down,
                    blows::hurt_captain,
                    blows::hurt_crew,
                    blows::hurt_critters,
                    blows::break_things,
                    critters::note_guardians_wounds,
                    arena::go_on.run_if(resource_exists::<Duel>),
                    arena::begin.run_if(not(resource_exists::<Duel>)),
                )
                    .chain(),
                (caches::open, caches::stand_sentry, caches::offer).chain(),
                crew::mourn,
                pickups::collect,
                crew::join.run_if(not(resource_exists::<Duel>)),
                finds::come_upon,
                (chores::order, chores::work).chain(),
                doors::unlock,
                (
                    passages::open,
                    ropes::board,
                    underfoot::cut_vines.run_if(not(resource_exists::<Duel>)),
                )
                    .chain(),
                tablets::take,
                hunter::wake,
                dock::sail,
                landing::keep_log,
                friends::tricks(),
                (charms::act, powers::keep_up).chain(),
            )
                .chain()
                .in_set(Step::Resolve),
            (live_rooms::follow_player, passages::bar)
                .chain()
                .in_set(Step::Stream),
        ),
    );
}

pub fn run_headless(atlas: Arc<Atlas>, tactics: Tactics) -> Report {
    super::play_out(app(atlas).insert_resource(Bot::new(tactics)))
}

fn app(atlas: Arc<Atlas>) -> App {
    let mut app = super::headless_app();
    land(app.world_mut(), atlas);
    app
}
