//! Tablets. Taking one is a choice, so it needs a press.

use bevy::prelude::*;
use hexx::Hex;

use super::{Controls, Happening, IslandInventory, Player, Position, Riding, Spent};

const REACH_METRES: f32 = 2.2;

#[derive(Component, Clone, Copy)]
pub struct TabletStand {
    pub room: Hex,
    pub at: Vec2,
    pub turns_tide: bool,
}

impl TabletStand {
    pub fn is_in_reach(self, player: Vec2) -> bool {
        self.at.distance(player) < REACH_METRES
    }
}

pub(super) fn take(
    mut commands: Commands,
    controls: Res<Controls>,
    player: Single<&Position, (With<Player>, Without<Riding>)>,
    tablets: Query<(Entity, &TabletStand)>,
    mut inventory: ResMut<IslandInventory>,
    mut spent: ResMut<Spent>,
    mut news: MessageWriter<Happening>,
) {
    for (entity, tablet) in tablets
        .iter()
        .filter(|(_, tablet)| controls.interact && tablet.is_in_reach(player.now))
    {
        commands.entity(entity).despawn();
        inventory.tablets += 1;
        spent.tablets.insert(tablet.room);
        news.write(Happening::TabletTaken(tablet.at));
        news.write_batch(tablet.turns_tide.then(|| spent.turn_tide()));
    }
}
