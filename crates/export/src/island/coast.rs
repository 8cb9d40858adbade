//! The edge of the land, as closed loops: one round the island, and one round each lagoon.

use std::collections::HashSet;

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_island::{
    Atlas,
    hexes::{Side, Sides, centre},
};

/// The width of the beach, at its least and its most.
const SHORE_METRES: [f32; 2] = [4.2, 8.4];

/// The sides that face the sea, with the land on their right.
pub(super) struct Shoreline(Vec<(Hex, Side)>);

impl Shoreline {
    pub fn all(atlas: &Atlas) -> Vec<Self> {
        let is_land = |hex| atlas.room(hex).is_some();
        let turned = |side: Side, sixths: usize| Side::ALL[(side as usize + sixths) % 6];
        let (mut seen, mut loops) = (HashSet::new(), Vec::new());
        for room in &atlas.island.rooms {
            for side in Sides::ALL
                .iter()
                .filter(|side| !is_land(room.hex + side.step()))
            {
                let (mut edge, mut edges) = ((room.hex, side), Vec::new());
                while seen.insert(edge) {
                    edges.push(edge);
                    let (hex, side) = edge;
                    let ahead = hex + turned(side, 1).step();
                    edge = if is_land(ahead) {
                        (ahead, turned(side, 5))
                    } else {
                        (hex, turned(side, 1))
                    };
                }
                loops.extend((!edges.is_empty()).then_some(Self(edges)));
            }
        }
        loops
    }

    pub fn cliffs(&self) -> impl Iterator<Item = Vec2> {
        self.0
            .iter()
            .map(|&(hex, side)| centre(hex) + side.corners()[0])
    }

    /// Points along the beach, at this share of the way from the cliffs to the water.
    pub fn beach(&self, atlas: &Atlas, share: f32) -> Vec<Vec2> {
        let noise = atlas.island.seed.noise("shore");
        let out = |from: Vec2, way: Vec2| {
            let [least, most] = SHORE_METRES;
            from + way * share * (least + (most - least) * noise.rough(from / 11.0))
        };
        let nexts = self.0.iter().cycle().skip(1);
        let points = self
            .0
            .iter()
            .zip(nexts)
            .flat_map(|(&(hex, side), &(next_hex, next))| {
                let corner = out(
                    centre(hex) + side.corners()[1],
                    (side.outward() + next.outward()).normalize(),
                );
                // A corner in a bay gets no point, since those of its two sides are near enough.
                [
                    Some(out(centre(hex) + side.midpoint(), side.outward())),
                    (next_hex == hex).then_some(corner),
                ]
            });
        points.flatten().collect()
    }
}
