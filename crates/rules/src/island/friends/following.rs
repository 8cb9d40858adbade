//! Friends keep about the player's heels. Nothing harms them.

use std::f32::consts::PI;

use bevy::prelude::*;
use tumbletide_island::Friend;

use super::{
    scouting::{self, Cleared},
    tricks::{Memories, Pups},
};
use crate::island::{
    Critter, CurrentIsland, Duel, IslandInventory, Landfall, Mind, Player, Position, Riding, Spent,
    Walker,
    crew::{huddled, trail},
    steering::Steering,
};

const HEEL_METRES: f32 = 1.7;
/// Between one friend's place and the next, round the player's back.
const SPREAD_RADIANS: f32 = 0.65;
const SLACK_METRES: f32 = 0.5;

#[derive(Component, Clone, Copy)]
#[require(Steering)]
pub struct Companion(pub Friend);

pub(in crate::island) fn companion(
    friend: Friend,
    position: Position,
) -> (Companion, Position, Walker) {
    (Companion(friend), position, Walker::facing(Vec2::Y))
}

pub(in crate::island) fn bring_ashore(world: &mut World, inventory: &IslandInventory, at: Vec2) {
    world.insert_resource(Pups::default());
    world.insert_resource(Memories::default());
    world.insert_resource(Cleared::default());
    for &friend in &inventory.friends {
        world.spawn(companion(friend, huddled(at, friend as usize + 10)));
    }
}

pub(in crate::island) fn follow(
    (atlas, spent, landfall): (Res<CurrentIsland>, Res<Spent>, Res<Landfall>),
    player: Single<(&Position, &Walker, Option<&Riding>), With<Player>>,
    (critters, duel): (Query<&Critter>, Option<Res<Duel>>),
    mut friends: Query<
        (&Companion, &Position, &mut Walker, &mut Steering),
        (Without<Player>, Without<Riding>),
    >,
) {
    let leader = (player.2).map_or(landfall.ground_near(player.0.now), |riding| riding.to);
    let leader = duel.map_or(leader, |duel| duel.followers_place);
    let facing = player.1.facing;
    for (&Companion(friend), position, mut walker, mut steering) in &mut friends {
        let scouts =
            friend == Friend::Gecko && critters.iter().all(|critter| critter.mind == Mind::Idle);
        let ahead = scouts
            .then(|| scouting::post(&atlas, &spent, leader, facing))
            .flatten();
        let bearing = PI + SPREAD_RADIANS * (f32::from(friend as u8) - 2.5);
        let heel = leader + Vec2::from_angle(bearing).rotate(facing) * HEEL_METRES;
        // From afar, or where its own place is in a wall, it makes for the player.
        let (goal, gap_metres) = match ahead {
            Some(post) => (post, 0.0),
            None if position.now.distance(leader) < 3.0 * HEEL_METRES
                && atlas.is_open_between(leader, heel) =>
            {
                (heel, SLACK_METRES)
            }
            None => (leader, HEEL_METRES),
        };
        walker.go(trail(
            &atlas,
            &spent,
            &mut steering,
            position.now,
            goal,
            gap_metres,
        ));
    }
}
