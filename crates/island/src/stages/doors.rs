//! Stage 6: shut off what matters with doors, and hide each key near its door.
//!
//! A lock is a set of doors that together cut part of the island off, so no loop leads around
//! them. Locks nest but never cross, and each key is hidden by walking from the near side of its
//! door without passing any door. So whoever can reach a door can reach its key.

use bevy::prelude::*;
use tumbletide_base::seed::Stream;

use crate::{
    Stage,
    hexes::Side,
    pipeline::{
        BranchlessVec, Land, Order, RoomId, Ways,
        parts::{CriticalPath, Lock},
    },
    record::{Door, Key, KeyId},
    rooms::{Exits, HoldsTablet, SpecialRoom},
    settings::Settings,
};

/// The most rooms of a side branch that are shut in with its prize.
const DEEPEST_SIDE_LOCK: usize = 3;

/// An opening, from the side on which the dock lies.
#[derive(Clone, Copy)]
struct Doorway {
    near: RoomId,
    far: RoomId,
}

/// The doorways of one lock. The first is the one that a player is likely to meet.
type Cut = Vec<Doorway>;

pub(super) fn lock_up(
    mut commands: Commands,
    order: Res<Order>,
    land: Res<Land>,
    path: Res<CriticalPath>,
    exits: Query<(&RoomId, &Exits)>,
    prizes: Query<&RoomId, Or<(With<HoldsTablet>, With<SpecialRoom>)>>,
) {
    let prizes: Vec<_> = prizes.iter().sort::<&RoomId>().copied().collect();
    let mut stream = order.stream(Stage::Doors);
    commands.spawn_batch(locks(
        Ways::of(&land, &exits),
        &path,
        prizes,
        &order.inputs.settings,
        &mut stream,
    ));
}

fn locks(
    mut ways: Ways,
    path: &CriticalPath,
    mut occupied: Vec<RoomId>,
    settings: &Settings,
    stream: &mut Stream,
) -> Vec<Lock> {
    let land = ways.land;
    let wanted = ((settings.lock_rate * (land.count() as f64).sqrt()).round() as usize)
        .clamp(1, KeyId::COUNT);
    let on_sides = (1..wanted)
        .filter(|_| stream.chance(settings.side_lock_share))
        .count();
    let mut cuts = side_cuts(&ways, path, &mut occupied, on_sides, stream);
    cuts.extend(path_cuts(&ways, path, wanted - cuts.len(), stream));
    cuts.sort_by_key(|cut| path.depth[cut[0].far]);

    for doorway in cuts.iter().flatten() {
        let side = Side::between(land.hex(doorway.near), land.hex(doorway.far));
        ways.shut(doorway.near, side.expect("an opening joins neighbours"));
    }
    let lock = |(cut, id): (&Cut, u8)| {
        let room = hide_key(
            &ways,
            path,
            cut[0].near,
            settings.key_distance,
            &occupied,
            stream,
        );
        occupied.push(room);
        let door = |doorway: &Doorway| Door {
            between: [land.hex(doorway.near), land.hex(doorway.far)],
            key: KeyId(id),
        };
        Lock {
            key: Key {
                id: KeyId(id),
                room: land.hex(room),
            },
            doors: cut.iter().map(door).collect(),
        }
    };
    cuts.iter().zip(0..).map(lock).collect()
}

/// Shuts prizes that lie in dead ends, somewhere along the corridor that leads to them.
fn side_cuts(
    ways: &Ways,
    path: &CriticalPath,
    prizes: &mut [RoomId],
    count: usize,
    stream: &mut Stream,
) -> Vec<Cut> {
    stream.shuffle(prizes);
    let way_in = |far: RoomId| {
        ways.from(far)
            .find(|&near| path.depth[near] < path.depth[far])
            .map(|near| Doorway { near, far })
    };
    let further_out = |&Doorway { near, .. }: &Doorway| {
        let is_corridor = ways.exits[near].count() == 2 && !path.contains(near);
        way_in(near).filter(|_| is_corridor)
    };
    let dead_ends = prizes
        .iter()
        .filter(|&&room| ways.is_dead_end(room) && !path.contains(room));
    let cut = |&room: &RoomId| {
        let corridor = std::iter::successors(way_in(room), further_out);
        corridor
            .take(1 + stream.below(DEEPEST_SIDE_LOCK))
            .last()
            .into_iter()
            .collect()
    };
    dead_ends.take(count).map(cut).collect()
}

/// Cuts the path once in each of `count` stretches, where few doors are needed.
fn path_cuts(ways: &Ways, path: &CriticalPath, count: usize, stream: &mut Stream) -> Vec<Cut> {
    let tier = tiers(ways, path);
    let mut cuts: Vec<Cut> = path
        .rooms
        .windows(2)
        .map(|pair| {
            vec![Doorway {
                near: pair[0],
                far: pair[1],
            }]
        })
        .collect();
    for near in ways
        .land
        .rooms()
        .filter(|&room| tier[room] == path.depth[room])
    {
        let onward = ways.from(near).filter(|&far| tier[far] > tier[near]);
        for far in onward.filter(|&far| !(path.contains(near) && path.contains(far))) {
            cuts[tier[near] as usize].push(Doorway { near, far });
        }
    }

    let has_side_branch = |room: RoomId| {
        ways.from(room)
            .any(|next| !path.contains(next) && tier[next] <= tier[room])
    };
    let mut cost = |step: usize| {
        let at_dock = step == 0;
        let branch_at_door = has_side_branch(path.rooms[step]);
        4 * cuts[step].len()
            + 6 * usize::from(!branch_at_door)
            + 12 * usize::from(at_dock)
            + stream.below(4)
    };
    // A lock for every other step at most, or the path would be all doors.
    let count = count.min(cuts.len().div_ceil(2));
    let stretches =
        (0..count).map(|index| index * cuts.len() / count..(index + 1) * cuts.len() / count);
    let steps: Vec<_> = stretches
        .filter_map(|stretch| stretch.min_by_key(|&step| cost(step)))
        .collect();
    steps
        .into_iter()
        .map(|step| std::mem::take(&mut cuts[step]))
        .collect()
}

/// Each room's tier: the greatest `t` for which a walk from the room to the path's end can stay at
/// depth `t` or more. A room's depth is its steps from the dock's room.
///
/// The rooms of tier `t` and up are thus one piece, and every way into it is a step from depth
/// `t - 1` to depth `t`.
fn tiers(ways: &Ways, path: &CriticalPath) -> Vec<u32> {
    let (count, end) = (ways.land.count(), path.rooms[path.steps() as usize]);
    let (mut tier, mut seen) = (vec![0; count], vec![false; count]);
    let [mut open, mut lower] = [(); 2].map(|()| BranchlessVec::new(count, end));
    seen[end] = true;
    open.push_if(true, end);
    for current in (0..=path.steps()).rev() {
        while let Some(room) = open.pop() {
            tier[room] = current;
            for next in ways.around(room) {
                let is_new = !std::mem::replace(&mut seen[next], true);
                let is_lower = path.depth[next] < current;
                open.push_if(is_new && !is_lower, next);
                lower.push_if(is_new && is_lower, next);
            }
        }
        std::mem::swap(&mut open, &mut lower);
    }
    tier
}

/// The best room for a key within `reach` rooms of its door. In `ways`, every door must be shut.
fn hide_key(
    ways: &Ways,
    path: &CriticalPath,
    door: RoomId,
    reach: u32,
    occupied: &[RoomId],
    stream: &mut Stream,
) -> RoomId {
    let mut seen = vec![false; ways.land.count()];
    seen[door] = true;
    let mut found = vec![(door, 0)];
    let mut index = 0;
    while let Some(&(room, steps)) = found.get(index).filter(|&&(_, steps)| steps < reach) {
        let unseen = ways
            .from(room)
            .filter(|&next| !std::mem::replace(&mut seen[next], true));
        found.extend(unseen.map(|next| (next, steps + 1)));
        index += 1;
    }
    let worth = |&(room, steps): &(RoomId, u32)| {
        // If the shortest way from the dock to the key passes the door, the door is seen first.
        let door_seen_first = path.depth[room] == path.depth[door] + steps;
        20 * u32::from(!path.contains(room))
            + 12 * u32::from(!occupied.contains(&room))
            + 8 * u32::from(door_seen_first)
            + 4 * u32::from(ways.is_dead_end(room))
            + steps.min(3)
            + stream.below(3) as u32
    };
    found
        .into_iter()
        .max_by_key(worth)
        .map_or(door, |(room, _)| room)
}
