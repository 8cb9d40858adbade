//! Carries out the rules of the captain's charms.
//!
//! A charm's own harm lands in the next step and counts as no hit, so no chain of them is endless.

use bevy::prelude::*;
use tumbletide_island::{CharmEffect, Circumstance, Trigger};

use super::{
    Ailments, Critter, DESPERATE_HEARTS, Happening, Harm, Health, Item, Player, Position, Powers,
    combat::Blow, landing::IslandRng, pickups,
};

const SPARK_METRES: f32 = 8.0;
/// No more than this is ever waiting to be added to a blow.
const MOST_FURY: f32 = 8.0;

/// Something that a charm may act on.
#[derive(Message, Clone, Copy)]
pub(super) struct Cue {
    pub trigger: Trigger,
    pub at: Vec2,
    /// Whoever it concerns besides the captain.
    pub other: Option<Entity>,
    /// Theirs, as they were just before.
    pub ailments: Ailments,
}

impl Cue {
    pub fn at(trigger: Trigger, at: Vec2) -> Self {
        Self {
            trigger,
            at,
            other: None,
            ailments: default(),
        }
    }

    fn is(self, circumstance: Circumstance, captain: Health) -> bool {
        match circumstance {
            Circumstance::Burning => self.ailments.burning > 0.0,
            Circumstance::Chilled => self.ailments.chilled > 0.0,
            Circumstance::Stunned => self.ailments.stunned > 0.0,
            Circumstance::Unhurt => captain.is_full(),
            Circumstance::Desperate => captain.left <= DESPERATE_HEARTS,
        }
    }
}

pub(super) fn strike(mut powers: ResMut<Powers>, mut blows: MessageWriter<Blow>) {
    blows.write_batch(powers.blows.drain(..));
}

pub(super) fn act(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    (mut powers, mut rng): (ResMut<Powers>, ResMut<IslandRng>),
    player: Single<(&mut Player, &mut Health)>,
    mut critters: Query<(Entity, &mut Critter, &Position)>,
    mut news: MessageWriter<Happening>,
) {
    let (mut player, mut health) = player.into_inner();
    let Powers { rules, blows, .. } = &mut *powers;
    for &cue in cues.read() {
        for (rule, count) in rules.iter_mut().filter(|it| it.0.on == cue.trigger) {
            *count += u8::from(rule.only_if.is_none_or(|it| cue.is(it, *health)));
            if *count < rule.every.max(1) || health.left == 0.0 {
                continue;
            }
            *count = 0;
            let (effect, amount, metres) = (rule.effect, rule.amount.0, rule.metres.map(|it| it.0));
            match effect {
                CharmEffect::Heal => health.change(amount),
                CharmEffect::Coins => {
                    pickups::scatter(&mut commands, Item::Coin, amount as usize, cue.at, &mut rng);
                }
                CharmEffect::Breath => player.fatigue = (player.fatigue - amount).max(0.0),
                CharmEffect::Fury => player.fury = (player.fury + amount).min(MOST_FURY),
                CharmEffect::Ward => player.wards += u8::from(f32::from(player.wards) < amount),
                CharmEffect::Recharge => player.recharge(amount),
                CharmEffect::Harm
                | CharmEffect::Spark
                | CharmEffect::Burn
                | CharmEffect::Chill
                | CharmEffect::Stun => {
                    // Nearest first, since drawing the game changes the query's order.
                    let mut near: Vec<_> = critters
                        .iter_mut()
                        .filter(|it| !it.1.is_out_of_reach())
                        .collect();
                    near.sort_by_key(|it| it.2.now.distance(cue.at).to_bits());
                    near.retain(|(entity, _, position)| match (effect, metres) {
                        (CharmEffect::Spark, _) => {
                            Some(*entity) != cue.other
                                && position.now.distance(cue.at) < metres.unwrap_or(SPARK_METRES)
                        }
                        (_, Some(metres)) => position.now.distance(cue.at) < metres,
                        (_, None) => Some(*entity) == cue.other,
                    });
                    near.truncate(if effect == CharmEffect::Spark {
                        1
                    } else {
                        usize::MAX
                    });
                    for (target, mut critter, position) in near {
                        match effect {
                            CharmEffect::Burn => critter.ailments.light(amount),
                            CharmEffect::Chill => {
                                critter.ailments.chilled = critter.ailments.chilled.max(amount);
                            }
                            CharmEffect::Stun if critter.is_guardian => {}
                            CharmEffect::Stun => critter.stun(amount),
                            _ => blows.push(Blow::of(Harm::Charm, target, cue.at, amount)),
                        }
                        news.write_batch(
                            (effect == CharmEffect::Spark)
                                .then_some(Happening::Sparked(cue.at, position.now)),
                        );
                    }
                }
            }
            news.write(Happening::Charmed(cue.at, effect, metres.unwrap_or(0.0)));
        }
    }
}
