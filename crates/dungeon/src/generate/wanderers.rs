//! Draws the wanderers' routes, through rooms that are clear and halls that have no gate.

use tumbletide_base::{files::Number, seed::Stream};

use super::{
    Brief,
    brief::share,
    site::{DoorId, Site},
};
use crate::plan::{Point, Wanderer, WandererKind};

const ROOMS_FOR_EACH: usize = 12;
const MOST_STOPS: usize = 4;
/// In whole seconds, so that a timetable can be counted out.
const STOP_SECONDS: [i64; 2] = [9, 14];
const LEG_SECONDS: [i64; 2] = [5, 7];

/// No two share a room. `joins` are those that they may pass.
pub(super) fn draw(
    site: &Site,
    joins: &[[DoorId; 2]],
    brief: &Brief,
    stream: &mut Stream,
) -> Vec<Wanderer> {
    let mut is_free: Vec<_> = site.laid.iter().map(|it| it.named.1.clear).collect();
    let mut kinds = WandererKind::ALL.to_vec();
    stream.shuffle(&mut kinds);
    let mut wanderers = Vec::<Wanderer>::new();
    for _ in 0..site.room_count().div_ceil(ROOMS_FOR_EACH) {
        if !stream.chance(share(brief.wanderers_percent)) {
            continue;
        }
        let legs = joins.iter().flat_map(|[a, b]| [[a.0, b.0], [b.0, a.0]]);
        let legs: Vec<_> = legs
            .filter(|leg| leg.iter().all(|&it| is_free[it]))
            .collect();
        let Some(first) = stream.pick(&legs) else {
            break;
        };
        let mut stops = first.to_vec();
        while let Some(leg) = (legs.iter()).find(|leg| {
            stops.len() < MOST_STOPS && stops.last() == Some(&leg[0]) && !stops.contains(&leg[1])
        }) {
            stops.push(leg[1]);
        }
        for &stop in &stops {
            is_free[stop] = false;
        }
        let mut seconds = |[least, most]: [i64; 2]| stream.whole_between(least, most) as f32;
        wanderers.push(Wanderer {
            kind: kinds[wanderers.len() % kinds.len()],
            route: stops
                .iter()
                .map(|&it| Point(site.laid[it].origin()))
                .collect(),
            stop_seconds: Number(seconds(STOP_SECONDS)),
            leg_seconds: Number(seconds(LEG_SECONDS)),
        });
    }
    wanderers
}
