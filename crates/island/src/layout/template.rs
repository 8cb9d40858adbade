//! One interior, baked on demand for each set of open sides.

use std::sync::OnceLock;

use super::{BREAKABLE_RADIUS, Footprint, Interior, Layout};
use crate::hexes::Sides;

/// How many parts of a prefab may come and go.
pub const MOST_PARTS: u8 = 3;
/// A variant has a bit for each part that is left out.
pub const VARIANTS: u8 = 1 << MOST_PARTS;

type BySides = Box<[OnceLock<Box<Layout>>]>;

#[derive(Debug)]
pub struct Template {
    pub interior: Interior,
    /// The sides that its designer drew open.
    drawn: Sides,
    baked: [OnceLock<BySides>; VARIANTS as usize],
}

impl Template {
    pub fn new(drawn: Sides, interior: Interior) -> Self {
        Self {
            interior,
            drawn,
            baked: Default::default(),
        }
    }

    /// The bits of a variant that make a difference here.
    pub fn parts(&self) -> u8 {
        (self.interior.obstacles.iter()).fold(0, |parts, obstacle| parts | obstacle.part)
    }

    pub fn layout(&self, open: Sides, variant: u8) -> &Layout {
        let unbaked = || (0..=Sides::ALL.index()).map(|_| OnceLock::new()).collect();
        let by_sides = self.baked[usize::from(variant % VARIANTS)].get_or_init(unbaked);
        by_sides[open.index()].get_or_init(|| self.bake(open, variant).into())
    }

    /// A passage may open a side that was drawn shut. Whatever stands nearest to it is then cleared
    /// away, until the room is sound. An empty room is, so this ends.
    fn bake(&self, open: Sides, variant: u8) -> Layout {
        let mut interior = self.interior.clone();
        (interior.obstacles).retain(|obstacle| obstacle.part & variant == 0);
        let breached = open.without(self.drawn);
        let gap = |solid: Footprint| {
            let gaps = breached.iter().map(|side| solid.distance(side.midpoint()));
            gaps.fold(f32::MAX, f32::min)
        };
        loop {
            let layout = Layout::bake(open, interior);
            if breached.is_empty() || layout.flaws().is_empty() {
                return layout;
            }
            let obstacles = &layout.interior.obstacles;
            let breakables = (layout.interior.spots.breakables.iter())
                .map(|&spot| Footprint::disc(spot, BREAKABLE_RADIUS));
            let solids = obstacles.iter().map(|it| it.footprint).chain(breakables);
            let nearest = (solids.map(gap).enumerate()).min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((index, _)) = nearest else {
                return layout;
            };
            interior = layout.interior;
            match index.checked_sub(interior.obstacles.len()) {
                None => _ = interior.obstacles.remove(index),
                Some(index) => _ = interior.spots.breakables.remove(index),
            }
        }
    }
}
