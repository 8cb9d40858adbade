//! Water that stands or runs in its course for good. It is drawn apart from its room, since it can be
//! seen through.

use bevy::math::{Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{Dungeon, RoomId, plan::PropKind};

use super::{Grain, masonry::tiled};
use crate::{
    Shape,
    dyes::MASONRY,
    primitives::{around, ball, bough, lathe},
};

/// The width and depth of a flood, which covers a chamber's floor to the ankle.
pub(super) const FLOOD_METRES: [f32; 2] = [9.0, 0.14];
const WATER: u32 = 0x38_a0_b0;
const OPACITY: f32 = 0.7;
/// The water's shader draws glow as foam.
const RUNNING_FOAM: f32 = 0.4;
const LEAPING_FOAM: f32 = 0.8;

pub fn waters(dungeon: &Dungeon, id: RoomId) -> Shape {
    let (room, colour) = (&dungeon.rooms[id.0], Colour::hex(WATER));
    let mut shape = Shape::default();
    let tops = room.waters.iter().flat_map(|solid| &solid.faces);
    for top in tops.filter(|face| face.normal.y > -0.5) {
        for tile in tiled(top.clone(), room.middle) {
            tile.triangles().for_each(|it| shape.triangle(it, colour));
        }
    }
    shape = shape.glowing(RUNNING_FOAM);
    for prop in &room.props {
        let size = prop.size.map_or(1.0, |size| size.0);
        let water = match prop.kind {
            PropKind::Flood => sheet(colour.shade(0.15)).stretched(size, 1.0, size),
            PropKind::Spring => fountain(colour).scaled(size),
            _ => continue,
        };
        shape += water.fixed(*prop.at, prop.on);
    }
    shape.each(|vertex| vertex.opacity = OPACITY)
}

fn sheet(colour: Colour) -> Shape {
    let (mut shape, [side, depth]) = (Shape::default(), FLOOD_METRES);
    let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
    shape.quad(
        corners.map(|(x, z)| vec3(x * side, depth, z * side)),
        colour,
    );
    shape
}

fn fountain(colour: Colour) -> Shape {
    let arc = [
        vec3(0.0, 0.1, 0.0),
        vec3(0.05, 0.5, 0.0),
        vec3(0.18, 0.55, 0.0),
        vec3(0.36, 0.1, 0.0),
    ];
    lathe(12, &[(0.6, 0.0), (0.6, 0.1)], colour).glowing(RUNNING_FOAM)
        + around(5, |_| bough(&arc, [0.07, 0.03], colour)).glowing(LEAPING_FOAM)
}

/// The ring of stones round a spring.
pub(super) fn spring(stream: &mut Stream) -> Shape {
    let stone = |_| {
        let colour = Colour::hex(MASONRY).shade(stream.between(0.4, 0.7));
        (ball(0.17, colour).lumpy(Vec3::splat(0.04), stream)).at(0.68, 0.04, 0.0)
    };
    around(13, stone).grained(Grain::Rough)
}
