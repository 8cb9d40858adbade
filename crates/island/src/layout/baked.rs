//! A room with its walls, and what is worked out from them.

use std::sync::OnceLock;

use bevy::math::Vec2;

use super::{Footprint, Interior, Navigation, PlantSpots};
use crate::hexes::{Side, Sides};

/// Metres. Everything that walks is this wide, so one navigation grid serves them all.
pub const WALKER_RADIUS: f32 = 0.45;
pub const BREAKABLE_RADIUS: f32 = 0.5;
/// Half the thickness of a shut side, which straddles the edge of its hex.
pub const WALL_RADIUS: f32 = 1.8;
/// An opening is the gap between two solid corners.
pub const CORNER_RADIUS: f32 = 3.2;
/// Half the width of every opening.
pub const OPENING_RADIUS: f32 = crate::hexes::OUTER_RADIUS / 2.0 - CORNER_RADIUS;

#[derive(Clone, Debug)]
pub struct Layout {
    pub open: Sides,
    pub interior: Interior,
    pub navigation: Navigation,
    plant_spots: OnceLock<PlantSpots>,
}

impl Layout {
    pub fn bake(open: Sides, interior: Interior) -> Self {
        Self {
            open,
            navigation: Self::navigation_around(open, &interior, &interior.spots.breakables),
            interior,
            plant_spots: OnceLock::new(),
        }
    }

    pub fn plant_spots(&self) -> &PlantSpots {
        (self.plant_spots).get_or_init(|| PlantSpots::bake(self.open, &self.interior))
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

    /// A point for a fixture, such as a bell: near `wanted`, and clear of the solids, the openings,
    /// the spawn points, ground with a rule, a challenge's pieces and `taken`.
    pub fn clearing(&self, wanted: Vec2, taken: &[Vec2]) -> Vec2 {
        /// More elbow room than this is no better.
        const AMPLE_METRES: f32 = 1.6;
        /// A fixture is kept this much further from what is also worked by a press.
        const PRESS_METRES: f32 = 3.0;
        let spots = &self.interior.spots;
        let pieces = self
            .interior
            .challenge
            .iter()
            .flat_map(|it| it.pieces(spots));
        let kept_clear: Vec<_> = (self.solids())
            .chain(self.interior.underfoot.iter().map(|it| it.footprint))
            .chain(pieces.map(|(kind, at)| Footprint::disc(at, kind.radius())))
            .chain(spots.finds().map(|at| Footprint::disc(at, 0.4)))
            .chain(
                (taken.iter().chain([&spots.tablet])).map(|&at| Footprint::disc(at, PRESS_METRES)),
            )
            .chain((self.open.iter()).map(|side| Footprint::disc(side.midpoint(), OPENING_RADIUS)))
            .collect();
        let worth = |&point: &Vec2| {
            let gaps = kept_clear.iter().map(|it| it.distance(point));
            20.0 * gaps.fold(AMPLE_METRES, f32::min) - point.distance(wanted)
        };
        let rated = (self.navigation.points()).map(|point| (worth(&point), point));
        (rated.max_by(|a, b| a.0.total_cmp(&b.0))).map_or(spots.key, |(_, point)| point)
    }

    /// The corners and the shut sides.
    pub fn walls(&self) -> impl Iterator<Item = Footprint> + use<> {
        walls(self.open, self.interior.inner)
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
        let entrance =
            (open.iter().next()).map_or(doorstep(Side::North), |side| side.midpoint() * 0.95);
        Navigation::bake(solids(open, interior).chain(breakables).collect(), entrance)
    }
}

/// The point just inside a side at which a walker can stand while that side is shut.
pub(super) fn doorstep(side: Side) -> Vec2 {
    side.midpoint() - side.outward() * (WALL_RADIUS + 1.2)
}

/// A corner between two `inner` sides is in the midst of a large room, and is left out.
fn walls(open: Sides, inner: Sides) -> impl Iterator<Item = Footprint> {
    let corners = (Sides::ALL.iter())
        .filter(move |&side| !(inner.contains(side) && inner.contains(side.before())))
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
    let obstacles = interior.obstacles.iter().map(|obstacle| obstacle.footprint);
    walls(open, interior.inner)
        .chain(obstacles)
        .chain(interior.fixtures())
}
