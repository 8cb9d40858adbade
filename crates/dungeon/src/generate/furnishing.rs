//! Chooses a prefab for each room and hall.
//!
//! Furnishing starts with a dungeon of crossings (rooms whose ways are always open) and plain
//! halls, which is fair, and swaps in one livelier part at a time. A swap that would be unfair is
//! undone, so no seed can fail or take long.

use bevy::math::IVec3;
use tumbletide_base::seed::Stream;

use super::{
    Brief, Kit, Unmakeable,
    brief::share,
    floor_plan::{EARLY, FloorPlan, Slot, rounds_with},
    kit::{LaidPart, Part, by_weight},
    skeleton::{Join, Skeleton},
    wanderers::Route,
};
use crate::{
    limits::MOST_CUBIC_METRES_FILLED,
    plan::{Downs, Orientation, Role},
};

const ROOMS_FOR_EACH_LEVER: usize = 10;
/// How many orientations of one part are tried in one room.
const MOST_TRIES: usize = 3;

/// The first floor plan: crossings and plain halls, the levers, and the vault that has the prize.
pub(super) fn begin<'a>(
    kit: &'a Kit,
    entry: LaidPart<'a>,
    skeleton: Skeleton,
    stream: &mut Stream,
) -> Result<FloorPlan<'a>, Unmakeable> {
    let mut rooms = vec![entry];
    for room in 1..skeleton.cells.len() {
        let lies = kit.draw(Role::Crossing, stream)?.lies(stream);
        let suits = |&lie: &LaidPart| {
            fits(&skeleton, room, lie)
                && lie.claims().is_empty()
                && rounds_with(lie.niche()) == [true; 2]
        };
        rooms.push((lies.into_iter().find(suits)).ok_or(Unmakeable::Lacking(Role::Crossing))?);
    }
    let mut halls = Vec::new();
    for &join in &skeleton.joins {
        halls.extend(along(kit.draw(Role::Hall, stream)?, join).next());
    }
    if halls.len() < skeleton.joins.len() {
        return Err(Unmakeable::Lacking(Role::Hall));
    }
    let (mut others, far): (Vec<_>, _) = ((1..rooms.len()).collect(), skeleton.halls_from(0));
    stream.shuffle(&mut others);
    let farthest = far.iter().max().copied().unwrap_or(0);
    let place = others
        .iter()
        .position(|&room| 4 * far[room] >= 3 * farthest);
    let vault = others.swap_remove(place.unwrap_or(0));
    let mut floor_plan = FloorPlan::new(skeleton, rooms, halls, vault);
    for &room in &others[..=others.len() / ROOMS_FOR_EACH_LEVER] {
        floor_plan.has_lever[room] = true;
    }
    let mut lies = kit.draw(Role::Vault, stream)?.lies(stream).into_iter();
    let is_laid = lies.any(|lie| {
        !lie.niche().meets(EARLY.into_iter().collect())
            && fits(&floor_plan.skeleton, vault, lie)
            && lie.claims().is_empty()
            && floor_plan.try_lay(Slot::Room(vault), lie)
    });
    is_laid
        .then_some(floor_plan)
        .ok_or(Unmakeable::Lacking(Role::Vault))
}

pub(super) fn swap_in_rooms<'a>(
    kit: &'a Kit,
    floor_plan: &mut FloorPlan<'a>,
    (brief, routes): (&Brief, &[Route]),
    stream: &mut Stream,
) {
    let parts: Vec<_> = kit
        .parts(Role::Room)
        .chain(kit.parts(Role::Crossing))
        .collect();
    let mut uses = vec![0_u8; parts.len()];
    let mut claimed = floor_plan.rooms()[0].claims();
    let mut cubic_metres_left = MOST_CUBIC_METRES_FILLED;
    let mut rooms: Vec<_> = (1..floor_plan.rooms().len())
        .filter(|&room| room != floor_plan.vault)
        .collect();
    stream.shuffle(&mut rooms);
    for room in rooms {
        let is_visited = routes.iter().any(|route| route.rooms.contains(&room));
        // Pools that are side by side would all have to be simulated at once.
        let is_by_matter = (floor_plan.skeleton.around(room))
            .any(|(next, _)| floor_plan.rooms()[next].part.has_matter());
        let weight = |index: usize| {
            let part = parts[index];
            let liking = match () {
                () if is_visited && !part.prefab.clear => 0.0,
                () if !part.has_matter() => 1.0,
                () if is_by_matter || cubic_metres(part) > cubic_metres_left => 0.0,
                () => brief.matter_percent.0 / 100.0,
            };
            // A prefab that has been used already is less likely to be chosen.
            (
                index,
                part.weight() * liking / (1.0 + 4.0 * f32::from(uses[index])).powi(2),
            )
        };
        for index in by_weight((0..parts.len()).map(weight), stream) {
            let cell = floor_plan.skeleton.cells[room];
            let is_free = |other: IVec3| {
                floor_plan.skeleton.room_at(other).is_none() && !claimed.contains(&other)
            };
            let suits = |&lie: &LaidPart| {
                fits(&floor_plan.skeleton, room, lie)
                    && uses_first_way(&floor_plan.skeleton, room, lie)
                    && changes_with_gravity(&floor_plan.skeleton, room, lie)
                    && (!floor_plan.has_lever[room] || !lie.niche().is_empty())
                    && lie.claims().into_iter().all(|step| is_free(cell + step))
            };
            let lies: Vec<_> = parts[index]
                .lies(stream)
                .into_iter()
                .filter(suits)
                .take(MOST_TRIES)
                .collect();
            if let Some(lie) = lies
                .into_iter()
                .find(|&lie| floor_plan.try_lay(Slot::Room(room), lie))
            {
                claimed.extend(lie.claims().into_iter().map(|step| cell + step));
                cubic_metres_left -= cubic_metres(lie.part);
                uses[index] += 1;
                break;
            }
        }
    }
}

pub(super) fn swap_in_gates<'a>(
    kit: &'a Kit,
    floor_plan: &mut FloorPlan<'a>,
    (brief, routes): (&Brief, &[Route]),
    stream: &mut Stream,
) {
    let mut joins: Vec<_> = floor_plan
        .skeleton
        .joins
        .iter()
        .copied()
        .enumerate()
        .collect();
    stream.shuffle(&mut joins);
    for (index, join) in joins {
        let is_covered =
            (join.rooms.iter()).any(|&room| floor_plan.rooms()[room].may_cover(join.from(room).1));
        let is_travelled = routes.iter().any(|route| route.passes(join));
        if !stream.chance(share(brief.gates_percent)) || is_covered || is_travelled {
            continue;
        }
        if let Ok(gate) = kit.draw(Role::Gate, stream) {
            let mut lies: Vec<_> = along(gate, join).collect();
            stream.shuffle(&mut lies);
            let _ = (lies.into_iter()).any(|lie| floor_plan.try_lay(Slot::Hall(index), lie));
        }
    }
}

/// Each way to lay a hall along a join, an upright one first.
pub(super) fn along(part: &Part, join: Join) -> impl Iterator<Item = LaidPart<'_>> {
    let mut turns: Vec<_> = Orientation::all()
        .filter(|&turn| part.prefab.turns.allow(turn))
        .collect();
    turns.sort_by_key(|turn| !turn.is_upright());
    let lies = turns.into_iter().map(move |turn| LaidPart { part, turn });
    lies.filter(move |lie| lie.faces().next() == Some(join.face))
}

fn fits(skeleton: &Skeleton, room: usize, lie: LaidPart) -> bool {
    (skeleton.around(room)).all(|(_, face)| lie.faces().any(|own| own == face))
}

/// Whether a hall meets the prefab's first way, which is the one that its design is about.
fn uses_first_way(skeleton: &Skeleton, room: usize, lie: LaidPart) -> bool {
    (skeleton.around(room)).any(|(_, face)| lie.faces().next() == Some(face))
}

/// Whether its niche, or a way that is used, is open in some downs and not in others.
fn changes_with_gravity(skeleton: &Skeleton, room: usize, lie: LaidPart) -> bool {
    let ways = skeleton.around(room).flat_map(|(_, face)| lie.way(face));
    (ways.chain([lie.niche()])).any(|downs| !downs.is_empty() && downs != Downs::ALL)
}

/// A part's volume as the limit on fills counts it, with an opening's neck on every side.
fn cubic_metres(part: &Part) -> f32 {
    let [min, max] = part.bounds;
    (max - min + 1.0).element_product() * part.plan.fills.len() as f32
}
