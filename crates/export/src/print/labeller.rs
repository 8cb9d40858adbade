//! Finds each label a place where it covers no other.

use std::collections::HashMap;

use bevy::math::{IVec2, Rect, Vec2, ivec2};

use super::{Drawing, Font, Ink, Symbol, Trace, bearing};

const CELL_POINTS: f32 = 40.0;
const RING_POINTS: f32 = 3.0;
const CLEARANCE_POINTS: f32 = 0.6;

pub(crate) struct Labeller {
    frame: Rect,
    taken: HashMap<IVec2, Vec<Rect>>,
}

/// How far a label may stray from what it names, in points. A label with no place so near is left
/// out.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// A label that is further off than this gets a line back to what it names.
    pub beside: f32,
    pub most: f32,
}

impl Reach {
    pub fn within(points: f32) -> Self {
        Self {
            beside: points,
            most: points,
        }
    }

    pub fn led_past(points: f32) -> Self {
        Self {
            beside: points,
            most: points + 90.0,
        }
    }
}

impl Labeller {
    pub fn new(frame: Rect) -> Self {
        Self {
            frame: frame.inflate(-2.0),
            taken: HashMap::new(),
        }
    }

    pub fn reserve(&mut self, space: Rect) {
        for cell in cells(space) {
            self.taken.entry(cell).or_default().push(space);
        }
    }

    pub fn text(
        &mut self,
        drawing: &mut Drawing,
        (at, reach): (Vec2, Reach),
        text: &str,
        font: Font,
        patch: Ink,
    ) {
        if let Some(middle) = self.place(drawing, at, font.extent(text) + Vec2::X, reach) {
            drawing.write_over(patch, middle, text, font, Ink::BLACK);
        }
    }

    pub fn symbol(
        &mut self,
        drawing: &mut Drawing,
        (at, reach): (Vec2, Reach),
        symbol: Symbol,
        radius: f32,
    ) {
        if let Some(middle) = self.place(drawing, at, symbol.extent() * radius, reach) {
            symbol.draw(drawing, middle, radius);
        }
    }

    /// The middle of the nearest free space, which is then taken.
    pub fn place(
        &mut self,
        drawing: &mut Drawing,
        at: Vec2,
        size: Vec2,
        reach: Reach,
    ) -> Option<Vec2> {
        let ring = |ring: u16| {
            let count = (8 * ring).clamp(1, 24);
            let way = move |step| bearing(0.25 + f32::from(step) / f32::from(count));
            (0..count).map(move |step| at + way(step) * f32::from(ring) * RING_POINTS)
        };
        let space = (0..=(reach.most / RING_POINTS) as u16)
            .flat_map(ring)
            .map(|middle| Rect::from_center_size(middle, size + CLEARANCE_POINTS))
            .find(|&space| self.is_free(space))?;
        self.reserve(space);
        if space.center().distance(at) > reach.beside + 0.1 {
            let edge = at.clamp(space.min, space.max);
            drawing.draw(Trace::line([at, edge]), Ink::BLACK.pen(0.35));
        }
        Some(space.center())
    }

    fn is_free(&self, space: Rect) -> bool {
        let mut near = cells(space)
            .filter_map(|cell| self.taken.get(&cell))
            .flatten();
        self.frame.contains(space.min)
            && self.frame.contains(space.max)
            && near.all(|other| other.intersect(space).is_empty())
    }
}

fn cells(space: Rect) -> impl Iterator<Item = IVec2> {
    let [min, max] = [space.min, space.max].map(|corner| (corner / CELL_POINTS).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}
