//! What a blow does to the captain, the crew, a critter or a thing.

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_island::{Move, Stat, Trigger};

use super::{
    Breakable, Critter, CurrentIsland, DESPERATE_HEARTS, Duel, Happening, Harm, Health, HitPause,
    IslandInventory, Item, Mind, Outcome, Player, Position, Powers, Spent, Visit, Walker,
    arena::DYING_SECONDS, charms::Cue, combat::Blow, landing::IslandRng, live_rooms::Spawned,
    moves::HAULED_METRES, physics::speed_to_slide, pickups,
};

const PAUSE_SECONDS: f32 = 0.06;
const HURT_PAUSE_SECONDS: f32 = 0.12;
const KILLING_PAUSE_SECONDS: f32 = 0.4;
/// After a hit, the player can't be hit again for this long. Nor can a critter by the same spikes.
const MERCY_SECONDS: f32 = 0.8;
/// The crew can't dodge, so they are spared more. No one blow takes more than a heart.
const CREW_MERCY_SECONDS: f32 = 4.0;
const MOST_HARM_TO_CREW: f32 = 1.0;
/// One attack that is dodged or parried counts once, though a charge strikes in every step.
const ANSWER_SECONDS: f32 = 0.5;
/// The speed at which a knock-back begins, in metres a second.
const KNOCK_BACK_SPEED: f32 = 9.0;
const HEALING_CHANCE: f64 = 0.25;
const PARRIED_SECONDS: f32 = 2.0;
const HAULED_SECONDS: f32 = 1.5;
/// A floundering guardian takes this many times the harm.
const FLOUNDERING_FACTOR: f32 = 2.5;

/// What is left behind by whatever is beaten or broken.
#[derive(SystemParam)]
pub(super) struct Remains<'w, 's> {
    commands: Commands<'w, 's>,
    spent: ResMut<'w, Spent>,
    rng: ResMut<'w, IslandRng>,
}

impl Remains<'_, '_> {
    fn leave(
        &mut self,
        (entity, spawned): (Entity, Option<&Spawned>),
        at: Vec2,
        is_sure_to_heal: bool,
    ) {
        self.commands.entity(entity).despawn();
        self.spent.spawns.extend(spawned.map(|spawned| spawned.0));
        let (item, count) = if self.rng.chance(HEALING_CHANCE) || is_sure_to_heal {
            (Item::Fruit, 1)
        } else {
            (Item::Coin, 1 + self.rng.below(3))
        };
        pickups::scatter(&mut self.commands, item, count, at, &mut self.rng);
    }
}

pub(super) fn hurt_captain(
    mut blows: MessageReader<Blow>,
    (atlas, powers): (Res<CurrentIsland>, Res<Powers>),
    player: Single<(Entity, &mut Player, &mut Health, &mut Walker, &Position)>,
    mut critters: Query<&mut Critter>,
    (mut visit, mut pause, mut inventory): (
        ResMut<Visit>,
        ResMut<HitPause>,
        ResMut<IslandInventory>,
    ),
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    let (own, mut player, mut health, mut walker, &Position { now: at, .. }) = player.into_inner();
    for blow in blows.read().filter(|blow| blow.target == own) {
        let cue = |trigger| Cue {
            other: blow.by,
            ..Cue::at(trigger, at)
        };
        let is_attack = matches!(blow.harm, Harm::Attack(_) | Harm::Hunter);
        let is_fresh = is_attack && visit.seconds() >= player.answered_until_seconds;
        let is_parried = is_attack && player.act.is_guarding();
        if is_parried || player.act.is_evading() {
            if is_fresh {
                player.answered_until_seconds = visit.seconds() + ANSWER_SECONDS;
                cues.write(cue(if is_parried {
                    Trigger::Parry
                } else {
                    Trigger::CloseCall
                }));
                news.write_batch(is_parried.then_some(Happening::Parried(at)));
                pause.0 = pause.0.max(HURT_PAUSE_SECONDS * f32::from(is_parried));
            }
            if let Some(mut attacker) = blow
                .by
                .and_then(|it| critters.get_mut(it).ok())
                .filter(|_| is_parried)
            {
                attacker.stun(PARRIED_SECONDS);
            }
            continue;
        }
        if health.seconds_since_hit <= MERCY_SECONDS {
            continue;
        }
        if let Some(wards) = player.wards.checked_sub(1) {
            (player.wards, health.seconds_since_hit) = (wards, 0.0);
            news.write(Happening::Parried(at));
        } else {
            let hearts = blow.damage
                * atlas.island.inputs.settings.damage as f32
                * powers.factor(Stat::Frailty);
            inventory.hearts_lost += hearts.min(health.left);
            health.take(hearts, blow.harm);
            visit.outcome = (health.left == 0.0).then_some(Outcome::Died);
            pause.0 = HURT_PAUSE_SECONDS;
            knock_back(&mut walker, at - blow.from, 1.0);
            news.write(Happening::PlayerHit(at));
            cues.write(cue(Trigger::Hurt));
        }
    }
}

pub(super) fn hurt_crew(
    mut blows: MessageReader<Blow>,
    (atlas, duel): (Res<CurrentIsland>, Option<Res<Duel>>),
    mut crew: Query<(&mut Health, &mut Walker, &Position), (Without<Player>, Without<Critter>)>,
    mut news: MessageWriter<Happening>,
) {
    for blow in blows.read().filter(|_| duel.is_none()) {
        if let Ok((mut health, mut walker, position)) = crew.get_mut(blow.target)
            && health.seconds_since_hit > CREW_MERCY_SECONDS
        {
            let hearts = blow.damage * atlas.island.inputs.settings.damage as f32;
            health.take(hearts.min(MOST_HARM_TO_CREW), blow.harm);
            knock_back(&mut walker, position.now - blow.from, 1.0);
            news.write(Happening::CrewHit(position.now));
        }
    }
}

pub(super) fn hurt_critters(
    (mut blows, mut remains): (MessageReader<Blow>, Remains),
    mut player: Single<&mut Player>,
    mut critters: Query<(
        &mut Critter,
        &mut Health,
        &mut Walker,
        &Position,
        Option<&Spawned>,
    )>,
    (mut pause, mut inventory): (ResMut<HitPause>, ResMut<IslandInventory>),
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    for blow in blows.read() {
        let Ok((mut critter, mut health, mut walker, position, spawned)) =
            critters.get_mut(blow.target)
        else {
            continue;
        };
        let (at, harm) = (position.now, blow.harm);
        let is_dug_out = harm == Harm::Move(Move::Keg) && critter.is_burrowed();
        let is_spared = harm == Harm::Spikes
            && health.last_harm == Some(harm)
            && health.seconds_since_hit < MERCY_SECONDS;
        if health.left == 0.0 || is_spared || critter.is_out_of_reach() && !is_dug_out {
            continue;
        }
        if critter.blocks(harm, walker.facing, blow.from - at) {
            news.write(Happening::Glanced(at + walker.facing));
            continue;
        }
        let (is_hit, ailments) = (
            matches!(harm, Harm::Machete | Harm::Move(_)),
            critter.ailments,
        );
        let mut cue = |trigger| {
            _ = cues.write(Cue {
                trigger,
                at,
                other: Some(blow.target),
                ailments,
            });
        };
        let fury = if is_hit {
            std::mem::take(&mut player.fury)
        } else {
            0.0
        };
        let factor = if critter.is_floundering() {
            FLOUNDERING_FACTOR
        } else {
            f32::from(!critter.is_armoured())
        };
        health.take((blow.damage + fury) * factor, harm);
        if harm != Harm::Charm {
            critter.flinch();
            pause.0 = pause.0.max(PAUSE_SECONDS * f32::from(is_hit));
        }
        match harm {
            _ if critter.is_guardian => {}
            Harm::Move(Move::Grapple) => {
                critter.is_disarmed = true;
                critter.stun(HAULED_SECONDS);
                walker.shove = (blow.from - at).normalize_or_zero()
                    * speed_to_slide(at.distance(blow.from) - HAULED_METRES);
            }
            Harm::Move(Move::Spin | Move::Keg) => knock_back(&mut walker, at - blow.from, 2.0),
            Harm::Charm | Harm::Fall => {}
            _ => knock_back(&mut walker, at - blow.from, 1.0),
        }
        if is_hit {
            cue(Trigger::Hit);
        }
        if let Harm::Move(used) = harm {
            cue(used.trigger());
        }
        if health.left > 0.0 {
            news.write(Happening::CritterHit(at));
            continue;
        }
        cue(Trigger::Kill);
        inventory.critters_beaten += 1;
        if critter.is_guardian {
            critter.mind = Mind::Dying {
                seconds_left: DYING_SECONDS,
            };
            (remains.spent.has_beaten_guardian, pause.0) = (true, KILLING_PAUSE_SECONDS);
            news.write(Happening::GuardianBeaten(at));
        } else {
            remains.leave((blow.target, spawned), at, false);
            news.write(Happening::CritterBeaten(at));
        }
    }
}

pub(super) fn break_things(
    (mut blows, mut remains): (MessageReader<Blow>, Remains),
    player: Single<&Health, With<Player>>,
    things: Query<(&Breakable, &Position, Option<&Spawned>)>,
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    let mut broken = Vec::new();
    for blow in blows.read() {
        if let Ok((breakable, position, spawned)) = things.get(blow.target)
            && !broken.contains(&blow.target)
        {
            broken.push(blow.target);
            remains.leave(
                (blow.target, spawned),
                position.now,
                player.left <= DESPERATE_HEARTS,
            );
            news.write(Happening::Broke(position.now, breakable.0));
            cues.write(Cue::at(Trigger::Break, position.now));
        }
    }
}

/// Nothing lessens a stronger shove, such as quicksand's.
fn knock_back(walker: &mut Walker, away: Vec2, strength: f32) {
    if walker.shove.length() < KNOCK_BACK_SPEED * strength {
        walker.shove = away.normalize_or(-walker.facing) * KNOCK_BACK_SPEED * strength;
    }
}
