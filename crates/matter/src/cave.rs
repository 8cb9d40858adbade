//! Where matter may be: a box of cells, each open or solid.
//!
//! The solver works in grid units, in which a cell is one across. A node is the lowest corner of
//! the cell with the same index.

use std::ops::Range;

use bevy::{
    math::{IVec3, UVec3, Vec3, Vec3A},
    prelude::Resource,
};

use crate::bits::{Bits, WORD};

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
    /// How far the index moves for one cell along each axis. A layer is a whole number of words.
    strides: [usize; 3],
    pub(super) open: Bits,
    /// See [`Cave::open_around`].
    open_around: Vec<u8>,
    /// A checksum of every change to the cells, so that a pool notices an edit or a different cave.
    pub(super) revision: u64,
}

/// The mapping from grid units to world space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    origin: Vec3A,
    spacing: Vec3A,
    size: UVec3,
    layer_size: u32,
}

impl Frame {
    /// In cubic metres.
    pub(super) fn particle_volume(self) -> f32 {
        self.spacing.element_product() / 8.0
    }

    pub(super) fn to_grid(self, point: Vec3) -> Vec3A {
        (Vec3A::from(point) - self.origin) / self.spacing
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> UVec3 {
        let (z, along) = (
            index as u32 / self.layer_size,
            index as u32 % self.layer_size,
        );
        UVec3::new(along % self.size.x, along / self.size.x, z)
    }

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
        let layer_size = ((size.x * size.y) as usize).next_multiple_of(WORD);
        let indices = layer_size * size.z as usize;
        Self {
            origin: Vec3A::from(min) - spacing,
            spacing,
            size,
            strides: [1, size.x as usize, layer_size],
            open: Bits::empty(0..indices),
            open_around: vec![0; indices],
            revision: 0,
        }
    }

    pub(crate) fn cells_across(metres: Vec3, cell_metres: f32) -> Vec3 {
        (metres / cell_metres).round().max(Vec3::ONE)
    }

    /// Opens or shuts the cells between two corners, of those whose middles pass the test.
    #[doc(hidden)]
    pub fn set(&mut self, [min, max]: [Vec3; 2], open: bool, applies: impl Fn(Vec3) -> bool) {
        let steps = self.corner_steps();
        for cell in self.cells_within(min, max) {
            if applies(self.to_world(cell.as_vec3a() + 0.5)) {
                let index = self.index(cell);
                if self.open.has(index) != open {
                    self.open.set(index, open);
                    for (corner, step) in steps.into_iter().enumerate() {
                        self.open_around[index + step] ^= 1 << (7 - corner);
                    }
                }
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
            layer_size: self.strides[2] as u32,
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
        self.frame().to_grid(point)
    }

    pub(super) fn to_world(&self, place: Vec3A) -> Vec3 {
        self.frame().to_world(place)
    }

    /// Where a node is, in metres.
    pub(super) fn point(&self, index: usize) -> Vec3 {
        self.to_world(self.frame().cell(index).as_vec3a())
    }

    #[inline]
    pub(super) fn index(&self, cell: UVec3) -> usize {
        (cell.x + self.size.x * cell.y) as usize + self.strides[2] * cell.z as usize
    }

    #[inline]
    pub(super) fn strides(&self) -> [usize; 3] {
        self.strides
    }

    #[inline]
    pub(super) fn layer_of(&self, index: usize) -> usize {
        (index as u32 / self.strides[2] as u32) as usize
    }

    #[inline]
    pub(super) fn indices(&self, layers: Range<usize>) -> Range<usize> {
        layers.start * self.strides[2]..layers.end * self.strides[2]
    }

    /// How far the index moves from a cell to each of its corners.
    pub(super) fn corner_steps(&self) -> [usize; 8] {
        CORNERS.map(|corner| self.index(corner))
    }

    /// Which of the eight cells around a node are open: a bit each, in the order of [`CORNERS`].
    #[inline]
    pub(super) fn open_around(&self, node: usize) -> u8 {
        self.open_around.get(node).copied().unwrap_or(0)
    }

    /// Visits the axis and the sign of each step from a node to one that has only rock around it.
    #[inline]
    pub(super) fn each_way_into_rock(&self, node: usize, mut visit: impl FnMut(usize, isize)) {
        /// The cells on the low side of a node, along each axis.
        const LOW_SIDES: [u8; 3] = [0b0101_0101, 0b0011_0011, 0b0000_1111];
        let open = self.open_around(node);
        if open == u8::MAX {
            return;
        }
        for (axis, low) in LOW_SIDES.into_iter().enumerate() {
            for (side, way) in [(low, -1), (!low, 1)] {
                let next = node.wrapping_add_signed(way * self.strides[axis] as isize);
                if open & side == 0 && self.open_around(next) == 0 {
                    visit(axis, way);
                }
            }
        }
    }

    pub(super) fn is_open_cell(&self, cell: IVec3) -> bool {
        cell.as_uvec3().cmplt(self.size).all() && self.open.has(self.index(cell.as_uvec3()))
    }

    /// Gives the cell of a point that has moved outside `cell`, and makes `within` its place there.
    /// It goes one axis at a time, and by one cell at most, so it never cuts a corner of rock.
    #[inline]
    pub(super) fn cross(&self, mut cell: usize, within: &mut [f32]) -> usize {
        for (along, stride) in within.iter_mut().zip(self.strides) {
            let way = isize::from(*along >= 1.0) - isize::from(*along < 0.0);
            if way != 0 {
                let next = cell.wrapping_add_signed(way * stride as isize);
                if self.open.has(next) {
                    (cell, *along) = (next, (*along - way as f32).clamp(0.0, 1.0_f32.next_down()));
                } else {
                    *along = along.clamp(GAP, 1.0 - GAP);
                }
            }
        }
        cell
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
