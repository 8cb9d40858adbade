//! Rooms and movers, from the same solids that give their colliders.

use bevy::math::Vec3;
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{
    Convex, Dungeon, Fixing, Polygon, RoomId,
    plan::{Look, Prop},
};

use super::{Grain, creatures, fittings, ornaments};
use crate::{
    Shape,
    dyes::{BRASS, DARK_WOOD, RED},
};

/// Light is baked into the vertices, so a wall is cut into pieces of this size.
const TILE_METRES: f32 = 1.125;

/// All of a room that never moves.
pub fn room(dungeon: &Dungeon, id: RoomId) -> Shape {
    let room = &dungeon.rooms[id.0];
    let mut stream = dungeon.design.seed.after(id.0 as u64).stream("ornaments");
    let is_here = |point: Vec3| dungeon.room_at(point) == Some(id);
    let tiles = room
        .shell
        .iter()
        .cloned()
        .flat_map(|wall| tiled(wall, room.middle));
    let mut shape = dressed(tiles, room.walls, None, room.stone);
    for (solid, look, colour) in &room.fixtures {
        // What lies against the rock can't be seen.
        let is_seen = |face: &Polygon| {
            face.corners
                .iter()
                .chain([&face.middle()])
                .any(|&corner| dungeon.room_at(corner + face.normal * 0.02).is_some())
        };
        let seen = solid.faces.iter().filter(|face| is_seen(face)).cloned();
        shape += dressed(
            seen.flat_map(|face| tiled_if_large(face, room.middle)),
            *look,
            *colour,
            room.stone,
        );
    }
    shape += props(&room.props, &mut stream, dungeon);
    let rungs = dungeon
        .rungs
        .iter()
        .filter(|rungs| is_here(rungs.ends[0].midpoint(rungs.ends[1]) + rungs.out * 0.2));
    shape += rungs.map(|&rungs| fittings::rungs(rungs)).sum();
    for &(bed, face) in dungeon
        .spikes
        .iter()
        .filter(|([min, max], _)| is_here(min.midpoint(*max)))
    {
        shape += fittings::spikes(bed, face, &mut stream);
    }
    for lever in dungeon.levers.iter().filter(|lever| is_here(*lever.at)) {
        shape += fittings::lever_base().fixed(*lever.at, lever.on);
    }
    shape + carried(dungeon, None, is_here, &mut stream)
}

/// The model of a moving part, with its pivot at the origin.
pub fn mover(dungeon: &Dungeon, index: usize) -> Shape {
    let mover = &dungeon.movers[index];
    let mut stream = dungeon.design.seed.after(index as u64).stream("movers");
    let stone = dungeon.rooms[mover.room.0].stone;
    let pieces = mover.pieces.iter().map(|piece| {
        let faces = piece.solids().flat_map(|Convex { faces, .. }| faces);
        dressed(faces, piece.look(), piece.colour(), stone)
    });
    let body = match mover.fixing {
        Fixing::Link { half, .. } => fittings::links(half),
        Fixing::Grub => creatures::grub(),
        _ => pieces.sum(),
    };
    body + props(&mover.props, &mut stream, dungeon)
        + carried(dungeon, Some(index), |_| true, &mut stream)
}

/// A hidden inscription, already placed on its wall. Only a wandering lamp shows it.
pub fn hidden_runes(dungeon: &Dungeon, index: usize) -> Shape {
    let (words, _) = &dungeon.inscriptions[index];
    let mut stream = dungeon.design.seed.after(index as u64).stream("runes");
    let size = words.size.map_or(1.2, |size| size.0);
    ornaments::inscription(size, &mut stream).fixed(*words.at, words.on)
}

fn props(props: &[Prop], stream: &mut Stream, dungeon: &Dungeon) -> Shape {
    props
        .iter()
        .map(|prop| ornaments::prop(prop, dungeon, stream))
        .sum()
}

/// The inscriptions, and what holds each prize.
fn carried(
    dungeon: &Dungeon,
    carrier: Option<usize>,
    is_here: impl Fn(Vec3) -> bool,
    stream: &mut Stream,
) -> Shape {
    let inscriptions = dungeon.inscriptions.iter().filter(|(words, by)| {
        *by == carrier && !words.hidden && is_here(*words.at - words.on.vector() * 0.1)
    });
    let inscriptions = inscriptions.map(|(words, _)| {
        ornaments::inscription(words.size.map_or(0.8, |size| size.0), stream)
            .fixed(*words.at, words.on)
    });
    let prizes = dungeon
        .prizes
        .iter()
        .filter(|(prize, by)| *by == carrier && is_here(*prize.at));
    inscriptions.sum::<Shape>()
        + prizes
            .map(|(prize, _)| fittings::fastening(prize.kind).fixed(*prize.at, prize.on))
            .sum()
}

fn dressed(
    polygons: impl Iterator<Item = Polygon>,
    look: Look,
    colour: Option<Colour>,
    stone: Colour,
) -> Shape {
    let painted = |usual: Colour| faces(polygons, colour.unwrap_or(usual));
    match look {
        Look::Masonry => painted(stone).grained(Grain::Masonry),
        Look::Rock => painted(stone).grained(Grain::Rough),
        Look::Brass => painted(Colour::hex(BRASS)).grained(Grain::Metal),
        Look::Wood => painted(Colour::hex(DARK_WOOD).shade(1.4)).grained(Grain::Rough),
        Look::Cloth => painted(Colour::hex(RED).shade(0.6)),
        Look::Light => painted(stone).glowing(1.0),
        Look::Unseen => Shape::default(),
    }
}

fn faces(polygons: impl Iterator<Item = Polygon>, colour: Colour) -> Shape {
    let mut shape = Shape::default();
    for polygon in polygons {
        polygon
            .triangles()
            .for_each(|corners| shape.triangle(corners, colour));
    }
    shape
}

fn tiled_if_large(face: Polygon, origin: Vec3) -> Vec<Polygon> {
    let is_large = face
        .corners
        .iter()
        .any(|corner| corner.distance(face.corners[0]) > 3.5);
    if is_large {
        tiled(face, origin)
    } else {
        vec![face]
    }
}

fn tiled(polygon: Polygon, origin: Vec3) -> Vec<Polygon> {
    let cut = |polygon: Polygon, axis: usize| {
        let lowest = polygon
            .corners
            .iter()
            .map(|corner| corner[axis])
            .fold(f32::MAX, f32::min);
        let mut line = ((lowest - origin[axis]) / TILE_METRES).floor() * TILE_METRES + origin[axis];
        let (mut pieces, mut rest) = (Vec::new(), Some(polygon));
        while let Some(whole) = rest {
            line += TILE_METRES;
            let piece;
            (piece, rest) = whole.split(|point| point[axis] - line);
            pieces.extend(piece);
        }
        pieces
    };
    (0..3).fold(vec![polygon], |pieces, axis| {
        pieces
            .into_iter()
            .flat_map(|piece| cut(piece, axis))
            .collect()
    })
}
