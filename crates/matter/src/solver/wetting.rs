//! How much of a body lies in matter, and the particles that stand in for what it has displaced.
//!
//! With the stand-ins, the grid is as full as if the body were not there, and its pressure gives
//! the body no lift. The lift comes from the body's true volume, as Archimedes has it, and so does
//! not depend on how the body lies among the cells.

use bevy::math::{UVec3, Vec3, Vec3A};

use super::{
    Body, Pull,
    grid::Grid,
    particles::{Particle, Swarm},
};
use crate::{Cave, Substance, cave::block, substance::WATER_KILOGRAMS_PER_CUBIC_METRE};

/// A body's volume is sampled at two points to a cell, and at least this many each way.
const LEAST_POINTS: f32 = 7.0;
/// The surface is sounded along lines in these directions, this far outside the body.
const SOUNDINGS: [(f32, f32); 8] = [
    (1.0, 0.0),
    (1.0, 1.0),
    (0.0, 1.0),
    (-1.0, 1.0),
    (-1.0, 0.0),
    (-1.0, -1.0),
    (0.0, -1.0),
    (1.0, -1.0),
];
const STAND_OFF_CELLS: f32 = 0.6;

/// What a body displaces.
#[derive(Clone, Copy, Default)]
pub(super) struct Wetting {
    /// The share of its volume that lies under the surface.
    pub share: f32,
    /// The middle of that part, as an offset from the body's own.
    pub centre: Vec3A,
    /// The way up, and the height of the surface above the body's middle, in metres.
    pub up: Vec3A,
    pub level: f32,
    pub material: Option<Substance>,
}

impl Wetting {
    pub fn kilograms(&self, body: &Body) -> f32 {
        let weight = self.material.map_or(0.0, |it| it.nature().weight);
        self.share * body.hull.cubic_metres * weight * WATER_KILOGRAMS_PER_CUBIC_METRE
    }

    /// Adds the stand-ins to `swarm`. `grid` is that of the last substep.
    pub fn of(body: &Body, grid: &Grid, walls: &Cave, pull: Pull, swarm: &mut Swarm) -> Self {
        let middle = body.pose.translation;
        let up = -pull.at(middle.into()).normalize_or(Vec3A::NEG_Y);
        let is_near = body.is_within(walls.spacing.max_element(), grid, walls);
        let Some((level, material)) = is_near.then(|| sound(body, grid, walls, up)).flatten()
        else {
            return Self::default();
        };
        let size = (body.hull.half_size + body.hull.rounding) * 2.0;
        let counts = (size * 2.0 / Vec3::from(walls.spacing))
            .ceil()
            .max(Vec3::splat(LEAST_POINTS));
        let steps = size / counts;
        let volume = 8.0 * steps.element_product() / walls.spacing.element_product();
        let step = (steps * (body.pose.rotation.inverse() * Vec3::from(up))).length();
        let (mut points, mut wet, mut moment) = (0.0, 0.0, Vec3A::ZERO);
        for index in block(UVec3::ZERO, counts.as_uvec3()) {
            let local = (index.as_vec3() - (counts - 1.0) / 2.0) * steps;
            if !body.hull.holds(local) {
                continue;
            }
            let offset = body.pose.rotation * Vec3A::from(local);
            let wetness = (0.5 + (level - offset.dot(up)) / step).clamp(0.0, 1.0);
            (points, wet, moment) = (points + 1.0, wet + wetness, moment + offset * wetness);
            let place = walls.to_grid((middle + offset).into());
            if wetness > 0.0 && walls.is_open_cell(place.floor().as_ivec3()) {
                let stand_in = Particle {
                    velocity: body.velocity.at(offset),
                    ..Particle::at(place, material, walls)
                };
                swarm.add_stand_in(stand_in, volume * wetness, walls);
            }
        }
        Self {
            share: wet / f32::max(points, 1.0),
            centre: moment / f32::max(wet, 1e-6),
            up,
            level,
            material: Some(material),
        }
    }
}

/// The mean height of the surface round a body, in metres above its middle, and what lies under it.
fn sound(body: &Body, grid: &Grid, walls: &Cave, up: Vec3A) -> Option<(f32, Substance)> {
    let cell = walls.spacing.max_element();
    let (east, north) = up.any_orthonormal_pair();
    let top = body.extent(up) + cell;
    let paces = (4.0 * top / cell).ceil();
    let (mut levels, mut lines, mut sand, mut matter) = (0.0, 0.0, 0.0, 0.0);
    for (x, y) in SOUNDINGS {
        let out = (east * x + north * y).normalize();
        let foot = body.pose.translation + out * (body.extent(out) + STAND_OFF_CELLS * cell);
        // From the top down, to where the matter begins.
        let heights = (0..=paces as u32).map(|pace| top * (1.0 - 2.0 * pace as f32 / paces));
        let point = |height: f32| Vec3::from(foot + up * height);
        let mut open = heights
            .filter(|&height| walls.is_open(point(height)))
            .peekable();
        if open.peek().is_none() {
            continue;
        }
        let (mut level, mut above) = (-top, None);
        for height in open {
            let (fullness, sand_share) = grid.matter_at(walls, point(height));
            if fullness >= 0.5 {
                level = above.map_or(top, |(higher, thinner): (f32, f32)| {
                    height + (higher - height) * (fullness - 0.5) / (fullness - thinner)
                });
                (sand, matter) = (sand + sand_share, matter + 1.0);
                break;
            }
            above = Some((height, fullness));
        }
        (levels, lines) = (levels + level, lines + 1.0);
    }
    let material = if sand > matter / 2.0 {
        Substance::Sand
    } else {
        Substance::Water
    };
    (matter > 0.0).then(|| (levels / lines, material))
}
