//! Falls, spikes and being crushed. Hearts grow back, since the dungeon is not a death trap.

use bevy::prelude::*;
use tumbletide_dungeon::{
    Settings,
    stature::{HARMLESS_FALL, Probe},
};
use tumbletide_matter::physics::{EARTH_GRAVITY, STEP_SECONDS};

use super::{Clockwork, CurrentDungeon, Happening, Moving, Walker, solids::Solids};
use crate::tick;

pub const HEARTS: f32 = 5.0;
/// Hearts lost for each metre a second over the speed of a harmless fall. No one fall takes all the
/// hearts.
const FALL_HEARTS: f32 = 0.55;
const SPIKE_HEARTS: f32 = 1.0;
/// After a prick or a bite, there is no other for this long.
const RESPITE_SECONDS: f32 = 0.7;
/// Only something very heavy can squeeze a body this thin for this long, or into the rock.
const CRUSHED_RADIUS_METRES: f32 = 0.2;
const CRUSHING_SECONDS: f32 = 1.0;
/// Something this heavy crushes at once a body that it squeezes this thin, or it could roll right
/// over it. A lighter thing, such as a raft, gives way.
const FLATTENING_KILOGRAMS: f32 = 2000.0;
const FLATTENED_RADIUS_METRES: f32 = 0.1;
const HEALING_AFTER_SECONDS: f32 = 5.0;
const HEARTS_HEALED_EACH_SECOND: f32 = 0.2;

/// What took a heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Fall,
    Spikes,
    Bite,
    Blow,
    Crushing,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Health {
    pub left: f32,
    /// The worst prick or bite of this step, in hearts.
    sting: Option<(f32, Harm)>,
    respite_seconds: f32,
    sore_seconds: f32,
    pinned_seconds: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            left: HEARTS,
            sting: None,
            respite_seconds: 0.0,
            sore_seconds: 0.0,
            pinned_seconds: 0.0,
        }
    }
}

impl Health {
    pub(super) fn sting(&mut self, hearts: f32, cause: Harm) {
        if self.sting.is_none_or(|(worst, _)| hearts > worst) {
            self.sting = Some((hearts, cause));
        }
    }

    pub(super) fn heal(&mut self, hearts: f32) {
        if self.left > 0.0 {
            self.left = (self.left + hearts).min(HEARTS);
        }
    }
}

pub(super) fn suffer(
    (dungeon, clockwork, settings): (Res<CurrentDungeon>, Res<Clockwork>, Res<Settings>),
    (solids, movers): (Solids, Query<&Moving>),
    mut walkers: Query<(&Walker, &Transform, &mut Health)>,
    mut news: MessageWriter<Happening>,
) {
    let harmless_speed = (2.0 * EARTH_GRAVITY * HARMLESS_FALL).sqrt();
    let is_heavy = |solid| {
        let moving = movers.get(solid);
        moving.is_ok_and(|moving| dungeon.movers[moving.0].kilograms >= FLATTENING_KILOGRAMS)
    };
    for (walker, pose, mut hearts) in &mut walkers {
        if dungeon.pricks(pose.translation, clockwork.up(), 0.0) {
            hearts.sting(SPIKE_HEARTS, Harm::Spikes);
        }
        let mut harm = (walker.impact - harmless_speed).max(0.0) * FALL_HEARTS;
        let mut cause = Harm::Fall;
        let is_open = tick(&mut hearts.respite_seconds);
        if let Some((sting, stinger)) = hearts.sting.take().filter(|_| is_open) {
            hearts.respite_seconds = RESPITE_SECONDS;
            (harm, cause) = (harm + sting, stinger);
        }
        harm *= settings.damage.0;
        let is_pinned = !solids.fits(pose.translation, clockwork.up(), CRUSHED_RADIUS_METRES);
        hearts.pinned_seconds = if is_pinned {
            hearts.pinned_seconds + STEP_SECONDS
        } else {
            0.0
        };
        let is_flattened =
            is_pinned && solids.any_within(FLATTENED_RADIUS_METRES, pose.translation, is_heavy);
        if is_flattened
            || hearts.pinned_seconds > CRUSHING_SECONDS
            || dungeon.room_at(pose.translation).is_none()
        {
            (harm, cause) = (HEARTS, Harm::Crushing);
        }
        if harm > 0.0 {
            (hearts.left, hearts.sore_seconds) =
                ((hearts.left - harm).max(0.0), HEALING_AFTER_SECONDS);
            news.write(Happening::Hurt(cause));
        } else if tick(&mut hearts.sore_seconds) {
            hearts.heal(HEARTS_HEALED_EACH_SECOND * STEP_SECONDS);
        }
    }
}
