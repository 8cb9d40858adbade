//! Hands the grid's motion back to the particles, and moves them.
//!
//! The blend of FLIP and PIC is from Zhu and Bridson (2005).

use bevy::math::{Vec3A, Vec3Swizzles, Vec4};

use super::{
    Particle, Pull, contact,
    grid::{Grid, Node, Site},
    lanes::whole,
    rest::Speeds,
    scale::Scale,
};
use crate::{Cave, Substance};

/// How fast particles drift from crowded places to thin ones: cells a second, for each unit of the
/// gradient of fullness. Without the drift, water loses half its height in eight turns of gravity.
const EVENING_RATE: f32 = 6.0;
/// Metres a second, along each axis. It bounds the number of substeps in a step.
const SPEED_LIMIT: f32 = 60.0;
/// How many particles `carry` moves in one batch.
const RUN: usize = 64;

/// Four values that vary trilinearly in a cell: the factors of 1, x, y, xy, z, xz, yz and xyz.
struct Field([Vec4; 8]);

pub(super) fn carry(
    particles: &mut [Particle],
    grid: &Grid,
    walls: &Cave,
    pull: Pull,
    seconds: f32,
) -> Speeds {
    let scale = Scale::of(walls, pull);
    let outcome = |(node, site): (&Node, &Site)| {
        let fullness = crowding(node, site, grid, walls, pull);
        let velocity = node.velocity();
        [
            velocity.extend(fullness),
            (velocity - site.before).extend(0.0),
        ]
    };
    let outcomes: Vec<_> = grid.nodes.iter().zip(&grid.sites).map(outcome).collect();
    let cells = grid.cells.iter().map(|cell| {
        let field =
            |part: usize| Field::through(|corner| outcomes[cell.nodes[corner] as usize][part]);
        [field(0), field(1)]
    });
    let fields: Vec<_> = cells.collect();

    let cells_per_speed = seconds / walls.spacing;
    let (mut total_squares, mut top_square) = (0.0, 0.0_f32);
    let has_sand = grid.sites.iter().any(|site| site.sand_share > 0.0);
    let mut strides = [(Vec3A::ZERO, 0.0); RUN];
    // The wall test has a loop of its own, since a mispredicted branch there would make the
    // processor throw away the arithmetic in progress.
    for run in particles.chunks_mut(RUN) {
        for (particle, stride) in run.iter_mut().zip(&mut strides) {
            let [flows, changes] = &fields[particle.cell as usize];
            let within = particle.place - whole(particle.place);
            let (flow, nature) = (flows.at(within), particle.material.nature());
            let kept = particle.velocity + changes.at(within);
            let velocity = kept + (flow - kept) * (nature.smoothing * scale.rate * seconds);
            particle.velocity =
                velocity.clamp(Vec3A::splat(-SPEED_LIMIT), Vec3A::splat(SPEED_LIMIT));

            let square = flow.length_squared();
            let stirring = (square / (nature.stirring_speed * scale.speed).powi(2)).clamp(0.0, 1.0);
            let drift =
                flows.slope_of_fourth(within) * (EVENING_RATE * scale.rate * seconds * stirring);
            *stride = (flow * cells_per_speed - drift, square);
        }
        for (particle, &(stride, square)) in run.iter_mut().zip(&strides) {
            let (cell, to) = (whole(particle.place), particle.place + stride);
            if (to.cmpge(cell) & to.cmplt(cell + 1.0)).all() {
                particle.place = to;
            } else {
                particle.move_to(walls.slide(particle.place, stride), walls);
            }
            total_squares += square;
            if square > top_square {
                top_square = square;
            }
        }
    }
    Speeds {
        typical: (total_squares / particles.len().max(1) as f32).sqrt(),
        calm: if has_sand {
            Substance::Sand
        } else {
            Substance::Water
        }
        .nature()
        .calm_speed,
        of_bodies: 0.0,
        has_body_adrift: false,
        top: top_square.sqrt().min(SPEED_LIMIT),
    }
}

/// What particles drift away from. It is the node's fullness, but a node near the air may be as
/// empty as it likes, or the drift would draw a thin layer down flat.
fn crowding(node: &Node, site: &Site, grid: &Grid, walls: &Cave, pull: Pull) -> f32 {
    if !site.is_shallow {
        // Sand that has loosened packs down by its own weight, and is not drawn together.
        return node.fullness.max(site.sand_share.round());
    }
    // A layer on a wall, h cells deep, gives the wall's nodes a fullness of 1 − (1 − h)². Any more
    // is a crowd. Any less is a gap, which closes only if the wall is the floor.
    let excess = |(outward, inner): (Vec3A, f32)| {
        let depth = (node.fullness / 2.0 + inner).min(1.0);
        let is_floor = -pull.uniform.dot(outward.into()) > 0.7 * pull.strength();
        (is_floor, node.fullness - (1.0 - (1.0 - depth).powi(2)))
    };
    let (mut crowd, mut gap) = ((node.fullness - 1.0).max(0.0), 0.0);
    for (is_floor, excess) in contact::flat_walls(site, grid, walls).map(excess) {
        if is_floor && excess < 0.0 {
            gap = excess;
        } else {
            crowd = crowd.max(excess);
        }
    }
    1.0 + crowd + gap
}

impl Field {
    #[inline]
    fn through(corner: impl Fn(usize) -> Vec4) -> Self {
        let face = |low: usize| {
            let (start, above) = (corner(low), corner(low + 2));
            let along = corner(low + 1) - start;
            [start, along, above - start, corner(low + 3) - above - along]
        };
        let (near, far) = (face(0), face(4));
        let rise = |term: usize| far[term] - near[term];
        Self([
            near[0],
            near[1],
            near[2],
            near[3],
            rise(0),
            rise(1),
            rise(2),
            rise(3),
        ])
    }

    /// The first three of the four values, at a point within the cell.
    #[inline]
    fn at(&self, within: Vec3A) -> Vec3A {
        let edge = |low: usize| self.0[low] + self.0[low + 1] * within.x;
        let face = |low: usize| edge(low) + edge(low + 2) * within.y;
        Vec3A::from_vec4(face(0) + face(4) * within.z)
    }

    #[inline]
    fn slope_of_fourth(&self, within: Vec3A) -> Vec3A {
        let [_, x, y, xy, z, xz, yz, xyz] = self.0.map(|factor| factor.w);
        let (next, last) = (within.yzx(), within.zxy());
        Vec3A::new(x, y, z)
            + Vec3A::new(xy, yz, xz) * next
            + (Vec3A::new(xz, xy, yz) + next * xyz) * last
    }
}
