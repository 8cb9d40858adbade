//! Sand in water. The two share the grid's velocity, so what parts or mingles them is added to
//! each particle's stride: grains settle, and eddies scatter them.

use bevy::math::{UVec3, Vec3A};
use fearless_simd::{f32x16, prelude::*};

use super::{
    cells::Cell,
    grid::{Masses, NodeSlot},
    nodes::Plane,
    particles::Particles,
    substep::Substep,
};
use crate::{Cave, Substance, cave::CORNERS};

/// Sand grips once it is the first share of a cell, and is at full strength at the second.
const GRIPPING_SHARES: [f32; 2] = [0.6, 0.9];
/// Metres a second. That is how fast fine gravel sinks.
const SETTLING_SPEED: f32 = 0.5;
/// A particle stops once the other material is less than this share of where it is heading.
const SETTLED_SHARE: f32 = 0.35;
const OPEN_WATER_SHARE: f32 = 0.7;
/// The diffusivity of eddies, for each cell of length and each unit of speed.
const SCATTERING: f32 = 0.15;

#[inline(always)]
pub(super) fn grip<S: Simd>(sand_share: f32x16<S>) -> f32x16<S> {
    let [least, most] = GRIPPING_SHARES;
    ((sand_share - least) / (most - least)).clamp(0.0, 1.0)
}

/// A corner counts by its fullness.
pub(super) fn sand_share(cell: &Cell, planes: [&Plane; 2]) -> f32 {
    let (mut sand, mut matter) = (0.0, 0.0);
    for corner in 0..8 {
        let (plane, slot) = (
            planes[corner / 4],
            cell.edges[corner / 2] as usize + corner % 2,
        );
        sand += plane.fullness(slot) * plane.sand_shares[slot];
        matter += plane.fullness(slot);
    }
    sand / f32::max(matter, f32::MIN_POSITIVE)
}

/// Moves the particles of the cells that hold both, and counts their settling in each cell's speed.
/// Gives whether any grain is still falling through open water.
pub(super) fn mix(
    cells: &mut [Cell],
    particles: &mut Particles,
    masses: Masses,
    step: &Substep,
) -> bool {
    let (walls, mut settling, mut is_cloudy) = (step.walls, vec![0.0; cells.len()], false);
    for (at, grain) in particles.grains.iter_mut().enumerate() {
        let slot = particles.slots[at] as usize;
        let cell = &cells[slot];
        if !(0.001..0.999).contains(&cell.sand_share) {
            continue;
        }
        let place =
            walls.frame().cell(cell.index as usize).as_vec3a() + Vec3A::from_slice(&grain.within);
        let is_sand = particles.materials[at] == Substance::Sand;
        let down = step.pull.at(walls.to_world(place)).normalize_or_zero();
        let way = if is_sand { down } else { -down };
        let other = share_of(!is_sand, place + way * 0.5, masses, walls);
        let speed = SETTLING_SPEED * step.scale.speed * (other - SETTLED_SHARE).max(0.0)
            / (1.0 - SETTLED_SHARE);
        is_cloudy |= is_sand && other > OPEN_WATER_SHARE;
        settling[slot] += speed * speed / 8.0;

        let cells_travelled = cell.square.sqrt() * step.seconds / walls.spacing.min_element();
        let mingled = 4.0 * cell.sand_share * (1.0 - cell.sand_share);
        let scatter = (6.0 * SCATTERING * cells_travelled * mingled.sqrt()).sqrt();
        let noise = noise(particles.numbers[at], step.count);
        grain.shift(way * (speed * step.seconds) / walls.spacing + noise * scatter);
    }
    for (cell, settling) in cells.iter_mut().zip(settling) {
        cell.square += settling;
    }
    is_cloudy
}

/// The share of the space at a place that is sand, or that is water.
fn share_of(is_sand: bool, place: Vec3A, masses: Masses, walls: &Cave) -> f32 {
    if !walls.is_open_cell(place.floor().as_ivec3()) {
        return 0.0;
    }
    let share = |corner: UVec3| {
        let index = walls.index(place.as_uvec3() + corner);
        let NodeSlot(z, slot) = masses.outline.node(index, walls)?;
        let (nodes, weight) = (
            &masses.planes[z],
            Vec3A::ONE - corner.as_vec3a() - place.fract(),
        );
        let share = (f32::from(!is_sand) - nodes.sand_shares[slot]).abs();
        Some(share * nodes.fullness(slot).min(1.0) * weight.element_product().abs())
    };
    CORNERS.into_iter().filter_map(share).sum()
}

/// From −1 to 1 on each axis. It depends on nothing but its arguments, so not on the threads.
fn noise(particle: u32, substep: u32) -> Vec3A {
    // The mixer of SplitMix64.
    let mut bits = u64::from(particle) << 32 | u64::from(substep);
    for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    Vec3A::from([16, 32, 48].map(|shift| f32::from((bits >> shift) as i16))) / 32768.0
}
