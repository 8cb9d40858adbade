//! Four vectors at once, laid out so that one instruction works on all four.

use std::ops::{Add, Mul, Sub};

use bevy::math::Vec3A;
use wide::f32x4;

pub(super) const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Vectors {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vectors {
    #[inline]
    pub fn new(x: f32x4, y: f32x4, z: f32x4) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn join(vectors: [Vec3A; LANES]) -> Self {
        let [x, y, z, _] = f32x4::transpose(vectors.map(widen));
        Self { x, y, z }
    }

    #[inline]
    pub fn split(self) -> [Vec3A; LANES] {
        f32x4::transpose([self.x, self.y, self.z, f32x4::ZERO]).map(narrow)
    }

    #[inline]
    pub fn sum(self) -> f32x4 {
        self.x + self.y + self.z
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.zip(other, Mul::mul).sum()
    }

    #[inline]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn map(self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }

    #[inline]
    pub fn zip(self, other: Self, combine: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self {
            x: combine(self.x, other.x),
            y: combine(self.y, other.y),
            z: combine(self.z, other.z),
        }
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32x4) -> Self {
        self.map(|part| part * factor)
    }
}

/// What a length must be multiplied by, to be within a limit.
#[inline]
pub(super) fn share_within(limit: f32x4, length: f32x4) -> f32x4 {
    (limit / length.fast_max(f32::MIN_POSITIVE.into())).fast_min(f32x4::ONE)
}

/// Quicker than `floor`, and the same for a place on the grid, which is never negative.
#[inline]
pub(super) fn whole(place: Vec3A) -> Vec3A {
    narrow(widen(place).fast_trunc_int().round_float())
}

#[inline]
fn widen(vector: Vec3A) -> f32x4 {
    bytemuck::cast(vector)
}

#[inline]
fn narrow(lanes: f32x4) -> Vec3A {
    bytemuck::cast(lanes)
}
