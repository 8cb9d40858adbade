//! A figure in parts that can move.

use bevy::math::Vec3;
use tumbletide_base::Colour;

use super::{
    Shape,
    dyes::GOLD,
    primitives::{around, crystal},
};

const OUTLINE_METRES: f32 = 0.045;

#[derive(Default)]
pub struct Rig(pub Vec<Part>);

pub struct Part {
    pub joint: Joint,
    /// Where the part is hinged. Its shape has that point as its origin.
    pub pivot: Vec3,
    pub shape: Shape,
}

/// How a part moves. A variant's number, 1 or −1, says in which half of a stride the part swings
/// forward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joint {
    Trunk,
    Head,
    Limb(f32),
    /// Scuttles sideways from the body.
    Legs(f32),
    /// Is raised in warning, and brought down.
    Claw,
    SwordArm,
    Tail,
    Orbit,
}

impl Rig {
    /// The whole figure as one shape, standing still.
    pub fn at_rest(self) -> Shape {
        self.0
            .into_iter()
            .map(|part| part.shape.moved(part.pivot))
            .sum()
    }

    /// Adds a ring of gold that turns above the figure.
    pub fn crowned(self) -> Self {
        let heights = self.0.iter().flat_map(|part| {
            (part.shape.0.iter().flatten()).map(|corner| part.pivot.y + corner.position.y)
        });
        let top = heights.fold(0.0, f32::max);
        let points = around(6, |_| {
            crystal(0.3, Colour::hex(GOLD))
                .stretched(1.5, 1.0, 1.5)
                .at(0.22, 0.0, 0.0)
        });
        self.with(
            Joint::Orbit,
            Vec3::Y * (top + 0.1),
            Shape::default(),
            points.glowing(1.0),
        )
    }

    /// Adds a part. `shape` gets an outline, and `details` are too small for one.
    pub(super) fn with(mut self, joint: Joint, pivot: Vec3, shape: Shape, details: Shape) -> Self {
        self.0.push(Part {
            joint,
            pivot,
            shape: shape.outlined(OUTLINE_METRES) + details,
        });
        self
    }

    /// A part on the left, and its mirror image on the right.
    pub(super) fn with_pair(self, joints: [Joint; 2], pivot: Vec3, shape: Shape) -> Self {
        self.with(joints[0], pivot, shape.clone(), Shape::default())
            .with(
                joints[1],
                pivot.with_x(-pivot.x),
                shape.mirrored(),
                Shape::default(),
            )
    }

    pub fn scaled(self, factor: f32) -> Self {
        let scale = |part: Part| Part {
            pivot: part.pivot * factor,
            shape: part.shape.scaled(factor),
            ..part
        };
        Self(self.0.into_iter().map(scale).collect())
    }
}
