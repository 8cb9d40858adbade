//! Finds the few things of a long list that are near a point.

use bevy::{
    math::{IVec3, UVec3, Vec3},
    platform::collections::HashMap,
};
use tumbletide_matter::block;

const BUCKET_METRES: f32 = 4.0;

#[derive(Default)]
pub(super) struct Buckets(HashMap<IVec3, Vec<usize>>);

impl Buckets {
    /// Each thing is given as two opposite corners of its box, which is grown by `margin` metres.
    pub fn of(things: impl IntoIterator<Item = [Vec3; 2]>, margin: f32) -> Self {
        let mut buckets = HashMap::<_, Vec<_>>::default();
        for (index, [a, b]) in things.into_iter().enumerate() {
            let [first, last] = [a.min(b) - margin, a.max(b) + margin].map(bucket);
            for step in block(UVec3::ZERO, (last - first + 1).as_uvec3()) {
                let place = first + step.as_ivec3();
                buckets.entry(place).or_default().push(index);
            }
        }
        Self(buckets)
    }

    /// The indices, in rising order, of all the things that may hold the point.
    pub fn near(&self, point: Vec3) -> impl Iterator<Item = usize> {
        self.0.get(&bucket(point)).into_iter().flatten().copied()
    }
}

fn bucket(point: Vec3) -> IVec3 {
    (point / BUCKET_METRES).floor().as_ivec3()
}
