//! The two shapes in which the solver uses vector instructions.
//!
//! Across a batch, each of 16 lanes is a cell or a node. Along an edge, 8 lanes are the [`Quad`]s
//! of two nodes that are next to each other in x. A narrower processor does the same sums in
//! several parts, so every processor gets the same result.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x4, f32x8, f32x16, prelude::*};

pub(super) const LANES: usize = 16;

/// A vector, and a fourth value that goes with it.
pub(super) type Quad = [f32; 4];
pub(super) type Quads = [Quad; LANES];
pub(super) type Lanes = [f32; LANES];
/// Two quads for each of the [`edges`] of a cell.
pub(super) type ByEdge = [[f32; 8]; 4];

pub(super) const NO_QUADS: Quads = [[0.0; 4]; LANES];

#[derive(Clone, Copy)]
pub(super) struct Vectors<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    pub z: f32x16<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn new(x: f32x16<S>, y: f32x16<S>, z: f32x16<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn all(part: f32x16<S>) -> Self {
        Self::new(part, part, part)
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[Lanes; 3]) -> Self {
        Self::new(load(simd, x), load(simd, y), load(simd, z))
    }

    #[inline(always)]
    pub fn store(self) -> [Lanes; 3] {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    /// Gives the quads' fourth values too.
    #[inline(always)]
    pub fn from_quads(simd: S, quads: &Quads) -> (Self, f32x16<S>) {
        let rows = quads.as_flattened().as_chunks().0;
        let (first_xz, first_yw) = load(simd, &rows[0]).deinterleave(load(simd, &rows[1]));
        let (last_xz, last_yw) = load(simd, &rows[2]).deinterleave(load(simd, &rows[3]));
        let ((x, z), (y, fourth)) = (
            first_xz.deinterleave(last_xz),
            first_yw.deinterleave(last_yw),
        );
        (Self::new(x, y, z), fourth)
    }

    #[inline(always)]
    pub fn to_quads(self, fourth: f32x16<S>, quads: &mut Quads) {
        let rows = quads.as_flattened_mut().as_chunks_mut().0;
        let ((first_xz, last_xz), (first_yw, last_yw)) =
            (self.x.interleave(self.z), self.y.interleave(fourth));
        let ((a, b), (c, d)) = (first_xz.interleave(first_yw), last_xz.interleave(last_yw));
        a.store_array(&mut rows[0]);
        b.store_array(&mut rows[1]);
        c.store_array(&mut rows[2]);
        d.store_array(&mut rows[3]);
    }

    #[inline(always)]
    pub fn sum(self) -> f32x16<S> {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x16<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length(self) -> f32x16<S> {
        self.dot(self).sqrt()
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<S: Simd, Factor: SimdInto<f32x16<S>, S>> Mul<Factor> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        let factor = factor.simd_into(self.x.simd);
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::load_array_ref(simd, lanes)
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: f32) -> f32x16<S> {
    f32x16::splat(simd, value)
}

/// What a length must be multiplied by, to be within a limit.
#[inline(always)]
pub(super) fn share_within<S: Simd>(limit: f32x16<S>, length: f32x16<S>) -> f32x16<S> {
    (limit / length.max(f32::MIN_POSITIVE)).min(1.0)
}

/// The quad at a slot, and the next one.
#[inline(always)]
pub(super) fn edge<S: Simd>(simd: S, quads: &[Quad], slot: u32) -> f32x8<S> {
    f32x8::from_slice(simd, quads[slot as usize..slot as usize + 2].as_flattened())
}

#[inline(always)]
pub(super) fn add_to_edge<S: Simd>(quads: &mut [Quad], slot: u32, more: f32x8<S>) {
    let pair = quads[slot as usize..slot as usize + 2].as_flattened_mut();
    (f32x8::from_slice(more.simd, pair) + more).store_slice(pair);
}

/// The same quad at both ends of an edge.
#[inline(always)]
pub(super) fn at_both_ends<S: Simd>(simd: S, quad: &Quad) -> f32x8<S> {
    f32x8::block_splat(f32x4::load_array_ref(simd, quad))
}

#[inline(always)]
pub(super) fn sum_of_ends<S: Simd>(edge: f32x8<S>) -> f32x4<S> {
    let (low, high) = edge.split();
    low + high
}

/// The four edges of a cell that run along x: two in the plane below it, and two in the one above.
#[inline(always)]
pub(super) fn edges<S: Simd>(
    simd: S,
    [below, above]: [&[Quad]; 2],
    at: &[u32; 4],
) -> [f32x8<S>; 4] {
    [
        edge(simd, below, at[0]),
        edge(simd, below, at[1]),
        edge(simd, above, at[2]),
        edge(simd, above, at[3]),
    ]
}

#[inline(always)]
pub(super) fn by_edge<S: Simd>(simd: S, [a, b, c, d]: &ByEdge) -> [f32x8<S>; 4] {
    [
        f32x8::load_array_ref(simd, a),
        f32x8::load_array_ref(simd, b),
        f32x8::load_array_ref(simd, c),
        f32x8::load_array_ref(simd, d),
    ]
}

/// Sums the quads of a cell's corners, each times its weights.
#[inline(always)]
pub(super) fn weighed<S: Simd>([a, b, c, d]: [f32x8<S>; 4], weights: &ByEdge, sum: &mut Quad) {
    let by = by_edge(a.simd, weights);
    sum_of_ends((a * by[0] + b * by[1]) + (c * by[2] + d * by[3])).store_array(sum);
}
