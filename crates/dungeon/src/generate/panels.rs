//! The bare patches of a plan's walls, where history can leave its marks.

use bevy::math::Vec3;

use super::kit::Part;
use crate::{
    Convex, Face,
    openings::{HALF_ROOM_METRES, HALF_WAY_METRES},
    plan::{Piece, Point, Prefab, RoomPlan},
};

/// From a panel's middle to its edge, and to the edge of its wall.
const HALF_METRES: f32 = 1.0;
const INSET_METRES: f32 = 1.5;
/// Nothing solid may stand this near in front of a panel.
const DEPTH_METRES: f32 = 0.7;
const SKIN_METRES: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub at: Point,
    pub on: Face,
}

/// Finds a plan's panels, by trying the corners of each side of its first hollow.
pub(super) fn find(plan: &RoomPlan, prefab: &Prefab) -> Vec<Panel> {
    let hollows: Vec<_> = plan.hollows.iter().flat_map(Piece::solids).collect();
    let Some(main) = hollows.first().filter(|_| !prefab.role.is_hall()) else {
        return Vec::new();
    };
    let (middle, half) = (main.min.midpoint(main.max), (main.max - main.min) / 2.0);
    let taken = taken(plan, prefab);
    let is_open = |point| hollows.iter().any(|hollow| hollow.contains(point));
    let mut panels = Vec::new();
    for on in Face::each().filter(|face| !plan.spikes.contains(face)) {
        let out = on.vector();
        let [a, b] = [
            Vec3::new(out.y, out.z, out.x),
            Vec3::new(out.z, out.x, out.y),
        ];
        let corners = [a + b, a - b, b - a, -a - b];
        for corner in corners {
            let at = middle + out * half + corner * (half - INSET_METRES);
            let is_wall = |point: Vec3| {
                is_open(point - out * SKIN_METRES) && !is_open(point + out * SKIN_METRES)
            };
            let [near, far] = [
                at + (a + b) * HALF_METRES - out * SKIN_METRES,
                at - (a + b) * HALF_METRES - out * DEPTH_METRES,
            ];
            let meets = |[min, max]: &[Vec3; 2]| {
                min.cmplt(near.max(far)).all() && max.cmpgt(near.min(far)).all()
            };
            if is_wall(at)
                && corners
                    .iter()
                    .all(|&corner| is_wall(at + corner * HALF_METRES))
                && !taken.iter().any(meets)
            {
                panels.push(Panel { at: Point(at), on });
            }
        }
    }
    panels
}

/// The panels of a way that leads nowhere: the wall that fills it, and in a temporal dungeon the
/// floor in front of that wall.
pub(super) fn of_blind_way(part: &Part, on: Face) -> impl Iterator<Item = Panel> {
    let wall = on.vector() * HALF_ROOM_METRES;
    let floor = Panel {
        at: Point((wall - on.vector() * HALF_METRES).with_y(-HALF_WAY_METRES)),
        on: Face::MinusY,
    };
    let floor = part.prefab.role.is_temporal().then_some(floor);
    floor.into_iter().chain([Panel {
        at: Point(wall),
        on,
    }])
}

/// A bounding box for each thing that is in the room in any era.
fn taken(plan: &RoomPlan, prefab: &Prefab) -> Vec<[Vec3; 2]> {
    let mut plan = plan.clone();
    for dressing in std::mem::take(&mut plan.dressings) {
        plan.put_on(dressing);
    }
    let bounds = |solid: Convex| [solid.min, solid.max];
    let about = |at: Point, metres: f32| [*at - metres, *at + metres];
    let carried = plan.movers.iter().flat_map(|mover| {
        let places = [&mover.at].into_iter().chain(&mover.also_at);
        places.flat_map(|at| {
            (mover.pieces.iter().flat_map(Piece::solids)).map(|solid| solid.moved(at.0))
        })
    });
    let props = plan.props.iter();
    (plan.fixtures.iter().flat_map(Piece::solids).chain(carried))
        .map(bounds)
        .chain(props.map(|prop| about(prop.at, prop.size.map_or(0.4, |size| size.0 * 0.6))))
        .chain(plan.inscriptions.iter().map(|words| about(words.at, 0.6)))
        .chain(plan.handles.iter().map(|handle| about(handle.at, 0.6)))
        .chain(prefab.niche.map(|niche| about(niche.at, 1.2)))
        .collect()
}
