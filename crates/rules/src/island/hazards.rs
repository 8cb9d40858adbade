//! Marked ground that is about to be struck: a guardian's volley, a sentry's blow, or a lit keg.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tumbletide_island::{AttackStyle, Move, Technique, Volley, layout::Footprint};

use super::{
    CurrentIsland, Happening, Harm, OfVisit, Player, Position, Riding, combat::Blow, moves::Strike,
    physics::REACH_METRES, tick,
};

/// A volley lands this long after its attack, so that one dodge can't always clear both.
const AFTER_SECONDS: f32 = 0.55;
const SPOT_METRES: f32 = 1.6;
const RING_METRES: f32 = 6.2;
const SCATTER_METRES: f32 = 3.8;
const FAN_RADIANS: f32 = 0.55;
const TRAIL_GAP_SECONDS: f32 = 0.15;

#[derive(Component, Clone, Copy)]
#[require(OfVisit)]
pub struct Hazard {
    pub mark: Footprint,
    pub seconds_left: f32,
    warning_seconds: f32,
    hearts: f32,
    pub harm: Harm,
    /// Whoever a parry would answer.
    pub(super) by: Option<Entity>,
}

impl Hazard {
    pub(super) fn new(
        mark: Footprint,
        seconds: f32,
        (harm, hearts): (Harm, f32),
        by: Option<Entity>,
    ) -> Self {
        Self {
            mark,
            seconds_left: seconds,
            warning_seconds: seconds,
            hearts,
            harm,
            by,
        }
    }

    /// How far along its warning is, from 0 to 1.
    pub fn progress(self) -> f32 {
        1.0 - self.seconds_left / self.warning_seconds
    }

    /// What follows an attack that is made from `at` on `mark`.
    pub(super) fn volley(
        technique: Technique,
        at: Vec2,
        mark: Footprint,
        hearts: f32,
    ) -> Vec<Self> {
        let turned = |radians: f32| Vec2::new(libm::cosf(radians), libm::sinf(radians));
        let aim = (mark.to - at).normalize_or(Vec2::X);
        let round = |middle: Vec2, metres: f32, count: u8| -> Vec<_> {
            let spot = |place| {
                middle + turned(f32::from(place) * TAU / f32::from(count)).rotate(aim) * metres
            };
            (0..count)
                .map(|it| (Footprint::disc(spot(it), SPOT_METRES), 0.0))
                .collect()
        };
        let marks = match technique.volley {
            None => Vec::new(),
            Some(Volley::Ring) => round(mark.to, RING_METRES, 9),
            Some(Volley::Scatter) => round(mark.to, SCATTER_METRES, 5),
            Some(Volley::Fan) => [-FAN_RADIANS, FAN_RADIANS]
                .map(|it| {
                    (
                        Footprint {
                            from: at,
                            to: at + turned(it).rotate(mark.to - at),
                            radius: mark.radius,
                        },
                        0.0,
                    )
                })
                .into(),
            Some(Volley::Trail) => (0..5_u8)
                .map(f32::from)
                .map(|it| {
                    (
                        Footprint::disc(at.lerp(mark.to, it / 4.0), 1.4 * SPOT_METRES),
                        0.5 + it * TRAIL_GAP_SECONDS,
                    )
                })
                .collect(),
        };
        let harm = (Harm::Attack(AttackStyle::Spit), hearts);
        let hazard = |(mark, delay)| {
            Self::new(
                mark,
                technique.warning.0 + AFTER_SECONDS + delay,
                harm,
                None,
            )
        };
        marks.into_iter().map(hazard).collect()
    }
}

pub(super) fn land(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    player: Single<(Entity, &Position, Has<Riding>), With<Player>>,
    mut hazards: Query<(Entity, &mut Hazard)>,
    (mut blows, mut strikes): (MessageWriter<Blow>, MessageWriter<Strike>),
    mut news: MessageWriter<Happening>,
) {
    let (target, position, is_riding) = *player;
    let in_order = hazards
        .iter_mut()
        .sort_by_key::<&Hazard, _>(|it| it.mark.to.to_array().map(f32::to_bits));
    for (entity, mut hazard) in in_order {
        if !tick(&mut hazard.seconds_left) {
            continue;
        }
        let Hazard {
            mark,
            hearts,
            harm,
            by,
            ..
        } = *hazard;
        commands.entity(entity).despawn();
        let is_level = (position.height(&atlas) - atlas.height_at(mark.from)).abs() < REACH_METRES;
        if mark.distance(position.now) < 0.0 && is_level && !is_riding {
            blows.write(Blow {
                by,
                ..Blow::of(harm, target, mark.from, hearts)
            });
        }
        if harm == Harm::Move(Move::Keg) {
            strikes.write(Strike {
                of: Move::Keg,
                area: mark,
            });
        }
        news.write(if harm == Harm::Move(Move::Keg) {
            Happening::Blasted(mark.to)
        } else {
            Happening::AttackLanded(mark.to)
        });
    }
}
