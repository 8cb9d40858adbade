//! How a figure holds itself, for what it is doing.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use tumbletide_art::Joint;
use tumbletide_rules::island::{Act, Crew, Critter, DYING_SECONDS, Mind, Player, WAKING_SECONDS};

const FLINCH_SECONDS: f32 = 0.3;
/// A critter's blow is seen to follow through for this long.
const STRIKE_SECONDS: f32 = 0.25;
/// A dodge is a roll about this height.
const WAIST_METRES: f32 = 0.8;

/// What a figure is doing. A variant's number is its progress, from 0 to 1, unless noted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Nothing,
    Waving,
    Capering,
    Leaping(f32),
    Swinging(f32),
    Rolling(f32),
    Spinning(f32),
    /// The blade is held back, for a spin.
    Winding,
    Lunging,
    Guarding,
    Roaring,
    Reeling,
    Burrowed,
    Asleep,
    Rising(f32),
    Rearing(f32),
    Striking(f32),
    Dying(f32),
    /// Holds the seconds since the fall began.
    Falling(f32),
}

pub(super) struct Pose {
    pub deed: Deed,
    pub stride_radians: f32,
    /// How much of the walking animation shows, from 0 (standing) to 1.
    pub gait: f32,
    pub clock_seconds: f32,
    pub seconds_since_hit: f32,
}

impl Deed {
    pub fn of(player: Option<&Player>, critter: Option<&Critter>, crew: Option<&Crew>) -> Self {
        if let Some(critter) = critter {
            if let Some(progress) = critter.leap_progress() {
                return Self::Leaping(progress);
            }
            let species = &critter.species;
            return match critter.mind {
                _ if critter.is_burrowed() => Self::Burrowed,
                Mind::Dying { seconds_left } => Self::Dying(1.0 - seconds_left / DYING_SECONDS),
                _ if critter.ailments.stunned > 0.0 => Self::Reeling,
                Mind::Idle if critter.is_guardian => Self::Asleep,
                Mind::Startled { .. } if critter.is_guardian => Self::Roaring,
                Mind::Startled { seconds_left } if critter.is_hunter() => {
                    Self::Rising(1.0 - seconds_left / WAKING_SECONDS)
                }
                Mind::Warning { .. } => Self::Rearing(critter.warning_progress()),
                Mind::Charging { .. } => Self::Striking(0.2),
                Mind::Resting { seconds_left }
                    if (0.0..STRIKE_SECONDS).contains(&(species.rest.0 - seconds_left)) =>
                {
                    Self::Striking((species.rest.0 - seconds_left) / STRIKE_SECONDS)
                }
                _ => Self::Nothing,
            };
        }
        match player.map(|player| player.act) {
            Some(Act::Winding(_)) => Self::Winding,
            Some(Act::Dashing(_)) => Self::Lunging,
            Some(act @ Act::Parrying(_)) if act.is_guarding() => Self::Guarding,
            Some(act @ Act::Spinning(_)) => Self::Spinning(act.progress()),
            Some(act @ (Act::Swinging(_) | Act::Throwing(..))) => Self::Swinging(act.progress()),
            Some(act @ Act::Dodging(_)) => Self::Rolling(act.progress()),
            _ if crew.is_some_and(|crew| crew.place_in_line.is_none()) => Self::Waving,
            _ => Self::Nothing,
        }
    }
}

impl Pose {
    pub fn torso(&self) -> Transform {
        let flinch = (1.0 - self.seconds_since_hit / FLINCH_SECONDS).max(0.0);
        let breath = 0.015 * (self.clock_seconds * 2.6).sin();
        let mut torso = Transform {
            translation: Vec3::Y * self.stride_radians.sin().abs() * 0.11 * self.gait,
            rotation: Quat::from_rotation_x(0.1 * self.gait - 0.5 * flinch),
            scale: Vec3::new(
                1.0 + 0.2 * flinch,
                1.0 + breath - 0.2 * flinch,
                1.0 + 0.2 * flinch,
            ),
        };
        match self.deed {
            Deed::Nothing => {}
            Deed::Waving => torso.translation.y += 0.15 * (self.clock_seconds * 5.0).sin().max(0.0),
            Deed::Capering => {
                torso.translation.y += 0.5 * (self.clock_seconds * 7.0).sin().abs();
                torso.rotate_y(self.clock_seconds * 6.0);
            }
            Deed::Leaping(progress) => {
                torso.translation.y += 10.0 * progress * (1.0 - progress);
                torso.rotate_x(progress - 0.5);
            }
            Deed::Swinging(progress) => torso.rotate_y(0.8 * sweep(progress)),
            Deed::Rolling(progress) => torso.rotate_around(
                Vec3::Y * WAIST_METRES,
                Quat::from_rotation_x(TAU * progress.min(1.0)),
            ),
            Deed::Spinning(progress) => torso.rotate_y(2.0 * TAU * progress),
            Deed::Winding => torso.rotate_y(-0.9),
            Deed::Lunging => torso.rotate_x(0.7),
            Deed::Guarding => torso.rotate_x(-0.25),
            Deed::Roaring => {
                torso.rotate_x(-0.5);
                torso.rotate_y(0.12 * (self.clock_seconds * 22.0).sin());
                torso.translation.y += 0.5;
            }
            Deed::Reeling => {
                torso.rotate_z(0.22 * (self.clock_seconds * 7.0).sin());
                torso.rotate_x(0.2);
            }
            Deed::Burrowed => torso.translation.y -= 1.25,
            Deed::Asleep => torso.scale.y *= 0.7 + 3.0 * breath,
            Deed::Dying(progress) => {
                let fallen = (3.0 * progress - 1.2).clamp(0.0, 1.0);
                torso.rotate_z(
                    1.5 * fallen * fallen
                        + 0.12 * (1.0 - fallen) * (self.clock_seconds * 35.0).sin(),
                );
                torso.translation.y += 0.8 * fallen;
            }
            Deed::Rising(progress) => torso.translation.y -= 3.2 * (1.0 - 1.5 * progress).max(0.0),
            Deed::Rearing(progress) => {
                torso.rotate_x(-0.35 * progress);
                torso.translation +=
                    Vec3::new(0.05 * (self.clock_seconds * 50.0).sin(), 0.15, -0.25) * progress;
                torso.scale *= 1.0 + 0.15 * progress;
            }
            Deed::Striking(progress) => {
                torso.rotate_x(0.25 * (1.0 - progress));
                torso.translation.z += 0.6 * (1.0 - progress);
            }
            Deed::Falling(seconds) => {
                let fallen = (seconds * 2.5).min(1.0).powi(2);
                torso = Transform::from_xyz(0.0, 0.3 * fallen, 0.0)
                    .with_rotation(Quat::from_rotation_x(-FRAC_PI_2 * fallen));
            }
        }
        torso
    }

    pub fn joint(&self, joint: Joint) -> Quat {
        let swing = self.stride_radians.sin() * self.gait;
        let idle = (self.clock_seconds * 2.0).sin();
        match (joint, self.deed) {
            (Joint::SwordArm, Deed::Swinging(progress)) => {
                Quat::from_rotation_y(1.3 * sweep(progress) + 0.4)
                    * Quat::from_rotation_x(-1.3)
                    * Quat::from_rotation_y(-FRAC_PI_2)
            }
            (Joint::SwordArm, Deed::Spinning(_) | Deed::Winding) => Quat::from_rotation_z(-1.4),
            (Joint::SwordArm, Deed::Lunging) => Quat::from_rotation_x(-0.7),
            (Joint::SwordArm, Deed::Guarding) => {
                Quat::from_rotation_y(1.2) * Quat::from_rotation_x(-1.6)
            }
            (Joint::Claw, Deed::Roaring) => Quat::from_rotation_x(-1.2),
            (Joint::SwordArm, Deed::Waving) => {
                Quat::from_rotation_z(-2.5 + 0.4 * (self.clock_seconds * 10.0).sin())
            }
            (Joint::SwordArm, _) => Quat::from_rotation_x(0.6 * swing - 0.3),
            (Joint::Claw, Deed::Rearing(progress)) => Quat::from_rotation_x(-1.5 * progress.sqrt()),
            (Joint::Claw, Deed::Striking(progress)) => {
                Quat::from_rotation_x(0.4 * (1.0 - progress))
            }
            (Joint::Claw, _) => Quat::from_rotation_x(0.1 * idle + 0.15 * swing),
            (Joint::Head, Deed::Nothing) => {
                Quat::from_rotation_y(0.3 * (self.clock_seconds * 0.7).sin() * (1.0 - self.gait))
            }
            (Joint::Trunk | Joint::Head, _) => Quat::IDENTITY,
            (Joint::Limb(half), _) => Quat::from_rotation_x(0.9 * swing * half),
            (Joint::Legs(half), _) => {
                Quat::from_rotation_y(0.4 * half * (2.0 * self.stride_radians).sin() * self.gait)
            }
            (Joint::Tail, _) => Quat::from_rotation_y(0.35 * (self.clock_seconds * 5.0).sin()),
            (Joint::Orbit, _) => Quat::from_rotation_y(self.clock_seconds * 3.0),
        }
    }
}

/// The curve of a swing: it starts drawn back at −1, whips to 1, and eases back to 0.
fn sweep(progress: f32) -> f32 {
    let cut = (progress / 0.4).min(1.0);
    (2.0 * cut * cut - 1.0) * (1.0 - ((progress - 0.6) / 0.45).clamp(0.0, 1.0))
}
