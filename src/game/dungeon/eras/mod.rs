//! Draws another era in front of the player's own: in the time glass, and wearing away in a journey.

mod ageing;
mod deed_signs;
mod glass;
mod models;

use bevy::prelude::*;
use tumbletide_rules::dungeon::CurrentDungeon;

pub(in crate::game) use ageing::Ageing;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        models::plugin,
        glass::plugin,
        ageing::plugin,
        deed_signs::plugin,
    ));
}

pub(super) fn is_temporal(dungeon: Option<Res<CurrentDungeon>>) -> bool {
    dungeon.is_some_and(|it| it.design.layout.temporal)
}
