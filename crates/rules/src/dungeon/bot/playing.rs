//! Chooses an errand from the reachability map, and hands it to the pilot.

use std::{collections::HashSet, sync::Arc};

use bevy::prelude::*;
use tumbletide_dungeon::{
    Lever, Settings,
    reachability::{Deed, Edge, Reachability, State},
    stature::EYE,
};

use super::{Bot, Mind, PATIENCE_SECONDS, Pilot, Progress, caution::Wariness, wait_to_land};
use crate::{
    Outcome, Visit,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, Health, Player, Rounds, Walker,
        shutters::Shutters, solids::Solids,
    },
    tick,
};

const SWINGING_SECONDS: f32 = 2.5;
/// How long the bot keeps still after a turn, for gates to finish sliding.
const SLIDING_SECONDS: f32 = 3.0;

pub(super) struct TumblingBot {
    reachability: Arc<Reachability>,
    errand: Option<Errand>,
    still_seconds: f32,
    wariness: Wariness,
    milestones: HashSet<State>,
    last_milestone_seconds: f32,
}

struct Errand {
    edge: Edge,
    pilot: Pilot,
    /// The count of turns, the lever and the prizes held. The errand is dropped when they change.
    occasion: (u32, Lever, [bool; 2]),
}

impl TumblingBot {
    pub fn new(reachability: Arc<Reachability>) -> Self {
        Self {
            reachability,
            errand: None,
            still_seconds: 0.0,
            wariness: default(),
            milestones: default(),
            last_milestone_seconds: 0.0,
        }
    }
}

pub(in crate::dungeon) fn play(
    (clockwork, inventory, solids): (Res<Clockwork>, Res<DungeonInventory>, Solids),
    (dungeon, settings, shutters, rounds): (
        Res<CurrentDungeon>,
        Res<Settings>,
        Res<Shutters>,
        Res<Rounds>,
    ),
    player: Single<(&Transform, &Walker, &Health, &mut Controls), With<Player>>,
    (mut bot, mut visit): (ResMut<Bot>, ResMut<Visit>),
) {
    let (pose, walker, hearts, mut controls) = player.into_inner();
    let (at, Mind::Tumbling(bot)) = (pose.translation, &mut bot.0) else {
        return;
    };
    *controls = Controls::looking(controls.gaze);
    if visit.seconds() - bot.last_milestone_seconds > PATIENCE_SECONDS {
        visit.outcome = Some(Outcome::Stuck);
    }
    if !clockwork.is_resting() || rounds.ride.is_some() {
        bot.errand.take_if(|_| rounds.ride.is_some());
        if dungeon.is_tumbling_grid() {
            bot.still_seconds = SLIDING_SECONDS;
        }
        return;
    }

    let stance = bot.reachability.index_of(clockwork.stance);
    let ways = &bot.reachability.stances[stance];
    // The bot keeps still until the shutters have swung, since a leaf could sweep it off the rungs.
    let is_late = clockwork.seconds_to_turn() < settings.rest_seconds.0 * 0.7;
    if ways
        .settled
        .is_open
        .iter()
        .zip(shutters.iter())
        .any(|(&should, shutter)| should && !shutter.is_open)
        && !is_late
    {
        bot.still_seconds = SWINGING_SECONDS;
    }
    if !tick(&mut bot.still_seconds) {
        return;
    }
    let occasion = (clockwork.turns, clockwork.lever, inventory.holds(&dungeon));
    bot.errand.take_if(|errand| errand.occasion != occasion);
    if bot.errand.is_none() && wait_to_land(walker, &mut controls) {
        return;
    }
    if bot.errand.is_none()
        && let Some(spot) = ways.locate(at, &solids)
    {
        let state = State {
            stance,
            place: ways.spots[spot].place,
            lever: clockwork.lever,
            holds: inventory.holds(&dungeon),
        };
        if bot.milestones.insert(state) {
            bot.last_milestone_seconds = visit.seconds();
        }
        bot.errand = bot.reachability.errand(state).map(|edge| Errand {
            pilot: Pilot::to(edge.spot),
            edge: edge.clone(),
            occasion,
        });
    }
    let Some(errand) = &mut bot.errand else {
        // The reachability map has no spot near the bot, so it lets a turn shake it loose.
        controls.wait = true;
        return;
    };
    let (now, ahead) = ((rounds.seconds, clockwork.up()), errand.pilot.ahead(ways));
    if bot.wariness.holds_back(&dungeon, now, at, ahead) {
        return;
    }
    match (
        errand
            .pilot
            .steer(ways, &solids, at, (walker, hearts), &mut controls),
        &errand.edge.deed,
    ) {
        (Progress::Lost, _) => bot.errand = None,
        (Progress::Arrived, Deed::Wait { .. }) => controls.wait = true,
        (Progress::Arrived, &Deed::Pull(thing) | &Deed::Take(_, thing)) => {
            controls.gaze = (thing - at - clockwork.up() * EYE).normalize_or(controls.gaze);
            controls.interact = true;
        }
        _ => {}
    }
}
