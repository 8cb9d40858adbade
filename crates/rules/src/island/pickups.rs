//! Things that are gained by walking up to them.

use bevy::prelude::*;
use tumbletide_island::{KeyId, LootKind, Stat, Trigger, hexes::hex_at};

use super::{
    Happening, Health, IslandInventory, Player, Position, Powers, Riding, STEP_SECONDS, Spent,
    Withheld,
    charms::Cue,
    landing::IslandRng,
    live_rooms::{InRoom, Spawned},
    tick,
};

const REACH_METRES: f32 = 1.6;
/// Drops are drawn to the player from this far, even out of a wall.
const PULL_METRES: f32 = 3.5;
const PULL_SPEED: f32 = 11.0;
/// A drop flies free for this long, so that it is seen before it is taken.
const FLIGHT_SECONDS: f32 = 0.45;
const FLIGHT_SPEED: f32 = 3.0;
const FRUIT_HEARTS: f32 = 1.0;
const CHEST_COINS: usize = 8;
const HOARD_COINS: usize = 30;

#[derive(Component, Clone, Copy)]
pub struct Pickup {
    pub item: Item,
    flight: Vec2,
    flight_seconds_left: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Coin,
    Fruit,
    Key(KeyId),
    Loot(LootKind),
}

impl Pickup {
    pub(super) fn resting(item: Item) -> Self {
        Self {
            item,
            flight: Vec2::ZERO,
            flight_seconds_left: 0.0,
        }
    }

    /// From 1, when it is dropped, to 0.
    pub fn flight_left(self) -> f32 {
        self.flight_seconds_left / FLIGHT_SECONDS
    }
}

pub(super) fn scatter(
    commands: &mut Commands,
    item: Item,
    count: usize,
    from: Vec2,
    rng: &mut IslandRng,
) {
    for _ in 0..count {
        let flight = Vec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * FLIGHT_SPEED;
        let pickup = Pickup {
            item,
            flight,
            flight_seconds_left: FLIGHT_SECONDS,
        };
        commands.spawn((pickup, Position::at(from), InRoom(hex_at(from))));
    }
}

pub(super) fn collect(
    mut commands: Commands,
    player: Single<(&Position, &mut Health), (With<Player>, Without<Riding>)>,
    mut pickups: Query<
        (Entity, &mut Pickup, &mut Position, Option<&Spawned>),
        (Without<Player>, Without<Withheld>),
    >,
    (mut inventory, mut spent, mut rng): (
        ResMut<IslandInventory>,
        ResMut<Spent>,
        ResMut<IslandRng>,
    ),
    powers: Res<Powers>,
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    let (player, mut health) = player.into_inner();
    // Sorted, since drawing the game changes the query's order, and a headless run must match.
    let in_order = pickups
        .iter_mut()
        .sort_by_key::<&Position, _>(|position| position.now.to_array().map(f32::to_bits));
    for (entity, mut pickup, mut position, spawned) in in_order {
        if !tick(&mut pickup.flight_seconds_left) {
            position.now += pickup.flight * STEP_SECONDS;
            continue;
        }
        // Fruit keeps until it is needed.
        if pickup.item == Item::Fruit && health.is_full() {
            continue;
        }
        let (at, metres) = (position.now, position.now.distance(player.now));
        if metres < REACH_METRES {
            let coins = gain(pickup.item, &mut inventory, &mut health);
            if pickup.item == Item::Fruit {
                health.change(FRUIT_HEARTS * powers.factor(Stat::Fruit));
                cues.write(Cue::at(Trigger::Fruit, at));
            }
            scatter(&mut commands, Item::Coin, coins, at, &mut rng);
            commands.entity(entity).despawn();
            spent.spawns.extend(spawned.map(|spawned| spawned.0));
            news.write(Happening::PickedUp(at, pickup.item));
            news.write_batch(spawned.map(|spawned| Happening::Looted(spawned.0)));
        } else if metres < PULL_METRES && !matches!(pickup.item, Item::Loot(_)) {
            position.now = at.move_towards(player.now, PULL_SPEED * STEP_SECONDS);
        }
    }
}

/// Returns how many coins spill out. What a fruit heals is for the caller to say.
pub(super) fn gain(item: Item, inventory: &mut IslandInventory, health: &mut Health) -> usize {
    match item {
        Item::Coin => inventory.coins += 1,
        Item::Fruit => {}
        Item::Key(key) => inventory.keys.push(key),
        Item::Loot(LootKind::Chest) => return CHEST_COINS,
        Item::Loot(LootKind::Hoard) => return HOARD_COINS,
        Item::Loot(LootKind::Heart) => {
            health.most += 1.0;
            health.left = health.most;
        }
        Item::Loot(LootKind::Whetstone) => inventory.whetstones += 1,
        Item::Loot(LootKind::Boots) => inventory.has_boots = true,
        Item::Loot(LootKind::Spyglass) => inventory.has_spyglass = true,
    }
    0
}
