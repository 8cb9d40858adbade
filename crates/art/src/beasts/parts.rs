//! What several beasts share.

use bevy::math::Vec3;
use tumbletide_base::Colour;

use crate::{
    Joint, Rig, Shape,
    dyes::{CANVAS, FLAME, INK},
    primitives::{ball, bead, rod},
};

pub(super) const STRIDE: [Joint; 2] = [Joint::Limb(1.0), Joint::Limb(-1.0)];
const OFF_STRIDE: [Joint; 2] = [Joint::Limb(-1.0), Joint::Limb(1.0)];

pub(super) fn eye(radius: f32) -> Shape {
    ball(radius, Colour::hex(CANVAS)).glowing(0.5)
        + bead(radius * 0.62, Colour::hex(INK)).at(0.0, radius * 0.3, radius * 0.7)
}

pub(super) fn glaring_eye(radius: f32) -> Shape {
    bead(radius, Colour::hex(FLAME)).glowing(1.0)
}

pub(super) fn on_four_legs(body: Rig, hide: Colour, hip: Vec3) -> Rig {
    let leg = rod(
        Vec3::Y * 0.1,
        Vec3::NEG_Y * hip.y,
        [0.15, 0.09],
        hide.shade(0.55),
    );
    body.with_pair(STRIDE, hip, leg.clone())
        .with_pair(OFF_STRIDE, hip.with_z(-hip.z), leg)
}
