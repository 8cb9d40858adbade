//! The bare patches of a plan's walls, where history can leave its marks.

use bevy::math::Vec3;

use tumbletide_base::seed::Stream;

use super::{kit::LaidPart, skeleton::Skeleton};
use crate::{
    Convex, Face,
    openings::{HALF_ROOM_METRES, HALF_WAY_METRES},
    plan::{Element, Piece, Point, RoomPlan},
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

/// Finds a plan's panels, by trying the corners and edges of each side of its first hollow.
pub(super) fn find(plan: &RoomPlan, niche: Option<Point>) -> Vec<Panel> {
    let hollows: Vec<_> = plan.hollows.iter().flat_map(Piece::solids).collect();
    let Some(main) = hollows.first() else {
        return Vec::new();
    };
    let (middle, half) = (main.min.midpoint(main.max), (main.max - main.min) / 2.0);
    let taken = taken(plan, niche);
    let is_open = |point| hollows.iter().any(|hollow| hollow.contains(point));
    let mut panels = Vec::new();
    for on in Face::each().filter(|face| !plan.spikes.contains(face)) {
        let out = on.vector();
        let [a, b] = [
            Vec3::new(out.y, out.z, out.x),
            Vec3::new(out.z, out.x, out.y),
        ];
        let corners = [a + b, a - b, b - a, -a - b];
        let first = panels.len();
        for (rank, place) in corners.into_iter().chain([a, -a, b, -b]).enumerate() {
            // A round room has no bare corner, but may be bare between two.
            if rank == corners.len() && panels.len() > first {
                break;
            }
            let at = middle + out * half + place * (half - INSET_METRES);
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
                && (panels.iter()).all(|it: &Panel| it.at.distance(at) >= 2.0 * HALF_METRES)
            {
                panels.push(Panel { at: Point(at), on });
            }
        }
    }
    panels
}

/// The panels of a chamber, in a random order. Its walled-up ways are its plainest places, so the wall
/// that fills each and the floor in front of it come first.
pub(super) fn of_chamber(
    lie: LaidPart,
    (skeleton, room): (&Skeleton, usize),
    stream: &mut Stream,
) -> Vec<Panel> {
    let is_blind = |&face: &Face| skeleton.around(room).all(|(_, used)| used != face);
    let of_way = |face: Face| {
        let on = lie.turn.drawn(face);
        let wall = on.vector() * HALF_ROOM_METRES;
        let floor = (wall - on.vector() * HALF_METRES).with_y(-HALF_WAY_METRES);
        [(floor, Face::MinusY), (wall, on)].map(|(at, on)| Panel { at: Point(at), on })
    };
    let mut bare: Vec<_> = lie.faces().filter(is_blind).flat_map(of_way).collect();
    let mut others = lie.part.panels.clone();
    stream.shuffle(&mut bare);
    stream.shuffle(&mut others);
    bare.extend(others);
    bare
}

/// A bounding box for each thing that is in the room in any era.
fn taken(plan: &RoomPlan, niche: Option<Point>) -> Vec<[Vec3; 2]> {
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
    let cages = plan.architecture.iter().filter_map(|it| match *it {
        Element::Cage { from, to, radius } => {
            Some([from.min(*to) - radius.0, from.max(*to) + radius.0])
        }
        _ => None,
    });
    (plan.fixtures.iter().flat_map(Piece::solids).chain(carried))
        .map(bounds)
        .chain(props.map(|prop| about(prop.at, prop.size.map_or(0.4, |size| size.0 * 0.6))))
        .chain(plan.inscriptions.iter().map(|words| about(words.at, 0.6)))
        .chain(plan.handles.iter().map(|handle| about(handle.at, 0.6)))
        .chain(niche.map(|at| about(at, 1.2)))
        .chain(
            plan.plates
                .iter()
                .map(|plate| about(plate.at, HALF_WAY_METRES)),
        )
        .chain(cages)
        .collect()
}
