//! Health, blows, and the moment's pause that gives a hit weight.

use bevy::prelude::*;
use tumbletide_island::{AttackStyle, BreakableKind, Move};

use super::{Rules, Step, charms::Cue, moves::Strike, tick};

/// For a player with no more hearts than this, whatever breaks holds a fruit.
pub const DESPERATE_HEARTS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Blow>()
        .add_message::<Swing>()
        .add_message::<Strike>()
        .add_message::<Cue>();
    app.init_resource::<HitPause>();
    app.add_systems(
        FixedUpdate,
        wait_out_pause.in_set(Rules).before(Step::Input),
    );
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Health {
    pub left: f32,
    pub most: f32,
    pub seconds_since_hit: f32,
    pub last_harm: Option<Harm>,
}

/// What dealt a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Machete,
    Move(Move),
    /// A charm's burst, spark or fire.
    Charm,
    Attack(AttackStyle),
    Hunter,
    Quicksand,
    Spikes,
    Fall,
    Water,
}

#[derive(Component, Clone, Copy)]
pub struct Breakable(pub BreakableKind);

/// Seconds for which the whole game holds still, to give a hit weight.
#[derive(Resource, Default)]
pub struct HitPause(pub(super) f32);

#[derive(Message, Clone, Copy)]
pub(super) struct Blow {
    pub target: Entity,
    pub from: Vec2,
    pub damage: f32,
    pub harm: Harm,
    /// Whoever a parry would answer.
    pub by: Option<Entity>,
}

/// The player's machete has come down, whatever it hit.
#[derive(Message, Clone, Copy)]
pub(super) struct Swing {
    pub from: Vec2,
}

impl Blow {
    pub fn of(harm: Harm, target: Entity, from: Vec2, damage: f32) -> Self {
        Self {
            target,
            from,
            damage,
            harm,
            by: None,
        }
    }
}

impl Health {
    pub(super) fn full(most: f32) -> Self {
        Self {
            left: most,
            most,
            seconds_since_hit: f32::INFINITY,
            last_harm: None,
        }
    }

    pub fn is_full(self) -> bool {
        self.left >= self.most
    }

    pub(super) fn change(&mut self, amount: f32) {
        self.left = (self.left + amount).clamp(0.0, self.most);
    }

    pub(super) fn take(&mut self, damage: f32, harm: Harm) {
        self.change(-damage);
        (self.seconds_since_hit, self.last_harm) = (0.0, Some(harm));
    }
}

impl HitPause {
    pub fn is_holding(&self) -> bool {
        self.0 > 0.0
    }
}

pub(super) fn is_flowing(pause: Res<HitPause>) -> bool {
    !pause.is_holding()
}

fn wait_out_pause(mut pause: ResMut<HitPause>) {
    tick(&mut pause.0);
}

pub(super) fn age_wounds(mut fighters: Query<&mut Health>) {
    for mut health in &mut fighters {
        health.seconds_since_hit += super::STEP_SECONDS;
    }
}
