//! Draws the wanderers' routes, before the rooms on them are chosen.

use tumbletide_base::{files::Number, seed::Stream};

use super::{
    Brief,
    brief::share,
    floor_plan::FloorPlan,
    skeleton::{Join, Skeleton},
};
use crate::plan::{Point, Wanderer, WandererKind};

const ROOMS_FOR_EACH: usize = 12;
/// A route takes no more than one room in this many. Its rooms must be clear of obstacles, so more
/// would make the whole dungeon plain.
const ROOMS_FOR_EACH_STOP: usize = 4;
const MOST_STOPS: usize = 4;
/// In whole seconds, so that a timetable can be counted out.
const STOP_SECONDS: [i64; 2] = [9, 14];
const LEG_SECONDS: [i64; 2] = [4, 6];

pub(super) struct Route {
    pub kind: WandererKind,
    pub rooms: Vec<usize>,
}

/// Picks the routes at random. No two share a room, and none enters the entry or the vault.
pub(super) fn draw(floor_plan: &FloorPlan, brief: &Brief, stream: &mut Stream) -> Vec<Route> {
    let count = floor_plan.rooms().len();
    let mut is_taken: Vec<_> = (0..count)
        .map(|room| room == 0 || room == floor_plan.vault)
        .collect();
    let stops = (count / ROOMS_FOR_EACH_STOP).clamp(2, MOST_STOPS);
    let mut kinds = WandererKind::ALL.to_vec();
    stream.shuffle(&mut kinds);
    let mut routes = Vec::<Route>::new();
    for _ in 0..count.div_ceil(ROOMS_FOR_EACH) {
        if !stream.chance(share(brief.wanderers_percent)) {
            continue;
        }
        let mut starts: Vec<_> = (0..count).filter(|&room| !is_taken[room]).collect();
        stream.shuffle(&mut starts);
        let mut rambles = (starts.into_iter())
            .map(|start| ramble(&floor_plan.skeleton, start, stops, &is_taken, stream));
        if let Some(rooms) = rambles.find(|rooms| rooms.len() > 1) {
            for &room in &rooms {
                is_taken[room] = true;
            }
            let kind = kinds[routes.len() % kinds.len()];
            routes.push(Route { kind, rooms });
        }
    }
    routes
}

fn ramble(
    skeleton: &Skeleton,
    start: usize,
    stops: usize,
    is_taken: &[bool],
    stream: &mut Stream,
) -> Vec<usize> {
    let mut rooms = vec![start];
    while rooms.len() < stops {
        let around = skeleton
            .around(rooms[rooms.len() - 1])
            .map(|(room, _)| room);
        let free: Vec<_> = around
            .filter(|room| !is_taken[*room] && !rooms.contains(room))
            .collect();
        let Some(&next) = stream.pick(&free) else {
            break;
        };
        rooms.push(next);
    }
    rooms
}

impl Route {
    pub fn passes(&self, join: Join) -> bool {
        (self.rooms.windows(2)).any(|leg| leg.iter().all(|room| join.rooms.contains(room)))
    }

    pub fn timetabled(&self, skeleton: &Skeleton, stream: &mut Stream) -> Wanderer {
        let mut seconds = |[least, most]: [i64; 2]| stream.whole_between(least, most) as f32;
        Wanderer {
            kind: self.kind,
            route: (self.rooms.iter().map(|&room| Point(skeleton.middle(room)))).collect(),
            stop_seconds: Number(seconds(STOP_SECONDS)),
            leg_seconds: Number(seconds(LEG_SECONDS)),
        }
    }
}
