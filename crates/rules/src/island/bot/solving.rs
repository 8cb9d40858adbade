//! How the bot goes about each kind of challenge.

use bevy::math::Vec2;
use tumbletide_island::{
    ChallengeKind, Site,
    layout::{BOULDER_RADIUS, PieceKind, WALKER_RADIUS},
};

use super::{fighting::Foe, footwork};
use crate::island::{Attempt, Controls, MACHETE_METRES, Part, Piece};

/// The bot sets a boulder puzzle up again if it has not solved it in this time.
const BOULDER_SECONDS: f32 = 25.0;
const ARRIVED_METRES: f32 = 0.25;
/// The bot baits a charge from this far before a post.
const BAITING_METRES: f32 = 1.7;

/// What the bot sees of a challenge.
pub(super) struct View<'a> {
    pub attempt: &'a Attempt,
    pub site: Site<'a>,
    pub at: Vec2,
    pub foes: &'a [Foe<'a>],
    pub boulders: &'a [Vec2],
    /// How long it has been at this one.
    pub seconds: f32,
}

/// `steer` gives the way to walk to a point.
pub(super) fn solve(view: &View, mut steer: impl FnMut(Vec2) -> Vec2) -> Controls {
    let View { attempt, at, .. } = *view;
    let mut go = |goal: Vec2| Controls {
        heading: steer(goal) * f32::from(at.distance(goal) > ARRIVED_METRES),
        ..Controls::default()
    };
    let first = |kind| {
        attempt
            .all(kind)
            .find(|piece| piece.charge == 0.0)
            .map(|piece| piece.at)
    };
    let performer = |part| {
        (view
            .foes
            .iter()
            .filter(move |foe| foe.critter.part == Some(part)))
        .map(|foe| foe.at)
    };
    let nearest = |part| performer(part).min_by_key(|foe| foe.distance(at).to_bits());
    match attempt.kind {
        ChallengeKind::Ambush | ChallengeKind::FalseTablet => Controls {
            interact: attempt.has_bait_near(at),
            ..go(nearest(Part::Ambusher)
                .or(first(PieceKind::Bait))
                .unwrap_or(attempt.plinth))
        },
        ChallengeKind::Thief => {
            let thief = nearest(Part::Thief).unwrap_or(attempt.plinth);
            Controls {
                sprint: true,
                ..go(thief)
            }
        }
        ChallengeKind::Lure => {
            let (boar, post) = (nearest(Part::Rammer).unwrap_or(at), first(PieceKind::Post));
            go(post.map_or(at, |post| post.move_towards(boar, BAITING_METRES)))
        }
        ChallengeKind::Boulder if view.seconds % BOULDER_SECONDS > BOULDER_SECONDS - 4.0 => {
            Controls {
                interact: attempt.can_be_reset_from(at),
                ..go(attempt.plinth)
            }
        }
        ChallengeKind::Boulder => push_boulder(view, go),
        ChallengeKind::TimedGate => match first(PieceKind::Plate) {
            Some(plate) => go(plate),
            None => Controls {
                sprint: true,
                ..go(attempt.plinth)
            },
        },
        ChallengeKind::Gongs => {
            let quietest = (attempt.all(PieceKind::Gong)).min_by_key(|gong| gong.charge.to_bits());
            let gong = quietest.map_or(at, |gong| gong.at);
            Controls {
                sprint: true,
                swing: gong.distance(at) < MACHETE_METRES - 0.2,
                ..go(gong)
            }
        }
        ChallengeKind::Sequence => {
            let goal = attempt.awaited_plate().unwrap_or(attempt.plinth);
            let others = attempt
                .all(PieceKind::Plate)
                .filter(|plate| plate.at != goal);
            let controls = go(goal);
            Controls {
                heading: others.fold(controls.heading, |way, plate| skirt(at, way, plate.at, 1.7)),
                ..controls
            }
        }
        ChallengeKind::FallingFloor => match footwork::next_slab(attempt, at) {
            Some((slab, true)) => Controls {
                heading: (slab - at).normalize_or_zero(),
                ..Controls::default()
            },
            next => go(next.map_or(attempt.plinth, |(slab, _)| slab)),
        },
        ChallengeKind::TrapRun => match footwork::through_spikes(attempt, at, view.site) {
            Some(heading) => Controls {
                heading,
                ..Controls::default()
            },
            None => go(attempt.plinth),
        },
        ChallengeKind::Vigil => {
            let ring = attempt
                .all(PieceKind::Ring)
                .next()
                .map_or(at, |ring| ring.at);
            let is_threat = |shot: &&Piece| {
                shot.charge > 0.0 && shot.at.distance(at) < shot.kind.radius() + 0.5
            };
            match attempt.all(PieceKind::Shot).find(is_threat) {
                Some(shot) => go(ring + (ring - shot.at).normalize_or(Vec2::X) * 1.9),
                None if at.distance(ring) < PieceKind::Ring.radius() - 0.5 => Controls::default(),
                None => go(ring),
            }
        }
    }
}

/// Gets behind the boulder that is nearest to an empty hollow, and walks into it.
fn push_boulder(view: &View, mut go: impl FnMut(Vec2) -> Controls) -> Controls {
    const BEHIND_METRES: f32 = BOULDER_RADIUS + WALKER_RADIUS + 0.35;
    let empty = view
        .attempt
        .all(PieceKind::Hollow)
        .filter(|hollow| hollow.charge == 0.0);
    let pairs = empty.flat_map(|hollow| view.boulders.iter().map(|&boulder| (boulder, hollow.at)));
    let Some((boulder, hollow)) = pairs.min_by_key(|(from, to)| from.distance(*to).to_bits())
    else {
        return Controls::default();
    };
    let (way, toward) = (
        (hollow - boulder).normalize(),
        (boulder - view.at).normalize(),
    );
    let heading = if way.dot(toward) > 0.93 && boulder.distance(view.at) < BEHIND_METRES + 0.6 {
        (2.0 * way - toward).normalize().lerp(toward, 0.6)
    } else {
        skirt(
            view.at,
            go(boulder - way * BEHIND_METRES).heading,
            boulder,
            BEHIND_METRES,
        )
    };
    Controls {
        heading,
        ..Controls::default()
    }
}

/// Bends a heading so that it goes round a point, and comes no nearer than `metres`.
fn skirt(at: Vec2, heading: Vec2, point: Vec2, metres: f32) -> Vec2 {
    let toward = (point - at).normalize_or_zero();
    if at.distance(point) > metres || heading.dot(toward) <= 0.0 {
        return heading;
    }
    toward.perp() * heading.dot(toward.perp()).signum()
}
