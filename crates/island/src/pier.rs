//! The shape of the pier, which runs straight out from the dock's room to the boat.

use super::{
    Atlas,
    layout::{Footprint, OPENING_RADIUS},
};

/// From the edge of the dock's room to the middle of the boat.
pub const BOAT_METRES: f32 = 13.2;
/// The outline of one side, as metres out and metres across. It funnels in from the opening.
pub const RAIL: [(f32, f32); 3] = [(0.0, OPENING_RADIUS), (4.5, 1.5), (BOAT_METRES + 1.1, 1.5)];
const RAIL_RADIUS: f32 = 0.3;

/// Both sides of the pier, and the boat's far gunwale.
pub fn rails(atlas: &Atlas) -> Vec<Footprint> {
    let across = atlas.dock.1.outward().perp();
    let side = |sign: f32| {
        RAIL.map(|(out, width)| atlas.on_pier(out) + across * sign * (width + RAIL_RADIUS))
    };
    let outline: Vec<_> = side(1.0)
        .into_iter()
        .chain(side(-1.0).into_iter().rev())
        .collect();
    outline
        .windows(2)
        .map(|ends| Footprint {
            from: ends[0],
            to: ends[1],
            radius: RAIL_RADIUS,
        })
        .collect()
}
