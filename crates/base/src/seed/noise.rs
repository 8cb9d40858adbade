//! Smooth randomness over a plane.

use glam::{FloatExt, IVec2, Vec2};

use super::{Stream, scramble};

/// Value noise, with features about one unit across.
#[derive(Clone, Copy, Debug)]
pub struct Noise(u64);

impl Noise {
    pub(super) fn new(state: u64) -> Self {
        Self(state)
    }

    /// A value from 0 to 1.
    pub fn at(self, point: Vec2) -> f32 {
        self.blend(point, |cell| cell)
    }

    /// Like [`Self::at`], but repeating after `period` units.
    pub fn tiled(self, point: Vec2, period: IVec2) -> f32 {
        self.blend(point, |cell| cell.rem_euclid(period))
    }

    /// Like [`Self::at`], with finer detail laid over it.
    pub fn rough(self, point: Vec2) -> f32 {
        0.7 * self.at(point) + 0.3 * self.at(point * 2.3 + 17.5)
    }

    /// A stream that belongs to one cell of the plane.
    pub fn stream_at(self, cell: IVec2) -> Stream {
        Stream::new(self.bits(cell))
    }

    fn blend(self, point: Vec2, wrap: impl Fn(IVec2) -> IVec2) -> f32 {
        // `floor` is a call into the C library on plain x86-64, and this is a hot spot.
        let cut = point.as_ivec2();
        let cell = cut - IVec2::from(cut.as_vec2().cmpgt(point));
        let within = point - cell.as_vec2();
        let eased = within * within * (3.0 - 2.0 * within);
        let corner = |x, y| {
            let bits = self.bits(wrap(cell + IVec2::new(x, y)));
            (bits >> 40) as f32 / (1 << 24) as f32
        };
        let row = |y| corner(0, y).lerp(corner(1, y), eased.x);
        row(0).lerp(row(1), eased.y)
    }

    fn bits(self, cell: IVec2) -> u64 {
        scramble(self.0 ^ (u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)))
    }
}
