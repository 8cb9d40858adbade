//! One stress for each cell, found by projected Gauss-Seidel sweeps.
//!
//! Pressure never pulls, and shear is at most friction times pressure. That is the Drucker-Prager
//! law, as in Daviet and Bertails-Descoubes (2016). Water is sand with no friction.

use bevy::math::{Mat3A, Vec3A};

use super::grid::{Cell, Grid, Node};
use crate::matter::{Walls, walls::CORNERS};

/// Water that is fuller than this swells back, by this share of the excess each second. The drift
/// of particles evens them out, but can't stop a deep well from packing down as a whole.
const CROWDED_FULLNESS: f32 = 1.02;
const SWELLING_RATE: f32 = 0.5;

/// Sizes each cell's steps, and applies the stress that it had last time.
pub(super) fn start(grid: &mut Grid, walls: &Walls, seconds: f32) {
    let (slope, outward) = (slope(walls), outward(walls));
    let carried = seconds / std::mem::replace(&mut grid.stress_seconds, seconds).max(seconds / 2.0);
    for cell in &mut grid.cells {
        let ease = cell.nodes.map(|node| grid.nodes[node as usize].ease);
        let total: f32 = ease.iter().sum();
        cell.pressure_step = 1.0 / (total * slope.length_squared());
        cell.pressure *= carried;
        if cell.friction > 0.0 {
            // Uneven masses tie one part of the shear to another. This bounds how much.
            let tie = |(ease, way): (f32, Vec3A)| way * Vec3A::new(way.y, way.z, way.x) * ease;
            let ties: Vec3A = ease.into_iter().zip(outward).map(tie).sum();
            let ties = ties.abs().element_sum() - ties.abs().min_element();
            cell.shear_step = 1.0 / (total * slope.max_element().powi(2) + ties);
            cell.shear *= carried;
        } else {
            cell.shear = Mat3A::ZERO;
            let fullness = cell
                .nodes
                .iter()
                .map(|&node| grid.nodes[node as usize].fullness);
            let crowding = (fullness.sum::<f32>() / 8.0 - CROWDED_FULLNESS).max(0.0);
            // The spread of a cell is summed over four edges.
            cell.swelling = crowding * SWELLING_RATE * 4.0 * walls.spacing.min_element();
        }
        push(&mut grid.nodes, cell, slope, cell.pressure, cell.shear);
    }
}

pub(super) fn sweep(grid: &mut Grid, walls: &Walls) {
    let (slope, outward) = (slope(walls), outward(walls));
    for cell in &mut grid.cells {
        if cell.friction > 0.0 {
            relax_sand(&mut grid.nodes, cell, slope);
        } else {
            relax_water(&mut grid.nodes, cell, &outward);
        }
    }
}

/// Cells are near to cubes, and this makes up the difference.
fn slope(walls: &Walls) -> Vec3A {
    walls.spacing.min_element() / walls.spacing
}

/// From the middle of a cell to each corner.
fn outward(walls: &Walls) -> [Vec3A; 8] {
    CORNERS.map(|corner| (corner.as_vec3a() * 2.0 - 1.0) * slope(walls))
}

fn relax_water(nodes: &mut [Node], cell: &mut Cell, outward: &[Vec3A; 8]) {
    let mut spread = Vec3A::ZERO;
    for (node, way) in cell.nodes.into_iter().zip(outward) {
        spread += nodes[node as usize].velocity() * way;
    }
    let change = ((cell.swelling - spread.element_sum()) * cell.pressure_step).max(-cell.pressure);
    cell.pressure += change;
    for (node, way) in cell.nodes.into_iter().zip(outward) {
        let node = &mut nodes[node as usize];
        node.free += way * (change * node.ease);
    }
}

fn relax_sand(nodes: &mut [Node], cell: &mut Cell, slope: Vec3A) {
    let velocity = |corner: usize| nodes[cell.nodes[corner] as usize].velocity();
    let edge = |low: usize| {
        let (near, far) = (velocity(low), velocity(low + 1));
        (far + near, far - near)
    };
    let (bottom, top, far_bottom, far_top) = (edge(0), edge(2), edge(4), edge(6));
    let gradient = Mat3A::from_cols(
        (bottom.1 + top.1 + far_bottom.1 + far_top.1) * slope.x,
        (top.0 + far_top.0 - bottom.0 - far_bottom.0) * slope.y,
        (far_bottom.0 + far_top.0 - bottom.0 - top.0) * slope.z,
    );
    let spread = gradient.x_axis.x + gradient.y_axis.y + gradient.z_axis.z;
    let shearing = (gradient + gradient.transpose()) * 0.5 - Mat3A::IDENTITY * (spread / 3.0);

    let pressure = (cell.pressure - spread * cell.pressure_step).max(0.0);
    let wanted = cell.shear + shearing * cell.shear_step;
    let squares = wanted.x_axis * wanted.x_axis
        + wanted.y_axis * wanted.y_axis
        + wanted.z_axis * wanted.z_axis;
    let strength = (squares.element_sum() / 2.0).sqrt().max(f32::MIN_POSITIVE);
    let shear = wanted * (cell.friction * pressure / strength).min(1.0);

    push(
        nodes,
        cell,
        slope,
        pressure - cell.pressure,
        shear - cell.shear,
    );
    (cell.pressure, cell.shear) = (pressure, shear);
}

#[inline]
fn push(nodes: &mut [Node], cell: &Cell, slope: Vec3A, pressure: f32, shear: Mat3A) {
    let stress = Mat3A::IDENTITY * pressure - shear;
    let x = stress.x_axis * slope.x;
    let y = stress.y_axis * slope.y;
    let z = stress.z_axis * slope.z;
    // Opposite corners get opposite pushes.
    let pushes = [-x - y - z, x - y - z, y - x - z, x + y - z];
    for (corner, push) in pushes.into_iter().enumerate() {
        let node = &mut nodes[cell.nodes[corner] as usize];
        node.free += push * node.ease;
        let opposite = &mut nodes[cell.nodes[7 - corner] as usize];
        opposite.free -= push * opposite.ease;
    }
}
