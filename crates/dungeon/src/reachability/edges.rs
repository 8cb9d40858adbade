//! The edges of the proof's graph: all that a walker can do from each place.

use std::collections::BTreeMap;

use bevy::math::Vec3;

use super::{Lattice, SpotId, Support, Ways, moves, tumble::TumbleOutcomes, ways::Fit, ways::Spot};
use crate::{Dungeon, Face, Lever, Stance, plan::PrizeKind, stature::THRESHOLD};

/// Go to a spot, and do a deed there.
#[derive(Clone, Debug)]
pub struct Edge {
    pub spot: SpotId,
    pub deed: Deed,
    /// Whether it may cost health: the only way there is a harmful fall, or it is a wait where a
    /// gate may strike or tadpoles bite.
    pub hurts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// Just walk there. The spot is the `heart` of another place.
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
        for lever in Lever::BOTH
            .into_iter()
            .filter(|_| !dungeon.design.layout.temporal)
        {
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
    let mut outcomes = TumbleOutcomes::new(dungeon, lattice, [ways, next]);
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
                && !dungeon.is_swept(ways.spots[spot].at, ways.stance.up())
        };
        if havens.is_empty() {
            let bearable = place.spots.iter().copied().filter(is_bearable);
            let wait = (outcomes.braced(bearable.clone())).or_else(|| {
                Some((
                    ways.best_of(bearable, heart.at)?,
                    outcomes.ends_from(&place.spots),
                ))
            });
            edges.extend(wait.map(|(spot, ends)| Edge {
                hurts: dungeon.design.layout.is_grid() && dungeon.is_hall(heart.room)
                    || is_among_tadpoles(dungeon, &ways.spots[spot]),
                ..Edge::new(spot, Deed::Wait { lever, ends })
            }));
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

fn is_among_tadpoles(dungeon: &Dungeon, spot: &Spot) -> bool {
    let mut fills = dungeon.fills.iter();
    spot.support == Support::Water
        && fills.any(|(room, fill)| *room == spot.room && fill.tadpoles > 0)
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
