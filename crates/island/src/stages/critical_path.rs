//! Stage 5: run a path from the open sea to the furthest room, and place the prizes by it.

use bevy::prelude::*;
use tumbletide_base::seed::Stream;

use crate::{
    Stage,
    hexes::Side,
    pipeline::{
        Grid, Land, Order, RoomId, Visit, Ways,
        parts::{BeachCap, CriticalPath},
    },
    record::{Dock, Quota, Size},
    rooms::{Exits, HoldsTablet, Prefab, SpecialRoom},
};

/// A room's appeal as a place for a prize grows with its distance from the path, up to this many
/// rooms.
const LONGEST_DETOUR: u32 = 4;

pub(super) fn trace_path(
    mut commands: Commands,
    order: Res<Order>,
    land: Res<Land>,
    caps: Query<&BeachCap>,
    exits: Query<(&RoomId, &Exits)>,
) {
    let mut stream = order.stream(Stage::CriticalPath);
    let ways = Ways::of(&land, &exits);
    let moorings = moorings(&land, &open_sea(&land, caps));
    let &(start, side) = stream
        .pick(&moorings)
        .expect("the northernmost room faces the open sea");

    let (open, wetness) = (ways.exits[start].with(side), order.inputs.settings.wetness);
    let fit = order.content.pick_fit(open, wetness, &mut stream);
    commands
        .entity(land.entities[start])
        .insert(Prefab(fit.clone()));

    let dock = Dock {
        hex: land.hex(start) + side.step(),
        room: land.hex(start),
    };
    commands.insert_resource(path_to_furthest(&ways, dock, start));
}

pub(super) fn place_prizes(
    mut commands: Commands,
    order: Res<Order>,
    size: Res<Size>,
    quota: Res<Quota>,
    land: Res<Land>,
    path: Res<CriticalPath>,
    exits: Query<(&RoomId, &Exits)>,
) {
    let mut sites = Sites::survey(
        &Ways::of(&land, &exits),
        &path,
        &mut order.seed_of(Stage::CriticalPath).stream("prizes"),
    );
    let last = path.rooms[path.rooms.len() - 1];
    let mut tablets = vec![last];
    sites.spoil(last);
    tablets.extend(sites.spread(quota.tablets as usize - 1, path.steps()));
    for room in tablets {
        commands.entity(land.entities[room]).insert(HoldsTablet);
    }
    for (room, name) in sites
        .spread(size.specials.len(), path.steps())
        .into_iter()
        .zip(&size.specials)
    {
        commands.entity(land.entities[room]).insert(SpecialRoom {
            name: name.clone(),
            rotation: None,
        });
    }
}

/// The hexes that touch a beach from the open sea. They form one ring, which no lagoon is on.
fn open_sea<'a>(land: &Land, caps: impl IntoIterator<Item = &'a BeachCap>) -> Grid<bool> {
    let caps: Vec<_> = caps.into_iter().map(|cap| cap.hex).collect();
    let mut unvisited = land.grid_of(false);
    for next in caps.iter().flat_map(|cap| cap.all_neighbors()) {
        unvisited[next] = true;
    }
    // Beaches ring the land, so blocking them alone keeps the flood fill at sea.
    for &cap in &caps {
        unvisited[cap] = false;
    }
    let mut sea = land.grid_of(false);
    let northmost = caps.iter().min_by_key(|cap| cap.y);
    let mut open = Vec::from_iter(northmost.map(|&cap| cap + Side::North.step()));
    while let Some(hex) = open.pop() {
        sea[hex] = true;
        for next in hex.all_neighbors() {
            if sea.covers(next) && std::mem::take(&mut unvisited[next]) {
                open.push(next);
            }
        }
    }
    sea
}

/// The sides of rooms from which a pier would point straight at the open sea.
fn moorings(land: &Land, sea: &Grid<bool>) -> Vec<(RoomId, Side)> {
    let edges = land
        .rooms()
        .flat_map(|room| land.coast(room).iter().map(move |side| (room, side)));
    edges
        .filter(|&(room, side)| sea[land.hex(room) + side.step() * 2])
        .collect()
}

fn path_to_furthest(ways: &Ways, dock: Dock, start: RoomId) -> CriticalPath {
    let visits = ways.flood(&[start]);
    let mut depth = vec![0; visits.len()];
    for visit in &visits {
        depth[visit.room] = visit.steps;
    }
    let furthest = visits.last().map(|visit| visit.room);
    let back = |&room: &RoomId| ways.from(room).find(|&next| depth[next] < depth[room]);
    let mut rooms: Vec<_> = std::iter::successors(furthest, back).collect();
    rooms.reverse();
    CriticalPath { dock, rooms, depth }
}

/// Every room but the dock's, as a place for a prize.
struct Sites(Vec<Site>);

struct Site {
    room: RoomId,
    /// The step of the critical path at which the player turns off for this room.
    turning: u32,
    appeal: i64,
}

impl Sites {
    fn survey(ways: &Ways, path: &CriticalPath, stream: &mut Stream) -> Self {
        let site = |&Visit { room, start, steps }: &Visit| {
            let appeal = 30 * steps.min(LONGEST_DETOUR) + 100 * u32::from(ways.is_dead_end(room));
            Site {
                room,
                turning: start,
                appeal: i64::from(appeal) + stream.below(40) as i64,
            }
        };
        Self(ways.flood(&path.rooms)[1..].iter().map(site).collect())
    }

    /// Picks `count` different rooms, spread evenly along the path. A room that already has a prize
    /// is a last resort.
    fn spread(&mut self, count: usize, steps: u32) -> Vec<RoomId> {
        let (count, steps) = (count as i64, i64::from(steps));
        let mut picked = Vec::new();
        for index in 1..=count {
            let ideal = steps * index / (count + 1);
            let worth =
                |site: &&Site| site.appeal * steps - 400 * (i64::from(site.turning) - ideal).abs();
            let free = self.0.iter().filter(|site| !picked.contains(&site.room));
            if let Some(room) = free.max_by_key(worth).map(|site| site.room) {
                self.spoil(room);
                picked.push(room);
            }
        }
        picked
    }

    fn spoil(&mut self, room: RoomId) {
        if let Some(site) = self.0.iter_mut().find(|site| site.room == room) {
            site.appeal -= 10_000;
        }
    }
}
