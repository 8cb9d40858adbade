//! One map for all states: a plan of each level, with the states in which each way is open.

use std::collections::BTreeMap;

use bevy::math::{Rect, Vec2, Vec3Swizzles, vec2};
use tumbletide_dungeon::RoomId;

use super::{
    DungeonListing,
    plan::{Level, Plan, shadow},
    signs::CAPTION_POINTS,
};
use crate::print::{Drawing, Keyed, Labeller, Legend, Scale, TextLayout};

const MARGIN_METRES: f32 = 2.6;
const HALF_HALL_METRES: f32 = 1.5;
const MOST_POINTS_TO_A_METRE: f32 = 9.0;

pub(super) struct Map<'a> {
    key: &'a DungeonListing,
    levels: Vec<Level>,
}

impl<'a> Map<'a> {
    pub fn of(key: &'a DungeonListing) -> Self {
        let dungeon = &key.dungeon;
        let mut heights: BTreeMap<i32, Vec<RoomId>> = BTreeMap::new();
        for (id, room) in dungeon.rooms.iter().enumerate().take(key.rooms.len()) {
            heights
                .entry(-room.middle.y.round() as i32)
                .or_default()
                .push(RoomId(id));
        }
        let all: Vec<_> = heights.keys().map(|&depth| -depth as f32).collect();
        let nearest = |y: f32| {
            all.iter()
                .copied()
                .min_by(|a, b| (a - y).abs().total_cmp(&(b - y).abs()))
        };
        let level = |(depth, rooms): (i32, Vec<RoomId>)| {
            let metres = -depth as f32;
            let mut floors = if key.design().layout.is_grid() {
                grid_halls(key, &rooms)
            } else {
                let halls = dungeon.rooms[key.rooms.len()..]
                    .iter()
                    .filter(|hall| nearest(hall.middle.y) == Some(metres));
                halls.flat_map(|hall| &hall.hollows).map(shadow).collect()
            };
            let halls = floors.len();
            floors.extend(
                rooms
                    .iter()
                    .flat_map(|room| &dungeon.rooms[room.0].hollows)
                    .map(shadow),
            );
            let ground = floors
                .iter()
                .flatten()
                .fold(Rect::EMPTY, |all, &at| all.union_point(at));
            let ground = ground.inflate(MARGIN_METRES);
            Level {
                metres,
                rooms,
                floors,
                halls,
                ground,
            }
        };
        Self {
            key,
            levels: heights.into_iter().map(level).collect(),
        }
    }

    fn scale_within(&self, most: Vec2) -> f32 {
        let mut scales =
            std::iter::successors(Some(MOST_POINTS_TO_A_METRE), |scale| Some(scale * 0.97));
        let fits = |&scale: &f32| scale < 0.05 || self.shelve(scale, most.x).1.cmple(most).all();
        scales.find(fits).unwrap_or_default()
    }

    /// Lays the levels side by side, in as many rows as it takes.
    fn shelve(&self, scale: f32, width: f32) -> (Vec<Vec2>, Vec2) {
        let (mut corners, mut at, mut size) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for level in &self.levels {
            let own = level.ground.size() * scale + vec2(4.0, CAPTION_POINTS + 4.0);
            if at.x > 0.0 && at.x + own.x > width {
                at = vec2(0.0, size.y);
            }
            corners.push(at + vec2(2.0, CAPTION_POINTS + 2.0));
            size = size.max(at + own);
            at.x += own.x;
        }
        (corners, size)
    }
}

impl Keyed for Map<'_> {
    fn size_within(&self, most: Vec2) -> Vec2 {
        self.shelve(self.scale_within(most), most.x).1
    }

    fn draw(&self, drawing: &mut Drawing, frame: Rect) -> f32 {
        let scale = self.scale_within(frame.size() + 0.01);
        let (corners, size) = self.shelve(scale, frame.width() + 0.01);
        let (mut labeller, mut legend) = (Labeller::new(frame), Legend::of(Scale::metres(scale)));
        let plan = |(level, corner): (_, Vec2)| Plan {
            key: self.key,
            level,
            corner: frame.center() - size / 2.0 + corner,
            scale,
        };
        let plans: Vec<_> = self.levels.iter().zip(corners).map(plan).collect();
        for plan in &plans {
            plan.carve(drawing);
            plan.furnish(drawing, &mut legend);
        }
        for plan in &plans {
            plan.name(drawing, &mut labeller, plans.len());
        }
        for plan in &plans {
            plan.signs(drawing, &mut labeller, &mut legend);
        }
        "The letters by a way are the states in which it is open. A small one: only one way, or only at times.".clone_into(&mut legend.remark);
        legend.draw(drawing, frame)
    }

    fn set(&self, text_layout: &mut TextLayout, _: Rect) {
        self.key.set(text_layout);
    }
}

/// The outline of a hall for every horizontal way between rooms, whatever the era.
fn grid_halls(key: &DungeonListing, rooms: &[RoomId]) -> Vec<Vec<Vec2>> {
    let ways = rooms.iter().flat_map(|&room| {
        key.rooms[room.0]
            .ways
            .iter()
            .filter_map(move |way| Some([room, way.to?]))
    });
    let ends = ways
        .filter(|[from, to]| from < to)
        .map(|ends| ends.map(|room| key.dungeon.rooms[room.0].middle.xz()));
    let hall = |[from, to]: [Vec2; 2]| {
        let aside = (to - from).try_normalize()?.perp() * HALF_HALL_METRES;
        Some(vec![from - aside, to - aside, to + aside, from + aside])
    };
    ends.filter_map(hall).collect()
}
