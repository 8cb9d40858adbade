//! What the rules and the view may ask of a pool.

use bevy::math::{Vec3, Vec3A};

use super::Pool;
use crate::{Cave, Substance, substance::WATER_KILOGRAMS_PER_CUBIC_METRE};

/// A particle with less matter than this around it is in the air.
const AIRBORNE_FULLNESS: f32 = 0.3;

/// One particle, as spray, foam and dust need it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Speck {
    /// In metres.
    pub point: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// What it is of.
    pub substance: Substance,
    /// Whether it has left the body of the pool, and touches no wall.
    pub is_airborne: bool,
}

impl Pool {
    /// Each particle, in the order of [`Pool::points`].
    pub fn specks(&self, walls: &Cave) -> impl Iterator<Item = Speck> {
        let pace = f32::from(!self.is_asleep());
        (self.points(walls).zip(&self.particles)).map(move |(point, particle)| {
            let mut nodes = self.grid.nodes_around(walls, point);
            let is_by_wall =
                nodes.any(|(slot, share)| share > 0.2 && self.grid.sites[slot].open != u8::MAX);
            Speck {
                point,
                velocity: Vec3::from(particle.velocity) * pace,
                substance: particle.material,
                is_airborne: !is_by_wall && self.fullness_at(walls, point) < AIRBORNE_FULLNESS,
            }
        })
    }

    /// The cubic metres of one substance that lie between two corners.
    #[must_use]
    pub fn volume_within(
        &self,
        walls: &Cave,
        substance: Substance,
        corner: Vec3,
        opposite: Vec3,
    ) -> f32 {
        let (min, max) = (corner.min(opposite), corner.max(opposite));
        let within = (self.points(walls).zip(&self.particles)).filter(|(point, it)| {
            it.material == substance && point.cmpge(min).all() && point.cmplt(max).all()
        });
        within.count() as f32 * walls.spacing.element_product() / 8.0
    }

    /// The force, in newtons, with which it presses on the walls between two corners. For a plate
    /// in a floor, give two corners of the plate's face. Friction is left out.
    #[must_use]
    pub fn force_on(&self, walls: &Cave, corner: Vec3, opposite: Vec3) -> Vec3 {
        let [min, max] = [corner.min(opposite), corner.max(opposite)].map(|it| walls.to_grid(it));
        // Across its thickness, a plate takes all of the nearest nodes.
        let is_face = (max - min).cmplt(Vec3A::splat(0.5));
        let middle = min.midpoint(max).round();
        let min = Vec3A::select(is_face, middle - 0.5, min);
        let max = Vec3A::select(is_face, middle + 0.5, max);
        let push = |(node, site): (&super::grid::Node, &super::grid::Site)| {
            // A node bears for half a cell each way, or as far as a wall.
            let place = site.place.as_vec3a();
            let [low, high] = site.reach().map(|it| place + it);
            let overlap = (high.min(max) - low.max(min)).max(Vec3A::ZERO) / (high - low);
            (node.free - node.velocity()) / node.ease * overlap.element_product()
        };
        let impulse: Vec3A = self.grid.nodes.iter().zip(&self.grid.sites).map(push).sum();
        let kilograms = WATER_KILOGRAMS_PER_CUBIC_METRE * walls.spacing.element_product() / 8.0;
        (impulse * kilograms / self.grid.stress_seconds.max(f32::MIN_POSITIVE)).into()
    }
}
