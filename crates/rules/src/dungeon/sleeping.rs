//! In a dungeon of mechanisms, only those near the player are simulated.
//!
//! A far one sleeps. Its pools have no particles and its movers are fixed, and it is taken to rest as
//! it declares. When the player comes near, all is laid that way.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, RoomId, Settings};
use tumbletide_matter::{Cave, Pool};

use super::{
    Clockwork, CurrentDungeon, FillIndex, Moving, Player, Works,
    dormancy::{Vicinity, Watched},
    fills::laid,
};

/// For each mechanism that has something to simulate, its rooms and what is about them.
#[derive(Resource, Default)]
pub(super) struct Sleepers(Vec<(Vec<RoomId>, Vicinity)>);

impl Sleepers {
    pub fn of(dungeon: &Dungeon) -> Self {
        let (design, mut sleepers) = (&dungeon.design, Vec::new());
        for installation in &design.layout.mechanisms {
            let rooms: Vec<_> = design.rooms_of(installation).map(RoomId).collect();
            let mut homes = (dungeon.fills.iter().map(|it| it.0))
                .chain(dungeon.movers.iter().map(|it| it.room));
            if homes.any(|home| rooms.contains(&home)) {
                sleepers.push((rooms.clone(), Vicinity::of(dungeon, rooms)));
            }
        }
        Self(sleepers)
    }
}

pub(super) fn tend(
    (dungeon, clockwork, sleepers): (Res<CurrentDungeon>, Res<Clockwork>, Res<Sleepers>),
    (walls, settings, mut works): (Res<Cave>, Res<Settings>, ResMut<Works>),
    (player, watched): (
        Option<Single<&Transform, With<Player>>>,
        Option<Res<Watched>>,
    ),
    mut pools: Query<(&FillIndex, &mut Pool)>,
    mut movers: Query<(&Moving, &mut Transform), Without<Player>>,
) {
    let entered = player.and_then(|pose| dungeon.room_at(pose.translation));
    let Some(room) = entered.or(watched.map(|watched| watched.0)) else {
        return;
    };
    let machine = &dungeon.machine;
    for (rooms, vicinity) in &sleepers.0 {
        let was_awake = !works.is_asleep(rooms[0]);
        let is_awake = vicinity.wakes_for(room) || was_awake && vicinity.keeps_for(room);
        if is_awake == was_awake {
            continue;
        }
        works.asleep.retain(|it| !rooms.contains(it));
        works.asleep.extend(rooms.iter().filter(|_| !is_awake));
        for (&FillIndex { fill, .. }, mut pool) in &mut pools {
            let home = dungeon.fills[fill].0;
            if rooms.contains(&home) {
                let lies = *works.state.lies[fill].get_or_insert(home);
                *pool = if is_awake {
                    laid(&dungeon, &walls, (fill, lies), &settings, clockwork.up())
                } else {
                    Pool::default()
                };
            }
        }
        for (moving, mut pose) in &mut movers {
            if let Some(track) = machine
                .track_of(moving.0)
                .filter(|_| rooms.contains(&dungeon.movers[moving.0].room))
            {
                let end = usize::from(works.state.out.has(track));
                *pose = Transform::from_isometry(machine.tracks[track].poses[end]);
            }
        }
    }
}
