//! Grows the land.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::math::FloatExt;
use hexx::Hex;
use tumbletide_base::seed::Noise;

use crate::{
    hexes::{INNER_RADIUS, Sides, centre},
    pipeline::Grid,
};

/// The width of a cove, in hexes, on an island of any size.
const COVE_HEXES: f32 = 1.6;
/// The width of a bay or a headland, in island radii.
const BAY_RADII: f32 = 0.5;

/// Picks the hexes of the land, as if flooding a bowl with a bumpy floor, lowest hex first. What
/// floods is land, so bumps become bays and hollows become headlands.
pub(super) fn grow(count: u32, ruggedness: f32, noise: Noise) -> Vec<Hex> {
    // A disc of this radius, in hexes, holds more than `count`.
    let radius = (0.276 * count as f32).sqrt() + 1.0;
    let cove_share = (1.5 / radius).min(0.4);
    let height = |hex: Hex| {
        let point = centre(hex) / (2.0 * INNER_RADIUS);
        let bumps = noise
            .at(point / (radius * BAY_RADII) + 0.5)
            .lerp(noise.at(point / COVE_HEXES + 99.5), cove_share);
        point.length() / radius + ruggedness * bumps
    };
    // No hex of that disc is higher than 1 + ruggedness, so the flood stays within this reach.
    let reach = Hex::splat((1.16 * radius * (1.0 + ruggedness)) as i32 + 3);
    let mut seen = Grid::new(-reach, reach, false);
    seen[Hex::ZERO] = true;

    let mut frontier = BinaryHeap::from([Shore::new(0.0, Hex::ZERO)]);
    let mut hexes = Vec::with_capacity(count as usize);
    while hexes.len() < count as usize
        && let Some(lowest) = frontier.pop()
    {
        let hex = lowest.hex();
        hexes.push(hex);
        let unseen = Sides::matching(|side| !std::mem::replace(&mut seen[hex + side.step()], true));
        for next in unseen.iter().map(|side| hex + side.step()) {
            frontier.push(Shore::new(height(next), next));
        }
    }
    hexes
}

/// A hex at the edge of the flood, with its height. Both are packed into one number, so that a heap
/// compares them with no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shore(Reverse<u64>);

impl Shore {
    /// Makes each coordinate positive.
    const BIAS: i32 = 1 << 15;

    /// `height` must not be negative, since only then do floats sort as their bits do.
    fn new(height: f32, hex: Hex) -> Self {
        let [q, r] = [hex.x, hex.y].map(|coordinate| (coordinate + Self::BIAS) as u64);
        Self(Reverse(u64::from(height.to_bits()) << 32 | q << 16 | r))
    }

    fn hex(self) -> Hex {
        let Reverse(bits) = self.0;
        let [q, r] = [bits >> 16, bits].map(|field| i32::from(field as u16) - Self::BIAS);
        Hex::new(q, r)
    }
}
