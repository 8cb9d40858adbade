//! What the rules and the view may ask of a pool.

use bevy::math::{Vec3, Vec3A};

use super::{Pool, nodes::Reading};
use crate::{
    Cave, Substance,
    cave::{CORNERS, Frame},
    substance::WATER_KILOGRAMS_PER_CUBIC_METRE,
};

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
    /// Where each particle is, in the order in which they were filled.
    #[must_use]
    pub fn points(&self, walls: &Cave) -> impl ExactSizeIterator<Item = Vec3> {
        let frame = self.frame_in(walls);
        (self.particles().into_iter()).map(move |it| frame.to_world(it.place(frame)))
    }

    /// Where one particle is. The pool must not be empty. An index past the last wraps round, since
    /// a pool may be filled again with fewer particles.
    #[doc(hidden)]
    pub fn point(&self, walls: &Cave, particle: usize) -> Vec3 {
        let frame = self.frame_in(walls);
        frame.to_world(self.particle(particle).place(frame))
    }

    /// Each particle, in the order of [`Pool::points`].
    pub fn specks(&self, walls: &Cave) -> impl Iterator<Item = Speck> {
        let (pace, frame) = (f32::from(!self.is_asleep()), self.frame_in(walls));
        self.particles().into_iter().map(move |particle| {
            let point = frame.to_world(particle.place(frame));
            let is_by_wall = (self.readings_around(walls, point))
                .any(|(node, share)| share > 0.2 && node.open != u8::MAX);
            Speck {
                point,
                velocity: Vec3::from(particle.velocity) * pace,
                substance: particle.material,
                is_airborne: !is_by_wall && self.fullness_at(walls, point) < AIRBORNE_FULLNESS,
            }
        })
    }

    /// About 1 inside the matter, a half at its surface and 0 outside.
    #[must_use]
    pub fn fullness_at(&self, walls: &Cave, point: Vec3) -> f32 {
        let nodes = self.readings_around(walls, point);
        nodes.map(|(node, share)| node.fullness * share).sum()
    }

    /// Its velocity at a point, in metres a second.
    #[must_use]
    pub fn flow_at(&self, walls: &Cave, point: Vec3) -> Vec3 {
        let nodes = self.readings_around(walls, point);
        let flow: Vec3A = nodes.map(|(node, share)| node.velocity * share).sum();
        if self.is_asleep() {
            Vec3::ZERO
        } else {
            flow.into()
        }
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
        let frame = self.frame_in(walls);
        let within = self.particles().into_iter().filter(|it| {
            let point = frame.to_world(it.place(frame));
            it.material == substance && point.cmpge(min).all() && point.cmplt(max).all()
        });
        within.count() as f32 * frame.particle_volume()
    }

    /// The force, in newtons, with which it presses on the walls between two corners. For a plate
    /// in a floor, give two corners of the plate's face. Friction is left out.
    #[must_use]
    pub fn force_on(&self, walls: &Cave, corner: Vec3, opposite: Vec3) -> Vec3 {
        let frame = self.frame_in(walls);
        let [min, max] = [corner.min(opposite), corner.max(opposite)].map(|it| frame.to_grid(it));
        // Across its thickness, a plate takes all of the nearest nodes.
        let is_face = (max - min).cmplt(Vec3A::splat(0.5));
        let middle = min.midpoint(max).round();
        let min = Vec3A::select(is_face, middle - 0.5, min);
        let max = Vec3A::select(is_face, middle + 0.5, max);
        let push = |(index, node): (usize, Reading)| {
            // A node bears for half a cell each way, or as far as a wall.
            let [low, high] = reach(node.open).map(|it| frame.cell(index).as_vec3a() + it);
            let overlap = (high.min(max) - low.max(min)).max(Vec3A::ZERO) / (high - low);
            node.push * overlap.element_product()
        };
        let on_walls = (self.grid.readings()).filter(|(_, node)| !matches!(node.open, 0 | u8::MAX));
        let kilograms = WATER_KILOGRAMS_PER_CUBIC_METRE * frame.particle_volume();
        (on_walls.map(push).sum::<Vec3A>() * kilograms).into()
    }

    /// The frame that the particles' places are in. Until the pool's next step, that is the frame
    /// of the cave that it last saw.
    pub(crate) fn frame_in(&self, walls: &Cave) -> Frame {
        self.frame.unwrap_or_else(|| walls.frame())
    }

    /// The index and the fullness of each corner of each cell that holds a particle.
    pub(crate) fn node_fullness(&self) -> impl Iterator<Item = (usize, f32)> {
        (self.grid.readings()).map(|(index, node)| (index, node.fullness))
    }

    fn readings_around(&self, walls: &Cave, point: Vec3) -> impl Iterator<Item = (Reading, f32)> {
        let is_current = self.frame == Some(walls.frame());
        let readings = is_current.then(|| self.grid.readings_around(walls, point));
        readings.into_iter().flatten()
    }
}

/// The corners of the open space that is nearer to a node than to any other, as offsets.
fn reach(open: u8) -> [Vec3A; 2] {
    let open = (0..8).filter(|corner| open >> corner & 1 == 1);
    let ways = open.map(|corner| CORNERS[corner].as_vec3a() - 0.5);
    ways.fold([Vec3A::ZERO; 2], |[low, high], way| {
        [low.min(way), high.max(way)]
    })
}
