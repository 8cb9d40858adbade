//! Chooses an errand from the survey, and hands it to the pilot.

use std::{collections::HashSet, sync::Arc};

use bevy::prelude::*;

use super::{Pilot, Progress, wait_to_land};
use crate::{
    dungeon::{
        Lever, Settings,
        stature::EYE,
        survey::{Deed, Edge, State, Survey},
    },
    play::{
        Outcome, Visit,
        dungeon::{
            Controls, Hearts, Mechanism, Pack, Player, Walker, shutters::Shutters, solids::Solids,
        },
        tick,
    },
};

/// With no new state reached for this long, it gives up.
const PATIENCE_SECONDS: f32 = 600.0;

const SWINGING_SECONDS: f32 = 2.5;

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub(crate) struct Bot {
    survey: Arc<Survey>,
    errand: Option<Errand>,
    still_seconds: f32,
    milestones: HashSet<State>,
    last_milestone_seconds: f32,
}

struct Errand {
    edge: Edge,
    pilot: Pilot,
    /// It is dropped when the turns, the lever or the prizes change.
    occasion: (u32, Lever, [bool; 2]),
}

impl Bot {
    pub fn new(survey: Arc<Survey>) -> Self {
        Self {
            survey,
            errand: None,
            still_seconds: 0.0,
            milestones: default(),
            last_milestone_seconds: 0.0,
        }
    }
}

pub(in crate::play::dungeon) fn play(
    (mechanism, pack, solids): (Res<Mechanism>, Res<Pack>, Solids),
    (settings, shutters): (Res<Settings>, Res<Shutters>),
    player: Single<(&Transform, &Walker, &Hearts, &mut Controls), With<Player>>,
    (mut bot, mut visit): (ResMut<Bot>, ResMut<Visit>),
) {
    let (pose, walker, hearts, mut controls) = player.into_inner();
    let (at, bot) = (pose.translation, &mut *bot);
    *controls = Controls::looking(controls.gaze);
    if visit.seconds() - bot.last_milestone_seconds > PATIENCE_SECONDS {
        visit.outcome = Some(Outcome::Stuck);
    }
    if !mechanism.is_resting() {
        return;
    }

    let stance = bot.survey.index_of(mechanism.stance);
    let ways = &bot.survey.stances[stance];
    // It keeps still until the shutters have swung, since a leaf could sweep it off the rungs.
    let is_late = mechanism.seconds_to_turn() < settings.rest_seconds.0 * 0.7;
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
    let occasion = (mechanism.turns, mechanism.lever, pack.holds());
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
            lever: mechanism.lever,
            holds: pack.holds(),
        };
        if bot.milestones.insert(state) {
            bot.last_milestone_seconds = visit.seconds();
        }
        bot.errand = bot.survey.errand(state).map(|edge| Errand {
            pilot: Pilot::to(edge.spot),
            edge: edge.clone(),
            occasion,
        });
    }
    let Some(errand) = &mut bot.errand else {
        // It is somewhere that the survey has no spot near, so it lets a turn shake it loose.
        controls.wait = true;
        return;
    };
    match (
        errand
            .pilot
            .steer(ways, &solids, at, (walker, hearts), &mut controls),
        &errand.edge.deed,
    ) {
        (Progress::Lost, _) => bot.errand = None,
        (Progress::Arrived, Deed::Wait { .. }) => controls.wait = true,
        (Progress::Arrived, &Deed::Pull(thing) | &Deed::Take(_, thing)) => {
            controls.gaze = (thing - at - mechanism.up() * EYE).normalize_or(controls.gaze);
            controls.interact = true;
        }
        _ => {}
    }
}
