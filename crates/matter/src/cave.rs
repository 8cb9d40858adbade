//! Where matter may be: a box of cells, each open or solid.
//!
//! The solver works in grid units, in which a cell is one across. A node is the lowest corner of
//! the cell with the same index.

use bevy::{
    math::{IVec3, UVec3, Vec3, Vec3A},
    prelude::Resource,
};

/// In grid units. A particle that meets a wall stops this far from it.
const GAP: f32 = 0.02;
/// A particle whose cell turns solid, as when a gate shuts, looks this many cells away for room.
const RESCUE_CELLS: i32 = 4;
/// The prime of the 64-bit FNV hash.
const CHECKSUM_PRIME: u64 = 0x0100_0000_01b3;

/// Where sand and water may be: a box of cells, each open or solid.
#[derive(Resource, Clone, Debug)]
pub struct Cave {
    origin: Vec3A,
    /// The size of a cell, in metres.
    pub(super) spacing: Vec3A,
    /// The cells along each axis. This counts a solid border, so an open cell always has
    /// neighbours.
    pub(super) size: UVec3,
    open: Vec<bool>,
    /// A checksum of every change to the cells, so that a pool notices an edit or a different cave.
    pub(super) revision: u64,
}

/// The mapping from grid units to world space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    origin: Vec3A,
    spacing: Vec3A,
    size: UVec3,
}

impl Frame {
    pub(super) fn to_world(self, place: Vec3A) -> Vec3 {
        (self.origin + place * self.spacing).into()
    }
}

impl Cave {
    /// Solid rock, from `min` to `max`, in cells as near to `cell_metres` as fit it exactly.
    #[doc(hidden)]
    pub fn solid(min: Vec3, max: Vec3, cell_metres: f32) -> Self {
        let inner = Self::cells_across(max - min, cell_metres);
        let spacing = Vec3A::from((max - min) / inner);
        let size = inner.as_uvec3() + 2;
        Self {
            origin: Vec3A::from(min) - spacing,
            spacing,
            size,
            open: vec![false; size.element_product() as usize],
            revision: 0,
        }
    }

    pub(crate) fn cells_across(metres: Vec3, cell_metres: f32) -> Vec3 {
        (metres / cell_metres).round().max(Vec3::ONE)
    }

    /// Opens or shuts the cells between two corners, of those whose middles pass the test.
    #[doc(hidden)]
    pub fn set(&mut self, [min, max]: [Vec3; 2], open: bool, applies: impl Fn(Vec3) -> bool) {
        for cell in self.cells_within(min, max) {
            if applies(self.to_world(cell.as_vec3a() + 0.5)) {
                let index = self.index(cell);
                self.open[index] = open;
                let change = 2 * index as u64 + u64::from(open);
                self.revision = (self.revision ^ change).wrapping_mul(CHECKSUM_PRIME);
            }
        }
    }

    pub(super) fn frame(&self) -> Frame {
        Frame {
            origin: self.origin,
            spacing: self.spacing,
            size: self.size,
        }
    }

    pub(crate) fn bounds(&self) -> [Vec3; 2] {
        [UVec3::ONE, self.size - 1].map(|cell| self.to_world(cell.as_vec3a()))
    }

    #[doc(hidden)]
    pub fn is_open(&self, point: Vec3) -> bool {
        self.is_open_cell(self.to_grid(point).floor().as_ivec3())
    }

    /// The cells whose middles lie between two corners.
    pub(super) fn cells_within(&self, min: Vec3, max: Vec3) -> impl Iterator<Item = UVec3> + use<> {
        let bound = |corner| {
            let cell = self.to_grid(corner).round().as_uvec3();
            cell.clamp(UVec3::ONE, self.size - 1)
        };
        block(bound(min), bound(max))
    }

    pub(super) fn to_grid(&self, point: Vec3) -> Vec3A {
        (Vec3A::from(point) - self.origin) / self.spacing
    }

    pub(super) fn to_world(&self, place: Vec3A) -> Vec3 {
        self.frame().to_world(place)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.open.len()
    }

    pub(super) fn index(&self, cell: UVec3) -> usize {
        (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize
    }

    /// How far the index moves for one cell along each axis.
    pub(super) fn strides(&self) -> [usize; 3] {
        UVec3::AXES.map(|axis| self.index(axis))
    }

    /// How far the index moves from a cell to each of its corners.
    pub(super) fn corner_steps(&self) -> [usize; 8] {
        CORNERS.map(|corner| self.index(corner))
    }

    pub(super) fn is_open_index(&self, index: usize) -> bool {
        self.open[index]
    }

    pub(super) fn is_open_cell(&self, cell: IVec3) -> bool {
        cell.as_uvec3().cmplt(self.size).all() && self.open[self.index(cell.as_uvec3())]
    }

    /// Whether every cell around a node is solid.
    pub(super) fn is_in_rock(&self, node: IVec3) -> bool {
        CORNERS
            .iter()
            .all(|corner| !self.is_open_cell(node - corner.as_ivec3()))
    }

    /// Moves a point by less than a cell, one axis at a time, so it never cuts a corner of rock.
    pub(super) fn slide(&self, from: Vec3A, by: Vec3A) -> Vec3A {
        let (cell, to) = (from.floor(), from + by.clamp_length_max(0.95));
        if to.floor() == cell {
            return to;
        }
        let mut place = from;
        for axis in 0..3 {
            place[axis] = to[axis];
            if !self.open[self.index(place.as_uvec3())] {
                place[axis] = to[axis].clamp(cell[axis] + GAP, cell[axis] + 1.0 - GAP);
            }
        }
        place
    }

    /// The same place if it is open, or else the nearest that is.
    pub(super) fn nearest_open(&self, place: Vec3A) -> Vec3A {
        let cell = place.as_ivec3();
        if self.is_open_cell(cell) {
            return place;
        }
        block(UVec3::ZERO, UVec3::splat(2 * RESCUE_CELLS as u32 + 1))
            .map(|step| cell + step.as_ivec3() - RESCUE_CELLS)
            .filter(|&other| self.is_open_cell(other))
            .map(|other| place.clamp(other.as_vec3a() + GAP, other.as_vec3a() + 1.0 - GAP))
            .min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)))
            .unwrap_or(place)
    }
}

/// Bits 0, 1 and 2 of a corner's number are its x, y and z.
pub(super) const CORNERS: [UVec3; 8] = {
    let mut corners = [UVec3::ZERO; 8];
    let mut number = 0;
    while number < 8 {
        corners[number as usize] = UVec3::new(number & 1, number >> 1 & 1, number >> 2);
        number += 1;
    }
    corners
};

/// Every whole point from `min` up to, but not including, `max`.
pub fn block(min: UVec3, max: UVec3) -> impl Iterator<Item = UVec3> {
    (min.z..max.z).flat_map(move |z| {
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec3::new(x, y, z)))
    })
}
