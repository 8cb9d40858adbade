//! The hollows and the solids that each element of the kit brings to its room.

use bevy::math::Vec3;
use tumbletide_matter::CELL_METRES;

use super::{
    Convex, Room,
    convex::block_corners,
    plan::{Element, Look},
};

pub const BALUSTRADE_METRES: f32 = 1.0;
/// The rise and the tread of a step.
const STEP_METRES: f32 = CELL_METRES;
/// The gap between a sphere and its cage, and half the thickness of the cage's unseen panes.
const PLAY_METRES: f32 = 0.05;

/// `element` is placed from the room's middle.
pub(super) fn add(room: &mut Room, mut element: Element) {
    for point in element.points_mut() {
        point.0 += room.middle;
    }
    room.hollows.extend(hollows(&element));
    let solids = solids(&element).into_iter();
    room.fixtures
        .extend(solids.map(|(solid, look)| (solid, look, None)));
    room.architecture.push(element);
}

/// An element that is too thin to have an inside brings nothing.
fn block(middle: Vec3, arms: [Vec3; 3]) -> Option<Convex> {
    let corners = block_corners(middle, arms);
    (corners.iter().all(|corner| corner.is_finite())).then(|| Convex::around(&corners))?
}

fn hollows(element: &Element) -> Vec<Convex> {
    match *element {
        Element::Portal { at, face, from, to } => {
            let out = face.vector();
            let (across, along) = out.any_orthonormal_pair();
            let slab = |step: u32| {
                let deep = step as f32 * STEP_METRES;
                let half = from.0 - deep;
                block(
                    *at + out * (deep - STEP_METRES / 2.0),
                    [out * STEP_METRES / 2.0, across * half, along * half],
                )
            };
            (1..=((from.0 - to.0) / STEP_METRES).round() as u32)
                .filter_map(slab)
                .collect()
        }
        Element::Cage { from, to, radius } => {
            let arms = cage_arms(*from, *to, radius.0 + 3.0 * PLAY_METRES);
            block(from.midpoint(*to), arms).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn solids(element: &Element) -> Vec<(Convex, Look)> {
    let unseen = |solid| (solid, Look::Unseen);
    match *element {
        Element::Stair {
            from,
            to,
            on,
            width,
        } => {
            let up = -on.vector();
            let (rise, run) = (
                (*to - *from).dot(up),
                (*to - *from).reject_from_normalized(up),
            );
            let steps = (rise / STEP_METRES).round().min(64.0);
            let side = run.cross(up).normalize_or_zero() * width.0 / 2.0;
            let step = |step: u32| {
                let half = up * rise * (step + 1) as f32 / steps / 2.0;
                let middle = *from + run * (step as f32 + 0.5) / steps + half;
                Some((
                    block(middle, [run / steps / 2.0, half, side])?,
                    Look::Masonry,
                ))
            };
            (0..steps as u32).filter_map(step).collect()
        }
        Element::Column { from, to, radius } => {
            let (across, along) = (*to - *from).normalize_or(Vec3::Y).any_orthonormal_pair();
            let arms = [(*to - *from) / 2.0, across * radius.0, along * radius.0];
            block(from.midpoint(*to), arms)
                .map(unseen)
                .into_iter()
                .collect()
        }
        Element::Balustrade { from, to, on } => {
            let half = -on.vector() * BALUSTRADE_METRES / 2.0;
            let thickness = (*to - *from).cross(half).normalize_or_zero() * 0.12;
            let arms = [(*to - *from) / 2.0, half, thickness];
            block(from.midpoint(*to) + half, arms)
                .map(unseen)
                .into_iter()
                .collect()
        }
        Element::Cage { from, to, radius } => {
            let arms = cage_arms(*from, *to, radius.0 + 2.0 * PLAY_METRES);
            let pane = |(axis, side): (usize, f32)| {
                let mut own = arms;
                own[axis] = arms[axis].normalize_or_zero() * PLAY_METRES;
                block(from.midpoint(*to) + arms[axis] * side, own)
            };
            let sides = (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]);
            sides.filter_map(pane).map(unseen).collect()
        }
        _ => Vec::new(),
    }
}

/// From the middle of a cage to three of its sides, the first of them an end.
pub fn cage_arms(from: Vec3, to: Vec3, half: f32) -> [Vec3; 3] {
    let along = (to - from).normalize_or(Vec3::X);
    let across = along.cross(Vec3::Z).normalize_or(Vec3::X);
    [
        (to - from) / 2.0 + along * half,
        across * half,
        along.cross(across) * half,
    ]
}
