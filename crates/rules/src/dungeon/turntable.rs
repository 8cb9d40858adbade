//! A dungeon with nobody in it, to be turned by hand like a model.
//!
//! Physics can't run backwards, so each turn is recorded on a "tape" as it goes, and scrubbing back
//! replays the tape.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use tumbletide_base::files::Number;
use tumbletide_dungeon::{Face, Lever, RoomId, Settings, Stance, machine::MachineState};
use tumbletide_matter::{Cave, Pool, Surface, physics::STEP_SECONDS};

use super::{
    Clockwork, Expedition, FillIndex, Moving, Phase, dormancy::Watched, laying, pools,
    rehearsal::keep_only, snapshot::Snapshot,
};

const MOMENTS_IN_A_TAPE: f32 = 120.0;
/// A jump to another stance goes through the quickest turns that the settings allow, with a short
/// rest after each.
const JUMP_TURN_SECONDS: Number<6, 60> = Number(6.0);
const JUMP_REST_SECONDS: f32 = 4.0;

pub struct Turntable {
    app: App,
    expedition: Expedition,
    /// A snapshot of each stance that the dungeon has rested in, so that a second jump to it is
    /// instant.
    visited: HashMap<Stance, Snapshot>,
    /// The recording of the turn that is under way, or else of the last turn.
    tape: Vec<Arc<Moment>>,
    /// The share of that turn that is shown, if it is not the present.
    held: Option<f32>,
    /// The stance that a jump is making for, and the lever that leads there.
    goal: Option<(Lever, Stance)>,
    /// The last surface of each pool, with whether it was asleep then.
    surfaces: Vec<(Arc<Surface>, bool)>,
    rested_seconds: f32,
    is_paused: bool,
    turns_itself: bool,
}

#[derive(Clone, Debug)]
pub enum Order {
    Turn(Lever),
    /// Shows a point, from 0 to 1, of the present or last turn, or of the next if none is taped.
    Scrub(f32),
    Jump(Stance),
    Pause(bool),
    TurnItself(bool),
    Adjust(Settings),
    /// Lays a machine in a state, as if play had brought it there.
    Lay(Box<MachineState>),
    /// In a generated dungeon, only the sand and water near this room are simulated.
    Watch(RoomId),
}

/// How soon the next step is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    AtOnce,
    InTime,
    /// Not before the next order.
    Never,
}

/// All that is needed to draw the dungeon at one instant.
pub struct Moment {
    pub clockwork: Clockwork,
    /// How far through the taped turn this moment is, from 0 to 1.
    pub share: f32,
    /// In the order of the dungeon's lists.
    pub movers: Vec<Transform>,
    pub pools: Vec<Arc<Surface>>,
    /// How far each gate is open, from 0 to 1.
    pub gates: Vec<f32>,
}

pub struct Showing {
    pub moment: Arc<Moment>,
    /// What was down before the taped turn, and after it.
    pub turn: Option<[Face; 2]>,
    /// The share of the turn that is shown, or that the physics is making for.
    pub share: f32,
    pub jumping_to: Option<Stance>,
    pub is_paused: bool,
    /// The time until the next turn, if the dungeon is set to turn itself and is resting.
    pub seconds_to_turn: Option<f32>,
}

impl Turntable {
    pub fn new(expedition: Expedition) -> Self {
        let mut turntable = Self {
            app: crate::headless_app(),
            expedition,
            visited: HashMap::new(),
            tape: Vec::new(),
            held: None,
            goal: None,
            surfaces: Vec::new(),
            rested_seconds: 0.0,
            is_paused: false,
            turns_itself: false,
        };
        turntable.jump(Stance::OPENING);
        turntable
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Turn(lever) if self.clockwork().is_resting() && self.goal.is_none() => {
                self.set_off(lever);
            }
            Order::Scrub(share) if self.goal.is_none() => {
                if self.tape.is_empty() {
                    self.set_off(self.clockwork().axis);
                }
                (self.held, self.is_paused) = (Some(share.clamp(0.0, 1.0)), true);
            }
            Order::Turn(_) | Order::Scrub(_) => {}
            Order::Jump(stance) => self.jump(stance),
            Order::Lay(state) => {
                laying::lay(self.app.world_mut(), &state);
                (self.goal, self.held, self.is_paused) = (None, None, false);
                self.forget();
                self.tape.clear();
            }
            Order::Pause(is_paused) => self.is_paused = is_paused,
            Order::TurnItself(turns_itself) => {
                (self.turns_itself, self.rested_seconds) = (turns_itself, 0.0);
            }
            Order::Adjust(settings) => self.adjust(settings),
            Order::Watch(room) => self.app.world_mut().insert_resource(Watched(room)),
        }
    }

    pub fn step(&mut self) -> Pace {
        let clockwork = self.clockwork();
        if let Some((lever, stance)) = self.goal {
            if clockwork.is_resting() && self.rested_seconds >= JUMP_REST_SECONDS {
                self.set_off(lever);
            }
            self.simulate();
            if self.clockwork().stance == stance {
                self.goal = None;
            }
            return Pace::AtOnce;
        }
        match self.held {
            Some(share) if share > self.live_share() => {
                self.simulate();
                Pace::AtOnce
            }
            _ if self.is_paused => Pace::Never,
            Some(share) => {
                let later = share + STEP_SECONDS / self.expedition.settings.turn_seconds.0;
                self.held = Some(later).filter(|&later| later < self.live_share());
                Pace::InTime
            }
            None => {
                if self.seconds_to_turn().is_some_and(|seconds| seconds <= 0.0) {
                    self.set_off(clockwork.axis);
                }
                self.simulate();
                // There is nobody inside to warn.
                if matches!(clockwork.phase, Phase::Warning { .. }) {
                    Pace::AtOnce
                } else {
                    Pace::InTime
                }
            }
        }
    }

    pub fn showing(&mut self) -> Showing {
        let taped = self
            .held
            .and_then(|share| self.tape.iter().find(|moment| moment.share >= share));
        let moment = taped.cloned().unwrap_or_else(|| self.moment());
        Showing {
            share: self.held.unwrap_or(moment.share),
            moment,
            turn: self
                .tape
                .first()
                .map(|first| [first.clockwork.stance.down, first.clockwork.next().down]),
            jumping_to: self.goal.map(|(_, stance)| stance),
            is_paused: self.is_paused,
            seconds_to_turn: self.seconds_to_turn(),
        }
    }

    fn clockwork(&self) -> Clockwork {
        *self.app.world().resource()
    }

    fn seconds_to_turn(&self) -> Option<f32> {
        let is_due = self.turns_itself && self.clockwork().is_resting();
        is_due.then_some(self.expedition.settings.rest_seconds.0 - self.rested_seconds)
    }

    fn live_share(&self) -> f32 {
        match self.clockwork().phase {
            Phase::Turning { share } => share,
            Phase::Resting { .. } if !self.tape.is_empty() => 1.0,
            _ => 0.0,
        }
    }

    fn set_off(&mut self, lever: Lever) {
        self.app
            .world_mut()
            .resource_mut::<Clockwork>()
            .set_off(lever);
        (self.held, self.is_paused, self.rested_seconds) = (None, false, 0.0);
        self.tape = vec![self.moment()];
    }

    fn simulate(&mut self) {
        let mut settings = self.expedition.settings;
        if self.goal.is_some() {
            settings.turn_seconds = JUMP_TURN_SECONDS;
        }
        self.app.insert_resource(settings).update();
        let (clockwork, share) = (self.clockwork(), self.live_share());
        let is_due = |last: &Arc<Moment>| {
            (share * MOMENTS_IN_A_TAPE).floor() > (last.share * MOMENTS_IN_A_TAPE).floor()
        };
        if self.tape.last().is_some_and(is_due) {
            let moment = self.moment();
            self.tape.push(moment);
        }
        if clockwork.is_resting() {
            self.rested_seconds += STEP_SECONDS;
            if self.rested_seconds >= JUMP_REST_SECONDS {
                let take = || Snapshot::take(self.app.world_mut());
                self.visited.entry(clockwork.stance).or_insert_with(take);
            }
        }
    }

    /// Sand's shape depends on the earlier turns, so a jump starts from the last visited stance on
    /// the way to its goal, and turns from there.
    fn jump(&mut self, stance: Stance) {
        let lever = stance.lever_to();
        let round = std::iter::successors(Some(Stance::OPENING), |&at| {
            (at != stance).then(|| at.next(lever))
        });
        let world = self.app.world_mut();
        if let Some(known) = round.filter_map(|stance| self.visited.get(&stance)).last() {
            known.restore(world);
        } else {
            self.expedition.furnish(world);
            keep_only(world, |pool, moving| pool.is_some() || moving.is_some());
        }
        self.goal = Some((lever, stance)).filter(|_| self.clockwork().stance != stance);
        (self.held, self.is_paused) = (None, false);
        self.rested_seconds = if self.goal.is_some() {
            JUMP_REST_SECONDS
        } else {
            0.0
        };
        self.tape.clear();
        self.surfaces.clear();
    }

    fn adjust(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.expedition.settings, settings);
        if !before.has_matter_of(&settings) {
            let world = self.app.world_mut();
            let all: Vec<_> = world
                .query_filtered::<Entity, With<FillIndex>>()
                .iter(world)
                .collect();
            for pool in all {
                pools::adjust(world, pool, &before, &settings);
            }
            (self.held, self.is_paused, self.rested_seconds) = (None, false, 0.0);
            if self.clockwork().is_resting() {
                self.tape.clear();
            }
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.visited.clear();
        self.surfaces.clear();
    }

    fn moment(&mut self) -> Arc<Moment> {
        let (clockwork, share) = (self.clockwork(), self.live_share());
        let world = self.app.world_mut();
        let (mut movers, mut pools) = (
            world.query::<(&Moving, &Transform)>(),
            world.query::<(&FillIndex, &Pool)>(),
        );
        let pools = pools
            .iter(world)
            .sort_by_key::<&FillIndex, _>(|pool| pool.fill);
        let surface = |(pool, matter): (&FillIndex, &Pool)| match self.surfaces.get(pool.fill) {
            _ if matter.is_empty() => (Arc::default(), false),
            Some((kept, true)) if matter.is_asleep() => (kept.clone(), true),
            _ => (
                self.expedition
                    .dungeon
                    .surface_of(matter, world.resource::<Cave>())
                    .into(),
                matter.is_asleep(),
            ),
        };
        self.surfaces = pools.map(surface).collect();
        let movers = movers
            .iter(world)
            .sort_by_key::<&Moving, _>(|moving| moving.0);
        Arc::new(Moment {
            clockwork,
            share,
            gates: world.resource::<super::Works>().openness.clone(),
            movers: movers.map(|(_, pose)| *pose).collect(),
            pools: self
                .surfaces
                .iter()
                .map(|(surface, _)| surface.clone())
                .collect(),
        })
    }
}
