//! The points of a layout where a plant may grow.

use bevy::math::Vec2;

use super::{Interior, WALKER_RADIUS, baked::solids};
use crate::hexes::{Sides, beyond_edge};

const SPACING_METRES: f32 = 0.8;
/// No plant grows this near to a spawn point, so that none hides what stands there.
const BARE_METRES: f32 = 1.3;

#[derive(Clone, Debug, Default)]
pub struct PlantSpots {
    /// Spots right against something solid. Plants have no collider, and here nobody can walk
    /// through a trunk.
    pub tall: Vec<Vec2>,
    /// In the open, where a plant may be trodden on.
    pub low: Vec<Vec2>,
}

impl PlantSpots {
    pub(super) fn bake(open: Sides, interior: &Interior) -> Self {
        let pieces = (interior.challenge.iter()).flat_map(|it| it.points.iter().chain(&it.targets));
        let bare: Vec<_> = interior.spots.finds().chain(pieces.copied()).collect();
        let solids: Vec<_> = solids(open, interior).collect();
        let lattice = (-13..=13).flat_map(|row| (-13..=13).map(move |column| (column, row)));
        let mut spots = Self::default();
        for (column, row) in lattice {
            let spot =
                Vec2::new(column as f32 + 0.5 * (row & 1) as f32, row as f32) * SPACING_METRES;
            let allowed = beyond_edge(spot) < -1.0
                && interior
                    .patches
                    .iter()
                    .any(|patch| patch.distance(spot) < 0.0)
                && interior.underfoot_at(spot).is_none()
                && bare.iter().all(|spawn| spawn.distance(spot) > BARE_METRES);
            if !allowed {
                continue;
            }
            let room = solids
                .iter()
                .map(|solid| solid.distance(spot))
                .fold(f32::MAX, f32::min);
            if room > WALKER_RADIUS {
                spots.low.push(spot);
            } else if room > 0.0 {
                spots.tall.push(spot);
            }
        }
        spots
    }
}
