//! The castaway: walking, sprinting, swinging and dodging.

use bevy::prelude::*;
use tumbletide_island::{
    Atlas,
    hexes::{centre, hex_at},
    layout::WALK_SPEED,
    terrain::{CHANNEL_METRES, nearest_side},
};

use super::{
    Breakable, Controls, Critter, CurrentIsland, Happening, IslandInventory, Landfall, Position,
    Riding, STEP_SECONDS, Walker,
    combat::{Blow, Harm, Swing},
    physics::REACH_METRES,
    tick,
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
const SWING_LANDS_SECONDS: f32 = 0.1;
const DODGE_SECONDS: f32 = 0.32;
const DODGE_REST_SECONDS: f32 = 0.3;
/// A press this soon before the player is ready still counts.
const BUFFER_SECONDS: f32 = 0.2;

pub const MACHETE_METRES: f32 = 2.5;
/// The cosine of half the swing's arc.
const MACHETE_ARC: f32 = 0.2;

#[derive(Component, Default)]
pub struct Player {
    pub act: Act,
    /// From 0, fresh, to 1, out of breath.
    pub fatigue: f32,
    pub is_sprinting: bool,
    pub is_winded: bool,
    /// Where they last stood well inside a room. A save that is made on a strand puts them back there.
    pub(super) last_firm: Option<Vec2>,
    dodge_rest: f32,
    swing_wish: f32,
    dodge_wish: f32,
}

/// What the player is doing, with the seconds since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Act {
    #[default]
    Free,
    Swinging(f32),
    Dodging(f32),
}

impl Act {
    /// How far along it is, from 0 to 1.
    pub fn progress(self) -> f32 {
        match self {
            Self::Free => 0.0,
            Self::Swinging(seconds) => seconds / SWING_SECONDS,
            Self::Dodging(seconds) => seconds / DODGE_SECONDS,
        }
    }
}

pub(super) fn facing_inland(atlas: &Atlas) -> impl Bundle + use<> {
    (Player::default(), Walker::facing(-atlas.dock.1.outward()))
}

pub(super) fn act(
    (atlas, controls): (Res<CurrentIsland>, Res<Controls>),
    (inventory, landfall): (Res<IslandInventory>, Res<Landfall>),
    player: Single<(&mut Player, &mut Walker, &Position), Without<Riding>>,
    targets: Query<(Entity, &Position, Has<Critter>), Or<(With<Critter>, With<Breakable>)>>,
    (mut blows, mut swings): (MessageWriter<Blow>, MessageWriter<Swing>),
    mut news: MessageWriter<Happening>,
) {
    let (mut player, mut walker, position) = player.into_inner();
    let heading = controls.heading.clamp_length_max(1.0);
    let within = |metres: f32| {
        (targets.iter())
            .filter(move |(_, target, _)| target.now.distance(position.now) < metres)
            .filter(|(_, target, _)| {
                (target.height(&atlas) - position.height(&atlas)).abs() < REACH_METRES
            })
            .map(|(entity, target, is_critter)| (entity, target.now - position.now, is_critter))
    };

    let hex = hex_at(position.now);
    if atlas.room(hex).is_some() && nearest_side(position.now - centre(hex)).1 > CHANNEL_METRES {
        player.last_firm = Some(position.now);
    }

    let before = player.act;
    player.advance(&controls);
    match (before, player.act) {
        (_, Act::Dodging(0.0)) => {
            walker.facing = heading.normalize_or(walker.facing);
            news.write(Happening::Dodged(position.now));
        }
        (_, Act::Swinging(0.0)) => {
            // Eight directions are too coarse to aim with, so a swing turns to what is near.
            let nearest = within(MACHETE_METRES + 0.5)
                .min_by_key(|&(_, offset, is_critter)| (!is_critter, offset.length().to_bits()));
            walker.facing = nearest
                .map_or(heading, |(_, offset, _)| offset)
                .normalize_or(walker.facing);
        }
        (Act::Swinging(earlier), Act::Swinging(now))
            if (earlier..now).contains(&SWING_LANDS_SECONDS) =>
        {
            swings.write(Swing { from: position.now });
            let damage = 1.0 + inventory.whetstones as f32;
            let mut in_arc: Vec<_> = within(MACHETE_METRES)
                .filter(|(_, offset, _)| {
                    offset.normalize_or(walker.facing).dot(walker.facing) > MACHETE_ARC
                })
                .collect();
            // Sorted, since each target may roll for what it drops, and drawing the game changes
            // the query's order.
            in_arc.sort_by_key(|(_, offset, _)| offset.to_array().map(f32::to_bits));
            blows.write_batch(in_arc.into_iter().map(|(target, ..)| Blow {
                target,
                from: position.now,
                damage,
                harm: Harm::Machete,
            }));
        }
        (_, Act::Free) => walker.facing = heading.normalize_or(walker.facing),
        _ => {}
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
        * if inventory.has_boots {
            BOOTS_FACTOR
        } else {
            1.0
        };
    walker.velocity = match player.act {
        Act::Dodging(_) => walker.facing * DODGE_SPEED,
        Act::Swinging(_) => walker
            .velocity
            .move_towards(heading * pace * SWING_FOOTWORK, ACCELERATION * STEP_SECONDS),
        Act::Free => walker
            .velocity
            .move_towards(heading * pace, ACCELERATION * STEP_SECONDS),
    };
}

impl Player {
    fn advance(&mut self, controls: &Controls) {
        for (wish, pressed) in [
            (&mut self.swing_wish, controls.swing),
            (&mut self.dodge_wish, controls.dodge),
        ] {
            tick(wish);
            if pressed {
                *wish = BUFFER_SECONDS;
            }
        }
        let can_dodge = tick(&mut self.dodge_rest);
        self.act = match self.act {
            // A dodge cuts a swing short, so that attacking never traps the player.
            _ if can_dodge && self.dodge_wish > 0.0 => {
                (self.dodge_wish, self.dodge_rest) = (0.0, DODGE_SECONDS + DODGE_REST_SECONDS);
                Act::Dodging(0.0)
            }
            Act::Swinging(seconds) if seconds < SWING_SECONDS => {
                Act::Swinging(seconds + STEP_SECONDS)
            }
            Act::Dodging(seconds) if seconds < DODGE_SECONDS => {
                Act::Dodging(seconds + STEP_SECONDS)
            }
            _ if self.swing_wish > 0.0 => {
                self.swing_wish = 0.0;
                Act::Swinging(0.0)
            }
            _ => Act::Free,
        };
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
