//! The scout gecko goes ahead, and chirps when all is clear.

use std::collections::HashSet;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, Friend,
    hexes::{centre, hex_at},
};

use super::Companion;
use crate::island::{Critter, CurrentIsland, Happening, Player, Position, Spent};

/// The gecko looks into a room from this far past the opening.
const PEEK_METRES: f32 = 1.5;
/// The cosine of the angle within which the player is taken to be making for an opening.
const LEAST_AIM: f32 = 0.75;

/// The rooms that the gecko has chirped for, or the player has entered.
#[derive(Resource, Default)]
pub(super) struct Cleared(HashSet<Hex>);

/// Where the gecko scouts: just inside the room that the player is heading for, if no door bars the
/// way.
pub(super) fn post(atlas: &Atlas, spent: &Spent, player: Vec2, facing: Vec2) -> Option<Vec2> {
    let room = atlas.room(hex_at(player))?;
    let is_open = |&next: &Hex| {
        atlas
            .hop(room.hex, next)
            .is_some_and(|hop| spent.lets_by(hop))
    };
    let posts = room.neighbours().filter(is_open).map(|next| {
        let (here, there) = (centre(room.hex), centre(next));
        here.midpoint(there).move_towards(there, PEEK_METRES)
    });
    let aim = |post: &Vec2| (*post - player).normalize_or_zero().dot(facing);
    (posts.filter(|post| aim(post) > LEAST_AIM)).max_by(|a, b| aim(a).total_cmp(&aim(b)))
}

pub(super) fn chirp(
    atlas: Res<CurrentIsland>,
    player: Single<&Position, With<Player>>,
    friends: Query<(&Companion, &Position)>,
    critters: Query<&Position, With<Critter>>,
    mut cleared: ResMut<Cleared>,
    mut news: MessageWriter<Happening>,
) {
    cleared.0.insert(hex_at(player.now));
    for (_, gecko) in friends
        .iter()
        .filter(|(friend, _)| friend.0 == Friend::Gecko)
    {
        let room = hex_at(gecko.now);
        let is_clear = critters.iter().all(|critter| hex_at(critter.now) != room);
        if is_clear && atlas.room(room).is_some() && cleared.0.insert(room) {
            news.write(Happening::Chirped(gecko.now));
        }
    }
}
