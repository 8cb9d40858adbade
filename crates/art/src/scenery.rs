//! Everything that stands still on one hex, as one shape.

use bevy::math::{IVec2, Vec2};
use hexx::Hex;
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Atlas, Habitat, Site,
    hexes::{OUTER_RADIUS, centre},
    layout::{Footprint, Layout, OPENING_RADIUS, walls},
};

use super::{Models, Shape, coast::Coast, pier::pier, walls::WallBuilder};

/// Metres across a stretch of wall that is all cliff or all thicket, or of one height.
const STRETCH_METRES: f32 = 16.0;
const THICKET_BELOW: f32 = 0.32;

/// The result has the middle of the hex as its origin.
pub fn scenery(atlas: &Atlas, hex: Hex, models: &Models) -> Shape {
    let stream = atlas
        .island
        .seed
        .noise("scenery")
        .stream_at(IVec2::new(hex.x, hex.y));
    let mut builder = WallBuilder {
        models,
        habitat: atlas.habitat(),
        stream,
    };
    let mut shape = Shape::default();
    if let Some(site) = atlas.site(hex) {
        shape += dress_walls(atlas, site, &mut builder);
        for obstacle in &site.layout.interior.obstacles {
            shape += models.obstacle(
                obstacle.kind,
                obstacle.footprint.moved(|point| site.rotation.apply(point)),
                &mut builder,
            );
        }
    }
    let (dock_room, dock_side) = atlas.dock;
    if hex == dock_room + dock_side.step() {
        shape += pier(&mut builder.stream)
            .along(dock_side.outward())
            .on(-dock_side.midpoint(), 0.0);
    }
    let coast = Coast::around(atlas, hex);
    for decoration in atlas.decorations(hex) {
        let height = Coast::height(coast.offshore(decoration.place.in_world()));
        shape += models
            .plant(
                decoration.kind,
                &builder.habitat.palette,
                &mut builder.stream,
            )
            .on(decoration.place.at(), height);
    }
    shape
}

/// The walls and obstacles of a layout that is on no island.
pub fn lone_room(layout: &Layout, habitat: &Habitat, models: &Models) -> Shape {
    let mut builder = WallBuilder {
        models,
        habitat,
        stream: Seed::from(0).stream("scenery"),
    };
    let mut shape: Shape = walls(layout.open)
        .map(|wall| builder.cliff(wall, 2.0))
        .sum();
    for obstacle in &layout.interior.obstacles {
        shape += models.obstacle(obstacle.kind, obstacle.footprint, &mut builder);
    }
    shape
}

fn dress_walls(atlas: &Atlas, site: Site, builder: &mut WallBuilder) -> Shape {
    let hex = site.room.hex;
    // Rooms share their walls and corners, and the first room to touch one dresses it.
    let is_ours = |offset: Vec2| {
        let touches =
            |other: Hex| (centre(other) - centre(hex)).distance(offset) < OUTER_RADIUS + 0.1;
        let is_earlier =
            |other: Hex| (other.y, other.x) < (hex.y, hex.x) && atlas.room(other).is_some();
        !hex.all_neighbors()
            .into_iter()
            .any(|other| touches(other) && is_earlier(other))
    };
    let noise = atlas.island.seed.noise("walls");
    let mut shape = Shape::default();
    for wall in walls(site.layout.open).map(|wall| wall.moved(|point| site.rotation.apply(point))) {
        if !is_ours(wall.middle()) {
            continue;
        }
        let place = (centre(hex) + wall.middle()) / STRETCH_METRES;
        // The ends of a side are buried in its corners.
        let showing = wall.moved(|end| end.lerp(wall.middle(), 0.6));
        shape += if noise.at(place * 1.7 + 50.0) < THICKET_BELOW {
            builder.thicket(showing)
        } else {
            builder.cliff(showing, 2.0 + 1.5 * noise.at(place))
        };
    }
    for side in site
        .room
        .exits
        .iter()
        .filter(|side| is_ours(side.midpoint()))
    {
        if atlas
            .room(hex + side.step())
            .is_some_and(|beyond| beyond.region != site.room.region)
        {
            let half = side.outward().perp() * OPENING_RADIUS;
            shape += builder.rubble(Footprint {
                from: side.midpoint() - half,
                to: side.midpoint() + half,
                radius: 1.3,
            });
        }
    }
    shape
}
