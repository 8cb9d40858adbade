//! Sailing away from the end of the pier.

use bevy::prelude::*;
use tumbletide_island::{Atlas, pier::BOAT_METRES};

use super::{
    Controls, CurrentIsland, IslandInventory, Landfall, Outcome, Player, Position, Spent, Visit,
};

const BOARDING_METRES: f32 = 3.0;

/// Why the boat can't leave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    NoTablet,
    Guardian,
}

pub fn at_boat(atlas: &Atlas, player: Vec2) -> bool {
    atlas.on_pier(BOAT_METRES).distance(player) < BOARDING_METRES
}

pub fn hindrance(
    inventory: &IslandInventory,
    spent: &Spent,
    landfall: &Landfall,
) -> Option<Hindrance> {
    if landfall.guardian.is_some() && !spent.has_beaten_guardian {
        Some(Hindrance::Guardian)
    } else {
        (inventory.tablets == 0).then_some(Hindrance::NoTablet)
    }
}

pub(super) fn sail(
    (atlas, controls): (Res<CurrentIsland>, Res<Controls>),
    (inventory, spent, landfall): (Res<IslandInventory>, Res<Spent>, Res<Landfall>),
    player: Single<&Position, With<Player>>,
    mut visit: ResMut<Visit>,
) {
    if controls.interact
        && at_boat(&atlas, player.now)
        && hindrance(&inventory, &spent, &landfall).is_none()
    {
        visit.outcome.get_or_insert(Outcome::Won);
    }
}
