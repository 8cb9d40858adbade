//! What a blow does: harm, a knock-back, a moment's pause, and things left behind.

use bevy::prelude::*;
use tumbletide_island::{AttackStyle, BreakableKind};

use super::{
    Act, Critter, CurrentIsland, Happening, IslandInventory, Item, Outcome, Player, Position,
    Rules, Spent, Step, Visit, Walker, landing::IslandRng, live_rooms::Spawned, pickups, tick,
};

const PAUSE_SECONDS: f32 = 0.06;
const HURT_PAUSE_SECONDS: f32 = 0.12;
/// After a hit, the player can't be hit again for this long.
const MERCY_SECONDS: f32 = 0.8;
/// The crew can't dodge, so they are spared more. No one blow takes more than a heart.
const CREW_MERCY_SECONDS: f32 = 4.0;
const MOST_HARM_TO_CREW: f32 = 1.0;
/// The speed at which a knock-back begins, in metres a second.
const KNOCK_BACK_SPEED: f32 = 9.0;
const HEALING_CHANCE: f64 = 0.25;
/// For a player with no more hearts than this, whatever breaks holds a fruit.
pub const DESPERATE_HEARTS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Blow>().add_message::<Swing>();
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
    Attack(AttackStyle),
    Hunter,
    Quicksand,
    Spikes,
    Fall,
}

#[derive(Component, Clone, Copy)]
pub struct Breakable(pub BreakableKind);

/// Seconds for which the whole game holds still, to give a hit weight.
#[derive(Resource, Default)]
pub struct HitPause(f32);

#[derive(Message, Clone, Copy)]
pub(super) struct Blow {
    pub target: Entity,
    pub from: Vec2,
    pub damage: f32,
    pub harm: Harm,
}

/// The player's machete has come down, whatever it hit.
#[derive(Message, Clone, Copy)]
pub(super) struct Swing {
    pub from: Vec2,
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

    fn take(&mut self, damage: f32, harm: Harm) {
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

pub(super) fn land_blows(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    mut blows: MessageReader<Blow>,
    mut fighters: Query<(
        &mut Health,
        &mut Walker,
        Option<&Player>,
        Option<&mut Critter>,
    )>,
    targets: Query<(&Position, Option<&Spawned>, Option<&Breakable>)>,
    (mut visit, mut spent, mut rng): (ResMut<Visit>, ResMut<Spent>, ResMut<IslandRng>),
    (mut pause, mut inventory): (ResMut<HitPause>, ResMut<IslandInventory>),
    mut news: MessageWriter<Happening>,
) {
    for blow in blows.read() {
        let Ok((&Position { now: at, .. }, spawned, breakable)) = targets.get(blow.target) else {
            continue;
        };
        let mut is_destroyed = breakable.is_some();
        news.write_batch(breakable.map(|breakable| Happening::Broke(at, breakable.0)));

        if let Ok((mut health, mut walker, player, critter)) = fighters.get_mut(blow.target) {
            let hearts = blow.damage * atlas.island.inputs.settings.damage as f32;
            let is_guardian = critter.as_ref().is_some_and(|critter| critter.is_guardian);
            if let Some(mut critter) = critter {
                health.take(blow.damage * f32::from(!critter.is_armoured()), blow.harm);
                critter.flinch();
                is_destroyed = health.left == 0.0;
                inventory.critters_beaten += u32::from(is_destroyed);
                pause.0 = PAUSE_SECONDS;
                news.write(if is_destroyed {
                    Happening::CritterBeaten(at)
                } else {
                    Happening::CritterHit(at)
                });
                if is_guardian && is_destroyed {
                    spent.has_beaten_guardian = true;
                    news.write(Happening::GuardianBeaten(at));
                }
            } else if !is_vulnerable(player, *health) {
                continue;
            } else if player.is_some() {
                inventory.hearts_lost += hearts.min(health.left);
                health.take(hearts, blow.harm);
                visit.outcome = (health.left == 0.0).then_some(Outcome::Died);
                pause.0 = HURT_PAUSE_SECONDS;
                news.write(Happening::PlayerHit(at));
            } else {
                health.take(hearts.min(MOST_HARM_TO_CREW), blow.harm);
                news.write(Happening::CrewHit(at));
            }
            // Nothing lessens a stronger shove, such as quicksand's.
            if !is_guardian && walker.shove.length() < KNOCK_BACK_SPEED {
                walker.shove = (at - blow.from).normalize_or(-walker.facing) * KNOCK_BACK_SPEED;
            }
        }

        if is_destroyed {
            commands.entity(blow.target).despawn();
            spent.spawns.extend(spawned.map(|spawned| spawned.0));
            let is_desperate =
                (fighters.iter()).any(|it| it.2.is_some() && it.0.left <= DESPERATE_HEARTS);
            let is_sure = is_desperate && breakable.is_some();
            let (item, count) = if rng.chance(HEALING_CHANCE) || is_sure {
                (Item::Fruit, 1)
            } else {
                (Item::Coin, 1 + rng.below(3))
            };
            pickups::scatter(&mut commands, item, count, at, &mut rng);
        }
    }
}

/// Whether a blow can hurt the player now, or one of the crew if `player` is `None`.
fn is_vulnerable(player: Option<&Player>, health: Health) -> bool {
    match player {
        Some(player) => {
            !matches!(player.act, Act::Dodging(_)) && health.seconds_since_hit > MERCY_SECONDS
        }
        None => health.seconds_since_hit > CREW_MERCY_SECONDS,
    }
}

pub(super) fn age_wounds(mut fighters: Query<&mut Health>) {
    for mut health in &mut fighters {
        health.seconds_since_hit += super::STEP_SECONDS;
    }
}
