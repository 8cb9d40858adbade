//! One convex piece of a room: a hollow in the rock, a fixture, or part of a moving thing.

use std::f32::consts::{PI, TAU};

use bevy::math::{Mat3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    Colour,
    files::{Exactly, Number, named_enum},
};

use super::{Orientation, Point};
use crate::{Convex, convex::block_corners};

const MOST_POINTS: usize = 64;

named_enum! {
    pub enum Look as "look" {
        Masonry = "masonry",
        Rock = "rock",
        Brass = "brass",
        Wood = "wood",
        Cloth = "cloth",
        Light = "light",
        Sand = "sand",
        /// As a fixture, it is not solid.
        Water = "water",
        Unseen = "unseen",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Piece {
    written: Written,
    convex: Convex,
}

/// The true shape of a piece that should roll smoothly.
#[derive(Clone, Copy, Debug)]
pub enum Round {
    Ball { at: Vec3, radius: f32 },
    Cylinder { from: Vec3, to: Vec3, radius: f32 },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    corners: Option<Exactly<Point, 2>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ball: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rod: Option<Exactly<Point, 2>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hull: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<Number<0, 50>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sweep: Option<Point>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    copies: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<Look>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<Colour>,
}

#[derive(Debug, thiserror::Error)]
enum PieceError {
    #[error("a piece is one of: `box`, `ball` with `radius`, `rod` with `radius`, or `hull`")]
    NoShape,
    #[error("a piece's `hull` or `copies` has more than the limit of {MOST_POINTS} points")]
    TooManyPoints,
    #[error("this piece is flat; it must be at least 2 cm thick every way")]
    Flat,
}

impl Piece {
    /// For pieces that the program adds.
    pub(crate) fn plain(convex: Convex, look: Look) -> Self {
        let look = Some(look);
        let written = Written {
            look,
            ..Written::default()
        };
        Self { written, convex }
    }

    pub(crate) fn ball(radius: f32, look: Look) -> Self {
        let written = Written {
            ball: Some(Point::default()),
            radius: Some(Number(radius)),
            look: Some(look),
            ..Written::default()
        };
        written.try_into().expect("a ball is not flat")
    }

    pub(super) fn turn(&mut self, turn: Orientation) {
        let written = &mut self.written;
        let pairs = written.corners.iter_mut().chain(&mut written.rod);
        let points = (pairs.flat_map(|pair| &mut pair.0))
            .chain(written.hull.iter_mut().flatten())
            .chain(&mut written.copies)
            .chain(&mut written.ball)
            .chain(&mut written.sweep);
        for point in points {
            point.0 = turn.vector(point.0);
        }
        self.convex.turn(|vector| turn.vector(vector));
    }

    /// The piece and each of its copies.
    pub fn solids(&self) -> impl Iterator<Item = Convex> {
        let offsets = self.written.copies.iter().map(|offset| offset.0);
        [Vec3::ZERO]
            .into_iter()
            .chain(offsets)
            .map(|offset| self.convex.clone().moved(offset))
    }

    /// How far it reaches from the origin.
    pub fn reach(&self) -> f32 {
        let reaches = self
            .solids()
            .map(|solid| solid.corners().map(Vec3::length).fold(0.0, f32::max));
        reaches.fold(0.0, f32::max)
    }

    pub fn count(&self) -> usize {
        1 + self.written.copies.len()
    }

    pub fn look(&self) -> Look {
        self.written.look.unwrap_or(Look::Masonry)
    }

    pub fn colour(&self) -> Option<Colour> {
        self.written.colour
    }

    pub fn round(&self) -> Option<Round> {
        let written = &self.written;
        let is_single = written.sweep.is_none() && written.copies.is_empty();
        let radius = written.radius.filter(|_| is_single)?.0;
        let ball = written.ball.map(|Point(at)| Round::Ball { at, radius });
        ball.or(written
            .rod
            .map(|Exactly([Point(from), Point(to)])| Round::Cylinder { from, to, radius }))
    }
}

impl Written {
    fn points(&self) -> Result<Vec<Vec3>, PieceError> {
        let radius = self.radius.map(|radius| radius.0);
        match (self.corners, self.ball, self.rod, &self.hull, radius) {
            (Some(Exactly([a, b])), None, None, None, None) => {
                let half = Mat3::from_diagonal((*b - *a) / 2.0);
                Ok(block_corners(
                    a.midpoint(*b),
                    [half.x_axis, half.y_axis, half.z_axis],
                ))
            }
            (None, Some(at), None, None, Some(radius)) => {
                let bands = sides(radius) / 2;
                let band = |index: usize| {
                    let (sine, cosine) = libm::sincosf(index as f32 * PI / bands as f32);
                    circle(
                        *at + Vec3::Y * cosine * radius,
                        Vec3::Y,
                        sine * radius,
                        2 * bands,
                    )
                };
                let poles = [*at + Vec3::Y * radius, *at - Vec3::Y * radius];
                Ok((1..bands).flat_map(band).chain(poles).collect())
            }
            (None, None, Some(Exactly([from, to])), None, Some(radius)) => {
                let axis = (*to - *from).try_normalize().ok_or(PieceError::Flat)?;
                let end = |at: Point| circle(*at, axis, radius, sides(radius));
                Ok(end(from).chain(end(to)).collect())
            }
            (None, None, None, Some(points), None) if points.len() <= MOST_POINTS => {
                Ok(points.iter().map(|point| point.0).collect())
            }
            (None, None, None, Some(_), None) => Err(PieceError::TooManyPoints),
            _ => Err(PieceError::NoShape),
        }
    }
}

impl TryFrom<Written> for Piece {
    type Error = PieceError;

    fn try_from(written: Written) -> Result<Self, PieceError> {
        let mut points = written.points()?;
        if written.copies.len() > MOST_POINTS {
            return Err(PieceError::TooManyPoints);
        }
        if let Some(Point(sweep)) = written.sweep {
            points.extend(points.clone().into_iter().map(|point| point + sweep));
        }
        let convex = Convex::around(&points).ok_or(PieceError::Flat)?;
        Ok(Self { written, convex })
    }
}

impl From<Piece> for Written {
    fn from(piece: Piece) -> Self {
        piece.written
    }
}

fn sides(radius: f32) -> usize {
    match radius {
        ..0.25 => 8,
        ..1.8 => 16,
        _ => 24,
    }
}

fn circle(middle: Vec3, axis: Vec3, radius: f32, sides: usize) -> impl Iterator<Item = Vec3> {
    let (across, along) = axis.any_orthonormal_pair();
    (0..sides).map(move |side| {
        let (sine, cosine) = libm::sincosf((side as f32 + 0.5) * TAU / sides as f32);
        middle + (across * cosine + along * sine) * radius
    })
}
