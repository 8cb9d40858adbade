//! All that can be done from each place.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec3;

use super::{Lattice, SpotId, Support, Ways, lattice::LatticePoint, moves, ways::Fit};
use crate::dungeon::{Dungeon, Face, Lever, Stance, plan::PrizeKind, stature::THRESHOLD};

/// Go to a spot, and do a deed there.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub spot: SpotId,
    pub deed: Deed,
    /// The only way there is a fall that costs hearts.
    pub hurts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    /// The spot is the heart of another place.
    Arrive,
    /// Sit out a turn, and end in one of these places of the next stance. On rungs there is only
    /// one. Elsewhere it may be any place that a body could tumble into.
    Wait {
        lever: Lever,
        ends: Vec<usize>,
    },
    Pull(Vec3),
    Take(PrizeKind, Vec3),
    Leave,
}

impl Edge {
    fn new(spot: SpotId, deed: Deed) -> Self {
        Self {
            spot,
            deed,
            hurts: false,
        }
    }
}

/// For each stance, the edges from each place.
pub(super) fn find(dungeon: &Dungeon, lattice: &Lattice, stances: &[Ways]) -> Vec<Vec<Vec<Edge>>> {
    let of_stance = |ways: &Ways| {
        let mut edges: Vec<_> = (0..ways.places.len())
            .map(|place| at_rest(dungeon, ways, place))
            .collect();
        for lever in Lever::BOTH {
            let next = stances
                .iter()
                .find(|next| next.stance == ways.stance.next_in_play(lever));
            add_waits(
                &mut edges,
                dungeon,
                lattice,
                [ways, next.expect("each stance was seen")],
                lever,
            );
        }
        edges
    };
    stances.iter().map(of_stance).collect()
}

fn at_rest(dungeon: &Dungeon, ways: &Ways, place: usize) -> Vec<Edge> {
    let spots = &ways.places[place].spots;
    let mut neighbours = BTreeMap::new();
    for &from in spots {
        for &(to, _) in &ways.moves[from] {
            *neighbours.entry(ways.spots[to].place).or_insert(true) &= ways.hurts(from, to);
        }
    }
    neighbours.remove(&place);
    let walks = neighbours.into_iter().map(|(other, hurts)| Edge {
        hurts,
        ..Edge::new(ways.places[other].heart, Deed::Arrive)
    });

    let touches = ways.touchable.iter().map(|(prize, at, from)| {
        let here = from
            .iter()
            .copied()
            .filter(|&spot| ways.spots[spot].place == place);
        (
            ways.best_of(here, *at),
            prize.map_or(Deed::Pull(*at), |kind| Deed::Take(kind, *at)),
        )
    });
    let is_at_door = |&spot: &SpotId| {
        ways.stance.down == Face::MinusY
            && ways.spots[spot].at.distance(dungeon.start()) < THRESHOLD / 2.0
    };
    let door = ways.best_of(spots.iter().copied().filter(is_at_door), dungeon.start());
    let deeds = touches.chain([(door, Deed::Leave)]);
    walks
        .chain(deeds.filter_map(|(spot, deed)| Some(Edge::new(spot?, deed))))
        .collect()
}

fn add_waits(
    edges: &mut [Vec<Edge>],
    dungeon: &Dungeon,
    lattice: &Lattice,
    [ways, next]: [&Ways; 2],
    lever: Lever,
) {
    let starts_turn = |spot: SpotId| {
        ways.stance != Stance::OPENING || dungeon.is_well_inside(ways.spots[spot].at)
    };
    for (place, edges) in ways.places.iter().zip(edges) {
        let heart = ways.spots[place.heart];
        let mut havens: BTreeMap<usize, Vec<SpotId>> = BTreeMap::new();
        for &spot in place.spots.iter().filter(|&&spot| starts_turn(spot)) {
            if let Some(end) = end_of_hold(lattice, [ways, next], spot) {
                havens.entry(end).or_default().push(spot);
            }
        }
        let is_bearable = |&spot: &SpotId| {
            starts_turn(spot)
                && !ways.spots[spot].is_prickly
                && !dungeon.is_pen(ways.spots[spot].at)
        };
        if havens.is_empty()
            && let Some(spot) =
                ways.best_of(place.spots.iter().copied().filter(is_bearable), heart.at)
        {
            let deed = Deed::Wait {
                lever,
                ends: tumble(dungeon, lattice, [ways, next], &place.spots),
            };
            edges.push(Edge::new(spot, deed));
        }
        edges.extend(havens.into_iter().filter_map(|(end, spots)| {
            let deed = Deed::Wait {
                lever,
                ends: vec![end],
            };
            Some(Edge::new(ways.best_of(spots.into_iter(), heart.at)?, deed))
        }));
    }
}

/// The place where a body ends if it holds on here through the turn. It counts only if a body half
/// a metre off, any way that it fits, would end there too.
fn end_of_hold(lattice: &Lattice, [ways, next]: [&Ways; 2], spot: SpotId) -> Option<usize> {
    let spot = Some(ways.spots[spot]).filter(|spot| spot.is_haven && !spot.is_prickly)?;
    let is_hold = |step: Vec3| {
        let fit = lattice
            .beside(spot.point, step.as_ivec3())
            .map(|point| ways.fits[point]);
        matches!(fit, Some(Fit::Spot(other)) if ways.spots[other as usize].support == Support::Hold)
    };
    // At the end of a ladder, the feet may find ground and the hands let go.
    if !is_hold(ways.stance.up()) || !is_hold(-ways.stance.up()) {
        return None;
    }
    let end = |point| {
        let landing = next.spots[moves::landing(next, lattice, point)?];
        (!landing.is_prickly).then_some(landing.place)
    };
    let place = end(spot.point)?;
    let mut around = Face::ALL
        .iter()
        .filter_map(|face| lattice.beside(spot.point, face.vector().as_ivec3()));
    let agrees = |point: usize| next.fits[point] == Fit::Blocked || end(point) == Some(place);
    around.all(agrees).then_some(place)
}

/// Every place that a body could come to from these spots without climbing. It may pass wherever
/// it fits before the turn or after it, but through no shutter that stays shut. Sand and deep water may lift it.
fn tumble(
    dungeon: &Dungeon,
    lattice: &Lattice,
    [ways, next]: [&Ways; 2],
    spots: &[SpotId],
) -> Vec<usize> {
    let mut is_reached = vec![false; lattice.points.len()];
    let mut frontier: Vec<_> = spots.iter().map(|&spot| ways.spots[spot].point).collect();
    // Where its own wall becomes the floor, it stands up.
    let is_low = |&&point: &&usize| next.fits[point] == Fit::Blocked;
    let risen = |&point: &usize| {
        [1, 2].map(|cells| lattice.beside(point, next.stance.up().as_ivec3() * cells))
    };
    frontier.extend(
        frontier
            .clone()
            .iter()
            .filter(is_low)
            .flat_map(risen)
            .flatten(),
    );
    let mut places = BTreeSet::new();
    while let Some(point) = frontier.pop() {
        if std::mem::replace(&mut is_reached[point], true) {
            continue;
        }
        if let Fit::Spot(spot) = next.fits[point] {
            places.insert(next.spots[spot as usize].place);
        }
        let LatticePoint { at, room, .. } = lattice.points[point];
        let is_lifted = dungeon
            .fills
            .iter()
            .any(|(filled, fill)| *filled == room && fill.charm.is_none());
        let steps = Face::ALL
            .iter()
            .map(|face| face.vector())
            .filter(|&step| is_lifted || step != next.stance.up());
        let is_way = |&other: &usize| {
            let there = lattice.points[other].at;
            let is_shutter = || {
                dungeon
                    .shutters
                    .iter()
                    .any(|shutter| shutter.parts(at, there))
            };
            next.fits[other] != Fit::Blocked || ways.fits[other] != Fit::Blocked && !is_shutter()
        };
        frontier.extend(
            steps
                .filter_map(|step| lattice.beside(point, step.as_ivec3()))
                .filter(is_way),
        );
    }
    if places.is_empty() {
        // It is in a cranny too fine for the lattice, and may come out anywhere in the room.
        let room = ways.spots[spots[0]].room;
        places.extend(
            next.spots
                .iter()
                .filter(|spot| spot.room == room)
                .map(|spot| spot.place),
        );
    }
    places.into_iter().collect()
}
