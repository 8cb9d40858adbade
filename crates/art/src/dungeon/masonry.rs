//! Rooms and movers, from the same solids that give their colliders.

use bevy::math::{Vec3, Vec3Swizzles};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{
    Convex, Dungeon, Face, Fixing, Lip, Polygon, RoomId,
    plan::{Look, Prop},
};

use super::{
    Grain, bays::bays, creatures, fittings, kit, ornaments, signs::inlay, standing_on, works,
};
use crate::{
    Shape,
    dyes::{BRASS, DARK_WOOD, RED, SAND, TEAL},
};

/// Light is baked into the vertices, so a wall is cut into pieces of this size.
const TILE_METRES: f32 = 1.5;
const BEVEL_METRES: f32 = 0.045;
/// How much of its face's colour the stone takes.
const TINT_SHARE: f32 = 0.12;

/// All of a room that never moves.
pub fn room(dungeon: &Dungeon, id: RoomId) -> Shape {
    let room = &dungeon.rooms[id.0];
    let mut stream = dungeon.design.seed.after(id.0 as u64).stream("ornaments");
    let is_here = |point: Vec3| dungeon.room_at(point) == Some(id);
    let (bays, mut walls) = (bays(dungeon, id), room.shell.clone());
    let mut shape = Shape::default();
    for bay in &bays {
        walls = walls
            .into_iter()
            .flat_map(|wall| bay.cut_from(wall))
            .collect();
        shape += bay.carved(room.stone, &mut stream);
    }
    let tiles = walls.into_iter().flat_map(|wall| tiled(wall, room.middle));
    shape += dressed(tiles, room.walls, None, (room.stone, dungeon));
    if room.walls == Look::Masonry {
        let is_square = |it: &Lip| {
            [it.normal, it.beyond]
                .iter()
                .all(|way| way.abs().max_element() > 0.999)
        };
        shape += (dungeon
            .lips(room)
            .filter(is_square)
            .map(|lip| nosing(&lip, room.stone, dungeon)))
        .sum();
    }
    shape += room
        .architecture
        .iter()
        .map(|it| kit::model(it, room.stone))
        .sum();
    for (_, handle) in dungeon.machine.controls().filter(|it| is_here(*it.1.at)) {
        shape += works::boss().fixed(*handle.at, handle.on);
    }
    for (solid, look, colour) in room.fixtures.iter().filter(|it| it.1 != Look::Unseen) {
        let solid = bevelled(solid);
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
            (room.stone, dungeon),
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
        let faces = piece.solids().flat_map(|solid| bevelled(&solid).faces);
        dressed(faces, piece.look(), piece.colour(), (stone, dungeon))
    });
    let body = match mover.fixing {
        Fixing::Link { half, .. } => fittings::links(half),
        Fixing::Grub => creatures::grub(),
        Fixing::Leaf { shutter, axis } => leaf(dungeon, shutter, mover.at, axis),
        Fixing::Mount(_) => pieces.sum(),
    };
    body + props(&mover.props, &mut stream, dungeon)
        + carried(dungeon, Some(index), |_| true, &mut stream)
}

/// Half of a shutter: a grille, with half of the emblems of the floors that open it.
fn leaf(dungeon: &Dungeon, index: usize, pivot: Vec3, axis: Vec3) -> Shape {
    let shutter = dungeon.shutters[index];
    let turn = standing_on(shutter.face);
    let inward = turn.inverse() * (shutter.at - pivot).reject_from(shutter.face.vector());
    let floors = dungeon.shutter_floors()[index].iter();
    let own = floors
        .skip(usize::from(axis.element_sum() > 0.0))
        .step_by(2);
    let signs = (-1..=1_i8)
        .zip(own)
        .map(|(rank, &floor)| works::door_sign(floor).at(0.75, 0.0, f32::from(rank) * 0.9));
    (works::grille().stretched(0.95, 0.8, 1.0) + signs.sum())
        .along(inward.xz())
        .turned(turn)
}

/// A pale bevel along the edge of a step, and behind it a line of its face's colour.
fn nosing(lip: &Lip, stone: Colour, dungeon: &Dungeon) -> Shape {
    let [from, to] = lip.ends.map(|end| end + lip.normal * 0.004);
    let pieces = (from.distance(to) / TILE_METRES).ceil().max(1.0);
    let strip = |[near, far]: [f32; 2], colour: Colour| {
        let mut shape = Shape::default();
        for piece in 0..pieces as u32 {
            let [a, b] = [piece, piece + 1].map(|it| from.lerp(to, it as f32 / pieces));
            let [near, far] = [near, far].map(|metres| lip.beyond * metres);
            shape.quad([a - near, b - near, b - far, a - far], colour);
        }
        shape.grained(Grain::Rough)
    };
    let bevel = strip([0.0, BEVEL_METRES], stone.shade(1.35))
        .each(|vertex| vertex.normal = Some((lip.normal + lip.beyond).normalize()));
    bevel
        + strip(
            [0.1, 0.15],
            inlay(dungeon, Face::towards(-lip.normal)).mix(stone, 0.1),
        )
}

/// A block with its edges taken off. Anything rounder or thinner is left as it is.
fn bevelled(solid: &Convex) -> Convex {
    let is_block =
        solid.faces.len() <= 6 && (solid.max - solid.min).min_element() > 3.0 * BEVEL_METRES;
    let inset = |face: &Polygon| -> Vec<Vec3> {
        let (count, corners) = (face.corners.len(), &face.corners);
        let along =
            |from: usize, to: usize| (corners[to % count] - corners[from]).normalize_or_zero();
        let moved = |it: usize| {
            corners[it] + (along(it, it + 1) + along(it, it + count - 1)) * BEVEL_METRES
        };
        (0..count).map(moved).collect()
    };
    let corners = || solid.faces.iter().flat_map(inset).collect::<Vec<_>>();
    (is_block.then(|| Convex::around(&corners())).flatten()).unwrap_or_else(|| solid.clone())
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
            .map(|(prize, _)| super::prizes::fastening(prize.kind).fixed(*prize.at, prize.on))
            .sum()
}

fn dressed(
    polygons: impl Iterator<Item = Polygon>,
    look: Look,
    colour: Option<Colour>,
    (stone, dungeon): (Colour, &Dungeon),
) -> Shape {
    let painted = |usual: Colour| faces(polygons, colour.unwrap_or(usual));
    match look {
        Look::Masonry => tinted(painted(stone), dungeon).grained(Grain::Masonry),
        Look::Rock => painted(stone).grained(Grain::Rough),
        Look::Brass => painted(Colour::hex(BRASS).shade(0.45)).grained(Grain::Metal),
        Look::Wood => painted(Colour::hex(DARK_WOOD).shade(1.4)).grained(Grain::Wood),
        Look::Cloth => painted(Colour::hex(RED).shade(0.6)),
        Look::Light => painted(stone).glowing(1.0),
        Look::Sand => painted(Colour::hex(SAND)).grained(Grain::Sand),
        Look::Water => painted(Colour::hex(TEAL)).grained(Grain::Metal),
        Look::Unseen => Shape::default(),
    }
}

fn tinted(mut shape: Shape, dungeon: &Dungeon) -> Shape {
    for face in &mut shape.0 {
        let tint = inlay(dungeon, Face::towards(-crate::face_normal(face)));
        *face = face.map(|it| crate::Vertex {
            colour: it.colour.mix(tint, TINT_SHARE),
            ..it
        });
    }
    shape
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

pub(super) fn tiled(polygon: Polygon, origin: Vec3) -> Vec<Polygon> {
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
