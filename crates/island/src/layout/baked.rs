//! A room with its walls, and what is worked out from them.

use bevy::math::Vec2;

use super::{Footprint, Navigation, PlantSpots};
use crate::{
    content::ModelName,
    hexes::{Side, Sides},
};

/// Metres. Everything that walks is this wide, so one navigation grid serves them all.
pub const WALKER_RADIUS: f32 = 0.45;
pub const BREAKABLE_RADIUS: f32 = 0.5;
/// Half the thickness of a shut side, which straddles the edge of its hex.
pub(super) const WALL_RADIUS: f32 = 1.8;
/// Every corner is solid, so an opening is the gap between two of them.
const CORNER_RADIUS: f32 = 3.2;
/// Half the width of every opening.
pub const OPENING_RADIUS: f32 = crate::hexes::OUTER_RADIUS / 2.0 - CORNER_RADIUS;

/// What a designer puts inside the walls.
#[derive(Clone, Debug)]
pub struct Interior {
    pub obstacles: Vec<Obstacle>,
    pub spots: SpawnSpots,
    /// Where decoration may go.
    pub patches: Vec<Footprint>,
}

#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub kind: ModelName,
    pub footprint: Footprint,
}

#[derive(Clone, Debug)]
pub struct SpawnSpots {
    pub tablet: Vec2,
    pub key: Vec2,
    pub critters: Vec<Vec2>,
    pub crew: Vec<Vec2>,
    pub loot: Vec<Vec2>,
    pub breakables: Vec<Vec2>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub open: Sides,
    pub interior: Interior,
    pub navigation: Navigation,
    pub plant_spots: PlantSpots,
}

impl Layout {
    pub fn bake(open: Sides, interior: Interior) -> Self {
        let navigation = Self::navigation_around(open, &interior, &interior.spots.breakables);
        let plant_spots = PlantSpots::bake(open, &interior);
        Self {
            open,
            interior,
            navigation,
            plant_spots,
        }
    }

    /// A point on open ground, a few steps in from the layout's first exit.
    pub fn threshold(&self) -> Vec2 {
        const CELLS_IN: usize = 8;
        let (exit, tablet) = (self.open.iter().next(), self.interior.spots.tablet);
        let way_in = self
            .navigation
            .route(exit.map_or(tablet, Side::midpoint), tablet);
        way_in.get(CELLS_IN).copied().unwrap_or(tablet)
    }

    /// Every footprint that is always solid.
    pub fn solids(&self) -> impl Iterator<Item = Footprint> {
        solids(self.open, &self.interior)
    }

    /// Navigation goes around each place where a breakable may stand, whether or not one does.
    pub(super) fn navigation_around(
        open: Sides,
        interior: &Interior,
        breakables: &[Vec2],
    ) -> Navigation {
        let breakables = breakables
            .iter()
            .map(|&spot| Footprint::disc(spot, BREAKABLE_RADIUS));
        let entrance = open.iter().next().map_or(Vec2::ZERO, Side::midpoint);
        Navigation::bake(solids(open, interior).chain(breakables).collect(), entrance)
    }
}

/// The six corners and the shut sides.
pub fn walls(open: Sides) -> impl Iterator<Item = Footprint> {
    let corners = Sides::ALL
        .iter()
        .map(|side| Footprint::disc(side.corners()[0], CORNER_RADIUS));
    let shut = Sides::ALL.without(open).iter().map(|side| {
        let [from, to] = side.corners();
        Footprint {
            from,
            to,
            radius: WALL_RADIUS,
        }
    });
    corners.chain(shut)
}

pub(super) fn solids(open: Sides, interior: &Interior) -> impl Iterator<Item = Footprint> {
    walls(open).chain(interior.obstacles.iter().map(|obstacle| obstacle.footprint))
}
