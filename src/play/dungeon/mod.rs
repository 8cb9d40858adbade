//! A dungeon's rules: the mechanism, the walker, the creatures and the quest.

mod bodies;
mod bot;
mod bracing;
mod controls;
mod denizens;
mod dormancy;
mod eras;
mod expedition;
mod foothold;
mod gecko;
mod harm;
mod mechanism;
mod pools;
mod rehearsal;
mod shutters;
mod snapshot;
mod solids;
mod surroundings;
#[cfg(test)]
mod tests;
mod touch;
mod trace;
#[cfg(feature = "peers")]
pub(crate) mod trial;
pub(crate) mod turntable;
mod vermin;
mod walker;
mod wanderers;
mod witches;

use bevy::prelude::*;

use super::Rules;
use crate::{matter, physics::Physics};

pub(crate) use bodies::Moving;
pub(crate) use bot::Bot;
pub(crate) use controls::Controls;
pub(crate) use denizens::Dweller;
pub(crate) use eras::Timeline;
pub(crate) use expedition::{Expedition, Happening, Pack, Player, Underground};
pub(crate) use foothold::Foothold;
pub(crate) use gecko::Gecko;
pub(crate) use harm::{HEARTS, Hearts};
pub(crate) use mechanism::{Mechanism, Phase};
pub(crate) use pools::Pool;
pub(crate) use rehearsal::{audit, survey};
pub(crate) use touch::Focus;
pub(crate) use trace::Trace;
pub(crate) use vermin::Tadpole;
pub(crate) use walker::{Gait, Walker};
pub(crate) use wanderers::Rounds;
pub(crate) use witches::Witch;

/// The order of one step, which follows Rapier's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// The bot, if there is one, works the controls.
    Input,
    Move,
    /// Things are taken, harm is done, and the mechanism runs.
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
            .run_if(resource_exists::<Underground>),
    );
    // Chained, since an order left to the scheduler would not replay.
    app.add_systems(
        FixedUpdate,
        (
            trace::remember_poses.before(Rules),
            (bot::play, bot::travel)
                .chain()
                .run_if(resource_exists::<Bot>)
                .in_set(Step::Input),
            (
                gecko::scout,
                walker::walk,
                wanderers::keep_time,
                wanderers::carry,
                denizens::stir,
                witches::shadow.run_if(|dungeon: Option<Res<Underground>>| {
                    dungeon.is_some_and(|it| !it.design.layout.is_grid())
                }),
                vermin::swim,
                vermin::squirm,
            )
                .chain()
                .in_set(Step::Move),
            (
                touch::look,
                touch::handle,
                touch::leave,
                wanderers::meet,
                harm::suffer,
                mechanism::run,
                mechanism::work_charms,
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
