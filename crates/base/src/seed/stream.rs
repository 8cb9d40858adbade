//! A stream of random draws.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scramble;

/// A random number generator whose draws never depend on the width of `usize`.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    #[inline]
    pub(super) fn new(state: u64) -> Self {
        // What `seed_from_u64` does, but inlined, since each roll of a table begins a stream.
        const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
        let word = |place: u64| scramble(state.wrapping_add(GOLDEN_GAMMA.wrapping_mul(place)));
        let words = [1, 2, 3, 4].map(|place| word(place).to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(words)))
    }

    /// Splits off a second stream. Drawing from that one never changes what this one gives.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.random())
    }

    /// An index into a list of `count` things, which must not be empty.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// Both ends included.
    pub fn whole_between(&mut self, low: i64, high: i64) -> i64 {
        self.0.random_range(low..=high)
    }

    /// From 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        (!choices.is_empty()).then(|| &choices[self.below(choices.len())])
    }

    /// Moves `count` random items to the front, or all if there are fewer, and returns them.
    pub fn deal<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        let count = count.min(items.len());
        for place in 0..count {
            items.swap(place, place + self.below(items.len() - place));
        }
        &items[..count]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.deal(items, usize::MAX);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_seeded_as_its_library_would_seed_it() {
        for state in [0, 7, u64::MAX] {
            assert_eq!(
                Stream::new(state).0,
                Xoshiro256PlusPlus::seed_from_u64(state)
            );
        }
    }
}
