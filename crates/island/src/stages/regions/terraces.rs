//! Raises the land in terraces, from one beach to a summit.

use tumbletide_base::seed::Stream;

use crate::{
    hexes::Side,
    pipeline::{Land, Relief, RoomId, Ways},
};

/// The share of the walk to the summit that is at the level of the beach, where the tide reaches.
const LOWLAND_SHARE: f32 = 0.3;

/// The room that lies furthest out in some direction, and so faces the open sea.
pub(crate) fn pick_beach(land: &Land, stream: &mut Stream) -> RoomId {
    let way = Side::ALL[stream.below(Side::ALL.len())]
        .step()
        .to_cubic_array();
    let reach = |&room: &RoomId| {
        let place = land.hex(room).to_cubic_array();
        place.iter().zip(way).map(|(at, way)| at * way).sum::<i32>()
    };
    land.rooms().max_by_key(reach).expect("there is land")
}

/// A room's level grows with the walk to it from the beach. So the way out climbs, and a wall
/// between two branches is often a cliff that faces home.
pub(crate) fn raise(relief: &mut Relief, ways: &Ways, beach: RoomId, top: u8) {
    if top == 0 {
        return;
    }
    let visits = ways.flood(&[beach]);
    let longest = visits.last().map_or(1, |visit| visit.steps) as f32;
    for visit in &visits {
        let climbed = (visit.steps as f32 / longest - LOWLAND_SHARE) / (1.0 - LOWLAND_SHARE);
        relief.levels[visit.room] = (climbed * (f32::from(top) + 0.3)).ceil().min(top.into()) as u8;
    }
    relief.settle(ways);
}
