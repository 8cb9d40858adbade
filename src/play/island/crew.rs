//! Castaways who join the player and follow in a line.

use bevy::prelude::*;

use super::{
    Ashore, Happening, Player, Position, Satchel, Spent, Walker,
    live_rooms::{InRoom, Spawned},
    steering::Steering,
};
use crate::island::CrewKind;

pub(super) const JOIN_METRES: f32 = 2.2;
/// Any more than this make their own way to the boat.
const MOST_FOLLOWERS: u32 = 6;
const FIRST_GAP_METRES: f32 = 2.0;
const GAP_METRES: f32 = 1.1;
/// Metres a second, for each metre by which a follower lags.
const EAGERNESS: f32 = 4.0;
const TOP_SPEED: f32 = 9.0;

#[derive(Component)]
#[require(Steering)]
pub(crate) struct Crew {
    pub kind: CrewKind,
    /// From 0, once they have joined.
    pub place_in_line: Option<u32>,
}

pub(super) fn join(
    mut commands: Commands,
    player: Single<&Position, With<Player>>,
    mut waiting: Query<(Entity, &mut Crew, &Position, &Spawned), With<InRoom>>,
    mut satchel: ResMut<Satchel>,
    mut spent: ResMut<Spent>,
    mut news: MessageWriter<Happening>,
) {
    for (entity, mut crew, position, spawned) in &mut waiting {
        if position.now.distance(player.now) > JOIN_METRES {
            continue;
        }
        if satchel.crew < MOST_FOLLOWERS {
            crew.place_in_line = Some(satchel.crew);
            commands.entity(entity).remove::<InRoom>();
        } else {
            commands.entity(entity).despawn();
        }
        satchel.crew += 1;
        spent.spawns.insert(spawned.0);
        news.write(Happening::CrewJoined(position.now, spawned.0));
    }
}

pub(super) fn follow(
    atlas: Res<Ashore>,
    spent: Res<Spent>,
    player: Single<&Position, With<Player>>,
    mut crew: Query<(&Crew, &Position, &mut Walker, &mut Steering)>,
) {
    for (crew, position, mut walker, mut steering) in &mut crew {
        let Some(place) = crew.place_in_line else {
            continue;
        };
        let lag = position.now.distance(player.now) - FIRST_GAP_METRES - GAP_METRES * place as f32;
        let heading = steering.toward(&atlas, position.now, player.now, |door, _| {
            spent.doors.contains(&door)
        });
        walker.go(heading * (lag * EAGERNESS).clamp(0.0, TOP_SPEED));
    }
}
