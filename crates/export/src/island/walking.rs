//! The ground of an island that can be walked to from the boat, through its exits and open doors.

use std::collections::HashSet;

use bevy::math::{IVec2, Vec2};
use pathfinding::prelude::bfs_reach;
use tumbletide_art::Shape;
use tumbletide_island::{
    Atlas, Occupant, Site,
    hexes::{OUTER_RADIUS, Side, Sides, centre, hex_at},
    layout::{BREAKABLE_RADIUS, Footprint, WALKER_RADIUS},
    pier::BOAT_METRES,
    terrain::nearest_side,
};

use crate::walking_surface::{CORNERS, TILE_METRES, middle_of, surface, tile_at};

/// With its middle this far from every solid, all of a tile can be stood on.
const CLEAR_METRES: f32 = WALKER_RADIUS + TILE_METRES * 0.71;
/// Half the width of the way along the pier.
const PIER_METRES: f32 = 0.8;

pub(super) fn walking_surface(atlas: &Atlas, sites: &[Site]) -> Shape {
    let pier = Footprint {
        from: atlas.on_pier(-1.0),
        to: atlas.on_pier(BOAT_METRES),
        radius: PIER_METRES,
    };
    let mut tiles: HashSet<IVec2> = around(pier.middle(), BOAT_METRES)
        .filter(|&it| pier.distance(middle_of(it)) < 0.0)
        .collect();
    for &site in sites {
        tiles.extend(clear_tiles(atlas, site).chain(proved_tiles(site)));
    }
    let beside = |&tile: &IVec2| {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .map(|step| tile + step)
            .into_iter()
            .filter(|it| tiles.contains(it))
    };
    let heights = |tile: IVec2| {
        CORNERS.map(|corner| atlas.height_at((tile + corner).as_vec2() * TILE_METRES))
    };
    surface(bfs_reach(tile_at(pier.to), beside).map(|tile| (tile, heights(tile))))
}

fn around(middle: Vec2, metres: f32) -> impl Iterator<Item = IVec2> {
    let (low, high) = (tile_at(middle - metres), tile_at(middle + metres));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

/// A passage that is no exit is left out, since it can't always be passed both ways.
fn clear_tiles(atlas: &Atlas, site: Site) -> impl Iterator<Item = IVec2> {
    let hex = site.room.hex;
    let breakables = atlas
        .spawns(hex)
        .filter(|(_, it)| matches!(it.occupant, Occupant::Breakable(_)));
    let solids: Vec<_> = (site.layout.solids().map(|it| site.place(it)))
        .chain(breakables.map(|(_, it)| Footprint::disc(it.place.in_world(), BREAKABLE_RADIUS)))
        .collect();
    around(centre(hex), OUTER_RADIUS).filter(move |&tile| {
        let at = middle_of(tile);
        let (nearest, depth) = nearest_side(at - centre(hex));
        let is_way = site.room.exits.contains(nearest) || atlas.dock == (hex, nearest);
        hex_at(at) == hex
            && (is_way || depth > CLEAR_METRES)
            && solids.iter().all(|it| it.distance(at) > CLEAR_METRES)
    })
}

/// The tiles under the routes that the room was proved by. A gap that is too narrow for a whole tile is
/// crossed by these.
fn proved_tiles(site: Site) -> impl Iterator<Item = IVec2> {
    let (layout, spots) = (site.layout, &site.layout.interior.spots);
    let is_passage = move |side| site.room.mouths.contains(side) && !site.room.exits.contains(side);
    let ways = Sides::ALL
        .iter()
        .filter(move |&side| layout.open.contains(side) && !is_passage(side.turned(site.rotation)));
    let ends = ways
        .map(Side::midpoint)
        .chain(spots.crew.iter().chain(&spots.loot).copied())
        .chain([spots.key]);
    ends.flat_map(move |end| {
        let route = [spots.tablet]
            .into_iter()
            .chain(layout.navigation.route(spots.tablet, end));
        let route: Vec<_> = route.map(|it| site.to_world(it)).collect();
        let points = route
            .windows(2)
            .flat_map(|pair| (0..=4_u8).map(|step| pair[0].lerp(pair[1], f32::from(step) / 4.0)));
        let tiles: Vec<_> = points.map(tile_at).collect();
        // Two tiles that meet only at a corner are joined by a third.
        let joined = tiles
            .windows(2)
            .flat_map(|pair| [pair[0], IVec2::new(pair[0].x, pair[1].y), pair[1]]);
        joined.collect::<Vec<_>>()
    })
}
