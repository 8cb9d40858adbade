//! Stage 5: run a path from the open sea to the furthest room, and place the prizes by it.

use bevy::prelude::*;
use tumbletide_base::{files::Name, seed::Stream};

use super::branches::Branches;
use crate::{
    Stage,
    content::Dealer,
    hexes::{Side, Sides},
    pipeline::{
        Grid, Land, Order, Relief, ReliefQuery, RoomId, Ways,
        parts::{BeachCap, CriticalPath},
    },
    record::{Dock, Quota, Size},
    rooms::{Exits, HoldsTablet, Prefab, SpecialRoom},
};

/// A room's appeal as a place for a prize grows with its distance from the path, up to this many
/// rooms.
const LONGEST_DETOUR: u32 = 4;
/// What a room's appeal loses for each step that a detour to it would walk twice.
const RETRACING_COST: i64 = 110;

pub(super) fn trace_path(
    mut commands: Commands,
    order: Res<Order>,
    land: Res<Land>,
    caps: Query<&BeachCap>,
    (exits, relief): (Query<(&RoomId, &Exits)>, ReliefQuery),
    prefabs: Query<&Prefab>,
) {
    let mut stream = order.stream(Stage::CriticalPath);
    let ways = Ways::of(&land, &exits);
    let relief = Relief::of(&land, &relief);
    let mut moorings = moorings(&land, &open_sea(&land, caps));
    // A second exit lets the way home be another than the way out.
    let drawback = |&(room, _): &(RoomId, Side)| {
        (
            relief.levels[room],
            relief.is_in_landmark(room),
            ways.is_dead_end(room),
        )
    };
    let least = moorings.iter().map(drawback).min();
    moorings.retain(|mooring| Some(drawback(mooring)) == least);
    let &(start, side) = stream
        .pick(&moorings)
        .expect("the northernmost room faces the open sea");

    // No critter starts here, so it is where the zone's ground can be learnt in safety.
    let (open, wetness) = (ways.exits[start].with(side), order.inputs.settings.wetness);
    let fit = Dealer::new(&order.content, &order.inputs.zone_name(), wetness)
        .after(prefabs.iter().map(|it| &it.0.prefab))
        .favouring(open, |prefab| {
            prefab.has_underfoot && (wetness < 1.0 || prefab.has_pool)
        })
        .deal(open, &mut stream);
    commands.entity(land.entities[start]).insert(Prefab(fit));

    let dock = Dock {
        hex: land.hex(start) + side.step(),
        room: land.hex(start),
    };
    commands.insert_resource(path_from(&ways, dock, start, None));
}

/// A sketch may have placed some already.
pub(super) fn place_prizes(
    mut commands: Commands,
    order: Res<Order>,
    (size, quota): (Res<Size>, Res<Quota>),
    prefabs: Query<&Prefab>,
    (land, path): (Res<Land>, Res<CriticalPath>),
    (held, built): (
        Query<&RoomId, With<HoldsTablet>>,
        Query<(&RoomId, &SpecialRoom)>,
    ),
    (exits, relief): (Query<(&RoomId, &Exits)>, ReliefQuery),
) {
    let (ways, relief) = (Ways::of(&land, &exits), Relief::of(&land, &relief));
    let mut stream = order.seed_of(Stage::CriticalPath).stream("prizes");
    let mut sites = Sites::survey(&ways, &relief, &path, &mut stream);
    let (mut tablets, sketch) = (vec![path.end()], &order.inputs.sketch);
    tablets.extend(held.iter().filter(|&&room| room != path.end()));
    (tablets.iter().chain(built.iter().map(|it| it.0))).for_each(|&room| sites.spoil(room));
    let is_free = |room| !tablets.contains(&room) && !sketch.bars_tablet(land.hex(room));
    let missing = (quota.tablets as usize).saturating_sub(tablets.len());
    tablets.extend(sites.spread(missing, path.steps(), is_free));
    for room in tablets {
        commands.entity(land.entities[room]).insert(HoldsTablet);
    }
    // A set piece can't take the place of a landmark, and no player has to fetch its reward.
    sites.0.retain(|site| !relief.is_in_landmark(site.room));
    for site in &mut sites.0 {
        site.appeal += RETRACING_COST * i64::from(site.retraced);
    }
    let is_missing = |name: &&Name| built.iter().all(|(_, it)| it.name != **name);
    let names: Vec<_> = size.specials.iter().filter(is_missing).collect();
    let is_free = |room| !built.contains(land.entities[room]) && !sketch.furnishes(land.hex(room));
    let mut dealt = Vec::new();
    for (room, name) in (sites.spread(names.len(), path.steps(), is_free).into_iter()).zip(names) {
        let mut entity = commands.entity(land.entities[room]);
        entity.insert(SpecialRoom {
            name: name.clone(),
            rotation: None,
        });
        // A set piece turns with its prefab, so that must be one that is drawn for these exits.
        let prefab = prefabs.get(entity.id()).ok();
        let entry = prefab.and_then(|it| order.content.prefab(&it.0.prefab).ok());
        if entry.is_some_and(|it| it.open.is_none()) {
            let (open, zone) = (ways.exits[room], order.inputs.zone_name());
            let fit = Dealer::new(&order.content, &zone, 0.5)
                .after(prefabs.iter().map(|it| &it.0.prefab).chain(&dealt))
                .favouring(open, |prefab| prefab.open.is_some())
                .deal(open, &mut stream);
            dealt.push(fit.prefab.clone());
            entity.insert(Prefab(fit));
        }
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

pub(crate) fn moorings_of(land: &Land) -> Vec<(RoomId, Side)> {
    moorings(land, &open_sea(land, &super::caps(land)))
}

/// With no `goal`, it leads to the furthest room.
pub(crate) fn path_from(
    ways: &Ways,
    dock: Dock,
    start: RoomId,
    goal: Option<RoomId>,
) -> CriticalPath {
    let visits = ways.flood(&[start]);
    let mut depth = vec![0; visits.len()];
    for visit in &visits {
        depth[visit.room] = visit.steps;
    }
    let goal = goal.or(visits.last().map(|visit| visit.room));
    let back = |&room: &RoomId| ways.from(room).find(|&next| depth[next] < depth[room]);
    let mut rooms: Vec<_> = std::iter::successors(goal, back).collect();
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
    /// The steps that would be walked twice, if a passage could be laid through any of its walls.
    retraced: u32,
}

impl Sites {
    fn survey(ways: &Ways, relief: &Relief, path: &CriticalPath, stream: &mut Stream) -> Self {
        let branches = Branches::of(ways, path);
        let site = |room: RoomId| {
            let beside = (ways.land.through(room, Sides::ALL).map(|(_, next)| next))
                .filter(|&next| relief.levels[next] <= relief.levels[room] + 1);
            let retraced = branches.least_retraced(room, beside, path.steps());
            let appeal = 40 * branches[room].steps.min(LONGEST_DETOUR)
                + 60 * u32::from(ways.is_dead_end(room))
                // A prize by the dock leaves no place for a door before it.
                + 200 * branches[room].turning.min(2);
            Site {
                room,
                turning: branches[room].turning,
                appeal: i64::from(appeal) + stream.below(40) as i64
                    - RETRACING_COST * i64::from(retraced),
                retraced,
            }
        };
        let rooms = ways.land.rooms().filter(|&room| room != path.rooms[0]);
        Self(rooms.map(site).collect())
    }

    /// Picks `count` different rooms, spread evenly along the path. A room that already has a prize
    /// is a last resort.
    fn spread(
        &mut self,
        count: usize,
        steps: u32,
        is_free: impl Fn(RoomId) -> bool,
    ) -> Vec<RoomId> {
        let (count, steps) = (count as i64, i64::from(steps));
        let mut picked = Vec::new();
        for index in 1..=count {
            let ideal = steps * index / (count + 1);
            let worth =
                |site: &&Site| site.appeal * steps - 400 * (i64::from(site.turning) - ideal).abs();
            let free = self
                .0
                .iter()
                .filter(|site| !picked.contains(&site.room) && is_free(site.room));
            if let Some(room) = free.max_by_key(worth).map(|site| site.room) {
                self.spoil(room);
                picked.push(room);
            }
        }
        picked
    }

    fn spoil(&mut self, room: RoomId) {
        if let Some(site) = self.0.iter_mut().find(|site| site.room == room) {
            site.appeal -= 1_000_000;
        }
    }
}
