//! Sailing away from the end of the pier.

use bevy::prelude::*;

use super::{Ashore, Controls, Outcome, Player, Position, Satchel, Visit};
use crate::island::{Atlas, pier::BOAT_METRES};

const BOARDING_METRES: f32 = 3.0;

pub(crate) fn at_boat(atlas: &Atlas, player: Vec2) -> bool {
    atlas.on_pier(BOAT_METRES).distance(player) < BOARDING_METRES
}

pub(super) fn sail(
    atlas: Res<Ashore>,
    controls: Res<Controls>,
    satchel: Res<Satchel>,
    player: Single<&Position, With<Player>>,
    mut visit: ResMut<Visit>,
) {
    if controls.interact && satchel.tablets > 0 && at_boat(&atlas, player.now) {
        visit.outcome.get_or_insert(Outcome::Won);
    }
}
