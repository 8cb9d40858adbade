//! An island's ground and solids as plain blocks: its colliders, and its light model.

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_art::{SEA_LEVEL, Shape};
use tumbletide_base::Colour;
use tumbletide_island::{
    Atlas, Crossing, Palette, Span,
    hexes::{INNER_RADIUS, Sides, centre},
    layout::{Footprint, Layout},
    pier::RAIL,
    terrain::{CHANNEL_METRES, Join, LADDER_METRES, STAIRS_METRES, STRAND_METRES},
};

use super::scene::raised;

/// How far a solid stands above its floor, and reaches below it.
pub(super) const SOLID_METRES: f32 = 2.5;
/// The depths from a side at which the slope of an opening may change.
const BENDS: [f32; 4] = [0.0, LADDER_METRES, STAIRS_METRES, CHANNEL_METRES];

/// A footprint, from `SOLID_METRES` below the ground up to `top` metres above it.
pub(super) fn prism(footprint: Footprint, top: f32, colour: Colour) -> Shape {
    column(
        &footprint.outline(4).collect::<Vec<_>>(),
        [-SOLID_METRES, top],
        colour,
    )
}

/// The corners go clockwise from above.
fn column(corners: &[Vec2], [bottom, top]: [f32; 2], colour: Colour) -> Shape {
    let mut shape = Shape::default();
    for (place, &from) in corners.iter().enumerate() {
        let to = corners[(place + 1) % corners.len()];
        shape.quad(
            [
                raised(from, top),
                raised(to, top),
                raised(to, bottom),
                raised(from, bottom),
            ],
            colour,
        );
        shape.triangle([corners[0], to, from].map(|it| raised(it, top)), colour);
    }
    shape
}

/// Everything in a room that stops a walker, a pond too.
pub(super) fn solids(layout: &Layout) -> Shape {
    layout
        .solids()
        .map(|it| prism(it, SOLID_METRES, Colour::hex(0x80_80_80)))
        .sum()
}

/// The same in the zone's colours, with ponds as flat water.
pub(super) fn walls(layout: &Layout, palette: &Palette) -> Shape {
    let obstacles = layout.interior.obstacles.iter().map(|it| {
        let (top, colour) = if it.kind.is_pond() {
            (0.05, palette.pond)
        } else {
            (1.6, palette.rock)
        };
        prism(it.footprint, top, colour)
    });
    let posts = (layout.interior.fixtures()).map(|it| prism(it, 0.6, palette.rock));
    let walls = layout
        .walls()
        .map(|it| prism(it, SOLID_METRES, palette.rock).topped(palette.cap));
    walls.chain(obstacles).chain(posts).sum()
}

/// The ground of a room about its own middle: level, with a ramp at each opening that climbs.
pub(super) fn floor(atlas: &Atlas, hex: Hex, colour: Colour) -> Shape {
    let (mut shape, own) = (Shape::default(), atlas.floor(hex));
    for side in Sides::ALL.iter() {
        let across = |metres: f32| {
            let outward = 1.0 - metres / INNER_RADIUS;
            let height = atlas.height_in(hex, centre(hex) + side.midpoint() * outward) - own;
            side.corners()
                .map(|corner| raised(corner * outward, height))
        };
        let is_level = matches!(
            atlas.join(hex, side),
            Join::Wall | Join::Level | Join::Ledge
        );
        let rows: Vec<_> = BENDS[..if is_level { 1 } else { BENDS.len() }]
            .iter()
            .map(|&it| across(it))
            .collect();
        let ([from, to], [left, right]) = (rows[0], rows[rows.len() - 1]);
        shape.quad(
            [
                from,
                to,
                to.with_y(SEA_LEVEL - own),
                from.with_y(SEA_LEVEL - own),
            ],
            colour.shade(0.6),
        );
        for pair in rows.windows(2) {
            shape.quad([pair[0][1], pair[0][0], pair[1][0], pair[1][1]], colour);
        }
        shape.triangle([right, left, raised(Vec2::ZERO, 0.0)], colour);
    }
    shape
}

pub(super) fn beach(palette: &Palette) -> Shape {
    let corners: Vec<_> = Sides::ALL.iter().map(|side| side.corners()[0]).collect();
    column(&corners, [SEA_LEVEL - 0.3, SEA_LEVEL + 0.1], palette.sand)
}

/// The deck of the pier, as one wide line.
pub(super) fn pier(atlas: &Atlas) -> Footprint {
    let (length, _) = RAIL[RAIL.len() - 1];
    Footprint {
        from: atlas.on_pier(RAIL[0].1),
        to: atlas.on_pier(length),
        radius: RAIL[0].1 * 1.5,
    }
}

/// The deck and the rails of a way across a beach. Any other passage has none.
pub(super) fn strand(atlas: &Atlas, crossing: Crossing, colour: Colour) -> Shape {
    let Span::Strand(beach) = crossing.span else {
        return Shape::default();
    };
    let height = atlas.height_at(centre(beach));
    let deck = (crossing.openings()).map(|(from, _)| Footprint {
        from,
        to: centre(beach),
        radius: STRAND_METRES + 1.0,
    });
    let rails = crossing
        .rails()
        .into_iter()
        .map(|it| prism(it, SOLID_METRES, colour));
    deck.map(|it| prism(it, height, colour)).chain(rails).sum()
}
