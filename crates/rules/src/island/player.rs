//! The captain: walking, sprinting, and which act follows which.

use bevy::prelude::*;
use tumbletide_island::{
    Atlas, Move, Stat, Trigger,
    hexes::{centre, hex_at},
    layout::WALK_SPEED,
    terrain::{CHANNEL_METRES, nearest_side},
};

use super::{
    Controls, CurrentIsland, Happening, IslandInventory, Landfall, Position, Powers, Riding,
    STEP_SECONDS, Walker, charms::Cue, tick,
};

/// Metres a second.
const SPRINT_SPEED: f32 = 7.8;
const DODGE_SPEED: f32 = 11.5;
const BOOTS_FACTOR: f32 = 1.15;
/// The cold slows the legs by one share, and the return of breath by the other.
const COLD_PACE: f32 = 0.9;
const COLD_BREATH: f32 = 0.5;
/// The share of walking speed that is kept in a swing.
const SWING_FOOTWORK: f32 = 0.4;
/// Metres a second, each second.
const ACCELERATION: f32 = 60.0;

const SPRINT_SECONDS: f32 = 5.0;
const BREATHER_SECONDS: f32 = 3.5;
/// Once out of breath, this share of it must come back before the next sprint.
const SECOND_WIND: f32 = 0.4;

const SWING_SECONDS: f32 = 0.36;
pub(super) const SWING_LANDS_SECONDS: f32 = 0.1;
const DODGE_SECONDS: f32 = 0.32;
const DODGE_REST_SECONDS: f32 = 0.3;
/// A press this soon before the player is ready still counts.
const BUFFER_SECONDS: f32 = 0.2;

/// A spin is ready once the swing has been held for this long after it ended.
const WINDING_SECONDS: f32 = 0.45;
const SPIN_SECONDS: f32 = 0.4;
const DASH_SECONDS: f32 = 0.24;
pub(super) const DASH_METRES: f32 = 4.8;
/// A parry meets attacks for the first of these, and leaves the player open until the second.
const GUARD_SECONDS: f32 = 0.3;
const PARRY_SECONDS: f32 = 0.55;
const THROW_SECONDS: f32 = 0.22;
/// For each of `Move::TOOLS`.
const RECHARGE_SECONDS: [f32; 3] = [3.5, 8.0, 5.0];

#[derive(Component, Default)]
pub struct Player {
    pub act: Act,
    pub(super) act_before: Act,
    /// What charms have added to the next blow, and how many hits they will turn aside.
    pub fury: f32,
    pub wards: u8,
    /// Until this time of the visit, a dodged or parried attack sets off no more charms.
    pub(super) answered_until_seconds: f32,
    /// The seconds until each of `Move::TOOLS` can be used again.
    recharging: [f32; 3],
    /// From 0, fresh, to 1, out of breath.
    pub fatigue: f32,
    pub is_sprinting: bool,
    pub is_winded: bool,
    /// Where they last stood well inside a room. A save that is made on a strand puts them back there.
    pub(super) last_firm: Option<Vec2>,
    dodge_rest: f32,
    swing_wish: f32,
    dodge_wish: f32,
    move_wish: Option<(Move, f32)>,
}

/// What the player is doing, with the seconds since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Act {
    #[default]
    Free,
    Swinging(f32),
    Dodging(f32),
    /// Holding the swing, for a spin.
    Winding(f32),
    Spinning(f32),
    Dashing(f32),
    Parrying(f32),
    Throwing(Move, f32),
}

impl Act {
    /// How far along it is, from 0 to 1.
    pub fn progress(self) -> f32 {
        match self {
            Self::Free => 0.0,
            Self::Swinging(seconds) => seconds / SWING_SECONDS,
            Self::Dodging(seconds) => seconds / DODGE_SECONDS,
            Self::Winding(seconds) => (seconds / WINDING_SECONDS).min(1.0),
            Self::Spinning(seconds) => seconds / SPIN_SECONDS,
            Self::Dashing(seconds) => seconds / DASH_SECONDS,
            Self::Parrying(seconds) => seconds / PARRY_SECONDS,
            Self::Throwing(_, seconds) => seconds / THROW_SECONDS,
        }
    }

    /// Whether nothing can hit the player.
    pub fn is_evading(self) -> bool {
        matches!(self, Self::Dodging(_) | Self::Dashing(_))
    }

    pub fn is_guarding(self) -> bool {
        matches!(self, Self::Parrying(seconds) if seconds < GUARD_SECONDS)
    }

    /// The same act a step later, unless it is over.
    fn onward(mut self) -> Option<Self> {
        let is_over = self.progress() >= 1.0 && !matches!(self, Self::Winding(_));
        match &mut self {
            Self::Free => return None,
            Self::Swinging(seconds)
            | Self::Dodging(seconds)
            | Self::Winding(seconds)
            | Self::Spinning(seconds)
            | Self::Dashing(seconds)
            | Self::Parrying(seconds)
            | Self::Throwing(_, seconds) => *seconds += STEP_SECONDS,
        }
        Some(self).filter(|_| !is_over)
    }
}

pub(super) fn facing_inland(atlas: &Atlas) -> impl Bundle + use<> {
    (Player::default(), Walker::facing(-atlas.dock.1.outward()))
}

pub(super) fn act(
    (atlas, controls): (Res<CurrentIsland>, Res<Controls>),
    (inventory, landfall, powers): (Res<IslandInventory>, Res<Landfall>, Res<Powers>),
    player: Single<(&mut Player, &mut Walker, &Position), Without<Riding>>,
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    let (mut player, mut walker, position) = player.into_inner();
    let heading = controls.heading.clamp_length_max(1.0);
    let hex = hex_at(position.now);
    if atlas.room(hex).is_some() && nearest_side(position.now - centre(hex)).1 > CHANNEL_METRES {
        player.last_firm = Some(position.now);
    }

    player.advance(&controls, &powers);
    if let Act::Free
    | Act::Winding(_)
    | Act::Dodging(0.0)
    | Act::Swinging(0.0)
    | Act::Dashing(0.0) = player.act
    {
        walker.facing = heading.normalize_or(walker.facing);
    }
    if player.act == Act::Dodging(0.0) {
        news.write(Happening::Dodged(position.now));
        cues.write(Cue::at(Trigger::Dodge, position.now));
    }

    let (legs, lungs) = if landfall.chills(&inventory) {
        (COLD_PACE, COLD_BREATH)
    } else {
        (1.0, 1.0)
    };
    player.breathe(controls.sprint && heading != Vec2::ZERO, lungs);
    let pace = if player.is_sprinting {
        SPRINT_SPEED
    } else {
        WALK_SPEED
    } * legs
        * powers.factor(Stat::Pace)
        * if inventory.has_boots {
            BOOTS_FACTOR
        } else {
            1.0
        };
    walker.velocity = match player.act {
        Act::Dodging(_) => walker.facing * DODGE_SPEED,
        Act::Dashing(_) => walker.facing * DASH_METRES / DASH_SECONDS,
        Act::Swinging(_)
        | Act::Winding(_)
        | Act::Spinning(_)
        | Act::Parrying(_)
        | Act::Throwing(..) => walker
            .velocity
            .move_towards(heading * pace * SWING_FOOTWORK, ACCELERATION * STEP_SECONDS),
        Act::Free => walker
            .velocity
            .move_towards(heading * pace, ACCELERATION * STEP_SECONDS),
    };
}

impl Player {
    /// How much of the wait for a tool is over, from 0 to 1. Any other move is always ready.
    pub fn readiness(&self, tool: Move) -> f32 {
        let place = Move::TOOLS.iter().position(|&it| it == tool);
        place.map_or(1.0, |it| 1.0 - self.recharging[it] / RECHARGE_SECONDS[it])
    }

    pub fn can_dodge(&self) -> bool {
        self.dodge_rest == 0.0
    }

    pub(super) fn recharge(&mut self, seconds: f32) {
        self.recharging = self.recharging.map(|it| (it - seconds).max(0.0));
    }

    fn advance(&mut self, controls: &Controls, powers: &Powers) {
        for (wish, pressed) in [
            (&mut self.swing_wish, controls.swing),
            (&mut self.dodge_wish, controls.dodge),
        ] {
            tick(wish);
            if pressed {
                *wish = BUFFER_SECONDS;
            }
        }
        self.recharge(STEP_SECONDS * powers.factor(Stat::Recharge));
        let is_usable = |&it: &Move| powers.knows(it) && self.readiness(it) >= 1.0;
        let pressed = controls
            .special
            .filter(is_usable)
            .map(|it| (it, BUFFER_SECONDS));
        self.move_wish = pressed
            .or(self.move_wish)
            .and_then(|(it, mut left)| (!tick(&mut left)).then_some((it, left)));
        let (can_dodge, before) = (tick(&mut self.dodge_rest), self.act);
        let is_winding = controls.is_swing_held && powers.knows(Move::Spin);
        self.act_before = before;
        self.act = match (before, before.onward(), self.move_wish) {
            // A dodge or a parry cuts a swing short, so that attacking never traps the player.
            _ if can_dodge && self.dodge_wish > 0.0 => {
                (self.dodge_wish, self.dodge_rest) = (0.0, DODGE_SECONDS + DODGE_REST_SECONDS);
                Act::Dodging(0.0)
            }
            (Act::Swinging(_) | Act::Winding(_), _, Some((wish @ Move::Parry, _)))
            | (_, None, Some((wish, _))) => self.begin(wish),
            (Act::Dodging(_), ..) if controls.swing && powers.knows(Move::Dash) => {
                self.swing_wish = 0.0;
                Act::Dashing(0.0)
            }
            (Act::Winding(_), ..) if !is_winding => {
                self.swing_wish = 0.0;
                if before.progress() >= 1.0 {
                    Act::Spinning(0.0)
                } else {
                    Act::Free
                }
            }
            (_, Some(onward), _) => onward,
            (Act::Swinging(_), ..) if is_winding => Act::Winding(0.0),
            _ if self.swing_wish > 0.0 => {
                self.swing_wish = 0.0;
                Act::Swinging(0.0)
            }
            _ => Act::Free,
        };
    }

    fn begin(&mut self, wish: Move) -> Act {
        self.move_wish = None;
        let Some(place) = Move::TOOLS.iter().position(|&it| it == wish) else {
            return if wish == Move::Parry {
                Act::Parrying(0.0)
            } else {
                Act::Free
            };
        };
        self.recharging[place] = RECHARGE_SECONDS[place];
        Act::Throwing(wish, 0.0)
    }

    fn breathe(&mut self, wants_to_sprint: bool, recovery: f32) {
        self.is_winded = self.fatigue
            > if self.is_winded {
                1.0 - SECOND_WIND
            } else {
                0.999
            };
        self.is_sprinting = wants_to_sprint && !self.is_winded && self.act == Act::Free;
        let change = if self.is_sprinting {
            1.0 / SPRINT_SECONDS
        } else {
            -recovery / BREATHER_SECONDS
        };
        self.fatigue = (self.fatigue + change * STEP_SECONDS).clamp(0.0, 1.0);
    }
}
