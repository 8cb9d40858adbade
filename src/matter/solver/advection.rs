//! Hands the grid's motion back to the particles, and moves them.
//!
//! The blend of FLIP and PIC is from Zhu and Bridson (2005).

use bevy::math::{Vec3A, Vec4};

use super::{
    Particle,
    grid::{Grid, Node, Site},
    rest::Speeds,
};
use crate::matter::Walls;

/// Cells a second, for each unit of the slope of fullness. Without this drift from crowded places
/// to thin ones, water loses half its height in eight turns.
const EVENING_RATE: f32 = 6.0;
/// Metres a second. It bounds the parts that a step is split into.
const SPEED_LIMIT: f32 = 60.0;

pub(super) fn carry(
    particles: &mut [Particle],
    grid: &Grid,
    walls: &Walls,
    seconds: f32,
) -> Speeds {
    let outcome = |(node, site): (&Node, &Site)| {
        // A surface always looks thin, and must not draw particles out.
        let is_surface = site.occupied != site.open;
        let fullness = (node.fullness + site.displaced).max(f32::from(is_surface));
        let velocity = node.velocity();
        (velocity.extend(fullness), velocity - site.before)
    };
    let outcomes: Vec<_> = grid.nodes.iter().zip(&grid.sites).map(outcome).collect();
    let cells_per_speed = seconds / walls.spacing;
    let (mut total_squares, mut top_square) = (0.0, 0.0_f32);
    let mut calm_speed = f32::MAX;
    for particle in &mut *particles {
        let nodes = &grid.cells[particle.cell as usize].nodes;
        let within = particle.place.fract();
        let (flow, crowding) = blend(within, |corner| outcomes[nodes[corner] as usize].0);
        let (change, _) = blend(within, |corner| {
            outcomes[nodes[corner] as usize].1.extend(0.0)
        });

        let nature = particle.material.nature();
        let kept = particle.velocity + change;
        particle.velocity = kept
            .lerp(flow, nature.smoothing * seconds)
            .clamp_length_max(SPEED_LIMIT);

        let square = flow.length_squared();
        let stirring = (square / nature.stirring_speed.powi(2)).min(1.0);
        let drift = crowding * (EVENING_RATE * seconds * stirring);
        let from = particle.place;
        particle.place = walls.slide(from, flow * cells_per_speed - drift);
        total_squares += square;
        calm_speed = calm_speed.min(nature.calm_speed);
        top_square = top_square.max(square);
    }
    Speeds {
        typical: (total_squares / particles.len().max(1) as f32).sqrt(),
        calm: calm_speed,
        top: top_square.sqrt().min(SPEED_LIMIT),
    }
}

/// The first three parts at a point within a cell, and the slope there of the fourth.
#[inline]
fn blend(within: Vec3A, corner: impl Fn(usize) -> Vec4) -> (Vec3A, Vec3A) {
    let edge = |low| {
        let (start, rise) = (corner(low), corner(low + 1) - corner(low));
        (start + rise * within.x, rise.w)
    };
    let face = |low| {
        let (bottom, top) = (edge(low), edge(low + 2));
        let rise = top.0 - bottom.0;
        let slope_x = bottom.1 + (top.1 - bottom.1) * within.y;
        (bottom.0 + rise * within.y, Vec3A::new(slope_x, rise.w, 0.0))
    };
    let (near, far) = (face(0), face(4));
    let rise = far.0 - near.0;
    (
        Vec3A::from_vec4(near.0 + rise * within.z),
        near.1.lerp(far.1, within.z).with_z(rise.w),
    )
}
