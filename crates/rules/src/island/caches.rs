//! The caches that only a move can open, and the shrines that offer a choice of three.

use bevy::prelude::*;
use tumbletide_island::{AttackStyle, Move, Stat, Trigger, layout::Footprint};

use super::{
    Controls, CurrentIsland, Find, FindKind, Happening, Harm, Hazard, Health, IslandInventory,
    Item, Landfall, Player, Position, Powers, Riding, Spent, charms::Cue, landing::IslandRng,
    moves::Strike, pickups,
};

const CACHE_METRES: f32 = 1.0;
const CACHE_COINS: usize = 30;
const SENTRY_METRES: f32 = 3.2;
const SENTRY_SECONDS: f32 = 1.3;
const SENTRY_HEARTS: f32 = 0.5;

pub(super) fn open(
    mut commands: Commands,
    (mut strikes, mut cues): (MessageReader<Strike>, MessageReader<Cue>),
    finds: Query<(Entity, &Find)>,
    (mut spent, mut rng): (ResMut<Spent>, ResMut<IslandRng>),
    mut news: MessageWriter<Happening>,
) {
    let struck = strikes.read().filter_map(|strike| {
        let mut finds = finds.iter().map(|it| it.1);
        finds.find(|it| {
            it.kind.opener() == Some(strike.of) && strike.area.distance(it.at) < CACHE_METRES
        })
    });
    let parried = (cues.read().filter(|it| it.trigger == Trigger::Parry))
        .filter_map(|it| Some(finds.get(it.other?).ok()?.1));
    for find in struck.chain(parried) {
        if spent.finds.insert(find.kind) {
            pickups::scatter(&mut commands, Item::Coin, CACHE_COINS, find.at, &mut rng);
            pickups::scatter(&mut commands, Item::Fruit, 1, find.at, &mut rng);
            news.write(Happening::Found(find.at, find.kind));
        }
    }
}

/// A sentry strikes only at a captain who could answer it.
pub(super) fn stand_sentry(
    mut commands: Commands,
    (powers, spent): (Res<Powers>, Res<Spent>),
    player: Single<&Position, With<Player>>,
    (finds, hazards): (Query<(Entity, &Find)>, Query<&Hazard>),
) {
    for (entity, find) in finds.iter().filter(|it| it.1.kind == FindKind::Sentry) {
        let is_ready =
            !spent.finds.contains(&find.kind) && hazards.iter().all(|it| it.by != Some(entity));
        if is_ready && powers.knows(Move::Parry) && find.is_in_reach(player.now) {
            let harm = (Harm::Attack(AttackStyle::Quake), SENTRY_HEARTS);
            commands.spawn(Hazard::new(
                Footprint::disc(find.at, SENTRY_METRES),
                SENTRY_SECONDS,
                harm,
                Some(entity),
            ));
        }
    }
}

pub(super) fn offer(
    (atlas, landfall, controls): (Res<CurrentIsland>, Res<Landfall>, Res<Controls>),
    player: Single<(&Position, &mut Health), (With<Player>, Without<Riding>)>,
    (mut inventory, mut spent): (ResMut<IslandInventory>, ResMut<Spent>),
    mut news: MessageWriter<Happening>,
) {
    let (position, mut health) = player.into_inner();
    let Some((find, gifts)) = landfall.offer_at(position.now, &spent) else {
        return;
    };
    if let Some(name) = controls.choice.and_then(|choice| gifts.get(choice)) {
        let hearts: f32 = atlas
            .content
            .upgrades_named([name])
            .map(|it| it.stat(Stat::Hearts))
            .sum();
        health.most = (health.most + hearts).max(1.0);
        health.change(hearts.max(0.0));
        inventory.upgrades.push(name.clone());
        spent.finds.insert(find.kind);
        news.write(Happening::Found(find.at, find.kind));
    } else if controls.interact {
        news.write(Happening::Offered);
    }
}
