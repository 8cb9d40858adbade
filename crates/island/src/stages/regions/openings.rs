//! Splits the land into regions, and opens ways between its rooms.

use tumbletide_base::seed::Stream;

use crate::{
    hexes::{Side, Sides},
    pipeline::{RoomId, Ways},
    settings::Settings,
};

const UNCLAIMED: u32 = u32::MAX;

/// The boundary between two rooms.
#[derive(Clone, Copy)]
struct Wall {
    room: RoomId,
    side: Side,
    beyond: RoomId,
}

/// Joins every room to every other, and gives each one's region.
pub(super) fn open_ways(ways: &mut Ways, settings: &Settings, stream: &mut Stream) -> Vec<u32> {
    let regions = claim_regions(ways, settings.region_size, stream);
    let borders = open_extras(ways, &regions, settings.extra_openings, stream);
    join_regions(ways, &regions, borders.clone(), stream);
    wear_loops(ways, &borders, settings, stream);
    regions
}

/// Spreads regions from random rooms. Each room is claimed through one opening, which makes a tree.
fn claim_regions(ways: &mut Ways, region_size: u32, stream: &mut Stream) -> Vec<u32> {
    let land = ways.land;
    let count = land.count().div_ceil(region_size as usize);
    let starts = stream
        .deal(&mut land.rooms().collect::<Vec<_>>(), count)
        .to_vec();
    let mut regions = vec![UNCLAIMED; land.count()];
    let mut growing = Vec::new();
    for room in starts {
        if regions[room] == UNCLAIMED {
            let region = growing.last().map_or(0, |&last| regions[last] + 1);
            claim(ways, &mut regions, &mut growing, room, region);
        }
    }
    while !growing.is_empty() {
        let index = stream.below(growing.len());
        let room = growing[index];
        let around = land.around(room);
        let unclaimed = Sides::matching(|side| regions[around[side as usize]] == UNCLAIMED);
        let choices = unclaimed.count() as usize;
        if choices <= 1 {
            growing.swap_remove(index);
        }
        if let Some(side) = unclaimed.iter().nth(stream.below(choices.max(1))) {
            let beyond = around[side as usize];
            let region = regions[room];
            claim(ways, &mut regions, &mut growing, beyond, region);
            ways.open(room, side);
        }
    }
    regions
}

/// Claims a room, and with it the other hexes of a large room, which are open to it already.
fn claim(
    ways: &Ways,
    regions: &mut Vec<u32>,
    growing: &mut Vec<RoomId>,
    room: RoomId,
    region: u32,
) {
    regions[room] = region;
    growing.push(room);
    for next in ways.from(room) {
        if regions[next] == UNCLAIMED {
            claim(ways, regions, growing, next, region);
        }
    }
}

/// Opens a few more walls inside regions, and returns the walls between regions.
fn open_extras(ways: &mut Ways, regions: &[u32], chance: f64, stream: &mut Stream) -> Vec<Wall> {
    // Three sides of each room cover every wall once.
    let eastward = Sides::from_iter([Side::NorthEast, Side::SouthEast, Side::South]);
    let land = ways.land;
    let mut borders = Vec::with_capacity(2 * land.count());
    for room in land.rooms() {
        for (side, beyond) in land.through(room, eastward.without(ways.exits[room])) {
            if regions[room] != regions[beyond] {
                borders.push(Wall { room, side, beyond });
            } else if stream.chance(chance) {
                ways.open(room, side);
            }
        }
    }
    borders
}

/// Kruskal's method: wears down just enough borders to join every region.
fn join_regions(ways: &mut Ways, regions: &[u32], mut borders: Vec<Wall>, stream: &mut Stream) {
    let count = regions.iter().max().map_or(0, |last| last + 1);
    let mut leaders: Vec<u32> = (0..count).collect();
    stream.shuffle(&mut borders);
    for wall in borders {
        let [here, there] = [wall.room, wall.beyond].map(|room| {
            let mut region = regions[room] as usize;
            while leaders[region] as usize != region {
                leaders[region] = leaders[leaders[region] as usize];
                region = leaders[region] as usize;
            }
            region
        });
        if here != there {
            leaders[here.max(there)] = here.min(there) as u32;
            ways.open(wall.room, wall.side);
        }
    }
}

/// Wears down more borders, but only where that saves a long walk.
fn wear_loops(ways: &mut Ways, borders: &[Wall], settings: &Settings, stream: &mut Stream) {
    // Unless wear is turned off, the first such border always goes, so that small islands get a
    // loop.
    let mut owes_loop = settings.wall_wear > 0.0;
    // Go row by row from a random border, since any other order misses the cache on a large island.
    let (earlier, later) = borders.split_at(stream.below(borders.len().max(1)));
    for wall in later.iter().chain(earlier) {
        let worn = stream.chance(settings.wall_wear) || owes_loop;
        if worn
            && !is_within(
                ways,
                settings.shortest_loop - 2,
                wall.room,
                wall.room,
                wall.beyond,
            )
        {
            ways.open(wall.room, wall.side);
            owes_loop = false;
        }
    }
}

/// Whether a walk of at most `steps` leads from `room` to `goal`, without turning straight back.
pub(crate) fn is_within(
    ways: &Ways,
    steps: u32,
    came_from: RoomId,
    room: RoomId,
    goal: RoomId,
) -> bool {
    let in_reach = ways
        .land
        .hex(room)
        .unsigned_distance_to(ways.land.hex(goal))
        <= steps;
    room == goal
        || in_reach
            && ways
                .from(room)
                .any(|next| next != came_from && is_within(ways, steps - 1, room, next, goal))
}
