//! What particles drift away from, so that they stay evenly spread.

use super::{contact::flat_walls, grid::Masses, lanes::Quad, substep::Substep};

/// How fast particles drift from crowded places to thin ones: cells a second, for each unit of the
/// gradient of crowding. Without the drift, water loses half its height in eight turns of gravity.
pub(super) const EVENING_RATE: f32 = 6.0;

/// A node's crowding is its fullness. But one near the air may be as empty as it likes, or the
/// drift would draw a thin layer down flat.
#[inline(always)]
pub(super) fn find_crowding(z: usize, masses: Masses, step: &Substep, crowding: &mut Vec<Quad>) {
    let (plane, down) = (&masses.planes[z], step.pull.uniform / step.pull.strength());
    crowding.resize(plane.sites.len(), [0.0; 4]);
    for (slot, (&site, crowding)) in plane.sites.iter().zip(crowding).enumerate() {
        let fullness = plane.fullness(slot);
        // Sand that has loosened packs down by its own weight, and is not drawn together.
        let is_loose = site.is_shallow || plane.sand_shares[slot] >= 0.5;
        let (mut crowd, mut gap) = (fullness.max(f32::from(is_loose)), 0.0);
        if site.is_shallow && site.open != u8::MAX {
            // A layer on a wall, h cells deep, gives the wall's nodes a fullness of 1 − (1 − h)².
            // Any more is a crowd. Any less is a gap, which closes only if the wall is the floor.
            for (axis, side) in flat_walls(site) {
                let stride = isize::from(side) * step.walls.strides()[axis] as isize;
                let inner =
                    (masses.outline.nodes).slot((site.index as usize).wrapping_add_signed(stride));
                let inner_plane =
                    &masses.planes[z.wrapping_add_signed(isize::from(side * i8::from(axis == 2)))];
                let depth =
                    (fullness / 2.0 + inner.map_or(0.0, |it| inner_plane.fullness(it))).min(1.0);
                let excess = fullness - (1.0 - (1.0 - depth).powi(2));
                if -down[axis] * f32::from(side) > 0.7 && excess < 0.0 {
                    gap = excess;
                } else {
                    crowd = crowd.max(1.0 + excess);
                }
            }
        }
        *crowding = [crowd + gap, crowd + gap, crowd + gap, 0.0];
    }
}
