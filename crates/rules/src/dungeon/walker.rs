//! The walker: a body that stays upright to gravity, and walks, climbs, swims or falls.
//!
//! It is a dynamic body whose velocity is steered, so it pushes things and is pushed by them.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_dungeon::{
    Dungeon, Face, Fixing,
    plan::Mount,
    stature::{CHEST, HALF_SPINE, HOVER, JUMP, RADIUS},
};
use tumbletide_matter::{
    Wader,
    physics::{EARTH_GRAVITY, STEP_SECONDS},
};

use super::{
    Clockwork, Controls, Gecko, Health, Moving, Phase, PreviousPose, Works,
    solids::WALKER,
    surroundings::{Level, STAIR_METRES, STEP_DOWN_METRES, Senses, Surroundings},
};

const KILOGRAMS: f32 = 75.0;
/// Metres a second.
pub(super) const WALKING_SPEED: f32 = 4.4;
const WADING_SPEED: f32 = 3.0;
const CLIMBING_SPEED: f32 = 2.4;
const SWIMMING_SPEED: f32 = 2.4;
const FALLING_SPEED: f32 = 18.0;
/// The winding key breaks a fall, to less than the speed that hurts.
const KEYED_FALLING_SPEED: f32 = 9.0;
/// One who hangs from the key is drawn back to it this fast, for each metre that they are off.
const HANGING_RATE: f32 = 5.0;
/// The key lets go this far through a turn, when gravity is within a few degrees of its goal.
const HANGING_SHARE: f32 = 0.87;
/// It holds on for up to this much longer, while something below has yet to fall or roll.
const LINGERING_SECONDS: f32 = 5.0;
/// How high above the feet a ledge can be, for the arms to pull the body on to it: in the air, on
/// rungs and in water.
const LEAPING_PULL_METRES: f32 = 1.0;
const CLIMBING_PULL_METRES: f32 = 1.4;
const SWIMMING_PULL_METRES: f32 = 2.5;
const PULLING_SPEED: f32 = 3.5;
/// A body that falls faster can't catch hold of a rung.
const CATCHING_SPEED: f32 = 10.5;
/// Metres a second, each second.
const GRIP_ACCELERATION: f32 = 40.0;
const ARM_ACCELERATION: f32 = 60.0;
const AIR_ACCELERATION: f32 = 20.0;
const SLIDING_ACCELERATION: f32 = 3.0;
/// How fast the body closes the gap to its height over the ground or in the water, each second.
const LEG_RATE: f32 = 14.0;
const FLOATING_RATE: f32 = 4.0;
const PADDLE_NEWTONS: f32 = 2600.0;
/// A jump still works this long after the feet have left an edge.
const GRACE_SECONDS: f32 = 0.12;
/// A body that is still for this long with nothing firm underfoot is wedged, and can jump free.
const WEDGED_SECONDS: f32 = 0.4;
const STILL_SPEED: f32 = 0.4;
/// The fastest that the legs bring the body back to its height.
const CROUCHING_SPEED: f32 = 6.0;
const RISING_SPEED: f32 = 5.0;
/// Per second. One who stands on a raft is drawn to its middle.
const RAFT_CENTRING_RATE: f32 = 2.0;
const CLIMB_DEAD_ZONE: f32 = 0.3;
/// One who dangles lets go only at a climb under this, and not at a glance downwards.
const LETTING_GO: f32 = -0.9;

#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Controls, Health, PreviousPose)]
pub struct Walker {
    pub gait: Gait,
    /// The velocity that the walker last asked of Rapier.
    pub velocity: Vec3,
    /// The speed that a hard landing or a collision took from it in this step, in metres a second.
    pub(super) impact: f32,
    pub can_climb: bool,
    /// Where it hangs from the winding key, while the dungeon turns.
    anchor: Option<Vec3>,
    lingered_seconds: f32,
    flight: Flight,
    still_seconds: f32,
    grace_seconds: f32,
}

/// What else is true of a body that is off the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Flight {
    #[default]
    Plain,
    Jumping,
    PullingUp,
    /// The key lets it straight down after a turn, so where it lands is sure.
    Lowered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    Standing,
    Holding,
    Swimming,
    /// Standing on a raft, which its stride moves.
    Paddling,
    /// Also covers jumping and sliding.
    #[default]
    Falling,
}

pub(super) fn body(middle: Vec3, up: Vec3) -> impl Bundle {
    (
        Walker::default(),
        Transform::from_translation(middle).with_rotation(Quat::from_rotation_arc(Vec3::Y, up)),
        RigidBody::Dynamic,
        Collider::capsule_y(HALF_SPINE, RADIUS),
        // It reaches to the feet, where the collider hovers.
        Wader::capsule_y(HOVER - RADIUS, RADIUS),
        ColliderMassProperties::Mass(KILOGRAMS),
        Friction {
            coefficient: 0.0,
            combine_rule: CoefficientCombineRule::Min,
        },
        (
            LockedAxes::ROTATION_LOCKED,
            GravityScale(0.0),
            Sleeping::disabled(),
            Velocity::default(),
        ),
        WALKER,
    )
}

pub(super) fn walk(
    (clockwork, works, surroundings): (Res<Clockwork>, Res<Works>, Surroundings),
    geckos: Query<(), With<Gecko>>,
    mut walkers: Query<(&mut Walker, &Controls, &mut Transform, &mut Velocity)>,
    mut floats: Query<(&Moving, &Transform, &Velocity, &mut ExternalImpulse), Without<Walker>>,
) {
    let up = clockwork.up();

    for (mut walker, &controls, mut pose, mut velocity) in &mut walkers {
        if pose.up().dot(up) < 0.99999 {
            pose.rotation = clockwork.frame();
        }
        let is_turning =
            matches!(clockwork.phase, Phase::Turning { share } if share < HANGING_SHARE);
        let lingers = !is_turning && walker.lingers(&surroundings.dungeon, &clockwork, &works);
        if clockwork.has_key && is_turning || lingers {
            let at = pose.translation;
            let anchor =
                (walker.anchor).unwrap_or_else(|| surroundings.refuge(at, up, works.state.caught));
            velocity.linear = walker.hang(anchor, at, up, surroundings.metres_over_sand(at, up));
            walker.lingered_seconds = (walker.lingered_seconds + STEP_SECONDS) * f32::from(lingers);
            continue;
        }
        walker.anchor = None;
        // While the gecko is out, the controls are the gecko's.
        let mut controls = if geckos.is_empty() {
            controls
        } else {
            Controls::default()
        };
        controls.stride = controls
            .stride
            .reject_from_normalized(up)
            .clamp_length_max(1.0);
        let mut senses = surroundings.sense(pose.translation, controls.stride, up);

        let underfoot =
            surroundings
                .solids
                .underfoot(pose.translation, up, HOVER + STEP_DOWN_METRES);
        let raft = underfoot
            .and_then(|thing| floats.get_mut(thing).ok())
            .filter(|(moving, ..)| {
                surroundings.dungeon.movers[moving.0].fixing == Fixing::Mount(Mount::Raft)
                    && surroundings.is_afloat(pose.translation, up)
            });
        let is_on_raft = raft.is_some();
        if let Some(((_, deck, drift, mut paddling), ground)) = raft.zip(senses.ground.as_mut()) {
            ground.velocity =
                drift.linear + (deck.translation - pose.translation) * RAFT_CENTRING_RATE;
            paddling.impulse += controls.stride * PADDLE_NEWTONS * STEP_SECONDS;
        }

        velocity.linear = walker.step(velocity.linear, &controls, &senses, is_on_raft, up);
        if clockwork.has_key {
            walker.velocity = walker.velocity.clamp_length_max(KEYED_FALLING_SPEED);
            velocity.linear = walker.velocity;
        }
    }
}

impl Walker {
    /// Whether it hangs from rungs that lie flat.
    pub fn is_dangling(&self) -> bool {
        self.gait == Gait::Holding && !self.can_climb
    }

    pub(super) fn is_wedged(&self) -> bool {
        self.still_seconds > WEDGED_SECONDS
    }

    /// Whether the key holds on after a turn, so that no mover comes down on top of the body.
    fn lingers(&self, dungeon: &Dungeon, clockwork: &Clockwork, works: &Works) -> bool {
        let down = Face::towards(-clockwork.up());
        self.anchor.is_some_and(|anchor| {
            self.lingered_seconds < LINGERING_SECONDS
                && (dungeon.machine).is_over_sweep(works.state.caught, anchor, down)
                && (matches!(clockwork.phase, Phase::Turning { .. }) || works.is_mover_due(dungeon))
        })
    }

    /// Gives the velocity of one who hangs from the winding key. Rising sand lifts them.
    fn hang(&mut self, anchor: Vec3, at: Vec3, up: Vec3, over_sand: Option<f32>) -> Vec3 {
        let anchor = match over_sand {
            Some(metres) if metres < HOVER => at + up * (HOVER - metres).min(1.0),
            _ => anchor,
        };
        *self = Self {
            anchor: Some(anchor),
            lingered_seconds: self.lingered_seconds,
            flight: Flight::Lowered,
            velocity: ((anchor - at) * HANGING_RATE).clamp_length_max(RISING_SPEED),
            ..default()
        };
        self.velocity
    }

    /// Whether the arms take hold of the ledge ahead, or keep hold of it.
    fn pulls_up(&self, rise: f32, controls: &Controls, ledge: f32) -> bool {
        let reach = match (self.gait, self.flight) {
            (Gait::Standing | Gait::Paddling, _) | (_, Flight::Lowered) => 0.0,
            (Gait::Swimming, _) | (_, Flight::PullingUp) => SWIMMING_PULL_METRES,
            (Gait::Holding, _) => CLIMBING_PULL_METRES,
            (Gait::Falling, _) => LEAPING_PULL_METRES,
        };
        ledge < reach && rise > -CATCHING_SPEED / 2.0 && controls.climb > LETTING_GO
    }

    /// Gives the velocity for the next step.
    fn step(
        &mut self,
        now: Vec3,
        controls: &Controls,
        senses: &Senses,
        is_on_raft: bool,
        up: Vec3,
    ) -> Vec3 {
        let (rise, flat) = (now.dot(up), now.reject_from_normalized(up));
        if self.flight == Flight::Jumping && rise <= 0.0 {
            self.flight = Flight::Plain;
        }
        self.can_climb = senses.can_climb;
        let before = std::mem::take(&mut self.gait);
        self.gait = match self.choose_gait(before, rise, controls, senses) {
            Gait::Standing if is_on_raft => Gait::Paddling,
            gait => gait,
        };
        if self.flight == Flight::Lowered && (self.gait != Gait::Falling || self.is_wedged()) {
            self.flight = Flight::Plain;
        }
        let is_cushioned = self.gait == Gait::Swimming || senses.is_on_sand;
        let landing = if self.gait == Gait::Standing {
            -self.velocity.dot(up)
        } else {
            0.0
        };
        self.impact = if is_cushioned {
            0.0
        } else {
            landing.max(self.velocity.length() - now.length())
        };
        let is_still = self.gait == Gait::Falling && rise.abs() < STILL_SPEED;
        self.still_seconds = if is_still {
            self.still_seconds + STEP_SECONDS
        } else {
            0.0
        };

        self.grace_seconds = if self.gait == Gait::Standing {
            GRACE_SECONDS
        } else {
            self.grace_seconds - STEP_SECONDS
        };

        let steer = |wanted: Vec3, acceleration: f32| {
            flat.move_towards(
                wanted.reject_from_normalized(up),
                acceleration * STEP_SECONDS,
            )
        };
        let least = if self.is_dangling() { 0.0 } else { -1.0 };
        let climb = controls.climb.clamp(least, 1.0);
        self.velocity = match (self.gait, senses.ground, senses.water) {
            (Gait::Standing | Gait::Paddling, Some(ground), water) => {
                let speed = match water {
                    _ if is_on_raft => 0.0,
                    Some(water) if water.metres < HOVER - 0.3 => WADING_SPEED,
                    _ => WALKING_SPEED,
                };
                let lift =
                    ((HOVER - ground.metres) * LEG_RATE).clamp(-CROUCHING_SPEED, RISING_SPEED);
                steer(ground.velocity + controls.stride * speed, GRIP_ACCELERATION) + up * lift
            }
            (Gait::Swimming, _, Some(water)) => {
                let floating = (-(water.metres + CHEST) * FLOATING_RATE).min(SWIMMING_SPEED);
                let lift = if climb < -CLIMB_DEAD_ZONE {
                    climb * SWIMMING_SPEED
                } else {
                    floating
                };
                let wanted = water.velocity + controls.stride * SWIMMING_SPEED;
                now.move_towards(
                    wanted.reject_from_normalized(up) + up * lift,
                    GRIP_ACCELERATION * STEP_SECONDS,
                )
            }
            (Gait::Holding, ..) => now.move_towards(
                (controls.stride * 0.8 + up * climb) * CLIMBING_SPEED,
                ARM_ACCELERATION * STEP_SECONDS,
            ),
            _ => {
                // Drop the speed with which the legs lifted the body up a stair, or it would fly
                // off the top.
                let rise = if before == Gait::Standing && self.flight != Flight::Jumping {
                    rise.min(0.0)
                } else {
                    rise
                };
                let flat = match senses.slope {
                    Some(_) if self.flight != Flight::Jumping => {
                        flat + controls.stride * SLIDING_ACCELERATION * STEP_SECONDS
                    }
                    _ if self.flight == Flight::Lowered => flat,
                    _ => steer(controls.stride * WALKING_SPEED, AIR_ACCELERATION),
                };
                (flat + up * (rise - EARTH_GRAVITY * STEP_SECONDS)).clamp_length_max(FALLING_SPEED)
            }
        };
        if let Some(ledge) = senses.ledge.filter(|&it| self.pulls_up(rise, controls, it)) {
            let lift = (2.0 * EARTH_GRAVITY * ledge).sqrt().min(PULLING_SPEED);
            self.velocity += up * (lift - self.velocity.dot(up)).max(0.0);
            self.flight = Flight::PullingUp;
        } else if self.flight == Flight::PullingUp {
            self.flight = Flight::Plain;
        }
        if controls.jump && self.can_jump(senses.water) {
            (self.gait, self.flight, self.grace_seconds) = (Gait::Falling, Flight::Jumping, 0.0);
            self.velocity =
                self.velocity.reject_from_normalized(up) + up * (2.0 * EARTH_GRAVITY * JUMP).sqrt();
        }
        self.velocity
    }

    fn choose_gait(&self, before: Gait, rise: f32, controls: &Controls, senses: &Senses) -> Gait {
        let was_standing = matches!(before, Gait::Standing | Gait::Paddling);
        let leg = if was_standing {
            HOVER + STAIR_METRES
        } else {
            HOVER - rise.min(0.0) * STEP_SECONDS
        };
        let stands = senses.ground.is_some_and(|ground| ground.metres <= leg);
        // A swimmer keeps swimming until it is well out of the water, or it would bob for ever.
        let draught = if before == Gait::Swimming && !stands {
            CHEST - 0.4
        } else {
            CHEST
        };

        if senses.can_climb && controls.climb > CLIMB_DEAD_ZONE && rise > -CATCHING_SPEED {
            Gait::Holding
        } else if self.flight == Flight::Jumping {
            Gait::Falling
        } else if senses.water.is_some_and(|water| -water.metres > draught) {
            Gait::Swimming
        } else if stands {
            Gait::Standing
        } else if senses.can_climb && rise > -CATCHING_SPEED
            // Hands keep their hold, even on rungs that lie flat.
            || before == Gait::Holding && senses.has_hold && controls.climb > LETTING_GO
        {
            Gait::Holding
        } else {
            Gait::Falling
        }
    }

    fn can_jump(&self, water: Option<Level>) -> bool {
        match self.gait {
            Gait::Standing | Gait::Paddling => true,
            Gait::Swimming => water.is_some_and(|water| -water.metres < CHEST + 0.3),
            Gait::Holding => false,
            Gait::Falling => self.grace_seconds > 0.0 || self.is_wedged(),
        }
    }
}
