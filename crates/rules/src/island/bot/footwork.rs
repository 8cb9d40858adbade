//! The bot's way over floors that harm: spikes, and slabs that fall.

use std::f32::consts::FRAC_PI_3;

use bevy::math::{IVec2, Vec2};
use pathfinding::directed::astar::astar;
use tumbletide_island::{Site, layout::PieceKind};

use crate::island::{Attempt, Piece};

/// The way to walk now, on the quickest way to the prize that the spikes' rhythm leaves clear.
/// There is none if the bot is still far off, or already caught.
pub(super) fn through_spikes(attempt: &Attempt, at: Vec2, site: Site) -> Option<Vec2> {
    const PACE_METRES: f32 = 0.55;
    const PACE_SECONDS: f32 = 0.11;
    const MOST_PACES: u32 = 70;
    const GRASP_METRES: f32 = 1.3;
    const PACES: [[i32; 2]; 7] = [[0, 0], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
    attempt
        .all(PieceKind::Spikes)
        .find(|it| it.at.distance(at) < 3.0)?;
    // A lattice of triangles, with one axis towards the prize.
    let ahead = (attempt.plinth - at).normalize() * PACE_METRES;
    let aslant = Vec2::from_angle(FRAC_PI_3).rotate(ahead);
    let point = |cell: IVec2| at + ahead * cell.x as f32 + aslant * cell.y as f32;
    let is_safe = |&(cell, paces): &(IVec2, u32)| {
        let is_spiked =
            |late: f32| attempt.is_spiked(point(cell), 0.2, (paces as f32 + late) * PACE_SECONDS);
        let is_open =
            cell == IVec2::ZERO || site.layout.navigation.reaches(site.to_local(point(cell)));
        paces < MOST_PACES && is_open && !is_spiked(0.0) && !is_spiked(1.2)
    };
    let onward = |&(cell, paces): &(IVec2, u32)| {
        let next = PACES.map(|pace| (cell + IVec2::from(pace), paces + 1));
        next.into_iter().filter(is_safe).map(|next| (next, 1))
    };
    let metres_left =
        |&(cell, _): &(IVec2, u32)| point(cell).distance(attempt.plinth) - GRASP_METRES;
    let at_least = |it: &_| (metres_left(it) / PACE_METRES).ceil() as u32;
    let (way, _) = astar(&(IVec2::ZERO, 0), onward, at_least, |it| {
        metres_left(it) <= 0.0
    })?;
    Some((point(way.get(1)?.0) - at).normalize_or_zero())
}

/// The next slab of a way over every dark rune that treads no slab twice, and whether the bot is on
/// the floor already.
pub(super) fn next_slab(attempt: &Attempt, at: Vec2) -> Option<(Vec2, bool)> {
    /// Slabs that touch are 2 m apart. A corner between two is no footing.
    const STRIDE_METRES: f32 = 2.3;
    let mut slabs: Vec<_> = attempt
        .all(PieceKind::Slab)
        .take(u64::BITS as usize)
        .collect();
    slabs.sort_by_key(|slab| slab.at.distance(at).to_bits());
    let bits = |is_set: &dyn Fn(&Piece) -> bool| -> u64 {
        (0..slabs.len())
            .filter(|&it| is_set(slabs[it]))
            .map(|it| 1 << it)
            .sum()
    };
    let is_dark = |slab: &Piece| {
        (attempt.all(PieceKind::Rune)).any(|it| it.at == slab.at && it.charge == 0.0)
    };
    let (dark, trodden) = (bits(&is_dark), bits(&|slab| slab.charge > 0.0));
    let apart = |one: usize, other: usize| slabs[one].at.distance(slabs[other].at);
    let onward = |&(slab, used): &(usize, u64)| {
        let beside = (0..slabs.len())
            .filter(move |&it| used >> it & 1 == 0 && apart(slab, it) < STRIDE_METRES);
        beside.map(move |it| ((it, used | 1 << it), 1))
    };
    let at_least = |&(slab, used): &(usize, u64)| {
        let left = (0..slabs.len()).filter(|&it| (dark & !used) >> it & 1 == 1);
        left.map(|it| (apart(slab, it) / STRIDE_METRES).ceil() as u32)
            .max()
            .unwrap_or(0)
    };
    let way_from = |first: usize| {
        astar(&(first, trodden | 1 << first), onward, at_least, |it| {
            dark & !it.1 == 0
        })
    };
    if slabs[0].at.distance(at) < PieceKind::Slab.radius() {
        // From the rim of a slab, the next could be reached only across the corner of a third.
        let is_at_rim = slabs[0].at.distance(at) > 0.7 && slabs[0].charge < 0.15;
        let next = way_from(0)?.0.get(usize::from(!is_at_rim))?.0;
        return Some((slabs[next].at, true));
    }
    let first = (0..slabs.len()).find(|&it| trodden >> it & 1 == 0 && way_from(it).is_some())?;
    Some((slabs[first].at, false))
}
