//! The walker's body and what it can do. The rules move it by these, and the proof plans by them.
//!
//! The body is a capsule that hovers over the ground, so that a low step passes beneath it.

use std::f32::consts::TAU;

use bevy::math::Vec3;

use super::Dungeon;

/// All lengths are in metres, from the middle of the body.
pub const RADIUS: f32 = 0.35;
pub const HALF_SPINE: f32 = 0.3;
pub const HOVER: f32 = 1.1;
pub const EYE: f32 = 0.5;
/// The body stands on anything under a ring of this radius.
pub const STANCE_RADIUS: f32 = 0.33;
pub const GRIP: f32 = 1.0;
/// How far from the eye a thing can be taken or pulled.
pub const REACH: f32 = 2.5;
pub const JUMP: f32 = 1.5;
pub const HARMLESS_FALL: f32 = 4.8;
/// The height of the chest. Water that covers it lifts the body off its feet.
pub const CHEST: f32 = 0.1;
/// A walker this near to the start is at the way out.
pub const THRESHOLD: f32 = 2.0;
/// The cosine of the steepest slope that the body can stand on, 38°.
const LEAST_FLATNESS: f32 = 0.788;
/// The sine of the gentlest slope that the body climbs with its hands, 30°.
const LEAST_STEEPNESS: f32 = 0.499;

/// The solid world, as a body feels it.
pub trait Probe {
    fn cast(&self, from: Vec3, direction: Vec3, metres: f32) -> Option<Hit>;

    fn fits(&self, middle: Vec3, up: Vec3, radius: f32) -> bool;

    /// The nearest ground under a ring, unless it is too steep to stand on.
    fn footing(&self, middle: Vec3, up: Vec3, ring: (f32, u8), metres: f32) -> Footing {
        let hits = feelers(middle, up, ring).filter_map(|from| self.cast(from, -up, metres));
        hits.fold(Footing::None, |best, hit| match best {
            Footing::Firm(firm) if firm.metres <= hit.metres => best,
            _ if hit.normal.dot(up) >= LEAST_FLATNESS => Footing::Firm(hit),
            Footing::None if hit.metres < HOVER => Footing::Steep(hit.normal),
            _ => best,
        })
    }

    fn sees(&self, eye: Vec3, point: Vec3) -> bool {
        /// A thing may be set this far into what holds it.
        const SET_IN: f32 = 0.08;
        let direction = (point - eye).normalize_or(Vec3::Y);
        self.cast(eye, direction, (eye.distance(point) - SET_IN).max(0.0))
            .is_none()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub metres: f32,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub enum Footing {
    Firm(Hit),
    /// With the slope's normal.
    Steep(Vec3),
    None,
}

/// The origins of the rays that look for ground: `rays` points on a ring, and then its middle.
pub fn feelers(middle: Vec3, up: Vec3, (radius, rays): (f32, u8)) -> impl Iterator<Item = Vec3> {
    let (across, along) = up.any_orthonormal_pair();
    let rim = (0..rays).map(move |ray| {
        let (sine, cosine) = (f32::from(ray) * TAU / f32::from(rays)).sin_cos();
        middle + (across * cosine + along * sine) * radius
    });
    rim.chain([middle])
}

pub fn is_steep([from, to]: [Vec3; 2], up: Vec3) -> bool {
    (to - from).normalize_or_zero().dot(up).abs() >= LEAST_STEEPNESS
}

/// Whether hands or feet are within `metres` of a run of rungs or a link of a chain.
pub fn is_in_grip([from, to]: [Vec3; 2], middle: Vec3, up: Vec3, metres: f32) -> bool {
    const KNEE: f32 = 0.7;
    [middle, middle - up * KNEE].into_iter().any(|point| {
        let share = (point - from).dot(to - from) / (to - from).length_squared();
        from.lerp(to, share.clamp(0.0, 1.0)).distance_squared(point) < metres * metres
    })
}

impl Dungeon {
    /// Whether a body, swollen by `margin`, is among spikes.
    pub fn pricks(&self, middle: Vec3, up: Vec3, margin: f32) -> bool {
        let points = [0.1 - HOVER, 0.0, EYE].map(|height| middle + up * height);
        self.spikes.iter().any(|([min, max], _)| {
            points
                .iter()
                .any(|point| point.clamp(*min, *max).distance(*point) <= margin)
        })
    }
}
