//! Stage 3: grow the land, split it into regions, open ways between rooms, and fit prefabs.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::seed::{Noise, Stream};

use crate::{
    Stage,
    hexes::{INNER_RADIUS, Side, Sides, centre},
    pipeline::{Grid, Land, Order, RoomId, Ways},
    record::Quota,
    rooms::{Exits, Prefab, Region},
    settings::Settings,
};

/// The width of a cove, in hexes, on an island of any size.
const COVE_HEXES: f32 = 1.6;
/// The width of a bay or a headland, in island radii.
const BAY_RADII: f32 = 0.5;

/// The boundary between two rooms.
#[derive(Clone, Copy)]
struct Wall {
    room: RoomId,
    side: Side,
    beyond: RoomId,
}

pub(super) fn raise_land(world: &mut World) {
    let (order, quota) = (world.resource::<Order>(), world.resource::<Quota>());
    let settings = &order.inputs.settings;
    let mut stream = order.stream(Stage::Regions);

    let mut land = Land::new(grow(
        quota.rooms,
        settings.ruggedness as f32,
        order.seed_of(Stage::Regions).noise("coast"),
    ));
    let mut ways = Ways::all_shut(&land);
    let regions = claim_regions(&mut ways, settings.region_size, &mut stream);
    let borders = open_extras(&mut ways, &regions, settings.extra_openings, &mut stream);
    join_regions(&mut ways, &regions, borders.clone(), &mut stream);
    wear_loops(&mut ways, &borders, settings, &mut stream);

    let (content, wetness) = (order.content.clone(), settings.wetness);
    let rooms = land.rooms().map(|room| {
        let exits = ways.exits[room];
        let fit = content.pick_fit(exits, wetness, &mut stream);
        (
            room,
            Region(regions[room]),
            Exits(exits),
            Prefab(fit.clone()),
        )
    });
    land.entities = world.spawn_batch(rooms).collect();
    world.insert_resource(land);
}

/// Picks the hexes of the land, as if flooding a bowl with a bumpy floor, lowest hex first. What
/// floods is land, so bumps become bays and hollows become headlands.
fn grow(count: u32, ruggedness: f32, noise: Noise) -> Vec<Hex> {
    // A disc of this radius, in hexes, holds more than `count`.
    let radius = (0.276 * count as f32).sqrt() + 1.0;
    let cove_share = (1.5 / radius).min(0.4);
    let height = |hex: Hex| {
        let point = centre(hex) / (2.0 * INNER_RADIUS);
        let bumps = noise
            .at(point / (radius * BAY_RADII) + 0.5)
            .lerp(noise.at(point / COVE_HEXES + 99.5), cove_share);
        point.length() / radius + ruggedness * bumps
    };
    // No hex of that disc is higher than 1 + ruggedness, so the flood stays within this reach.
    let reach = Hex::splat((1.16 * radius * (1.0 + ruggedness)) as i32 + 3);
    let mut seen = Grid::new(-reach, reach, false);
    seen[Hex::ZERO] = true;

    let mut frontier = BinaryHeap::from([Shore::new(0.0, Hex::ZERO)]);
    let mut hexes = Vec::with_capacity(count as usize);
    while hexes.len() < count as usize
        && let Some(lowest) = frontier.pop()
    {
        let hex = lowest.hex();
        hexes.push(hex);
        let unseen = Sides::matching(|side| !std::mem::replace(&mut seen[hex + side.step()], true));
        for next in unseen.iter().map(|side| hex + side.step()) {
            frontier.push(Shore::new(height(next), next));
        }
    }
    hexes
}

/// A hex at the edge of the flood, with its height. Both are packed into one number, so that a heap
/// compares them with no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shore(Reverse<u64>);

impl Shore {
    /// Makes each coordinate positive.
    const BIAS: i32 = 1 << 15;

    /// `height` must not be negative, since only then do floats sort as their bits do.
    fn new(height: f32, hex: Hex) -> Self {
        let [q, r] = [hex.x, hex.y].map(|coordinate| (coordinate + Self::BIAS) as u64);
        Self(Reverse(u64::from(height.to_bits()) << 32 | q << 16 | r))
    }

    fn hex(self) -> Hex {
        let Reverse(bits) = self.0;
        let [q, r] = [bits >> 16, bits].map(|field| i32::from(field as u16) - Self::BIAS);
        Hex::new(q, r)
    }
}

/// Spreads regions from random rooms. Each room is claimed through one opening, which makes a tree.
fn claim_regions(ways: &mut Ways, region_size: u32, stream: &mut Stream) -> Vec<u32> {
    const UNCLAIMED: u32 = u32::MAX;
    let land = ways.land;
    let count = land.count().div_ceil(region_size as usize);
    let mut growing = stream
        .deal(&mut land.rooms().collect::<Vec<_>>(), count)
        .to_vec();
    let mut regions = vec![UNCLAIMED; land.count()];
    for (region, &room) in growing.iter().enumerate() {
        regions[room] = region as u32;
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
            ways.open(room, side);
            regions[beyond] = regions[room];
            growing.push(beyond);
        }
    }
    regions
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
fn is_within(ways: &Ways, steps: u32, came_from: RoomId, room: RoomId, goal: RoomId) -> bool {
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
