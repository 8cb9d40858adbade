//! A moment of safety in a dungeon, as a save holds it.
//!
//! Sand and water are not kept. They are laid as the last turn would have left them, which is how
//! the proof takes them to lie.

use std::collections::BTreeMap;

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_dungeon::{Dungeon, Lever, Stance, machine::MachineState};
use tumbletide_matter::physics::{EARTH_GRAVITY, Gravity};

use super::{
    Clockwork, Controls, CurrentDungeon, HEARTS, Health, Moving, Phase, Player, Rounds, Works,
    laying, pools, snapshot::is_safe, walker,
};
use crate::Visit;

/// A resumed game gives the player at least this long before the rumble of a turn.
const LEAST_REST_SECONDS: f32 = 5.0;
const FURTHEST_METRES: f32 = 10_000.0;
/// A limit on a save's counts: far more than any visit comes to, and far from overflowing.
const MOST_COUNT: u32 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Foothold {
    stance: Stance,
    lever: Lever,
    /// The axis of the turns: the lever's position when the dungeon last read it.
    axis: Lever,
    turns: u32,
    /// A quaternion: all the turns together.
    turned: [f32; 4],
    /// The time left until the next turn's rumble.
    rest_seconds: f32,
    /// The clock of the wanderers' timetables.
    rounds_seconds: f32,
    at: [f32; 3],
    gaze: [f32; 3],
    hearts: f32,
    /// Each moving part's position and quaternion, in the order of the dungeon's list.
    movers: Box<[([f32; 3], [f32; 4])]>,
    /// Where a machine's sand and water lie, and how its handles stand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    machine: Option<Box<MachineState>>,
    pub steps: u32,
    pub walked_metres: f32,
}

impl Foothold {
    /// The present moment, or `None` if the player is in mid-turn, in mid-air or in harm's way.
    pub fn of(world: &mut World) -> Option<Self> {
        if !is_safe(world) || world.resource::<Rounds>().ride.is_some() {
            return None;
        }
        let mut movers = world.query::<(&Moving, &Transform)>();
        let movers: BTreeMap<_, _> = (movers.iter(world))
            .map(|(moving, pose)| (moving.0, (pose.translation.into(), pose.rotation.into())))
            .collect();
        let mut players = world.query_filtered::<(&Transform, &Controls, &Health), With<Player>>();
        let (pose, controls, hearts) = players.single(world).ok().filter(|it| it.2.left > 0.0)?;
        let (clockwork, visit) = (world.resource::<Clockwork>(), world.resource::<Visit>());
        let Phase::Resting { seconds_left } = clockwork.phase else {
            return None;
        };
        Some(Self {
            stance: clockwork.stance,
            lever: clockwork.lever,
            axis: clockwork.axis,
            turns: clockwork.turns,
            turned: clockwork.turned.into(),
            rest_seconds: seconds_left,
            rounds_seconds: world.resource::<Rounds>().seconds,
            at: pose.translation.into(),
            gaze: controls.gaze.into(),
            hearts: hearts.left,
            movers: movers.into_values().collect(),
            machine: (world.resource::<CurrentDungeon>().is_machine)
                .then(|| world.resource::<Works>().state.into()),
            steps: visit.steps,
            walked_metres: visit.walked_metres,
        })
    }

    /// Whether play in this dungeon could have come to this foothold. An edited save may fail.
    pub fn suits(&self, dungeon: &Dungeon) -> bool {
        let is_point = |at: [f32; 3]| Vec3::from(at).length() < FURTHEST_METRES;
        let is_turn = |turn: [f32; 4]| (Quat::from_array(turn).length() - 1.0).abs() < 1e-3;
        let is_measure = |value: f32| (0.0..MOST_COUNT as f32).contains(&value);
        // A machine turns both ways, so any face may have come before.
        let is_ours = |stance: Stance| {
            stance == self.stance || dungeon.is_machine && stance.down == self.stance.down
        };
        let is_laid = |state: MachineState| {
            let mut rooms = state.lies.iter().flatten();
            state.down == self.stance.down && rooms.all(|room| room.0 < dungeon.rooms.len())
        };
        Stance::tour().any(|stop| is_ours(stop.1))
            && self
                .machine
                .as_deref()
                .map_or(!dungeon.is_machine, |&state| {
                    dungeon.is_machine && is_laid(state)
                })
            && is_turn(self.turned)
            && (Quat::from_array(self.turned).normalize() * Vec3::Y).distance(self.stance.up())
                < 0.01
            && (self.stance.is_crossing()
                || Stance::tour().any(|stop| stop.0 == self.axis && is_ours(stop.1)))
            && self.turns.max(self.steps) < MOST_COUNT
            && [self.rest_seconds, self.rounds_seconds, self.walked_metres]
                .into_iter()
                .all(is_measure)
            && is_point(self.at)
            && is_point(self.gaze)
            && dungeon.room_at(self.at.into()).is_some()
            && 0.0 < self.hearts
            && self.hearts <= HEARTS
            && self.movers.len() == dungeon.movers.len()
            && self
                .movers
                .iter()
                .all(|&(at, turn)| is_point(at) && is_turn(turn))
    }

    /// `Expedition::furnish` must have just set up a dungeon that this foothold suits, and the
    /// world must have no player yet.
    pub(super) fn restore(&self, world: &mut World) {
        let up = self.stance.up();
        world.insert_resource(Clockwork {
            stance: self.stance,
            phase: Phase::Resting {
                seconds_left: self.rest_seconds.max(LEAST_REST_SECONDS),
            },
            lever: self.lever,
            axis: self.axis,
            turns: self.turns,
            turned: Quat::from_array(self.turned).normalize(),
            has_key: self.machine.as_ref().is_some_and(|state| state.has_key),
            called: None,
        });
        world.insert_resource(Gravity(-up * EARTH_GRAVITY));
        world.resource_mut::<Rounds>().seconds = self.rounds_seconds;
        let mut visit = world.resource_mut::<Visit>();
        (visit.steps, visit.walked_metres) = (self.steps, self.walked_metres);
        for (moving, mut pose) in world.query::<(&Moving, &mut Transform)>().iter_mut(world) {
            let (at, turn) = self.movers[moving.0];
            (pose.translation, pose.rotation) = (at.into(), Quat::from_array(turn).normalize());
        }
        if let Some(&state) = self.machine.as_deref() {
            laying::lay_matter(world, state);
        } else if self.stance != Stance::OPENING {
            pools::settle(world, self.stance);
        }
        let mut hearts = Health::default();
        hearts.left = self.hearts;
        let gaze = Vec3::from(self.gaze).normalize_or(up.any_orthonormal_vector());
        world.spawn((
            Player,
            walker::body(self.at.into(), up),
            Controls::looking(gaze),
            hearts,
        ));
    }
}
