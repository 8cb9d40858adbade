//! Shutters. They close before a turn, and after it those open that nothing would pour out of.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_dungeon::{Dungeon, Fixing, RoomId};
use tumbletide_matter::{Cave, Pool, physics::STEP_SECONDS};

use super::{
    Clockwork, CurrentDungeon, FillIndex, Moving, Phase, bodies::MOTOR_FIRMNESS,
    fills::RestingMatter,
};

/// How long a shutter must be clear of matter before it opens. This is longer than a slosh, so that
/// it does not open in the trough of a wave.
const CLEAR_SECONDS: f32 = 4.0;
/// A few stray drops or grains don't keep a shutter closed.
const MOST_STRAYS: usize = 6;
const LOOK_EVERY_STEPS: u32 = 10;
const RADIANS_PER_SECOND: f32 = 0.8;

#[derive(Resource, Clone, Deref, DerefMut)]
pub(super) struct Shutters {
    /// One for each of the dungeon's shutters.
    #[deref]
    states: Vec<ShutterState>,
    steps_since_look: u32,
}

#[derive(Clone, Copy)]
pub(super) struct ShutterState {
    pub is_open: bool,
    clear_seconds: f32,
    /// Whether the opening is open to sand and water, which may lag behind `is_open`.
    lets_through: bool,
}

impl Shutters {
    pub fn open(dungeon: &Dungeon) -> Self {
        let open = ShutterState {
            is_open: true,
            clear_seconds: 0.0,
            lets_through: true,
        };
        Self {
            states: vec![open; dungeon.shutters.len()],
            steps_since_look: 0,
        }
    }

    /// The shutters as they stand when all sand and water is at rest. It sets `walls` to match.
    pub fn over(dungeon: &Dungeon, resting: &RestingMatter, walls: &mut Cave) -> Self {
        let mut shutters = Self::open(dungeon);
        for (index, shutter) in dungeon.shutters.iter().enumerate() {
            let is_open = resting.settled.is_open[index];
            (shutters[index].is_open, shutters[index].lets_through) = (is_open, is_open);
            shutter.set(walls, is_open);
        }
        shutters
    }

    /// Closes a room's shutters to matter at once. Each opens again if nothing would pour out of
    /// it.
    pub fn slam(&mut self, dungeon: &Dungeon, room: RoomId, walls: &mut Cave) {
        for (state, shutter) in self.iter_mut().zip(&dungeon.shutters) {
            if shutter.room == room {
                *state = ShutterState {
                    is_open: false,
                    clear_seconds: 0.0,
                    lets_through: false,
                };
                shutter.set(walls, false);
            }
        }
    }
}

pub(super) fn watch_matter(
    (dungeon, clockwork, walls): (Res<CurrentDungeon>, Res<Clockwork>, Res<Cave>),
    (resting, pools): (Res<RestingMatter>, Query<(&FillIndex, &Pool)>),
    mut shutters: ResMut<Shutters>,
) {
    // A rehearsal takes the pools out, and works the shutters itself.
    let has_its_pools = pools.count() == dungeon.fills.len();
    shutters.steps_since_look = (shutters.steps_since_look + 1) % LOOK_EVERY_STEPS;
    let is_looking = shutters.steps_since_look == 0 && has_its_pools;
    let is_dormant = |room| {
        (pools.iter()).any(|(pool, matter)| matter.is_empty() && dungeon.fills[pool.fill].0 == room)
    };
    for (index, (state, shutter)) in shutters.iter_mut().zip(&dungeon.shutters).enumerate() {
        if !clockwork.is_resting() {
            (state.is_open, state.clear_seconds) = (false, 0.0);
        } else if is_looking && dungeon.is_tumbling_grid() && is_dormant(shutter.room) {
            state.is_open = resting.settled.is_open[index];
        } else if !state.is_open && is_looking {
            let points = pools.iter().flat_map(|(_, matter)| matter.points(&walls));
            let mut held = points.filter(|&point| shutter.holds_back(point, clockwork.stance.down));
            state.clear_seconds = match held.nth(MOST_STRAYS) {
                Some(_) => 0.0,
                None => state.clear_seconds + STEP_SECONDS * LOOK_EVERY_STEPS as f32,
            };
            state.is_open = state.clear_seconds >= CLEAR_SECONDS;
        }
    }
}

pub(super) fn drive(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    (mut shutters, mut walls): (ResMut<Shutters>, ResMut<Cave>),
    mut movers: Query<(&Moving, &mut ImpulseJoint, &mut Sleeping)>,
) {
    // The leaves take the time of the warning to close.
    if !matches!(clockwork.phase, Phase::Warning { .. }) {
        for (state, shutter) in shutters.iter_mut().zip(&dungeon.shutters) {
            if std::mem::replace(&mut state.lets_through, state.is_open) != state.is_open {
                shutter.set(&mut walls, state.is_open);
            }
        }
    }
    for (moving, mut joint, mut sleeping) in &mut movers {
        if let Fixing::Leaf { shutter, .. } = dungeon.movers[moving.0].fixing {
            let speed = if shutters[shutter].is_open { 1.0 } else { -1.0 } * RADIANS_PER_SECOND;
            let motor = joint.data.as_ref().motor(JointAxis::AngX);
            if motor.is_none_or(|motor| motor.target_vel * speed <= 0.0) {
                joint
                    .data
                    .as_mut()
                    .set_motor_velocity(JointAxis::AngX, speed, MOTOR_FIRMNESS);
                sleeping.sleeping = false;
            }
        }
    }
}
