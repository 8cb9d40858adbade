//! Everything that stands still on one hex, as one shape.

use bevy::math::{IVec2, Vec2};
use hexx::Hex;
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Atlas, Habitat, Site,
    hexes::{OUTER_RADIUS, centre, hex_at},
    layout::{Footprint, Layout, OPENING_RADIUS},
    terrain::Join,
};

use super::{
    Models, Shape, challenges, coast::Coast, pier::pier, underfoot, walls::WallBuilder,
    works::works,
};

/// Metres across a stretch of wall that is all cliff or all thicket, or of one height.
const STRETCH_METRES: f32 = 16.0;
const THICKET_BELOW: f32 = 0.32;

/// The result has the middle of the hex, at the height of level 0, as its origin.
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
        shape += dress_walls(atlas, site, &mut builder) + works(atlas, hex);
        let yaw = site.rotation.yaw_radians();
        shape += (interior(site.layout, &mut builder, yaw)).at(0.0, site.room.height(), 0.0);
    }
    let (dock_room, dock_side) = atlas.dock;
    if hex == dock_room + dock_side.step() {
        shape += pier(&mut builder.stream)
            .along(dock_side.outward())
            .on(-dock_side.midpoint(), 0.0);
    }
    let coast = Coast::around(atlas, hex);
    for decoration in atlas.decorations(hex) {
        let height = coast.height_of_plant(atlas, decoration.place.in_world());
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

/// The walls and the interior of a layout that is on no island.
pub fn lone_room(layout: &Layout, habitat: &Habitat, models: &Models) -> Shape {
    let mut builder = WallBuilder {
        models,
        habitat,
        stream: Seed::from(0).stream("scenery"),
    };
    let walls: Shape = (layout.walls().map(|wall| builder.cliff(wall, 2.0))).sum();
    walls + interior(layout, &mut builder, 0.0)
}

/// Models keep facing the camera, and only their places are turned by `yaw` radians.
fn interior(layout: &Layout, builder: &mut WallBuilder, yaw: f32) -> Shape {
    let turn = |point| Vec2::from_angle(-yaw).rotate(point);
    let (interior, palette) = (&layout.interior, builder.habitat.palette);
    // What reaches over several hexes of a landmark is drawn by the one that holds its middle.
    let is_ours = |it: Footprint| interior.inner.is_empty() || hex_at(it.middle()) == Hex::ZERO;
    let mut shape = challenges::fixed(interior, &palette, turn);
    for obstacle in interior.obstacles.iter().filter(|it| is_ours(it.footprint)) {
        shape += (builder.models).obstacle(obstacle.kind, obstacle.footprint.moved(turn), builder);
    }
    for (layer, patch) in interior
        .underfoot
        .iter()
        .enumerate()
        .filter(|it| is_ours(it.1.footprint))
    {
        shape += underfoot::still(
            patch.kind,
            patch.footprint.moved(turn),
            layer,
            &palette,
            &mut builder.stream,
        );
    }
    shape
}

fn dress_walls(atlas: &Atlas, site: Site, builder: &mut WallBuilder) -> Shape {
    let hex = site.room.hex;
    let touching = |offset: Vec2| {
        (hex.range(1))
            .filter(move |&it| (centre(it) - centre(hex)).distance(offset) < OUTER_RADIUS + 0.1)
    };
    // Rooms share their walls and corners, and the first room to touch one dresses it.
    let is_ours = |offset: Vec2| {
        !touching(offset)
            .any(|other| (other.y, other.x) < (hex.y, hex.x) && atlas.room(other).is_some())
    };
    let noise = atlas.island.seed.noise("walls");
    let mut shape = Shape::default();
    for wall in (site.layout.walls()).map(|wall| wall.moved(|point| site.rotation.apply(point))) {
        if !is_ours(wall.middle()) {
            continue;
        }
        let place = (centre(hex) + wall.middle()) / STRETCH_METRES;
        let floors = touching(wall.middle()).map(|it| atlas.floor(it));
        let (low, high) = floors.fold((f32::MAX, 0.0), |(low, high), it| {
            (it.min(low), it.max(high))
        });
        // The ends of a side are buried in its corners.
        let showing = wall.moved(|end| end.lerp(wall.middle(), 0.6));
        let is_by_channel = touching(wall.middle()).any(|it| {
            let mut openings = atlas
                .crossings(it)
                .filter(|it| it.passage.kind.tide().is_some())
                .flat_map(tumbletide_island::Crossing::openings);
            openings.any(|(at, _)| at.distance(centre(hex) + wall.middle()) < OUTER_RADIUS * 0.6)
        });
        let dressed = if high > low {
            builder.scarp(showing, high - low)
        } else if noise.at(place * 1.7 + 50.0) < THICKET_BELOW && !is_by_channel {
            builder.thicket(showing)
        } else {
            builder.cliff(showing, 2.0 + 1.5 * noise.at(place))
        };
        shape += dressed.at(0.0, low, 0.0);
    }
    for side in (site.room.exits.iter()).filter(|side| is_ours(side.midpoint())) {
        let is_worn = atlas
            .room(hex + side.step())
            .is_some_and(|beyond| beyond.region != site.room.region);
        if is_worn && atlas.join(hex, side) == Join::Level {
            let half = side.outward().perp() * OPENING_RADIUS;
            let opening = Footprint {
                from: side.midpoint() - half,
                to: side.midpoint() + half,
                radius: 1.3,
            };
            shape += builder.rubble(opening).at(0.0, site.room.height(), 0.0);
        }
    }
    shape
}
