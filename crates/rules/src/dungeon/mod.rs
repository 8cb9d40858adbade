//! A dungeon's rules: the clockwork, the walker, the creatures and the quest.

pub mod benchmark;
mod bodies;
mod bot;
mod bracing;
mod clockwork;
mod controls;
mod denizens;
mod dormancy;
mod eras;
mod expedition;
mod fills;
mod foothold;
mod gecko;
mod glass;
mod harm;
mod interaction;
mod laying;
mod pools;
mod previous_pose;
mod rehearsal;
mod shutters;
mod sleeping;
mod snapshot;
mod solids;
mod surroundings;
#[cfg(test)]
mod tests;
pub mod turntable;
mod vermin;
mod walker;
mod wanderers;
mod winding;
mod witches;
pub mod wording;
mod works;

use bevy::prelude::*;
use tumbletide_matter::{self as matter, physics::Physics};

use super::Rules;

pub use bodies::Moving;
pub use bot::Bot;
pub use clockwork::{Clockwork, Phase, Way};
pub use controls::Controls;
pub use denizens::Dweller;
pub use eras::Timeline;
pub use expedition::{CurrentDungeon, DungeonInventory, Expedition, Happening, Player};
pub use fills::FillIndex;
pub use foothold::Foothold;
pub use gecko::Gecko;
pub use glass::Glass;
pub use harm::{HEARTS, Harm, Health};
pub use interaction::Focus;
pub use previous_pose::PreviousPose;
pub use rehearsal::{audit, reachability, watched_reachability};
pub use vermin::Tadpole;
pub use walker::{Gait, Walker};
pub use wanderers::Rounds;
pub use witches::Witch;
pub use works::Works;

/// The order of one step, which follows Rapier's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The bot, if there is one, works the controls.
    Input,
    Move,
    /// Things are taken, harm is done, and the clockwork runs.
    Resolve,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(matter::plugin);
    app.add_message::<Happening>();
    app.configure_sets(
        FixedUpdate,
        (Step::Input, Step::Move, Step::Resolve)
            .chain()
            .in_set(Rules)
            .after(Physics)
            .run_if(resource_exists::<CurrentDungeon>),
    );
    // Chained, since an order left to the scheduler would not replay.
    app.add_systems(
        FixedUpdate,
        (
            previous_pose::remember_poses.before(Rules),
            (bot::play, bot::travel, bot::operate)
                .chain()
                .run_if(resource_exists::<Bot>)
                .in_set(Step::Input),
            (
                gecko::scout,
                walker::walk,
                wanderers::keep_time,
                wanderers::carry,
                denizens::stir,
                witches::shadow.run_if(|dungeon: Option<Res<CurrentDungeon>>| {
                    dungeon.is_some_and(|it| !it.design.layout.is_grid())
                }),
                vermin::swim,
                vermin::squirm,
            )
                .chain()
                .in_set(Step::Move),
            (
                (glass::wind, interaction::look, eras::note_sights).chain(),
                interaction::handle,
                interaction::leave,
                wanderers::meet,
                harm::suffer,
                winding::obey,
                clockwork::run,
                (
                    sleeping::tend,
                    works::read_movers,
                    works::read_matter,
                    works::work_handles,
                    works::shut_dark_sluices,
                    works::drive_gates,
                    works::drive_catches,
                )
                    .chain()
                    .run_if(|dungeon: Option<Res<CurrentDungeon>>| {
                        dungeon.is_some_and(|it| it.is_machine)
                    }),
                clockwork::work_charms,
                bracing::brace,
                dormancy::tend,
                shutters::watch_matter,
                shutters::drive,
                snapshot::keep_or_return,
                expedition::keep_log,
                eras::shift,
                controls::release_presses,
            )
                .chain()
                .in_set(Step::Resolve),
        ),
    );
}
