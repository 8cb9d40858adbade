//! The grid: flat-topped hexes, their six sides, and turns by sixths.
//!
//! A point on the ground is a `Vec2` of world x and z, in metres. North is −z.

use std::{fmt, sync::LazyLock};

use bevy::math::Vec2;
use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::named_enum;

/// Metres from a hex's middle to the middle of a side.
pub const INNER_RADIUS: f32 = 10.0;
/// Metres from a hex's middle to a corner.
pub const OUTER_RADIUS: f32 = INNER_RADIUS / SINE_60;

// Written out, because the platform's sine may differ in its last digit.
const SINE_60: f32 = 0.866_025_4;

pub fn centre(hex: Hex) -> Vec2 {
    let (q, r) = (hex.x as f32, hex.y as f32);
    Vec2::new(1.5 * OUTER_RADIUS * q, INNER_RADIUS * (2.0 * r + q))
}

pub fn hex_at(point: Vec2) -> Hex {
    let q = point.x / (1.5 * OUTER_RADIUS);
    Hex::round([q, (point.y / INNER_RADIUS - q) / 2.0])
}

/// Metres by which `offset`, taken from a hex's middle, lies beyond the nearest side's line.
pub fn beyond_edge(offset: Vec2) -> f32 {
    let offset = offset.abs();
    offset.y.max(SINE_60 * offset.x + 0.5 * offset.y) - INNER_RADIUS
}

/// Prints a hex as records write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown(pub Hex);

impl fmt::Display for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{}, {}]", self.0.x, self.0.y)
    }
}

named_enum! {
    /// A side of a hex. They run clockwise, seen from above.
    pub enum Side as "side" {
        /// Towards the hex at `[0, -1]` from this one.
        North = "n",
        /// Towards the hex at `[1, -1]` from this one.
        NorthEast = "ne",
        /// Towards the hex at `[1, 0]` from this one.
        SouthEast = "se",
        /// Towards the hex at `[0, 1]` from this one.
        South = "s",
        /// Towards the hex at `[-1, 1]` from this one.
        SouthWest = "sw",
        /// Towards the hex at `[-1, 0]` from this one.
        NorthWest = "nw",
    }
}

impl Side {
    const STEPS: [Hex; 6] = [
        Hex::new(0, -1),
        Hex::new(1, -1),
        Hex::new(1, 0),
        Hex::new(0, 1),
        Hex::new(-1, 1),
        Hex::new(-1, 0),
    ];

    /// The side of `from` that `to` lies beyond, if they are neighbours.
    #[doc(hidden)]
    pub fn between(from: Hex, to: Hex) -> Option<Self> {
        Sides::ALL.iter().find(|side| from + side.step() == to)
    }

    #[doc(hidden)]
    pub fn step(self) -> Hex {
        Self::STEPS[self as usize]
    }

    #[doc(hidden)]
    pub fn turned(self, rotation: Rotation) -> Self {
        Self::ALL[(self as usize + usize::from(rotation.0)) % 6]
    }

    /// The same wall, as the room beyond it has it.
    pub fn opposite(self) -> Self {
        self.turned(Rotation(3))
    }

    /// The next side anticlockwise.
    #[doc(hidden)]
    pub fn before(self) -> Self {
        self.turned(Rotation(5))
    }

    #[doc(hidden)]
    pub fn outward(self) -> Vec2 {
        Rotation(self as u8).apply(Vec2::NEG_Y)
    }

    /// The middle of this side, measured from the hex's middle.
    #[doc(hidden)]
    pub fn midpoint(self) -> Vec2 {
        self.outward() * INNER_RADIUS
    }

    /// The two ends of this side in clockwise order, measured from the hex's middle.
    #[doc(hidden)]
    pub fn corners(self) -> [Vec2; 2] {
        let along = self.outward().perp() * (OUTER_RADIUS / 2.0);
        [self.midpoint() - along, self.midpoint() + along]
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sides(u8);

impl Sides {
    pub const ALL: Self = Self(0b11_1111);

    /// The sides that pass `test`. All six are tested, with no branch.
    #[inline]
    pub fn matching(mut test: impl FnMut(Side) -> bool) -> Self {
        let add = |bits, &side: &Side| bits | u8::from(test(side)) << side as u8;
        Self(Side::ALL.iter().fold(0, add))
    }

    /// The 13 ways to open one side or more, up to rotation.
    pub fn patterns() -> impl Iterator<Item = Self> {
        (1..=Self::ALL.0)
            .map(Self)
            .filter(|sides| sides.pattern() == *sides)
    }

    /// The one set that stands for this one and all its rotations.
    pub fn pattern(self) -> Self {
        static PATTERNS: LazyLock<[Sides; 64]> = LazyLock::new(|| {
            std::array::from_fn(|bits| {
                let turns = Rotation::all().map(|rotation| Sides(bits as u8).turned(rotation));
                turns.fold(Sides::ALL, Sides::min)
            })
        });
        PATTERNS[self.index()]
    }

    /// A number below 64, for tables.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn contains(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn turned(self, Rotation(sixths): Rotation) -> Self {
        let wide = u16::from(self.0) << sixths;
        Self((wide | wide >> 6) as u8 & Self::ALL.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Side> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let side = Side::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*side)
        })
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Side::name).collect();
        write!(formatter, "[{}]", names.join(", "))
    }
}

/// Sixths of a turn, clockwise from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u8")]
#[schemars(with = "u8")]
pub struct Rotation(u8);

#[derive(Debug, thiserror::Error)]
#[error("rotation {0} is not from 0 to 5")]
pub struct BadRotation(u8);

impl Rotation {
    const DIRECTIONS: [Vec2; 6] = [
        Vec2::X,
        Vec2::new(0.5, SINE_60),
        Vec2::new(-0.5, SINE_60),
        Vec2::NEG_X,
        Vec2::new(-0.5, -SINE_60),
        Vec2::new(0.5, -SINE_60),
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..6).map(Self)
    }

    pub fn inverse(self) -> Self {
        Self((6 - self.0) % 6)
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        Self::DIRECTIONS[usize::from(self.0)].rotate(point)
    }

    /// Turns a hex about `[0, 0]`.
    pub fn turn(self, hex: Hex) -> Hex {
        (0..self.0).fold(hex, |hex, _| Hex::new(-hex.y, hex.x + hex.y))
    }

    /// The same turn as an angle about the y axis, which counts anticlockwise.
    pub fn yaw_radians(self) -> f32 {
        -f32::from(self.0) * std::f32::consts::FRAC_PI_3
    }
}

impl From<Rotation> for u8 {
    fn from(Rotation(sixths): Rotation) -> Self {
        sixths
    }
}

impl TryFrom<u8> for Rotation {
    type Error = BadRotation;

    fn try_from(sixths: u8) -> Result<Self, BadRotation> {
        if sixths < 6 {
            Ok(Self(sixths))
        } else {
            Err(BadRotation(sixths))
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::{Quat, Vec3, Vec3Swizzles};

    use super::*;

    #[test]
    fn there_are_thirteen_patterns() {
        assert_eq!(Sides::patterns().count(), 13);
    }

    #[test]
    fn a_neighbour_lies_twenty_metres_beyond_its_side() {
        let hex = Hex::new(3, -7);
        for side in Sides::ALL.iter() {
            let beyond = centre(hex) + side.outward() * 20.0;
            assert!(centre(hex + side.step()).distance(beyond) < 1e-3);
            assert_eq!(hex_at(beyond), hex + side.step());
        }
    }

    #[test]
    fn sides_points_and_yaw_all_turn_clockwise_together() {
        for rotation in Rotation::all() {
            let turned = Side::North.turned(rotation);
            assert_eq!(
                Sides::default()
                    .with(Side::North)
                    .turned(rotation)
                    .iter()
                    .next(),
                Some(turned)
            );
            assert_eq!(rotation.turn(Side::North.step()), turned.step());
            let by_yaw = Quat::from_rotation_y(rotation.yaw_radians()) * Vec3::NEG_Z;
            assert!(by_yaw.xz().distance(turned.outward()) < 1e-5);
        }
        assert!(Side::North.turned(Rotation(1)).outward().x > 0.0);
    }
}
