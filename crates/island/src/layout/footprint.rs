//! The one shape from which colliders, navigation and models are all made.

use bevy::math::Vec2;

/// The ground within `radius` of a line. It is a disc when the line has no length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

impl Footprint {
    pub fn disc(at: Vec2, radius: f32) -> Self {
        Self {
            from: at,
            to: at,
            radius,
        }
    }

    pub fn middle(self) -> Vec2 {
        self.from.midpoint(self.to)
    }

    pub fn moved(self, place: impl Fn(Vec2) -> Vec2) -> Self {
        Self {
            from: place(self.from),
            to: place(self.to),
            ..self
        }
    }

    /// The corners of the outline, clockwise from above. Each round end is cut into `sides` sides.
    pub fn outline(self, sides: u8) -> impl Iterator<Item = Vec2> {
        let across = (self.to - self.from).normalize_or(Vec2::X).perp() * self.radius;
        [(self.from, across), (self.to, -across)]
            .into_iter()
            .flat_map(move |(end, first)| {
                let angle =
                    move |corner| f32::from(corner) * std::f32::consts::PI / f32::from(sides);
                (0..=sides).map(move |corner| end + Vec2::from_angle(angle(corner)).rotate(first))
            })
    }

    /// Metres from the edge to `point`, negative inside.
    pub fn distance(self, point: Vec2) -> f32 {
        self.spine_nearest(point).distance(point) - self.radius
    }

    pub fn spine_nearest(self, point: Vec2) -> Vec2 {
        let spine = self.to - self.from;
        let along = (point - self.from).dot(spine) / spine.length_squared().max(f32::EPSILON);
        self.from + spine * along.clamp(0.0, 1.0)
    }

    /// The least distance from the edge to any point of the line from `start` to `end`.
    pub fn distance_to_line(self, start: Vec2, end: Vec2) -> f32 {
        let line = Self {
            from: start,
            to: end,
            radius: self.radius,
        };
        if self.separates(line) && line.separates(self) {
            return -self.radius;
        }
        let from_ends = self.distance(start).min(self.distance(end));
        from_ends
            .min(line.distance(self.from))
            .min(line.distance(self.to))
    }

    /// Whether the ends of `other` lie on opposite sides of the endless line through `from` and
    /// `to`.
    fn separates(self, other: Self) -> bool {
        let side = |point: Vec2| (self.to - self.from).perp_dot(point - self.from);
        side(other.from) * side(other.to) < 0.0
    }
}
