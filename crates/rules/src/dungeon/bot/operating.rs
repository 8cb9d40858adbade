//! Works a machine: follows its proof, calling the turns and working the handles.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    machine::MachineState,
    reachability::{Act, Errand, Puzzle, Ways},
    stature::EYE,
    verify::Standing,
};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Bot, Mind, PATIENCE_SECONDS, Pilot, Progress, caution::Wariness, routing::Router, wait_to_land,
};
use crate::{
    Outcome, Visit,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, Health, Player, Rounds, Walker, Way,
        Works, solids::Solids,
    },
};

/// The longest that the bot waits for things to roll and pour.
const SETTLING_SECONDS: f32 = 15.0;

pub(super) struct Operator {
    planner: Planner,
    errand: Option<Task>,
    waited_seconds: f32,
    wariness: Wariness,
    /// The least that a win has cost from anywhere that it has been, and when it was there.
    nearest: (f32, f32),
}

pub(super) enum Planner {
    /// The proof of the whole machine.
    Whole(Arc<Puzzle>),
    Declared(Box<Router>),
}

/// The state, the prizes held and the mechanism that the bot is in. A task is dropped when they change.
type Occasion = (MachineState, [bool; 2], Option<usize>);

struct Task {
    occasion: Occasion,
    errand: Errand,
    ways: Ways,
    pilot: Pilot,
}

impl Operator {
    pub fn new(planner: Planner) -> Self {
        Self {
            planner,
            errand: None,
            waited_seconds: 0.0,
            wariness: default(),
            nearest: (f32::INFINITY, 0.0),
        }
    }

    fn choose(
        &mut self,
        occasion: &Occasion,
        standing: impl FnOnce() -> Option<Standing>,
        at: Vec3,
        seconds: f32,
    ) -> Option<Task> {
        let (state, holds, _) = occasion;
        let (errand, cost, ways) = match &mut self.planner {
            Planner::Whole(puzzle) => {
                let step =
                    (puzzle.plan(*state, at, *holds)).find(|step| step.errand.act != Act::Walk)?;
                (step.errand, step.metres, puzzle.ways(*state)?)
            }
            Planner::Declared(router) => {
                let (errand, steps) = router.errand(&standing()?, state, at)?;
                (errand, steps as f32, router.ways(state)?)
            }
        };
        if cost < self.nearest.0 {
            self.nearest = (cost, seconds);
        }
        let pilot = Pilot::to(ways.spot_for(&errand)?);
        Some(Task {
            occasion: *occasion,
            errand,
            ways,
            pilot,
        })
    }
}

pub(in crate::dungeon) fn operate(
    (dungeon, clockwork, works): (Res<CurrentDungeon>, Res<Clockwork>, Res<Works>),
    (inventory, rounds, solids): (Res<DungeonInventory>, Res<Rounds>, Solids),
    player: Single<(&Transform, &Walker, &Health, &mut Controls), With<Player>>,
    (mut bot, mut visit): (ResMut<Bot>, ResMut<Visit>),
) {
    let (pose, walker, hearts, mut controls) = player.into_inner();
    let (at, Mind::Machine(bot)) = (pose.translation, &mut bot.0) else {
        return;
    };
    *controls = Controls::looking(controls.gaze);
    if visit.seconds() - bot.nearest.1 > PATIENCE_SECONDS {
        visit.outcome = Some(Outcome::Stuck);
    }
    let is_settling = !clockwork.is_secret() && !works.is_at_rest(&dungeon);
    bot.waited_seconds =
        (bot.waited_seconds + STEP_SECONDS) * f32::from(is_settling && clockwork.is_resting());
    if !clockwork.is_resting() || is_settling && bot.waited_seconds < SETTLING_SECONDS {
        return;
    }
    let room = dungeon.room_at(at);
    let state = room.map_or(works.state, |room| {
        works.state.watched_from(&dungeon.machine, room)
    });
    let kept = bot.errand.as_ref().and_then(|task| task.occasion.2);
    let installation = room
        .and_then(|it| dungeon.design.installation_of(it))
        .or(kept);
    let occasion = (state, inventory.holds(&dungeon), installation);
    bot.errand
        .take_if(|task| task.occasion != occasion || rounds.ride.is_some());
    if bot.errand.is_none() && rounds.ride.is_none() && !wait_to_land(walker, &mut controls) {
        let standing = || Some(works.standing(&dungeon, room?, &inventory));
        bot.errand = bot.choose(&occasion, standing, at, visit.seconds());
    }
    let Some(Task {
        errand,
        ways,
        pilot,
        ..
    }) = &mut bot.errand
    else {
        return;
    };
    if (bot.wariness).holds_back(
        &dungeon,
        (rounds.seconds, clockwork.up()),
        at,
        pilot.ahead(ways),
    ) {
        return;
    }
    match pilot.steer(ways, &solids, at, (walker, hearts), &mut controls) {
        Progress::Going => {}
        Progress::Arrived if errand.act != Act::Walk => {
            act(errand.act, at + clockwork.up() * EYE, &state, &mut controls);
        }
        Progress::Arrived | Progress::Lost => bot.errand = None,
    }
}

/// Does an errand's act, with the eyes at a point.
pub(in crate::dungeon) fn act(act: Act, eye: Vec3, state: &MachineState, controls: &mut Controls) {
    match act {
        Act::Turn(down) if down == state.next_downs()[0] => controls.turn = Some(Way::Onward),
        Act::Turn(_) => controls.turn = Some(Way::Back),
        Act::Wait(_) => controls.wait = true,
        Act::Pull(thing) | Act::Work(_, thing) | Act::Take(_, thing) => {
            controls.gaze = (thing - eye).normalize_or(controls.gaze);
            controls.interact = true;
        }
        Act::Walk | Act::Leave => {}
    }
}
