//! Makes square tiles of ground into one mesh, in which neighbours share whole edges.
//!
//! Level tiles are merged into rectangles. Each rectangle takes in the corners of its neighbours, since
//! an engine joins two polygons only along an edge that both have.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{IVec2, Vec2, Vec3, ivec2};
use tumbletide_art::Shape;
use tumbletide_base::Colour;

pub(super) const TILE_METRES: f32 = 0.5;
/// A tile's corners, anticlockwise from above.
pub(super) const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];
/// A longer rectangle would be cut into slivers, over which an engine finds crooked paths.
const LONGEST_TILES: i32 = 12;
const COLOUR: u32 = 0x46_aa_cd;

/// A corner of the grid, with its height in centimetres.
type Corner = ([i32; 2], i32);

pub(super) fn tile_at(point: Vec2) -> IVec2 {
    (point / TILE_METRES).floor().as_ivec2()
}

pub(super) fn middle_of(tile: IVec2) -> Vec2 {
    (tile.as_vec2() + 0.5) * TILE_METRES
}

/// Each tile comes with the height of each of its [`CORNERS`].
pub(super) fn surface(tiles: impl IntoIterator<Item = (IVec2, [f32; 4])>) -> Shape {
    let (mut level, mut sloping) = (BTreeMap::<i32, BTreeSet<[i32; 2]>>::new(), Vec::new());
    for (tile, heights) in tiles {
        let heights = heights.map(|metres| (metres * 100.0).round() as i32);
        if heights == [heights[0]; 4] {
            level.entry(heights[0]).or_default().insert(tile.to_array());
        } else {
            sloping.push(
                [0, 1, 2, 3].map(|place| ((tile + CORNERS[place]).to_array(), heights[place])),
            );
        }
    }
    let rectangles = level.into_iter().flat_map(|(height, tiles)| {
        (merged(tiles).into_iter())
            .map(move |(low, size)| CORNERS.map(|it| ((low + it * size).to_array(), height)))
    });
    let rectangles: Vec<_> = rectangles.collect();
    let corners: BTreeSet<Corner> = rectangles
        .iter()
        .chain(&sloping)
        .flatten()
        .copied()
        .collect();
    let mut shape = Shape::default();
    for quad in sloping {
        shape.quad(quad.map(point), Colour::hex(COLOUR));
    }
    for rectangle in rectangles {
        let rim = (0..4).flat_map(|side| along(rectangle[side], rectangle[(side + 1) % 4]));
        fill(
            &mut shape,
            &rim.filter(|it| corners.contains(it))
                .map(point)
                .collect::<Vec<_>>(),
            rectangle,
        );
    }
    // With one normal, corners that meet are welded into one vertex.
    shape.each(|vertex| vertex.normal = Some(Vec3::Y))
}

fn point(([x, z], centimetres): Corner) -> Vec3 {
    Vec3::new(
        x as f32 * TILE_METRES,
        centimetres as f32 / 100.0,
        z as f32 * TILE_METRES,
    )
}

/// The corners of the grid from one up to another, which is left out.
fn along((from, height): Corner, (to, _): Corner) -> impl Iterator<Item = Corner> {
    let (from, way) = (IVec2::from(from), IVec2::from(to) - IVec2::from(from));
    (0..way.abs().max_element()).map(move |step| ((from + way.signum() * step).to_array(), height))
}

fn fill(shape: &mut Shape, rim: &[Vec3], rectangle: [Corner; 4]) {
    if rim.len() == 4 {
        return shape.quad(rectangle.map(point), Colour::hex(COLOUR));
    }
    let middle = point(rectangle[0]).midpoint(point(rectangle[2]));
    for (place, &corner) in rim.iter().enumerate() {
        shape.triangle(
            [middle, corner, rim[(place + 1) % rim.len()]],
            Colour::hex(COLOUR),
        );
    }
}

/// Rectangles that cover the tiles, each as its first tile and its size.
fn merged(mut tiles: BTreeSet<[i32; 2]>) -> Vec<(IVec2, IVec2)> {
    let mut rectangles = Vec::new();
    while let Some(&[x, z]) = tiles.first() {
        let deep = (1..LONGEST_TILES)
            .take_while(|step| tiles.contains(&[x, z + step]))
            .count() as i32
            + 1;
        let is_whole = |step: &i32| (0..deep).all(|down| tiles.contains(&[x + step, z + down]));
        let wide = (1..LONGEST_TILES).take_while(is_whole).count() as i32 + 1;
        for tile in (0..wide).flat_map(|across| (0..deep).map(move |down| [x + across, z + down])) {
            tiles.remove(&tile);
        }
        rectangles.push((ivec2(x, z), ivec2(wide, deep)));
    }
    rectangles
}
