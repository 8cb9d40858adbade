//! The clockwork that turns the dungeon, by turning gravity.

use bevy::prelude::*;
use tumbletide_base::ease;
use tumbletide_dungeon::{Dungeon, Face, Lever, Settings, Stance, plan::Era};
use tumbletide_matter::{
    Charm,
    physics::{EARTH_GRAVITY, Gravity, STEP_SECONDS},
};

use super::{Controls, CurrentDungeon, Happening, Player};
use crate::tick;

/// How long the player must spend well inside the dungeon before the first turn.
const FIRST_REST_SECONDS: f32 = 15.0;
/// The last part of a rest, in which the dungeon rumbles and the shutters close. It can't be
/// hurried.
const WARNING_SECONDS: f32 = 4.0;
/// How many times as fast the rest runs out for a player who waits.
const HURRY: f32 = 14.0;
const CHARM_SECONDS: f32 = 3.0;
/// A called turn takes half as long as the clock's, and no less than this.
const LEAST_CALLED_SECONDS: f32 = 6.0;

#[derive(Resource, Clone, Copy, Debug)]
pub struct Clockwork {
    /// How the dungeon lies. During a turn, this is the stance that it is leaving.
    pub stance: Stance,
    pub phase: Phase,
    pub lever: Lever,
    /// Where the lever was when it last had a say, which decides the axis of the turns.
    pub axis: Lever,
    pub turns: u32,
    /// Whether the player has the winding key.
    pub has_key: bool,
    /// The way of the turn that is under way, if the player called it.
    pub(super) called: Option<Way>,
    /// The rotation of all the finished turns together.
    pub(super) turned: Quat,
}

/// Which way round the lever's axis a turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// As the clock does.
    Onward,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Resting { seconds_left: f32 },
    Warning { seconds_left: f32 },
    Turning { share: f32 },
}

impl Default for Clockwork {
    fn default() -> Self {
        Self {
            stance: Stance::OPENING,
            phase: Phase::Resting {
                seconds_left: FIRST_REST_SECONDS,
            },
            lever: Lever::Up,
            axis: Lever::Up,
            turns: 0,
            has_key: false,
            called: None,
            turned: Quat::IDENTITY,
        }
    }
}

impl Clockwork {
    /// The door leads out only while the dungeon lies as it did at first, in the player's own day.
    pub fn meets_outside(&self, dungeon: &Dungeon) -> bool {
        self.up() == -Face::MinusY.vector() && dungeon.moment.era == Era::Adult
    }

    pub fn next(&self) -> Stance {
        self.after(self.called.unwrap_or(Way::Onward))
    }

    pub fn after(&self, way: Way) -> Stance {
        let mut next = self.stance.next(self.axis);
        if way == Way::Back {
            next.down = next.down.opposite();
        }
        next
    }

    pub fn is_on_clock(&self, settings: &Settings) -> bool {
        !self.has_key || settings.keep_clock
    }

    /// How long the present turn takes, or else the clock's next.
    pub fn turn_seconds(&self, settings: &Settings) -> f32 {
        match self.called {
            Some(_) => (settings.turn_seconds.0 / 2.0).max(LEAST_CALLED_SECONDS),
            None => settings.turn_seconds.0,
        }
    }

    pub fn is_resting(&self) -> bool {
        matches!(self.phase, Phase::Resting { .. })
    }

    /// Until the first turn, nothing may give away that the dungeon turns.
    pub fn is_secret(&self) -> bool {
        self.turns == 0 && !self.has_key
    }

    pub fn seconds_to_turn(&self) -> f32 {
        match self.phase {
            Phase::Resting { seconds_left } => seconds_left + WARNING_SECONDS,
            Phase::Warning { seconds_left } => seconds_left,
            Phase::Turning { .. } => 0.0,
        }
    }

    /// The rotation from what was upright at first to what is upright now, with no twist on the
    /// way.
    pub fn frame(&self) -> Quat {
        match self.phase {
            Phase::Turning { share } => self.frame_at(ease(share)),
            _ => self.turned,
        }
    }

    /// The frame, some of the way through the coming turn.
    pub fn frame_at(&self, share: f32) -> Quat {
        let axis = self.stance.up().cross(self.next().up());
        (Quat::from_axis_angle(axis, share * std::f32::consts::FRAC_PI_2) * self.turned).normalize()
    }

    pub fn up(&self) -> Vec3 {
        match self.phase {
            Phase::Turning { .. } => self.frame() * Vec3::Y,
            _ => self.stance.up(),
        }
    }

    /// Begins a turn as if the lever had always been this way.
    pub(super) fn set_off(&mut self, lever: Lever) {
        self.lever = lever;
        if self.stance.is_crossing() {
            self.axis = lever;
        }
        self.end_rest();
    }

    /// Begins a turn at once.
    pub(super) fn call(&mut self, way: Way) {
        if self.stance.is_crossing() {
            self.axis = self.lever;
        }
        (self.called, self.phase) = (Some(way), Phase::Turning { share: 0.0 });
    }

    pub(super) fn end_rest(&mut self) {
        self.phase = Phase::Warning {
            seconds_left: WARNING_SECONDS,
        };
    }

    /// `pace` is how fast a rest runs out.
    fn step(&mut self, settings: &Settings, pace: f32) -> Option<Happening> {
        if self.stance.heeds_lever() && !matches!(self.phase, Phase::Turning { .. }) {
            self.axis = self.lever;
        }
        let turn_seconds = self.turn_seconds(settings);
        match &mut self.phase {
            Phase::Resting { seconds_left } => {
                *seconds_left -= STEP_SECONDS * pace;
                (*seconds_left <= 0.0).then(|| {
                    self.end_rest();
                    Happening::Rumbled
                })
            }
            Phase::Warning { seconds_left } => {
                if tick(seconds_left) {
                    self.phase = Phase::Turning { share: 0.0 };
                }
                None
            }
            Phase::Turning { share } => {
                *share += STEP_SECONDS / turn_seconds;
                (*share >= 1.0).then(|| {
                    (self.turned, self.stance) = (self.frame_at(1.0), self.next());
                    (self.turns, self.called) = (self.turns + 1, None);
                    let seconds_left = settings.rest_seconds.0 - WARNING_SECONDS;
                    self.phase = Phase::Resting { seconds_left };
                    Happening::Turned(self.stance.down)
                })
            }
        }
    }
}

pub(super) fn run(
    (dungeon, settings): (Res<CurrentDungeon>, Res<Settings>),
    player: Option<Single<(&Transform, &Controls), With<Player>>>,
    (mut clockwork, mut gravity): (ResMut<Clockwork>, ResMut<Gravity>),
    mut news: MessageWriter<Happening>,
) {
    let pace = match player.as_deref() {
        None => 0.0,
        Some(_) if !clockwork.is_on_clock(&settings) => 0.0,
        Some((pose, _)) if clockwork.is_secret() => {
            f32::from(dungeon.is_well_inside(pose.translation))
        }
        Some((_, controls)) if controls.wait => HURRY,
        Some(_) => 1.0,
    };
    news.write_batch(clockwork.step(&settings, pace));
    gravity.set_if_neq(Gravity(-clockwork.up() * EARTH_GRAVITY));
}

pub(super) fn work_charms(clockwork: Res<Clockwork>, mut charms: Query<&mut Charm>) {
    let way = if clockwork.axis == Lever::Down {
        1.0
    } else {
        -1.0
    };
    for mut charm in &mut charms {
        charm.hold = (charm.hold + way * STEP_SECONDS / CHARM_SECONDS).clamp(0.0, 1.0);
    }
}
