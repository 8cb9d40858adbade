//! Works a machine: follows its proof, calling the turns and working the handles.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    machine::MachineState,
    reachability::{Act, Errand, Puzzle, Ways},
    stature::EYE,
};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{Bot, Mind, PATIENCE_SECONDS, Pilot, Progress, wait_to_land};
use crate::{
    Outcome, Visit,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, Health, Player, Walker, Way, Works,
        solids::Solids,
    },
};

/// The longest that the bot waits for things to roll and pour.
const SETTLING_SECONDS: f32 = 15.0;

pub(super) struct Operator {
    puzzle: Arc<Puzzle>,
    /// The map of the state that it last planned in.
    ways: Option<(MachineState, Ways)>,
    /// It is dropped when the state or the prizes change.
    errand: Option<((MachineState, [bool; 2]), Errand, Pilot)>,
    waited_seconds: f32,
    /// The least that a win has cost from anywhere that it has been, and when it was there.
    nearest: (f32, f32),
}

impl Operator {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            puzzle,
            ways: None,
            errand: None,
            waited_seconds: 0.0,
            nearest: (f32::INFINITY, 0.0),
        }
    }

    fn choose(
        &mut self,
        occasion: (MachineState, [bool; 2]),
        at: Vec3,
        seconds: f32,
    ) -> Option<()> {
        let (state, holds) = occasion;
        let step =
            (self.puzzle.plan(state, at, holds)).find(|step| step.errand.act != Act::Walk)?;
        if step.metres < self.nearest.0 {
            self.nearest = (step.metres, seconds);
        }
        if self
            .ways
            .as_ref()
            .is_none_or(|(mapped, _)| *mapped != state)
        {
            self.ways = Some((state, self.puzzle.ways(state)?));
        }
        let spot = self.ways.as_ref()?.1.spot_for(&step.errand)?;
        self.errand = Some((occasion, step.errand, Pilot::to(spot)));
        Some(())
    }
}

pub(in crate::dungeon) fn operate(
    (dungeon, clockwork, works): (Res<CurrentDungeon>, Res<Clockwork>, Res<Works>),
    (inventory, solids): (Res<DungeonInventory>, Solids),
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
    let occasion = (state, inventory.holds(&dungeon));
    bot.errand.take_if(|errand| errand.0 != occasion);
    if bot.errand.is_none() && !wait_to_land(walker, &mut controls) {
        bot.choose(occasion, at, visit.seconds());
    }
    let (Some((_, errand, pilot)), Some((_, ways))) = (&mut bot.errand, &bot.ways) else {
        return;
    };
    match pilot.steer(ways, &solids, at, (walker, hearts), &mut controls) {
        Progress::Going => {}
        Progress::Lost => bot.errand = None,
        Progress::Arrived => act(errand.act, at + clockwork.up() * EYE, state, &mut controls),
    }
}

/// Does an errand's act, with the eyes at a point.
pub(in crate::dungeon) fn act(act: Act, eye: Vec3, state: MachineState, controls: &mut Controls) {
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
