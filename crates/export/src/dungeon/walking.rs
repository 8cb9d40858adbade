//! The floor of a dungeon that can be walked to from its start before any turn, with its gates open.

use std::collections::BTreeMap;

use bevy::math::{IVec2, Vec2, Vec3, Vec3Swizzles};
use pathfinding::prelude::bfs_reach;
use tumbletide_art::Shape;
use tumbletide_dungeon::Dungeon;

use crate::walking_surface::{CORNERS, TILE_METRES, middle_of, surface, tile_at};

/// Heights are counted in these.
const NOTCH_METRES: f32 = 0.05;
/// In notches: the highest step, the room that a body needs, and the drop from the start to its floor.
const STEP: i32 = 12;
const HEADROOM: i32 = 36;
const DROP: i32 = 200;

pub(super) fn walking_surface(dungeon: &Dungeon) -> Shape {
    let is_air = |at: Vec2, notch: i32| {
        // Half a notch up, so that no point lies just on a floor.
        let point = Vec3::new(at.x, (notch as f32 + 0.5) * NOTCH_METRES, at.y);
        // Upright bars are thinner than a tile, and would be stepped through.
        let is_barred = |[min, max]: [Vec3; 2]| {
            (min.y..max.y).contains(&point.y)
                && at.clamp(min.xz(), max.xz()).distance(at) < TILE_METRES / 2.0
        };
        dungeon.room_at(point).is_some_and(|room| {
            dungeon.rooms[room.0]
                .fixtures
                .iter()
                .all(|it| !it.0.contains(point))
        }) && !dungeon
            .machine
            .gates
            .iter()
            .any(|gate| gate.barred && is_barred(gate.corners()))
    };
    let floor = |tile: IVec2, highest: i32, lowest: i32| {
        let at = middle_of(tile);
        let notch = (lowest..=highest)
            .rev()
            .find(|&notch| !is_air(at, notch - 1) && is_air(at, notch))?;
        let has_room = |corner: IVec2| {
            let corner = (tile + corner).as_vec2() * TILE_METRES;
            let [inside, outside] = [0.95, 1.2].map(|share| at.lerp(corner, share));
            let body = [STEP, STEP.midpoint(HEADROOM), HEADROOM];
            body.iter().all(|up| is_air(outside, notch + up))
                && (1..=STEP).any(|down| !is_air(inside, notch - down))
        };
        CORNERS.into_iter().all(has_room).then_some((tile, notch))
    };
    let (tile, notch) = (
        tile_at(dungeon.start().xz()),
        (dungeon.start().y / NOTCH_METRES) as i32,
    );
    let Some(start) = floor(tile, notch, notch - DROP) else {
        return Shape::default();
    };
    let beside = |&(tile, notch): &(IVec2, i32)| {
        let steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        steps
            .into_iter()
            .filter_map(move |step| floor(tile + step, notch + STEP, notch - STEP))
    };
    let tiles: Vec<_> = bfs_reach(start, beside).collect();
    let mut at_corners: BTreeMap<[i32; 2], Vec<i32>> = BTreeMap::new();
    for (&(tile, notch), corner) in tiles
        .iter()
        .flat_map(|tile| CORNERS.map(|corner| (tile, corner)))
    {
        at_corners
            .entry((tile + corner).to_array())
            .or_default()
            .push(notch);
    }
    // A corner is as high as the highest of its tiles on that storey, so a stair becomes a ramp.
    let height = |corner: IVec2, notch: i32| {
        let storey = at_corners[&corner.to_array()]
            .iter()
            .filter(|&&it| (it - notch).abs() < HEADROOM);
        storey.copied().max().unwrap_or(notch) as f32 * NOTCH_METRES
    };
    surface(
        tiles
            .iter()
            .map(|&(tile, notch)| (tile, CORNERS.map(|corner| height(tile + corner, notch)))),
    )
}
