//! A broken bridge to an islet in a pool. Once it is mended, it can be walked.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use tumbletide_island::{Site, layout::Footprint};

/// A smaller pool's islet could be reached from its bank.
const LEAST_RADIUS_METRES: f32 = 2.4;
/// The bridge begins this far back from the water.
const BANK_METRES: f32 = 0.9;
const RAIL_RADIUS_METRES: f32 = 0.2;
const BEARINGS: u8 = 12;

/// A bridge and its pool, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bridge {
    pub pond: Footprint,
    pub bank: Vec2,
}

impl Bridge {
    pub const HALF_WIDTH_METRES: f32 = 1.0;

    /// The shortest bridge that a room has space for.
    pub(super) fn across(site: Site) -> Option<Self> {
        let ponds = (site.layout.interior.obstacles.iter())
            .filter(|obstacle| obstacle.kind.is_pond())
            .map(|obstacle| obstacle.footprint)
            .filter(|pond| pond.radius >= LEAST_RADIUS_METRES);
        let spans = ponds
            .flat_map(|pond| (0..BEARINGS).filter_map(move |bearing| Self::towards(pond, bearing)));
        let is_open = |span: &Self| {
            let breakables = (site.layout.interior.spots.breakables.iter())
                .map(|&spot| Footprint::disc(spot, 0.5));
            let mut others =
                (site.layout.solids().filter(|&solid| solid != span.pond)).chain(breakables);
            site.layout.navigation.reaches(span.bank)
                && others.all(|solid| {
                    solid.distance_to_line(span.bank, span.islet()) > Self::HALF_WIDTH_METRES
                })
        };
        let length = |span: &Self| span.bank.distance(span.islet()).to_bits();
        spans.filter(is_open).min_by_key(length).map(|span| Self {
            pond: site.place(span.pond),
            bank: site.to_world(span.bank),
        })
    }

    fn towards(pond: Footprint, bearing: u8) -> Option<Self> {
        let angle = f32::from(bearing) * TAU / f32::from(BEARINGS);
        let way = Vec2::new(libm::cosf(angle), libm::sinf(angle));
        let mut outward = (0..120_u8).map(|tenths| pond.middle() + way * f32::from(tenths) / 10.0);
        let bank = outward.find(|&point| pond.distance(point) >= BANK_METRES)?;
        Some(Self { pond, bank })
    }

    pub fn islet(self) -> Vec2 {
        self.pond.middle()
    }

    /// The room's solids once it is mended. In place of the pool there is a rail round its edge,
    /// which turns in along the bridge.
    pub(super) fn solids(self, site: Site) -> Vec<Footprint> {
        let rail = |from, to| Footprint {
            from,
            to,
            radius: RAIL_RADIUS_METRES,
        };
        let out = (self.bank - self.islet()).normalize();
        let (across, back) = (
            out.perp() * Self::HALF_WIDTH_METRES,
            self.islet() - out * Self::HALF_WIDTH_METRES,
        );
        let edge = Footprint {
            radius: self.pond.radius - RAIL_RADIUS_METRES,
            ..self.pond
        };
        let mouths = [across, -across].map(|across| {
            let mut outward = (0..240_u8).map(|step| back + across + out * f32::from(step) / 20.0);
            outward
                .find(|&point| edge.distance(point) >= 0.0)
                .unwrap_or(self.bank)
        });

        // The edge's corners, in order from one mouth round to the other.
        let turn = |point: Vec2| out.angle_to(point - self.islet()).rem_euclid(TAU);
        let mut corners: Vec<_> = (edge.outline(8))
            .filter(|&corner| (turn(mouths[0])..turn(mouths[1])).contains(&turn(corner)))
            .collect();
        corners.sort_by_key(|&corner| turn(corner).to_bits());
        let ring = [
            &[back + across, mouths[0]],
            &corners[..],
            &[mouths[1], back - across, back + across],
        ]
        .concat();

        let others = site.layout.solids().map(|solid| site.place(solid));
        let rails = ring
            .windows(2)
            .filter(|ends| ends[0].distance(ends[1]) > 0.01);
        (others.filter(|&solid| solid != self.pond))
            .chain(rails.map(|ends| rail(ends[0], ends[1])))
            .collect()
    }
}
