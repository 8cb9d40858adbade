//! A value for every hex of a box, with no hashing.

use std::ops::{Index, IndexMut};

use hexx::Hex;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<T> {
    low: Hex,
    high: Hex,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// Covers `low` to `high` in both coordinates, ends included.
    pub fn new(low: Hex, high: Hex, fill: T) -> Self {
        let size = high - low + Hex::ONE;
        Self {
            low,
            high,
            cells: vec![fill; size.x as usize * size.y as usize],
        }
    }

    /// A grid over the same box.
    pub fn like<U>(other: &Grid<U>, fill: T) -> Self {
        Self::new(other.low, other.high, fill)
    }
}

impl<T> Grid<T> {
    pub fn covers(&self, hex: Hex) -> bool {
        (self.low.x..=self.high.x).contains(&hex.x) && (self.low.y..=self.high.y).contains(&hex.y)
    }

    /// Row by row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<T> {
        let (low, high) = (self.low, self.high);
        (low.y..=high.y).flat_map(move |r| (low.x..=high.x).map(move |q| Hex::new(q, r)))
    }

    fn offset(&self, hex: Hex) -> usize {
        debug_assert!(self.covers(hex));
        ((hex.y - self.low.y) * (self.high.x - self.low.x + 1) + hex.x - self.low.x) as usize
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        &self.cells[self.offset(hex)]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let offset = self.offset(hex);
        &mut self.cells[offset]
    }
}
