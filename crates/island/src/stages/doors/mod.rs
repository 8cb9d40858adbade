//! Stage 6: shut off what matters with doors, and build the route from patterns.
//!
//! A lock is a set of doors that together cut part of the island off, so no loop leads around
//! them. Locks nest but never cross, and each key is hidden by walking from the near side of its
//! door without passing any door. So whoever can reach a door can reach its key.
//!
//! A passage either joins rooms that are behind the same locks, or leads one way, out from behind
//! some of them. So none leads around a lock, or into a room that can't be left. The tide covers
//! one step of the path, which counts as a lock. Its bell is on the near side, and a tablet turns
//! it only if there is a way home to that side.

mod cuts;
mod extras;
mod home;
mod keys;
mod passages;
mod plan;

use bevy::prelude::*;

use self::plan::Plan;
use crate::{
    Stage,
    pipeline::{
        Land, Order, Relief, ReliefQuery, RoomId, Ways,
        parts::{CriticalPath, Lock, Mouths, Scratch, TideOnLanding},
    },
    record::{Bell, Passage, Quota},
    rooms::{ChallengeRoom, Exits, HoldsTablet, SpecialRoom, TurnsTide},
};

pub(super) fn lock_up(
    mut commands: Commands,
    (order, quota): (Res<Order>, Res<Quota>),
    (land, path): (Res<Land>, Res<CriticalPath>),
    (exits, relief): (Query<(&RoomId, &Exits)>, ReliefQuery),
    tablets: Query<&RoomId, With<HoldsTablet>>,
    specials: Query<&RoomId, With<SpecialRoom>>,
    (given, given_passages): (Query<(Entity, &Lock)>, Query<(Entity, &Passage)>),
) {
    let tablets: Vec<_> = tablets.iter().sort::<&RoomId>().copied().collect();
    let specials: Vec<_> = specials.iter().sort::<&RoomId>().copied().collect();
    let (ways, relief) = (Ways::of(&land, &exits), Relief::of(&land, &relief));
    let mut plan = Plan::new(&order, &ways, &relief, &path, order.stream(Stage::Doors));
    for &room in tablets.iter().chain(&specials) {
        plan.is_taken[room] = true;
    }
    // A sketch may have given some locks and passages. They are spawned again with the rest.
    let in_rows = |passage: &&Passage| [passage.from, passage.to].map(|hex| (hex.y, hex.x));
    let mut passages: Vec<_> = given_passages.iter().map(|it| it.1).collect();
    passages.sort_by_key(in_rows);
    let mut locks: Vec<_> = given.iter().map(|it| it.1).collect();
    locks.sort_by_key(|lock| lock.key.id);
    for entity in given
        .iter()
        .map(|it| it.0)
        .chain(given_passages.iter().map(|it| it.0))
    {
        commands.entity(entity).despawn();
    }
    plan.take_given(&locks, &passages);

    let cuts = plan.cut_island(&tablets, &specials, &locks);
    let locks = plan.hide_keys(&cuts);
    plan.lead_on_from(&tablets);
    plan.lay_way_home();
    let finds = plan.add_extras(quota.chests);
    plan.open_dead_ends(finds + quota.crew);

    let entity = |room: RoomId| land.entities[room];
    for room in land.rooms().filter(|&room| !plan.mouths[room].is_empty()) {
        commands
            .entity(entity(room))
            .insert(Mouths(plan.mouths[room]));
    }
    for (room, challenge) in plan.challenges {
        (commands.entity(entity(room))).insert(ChallengeRoom::new(challenge.name.as_str()));
    }
    if plan.turns_tide {
        commands.entity(entity(path.end())).insert(TurnsTide);
    }
    commands.insert_resource(TideOnLanding(plan.tide));
    commands.spawn_batch(locks);
    commands.spawn_batch(plan.passages.into_iter().map(|it| (it, Scratch)));
    commands.spawn_batch(plan.uses.into_iter().map(|it| (it, Scratch)));
    commands.spawn_batch((plan.bell).map(|room| {
        (
            Bell {
                room: land.hex(room),
            },
            Scratch,
        )
    }));
}
