//! How the land falls away into the sea.

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_base::seed::Noise;
use tumbletide_island::{
    Atlas, Tide,
    hexes::{Sides, beyond_edge, centre, hex_at},
    layout::Footprint,
    pier::BOAT_METRES,
};

/// The height of the sea at low tide, which the coast is shaped to.
pub const SEA_LEVEL: f32 = Tide::Low.sea_metres();
/// The width of the dry sand, on average.
const SHORE_METRES: f32 = 7.4;
/// The boat's berth is dug as deep as the sea is at this distance from land.
const BERTH_METRES: f32 = 11.5;
/// No land beyond the second ring of hexes is nearer than this, so tiles agree at their edges.
const DEEP_METRES: f32 = 20.0;

/// The land around one hex. Its sides that touch land give a beach its shape.
pub struct Coast {
    rooms: Vec<Vec2>,
    edges: Vec<Footprint>,
    /// Where the boat lies. It is dug out, so that the boat floats even in a narrow inlet.
    berth: Footprint,
    noise: Noise,
}

impl Coast {
    pub fn around(atlas: &Atlas, hex: Hex) -> Self {
        let rooms: Vec<_> = hex
            .range(2)
            .filter(|&near| atlas.room(near).is_some())
            .collect();
        let edges_of = |&room: &Hex| {
            let seaward = Sides::ALL
                .iter()
                .filter(move |side| atlas.room(room + side.step()).is_none());
            seaward.map(move |side| {
                let [from, to] = side.corners().map(|corner| centre(room) + corner);
                Footprint {
                    from,
                    to,
                    radius: 0.0,
                }
            })
        };
        let (boat, half_length) = (
            atlas.on_pier(BOAT_METRES + 1.0),
            atlas.dock.1.outward().perp() * 2.5,
        );
        Self {
            berth: Footprint {
                from: boat - half_length,
                to: boat + half_length,
                radius: 0.0,
            },
            edges: rooms.iter().flat_map(edges_of).collect(),
            rooms: rooms.into_iter().map(centre).collect(),
            noise: atlas.island.seed.noise("shore"),
        }
    }

    /// Metres from the nearest room, with a wobble, so that the shore doesn't show the hexes.
    pub fn offshore(&self, point: Vec2) -> f32 {
        // The test has some slack, or rounding would leave a point between two rooms outside both.
        if self
            .rooms
            .iter()
            .any(|&room| beyond_edge(point - room) < 0.02)
        {
            return 0.0;
        }
        let metres = self
            .edges
            .iter()
            .map(|edge| edge.distance(point))
            .fold(DEEP_METRES, f32::min);
        let wobble = (self.noise.rough(point / 9.0) - 0.5) * 0.62 * (1.0 - metres / DEEP_METRES);
        let dredged = (BERTH_METRES - self.berth.distance(point)).min(3.0 * metres);
        (metres * (1.0 + wobble)).max(dredged)
    }

    /// The height at which a plant stands, in a room or on a beach.
    pub fn height_of_plant(&self, atlas: &Atlas, point: Vec2) -> f32 {
        match atlas.room(hex_at(point)) {
            Some(_) => atlas.height_at(point),
            None => Self::height(self.offshore(point)),
        }
    }

    pub fn height(offshore: f32) -> f32 {
        SEA_LEVEL * (offshore / SHORE_METRES).powf(1.5)
    }
}
