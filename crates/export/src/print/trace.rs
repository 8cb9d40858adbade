//! The line that a pen follows.

use std::f32::consts::TAU;

use bevy::math::{Rect, Vec2, vec2};

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace(pub Vec<Step>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Move(Vec2),
    Line(Vec2),
    /// A quadratic curve: its control point, and its end.
    Curve(Vec2, Vec2),
    Close,
}

/// A unit vector, at a share of a full turn clockwise from east. It is the same on every platform.
pub(crate) fn bearing(turns: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(turns * TAU);
    vec2(cosine, sine)
}

impl Trace {
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let start = points.next().map(Step::Move);
        Self(start.into_iter().chain(points.map(Step::Line)).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut trace = Self::line(corners);
        trace.0.extend((!trace.0.is_empty()).then_some(Step::Close));
        trace
    }

    pub fn rectangle(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, min.with_x(max.x), max, max.with_x(min.x)])
    }

    /// A polygon whose corners are all rounded off.
    pub fn blob(corners: &[Vec2]) -> Self {
        let (Some(&first), Some(&last)) = (corners.first(), corners.last()) else {
            return Self::default();
        };
        let nexts = corners.iter().cycle().skip(1);
        let curves =
            (corners.iter().zip(nexts)).map(|(&at, &next)| Step::Curve(at, at.midpoint(next)));
        let start = [Step::Move(last.midpoint(first))].into_iter();
        Self(start.chain(curves).chain([Step::Close]).collect())
    }

    /// A line whose bends are rounded off.
    pub fn winding(points: &[Vec2]) -> Self {
        let mut trace = Self::line(points.first().copied());
        let bends = points.windows(2).skip(1);
        (trace.0).extend(bends.map(|pair| Step::Curve(pair[0], pair[0].midpoint(pair[1]))));
        trace.0.extend(points.last().copied().map(Step::Line));
        trace
    }

    pub fn circle(middle: Vec2, radius: f32) -> Self {
        /// How far out the corners of an octagon are, whose sides touch a unit circle.
        const CORNER: f32 = 1.082_392_2;
        let corner = |index: usize| middle + bearing(index as f32 / 8.0) * radius * CORNER;
        Self::blob(&std::array::from_fn::<_, 8, _>(corner))
    }
}

impl FromIterator<Trace> for Trace {
    fn from_iter<I: IntoIterator<Item = Self>>(traces: I) -> Self {
        Self(traces.into_iter().flat_map(|trace| trace.0).collect())
    }
}
