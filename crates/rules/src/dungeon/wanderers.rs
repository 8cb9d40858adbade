//! What the wanderers do to a player: grind, heal, carry or show.
//!
//! None is solid. Each is wherever its timetable says, so all that is kept is a clock.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use tumbletide_dungeon::{
    Dungeon,
    plan::{WandererKind, Whereabouts},
};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Clockwork, Controls, CurrentDungeon, Focus, Gait, Happening, Harm, Health, Player, Walker,
};

const GRINDING_HEARTS: f32 = 1.0;
const SPRAY_METRES: f32 = 2.5;
const HEARTS_HEALED_EACH_SECOND: f32 = 2.0;
const LAMPLIGHT_METRES: f32 = 9.0;
/// A rider is drawn to its seat at this rate each second, and is lost if held this far from it.
const SEATING_RATE: f32 = 12.0;
const UNSEATED_METRES: f32 = 3.0;
const FASTEST_SEATING: f32 = 7.0;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Rounds {
    pub seconds: f32,
    pub ride: Option<Ride>,
    /// The wanderer that has just let the player go, and so does not seize them again.
    sparing: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ride {
    /// An index into the layout's wanderers. `from` is the stop of its route where the ride began.
    pub wanderer: usize,
    from: usize,
}

impl Rounds {
    pub fn all<'a>(
        &self,
        dungeon: &'a Dungeon,
        up: Vec3,
    ) -> impl Iterator<Item = (WandererKind, Whereabouts)> + use<'a> {
        let (wanderers, seconds) = (dungeon.design.layout.wanderers.iter(), self.seconds);
        wanderers.map(move |wanderer| (wanderer.kind, wanderer.whereabouts(seconds, up)))
    }

    /// Whether hidden runes at a point can be seen.
    pub fn reveals(&self, dungeon: &Dungeon, up: Vec3, point: Vec3) -> bool {
        (self.all(dungeon, up)).any(|(kind, it)| {
            kind == WandererKind::Lamp && it.at.distance(point) < LAMPLIGHT_METRES
        })
    }
}

pub(super) fn keep_time(mut rounds: ResMut<Rounds>) {
    rounds.seconds += STEP_SECONDS;
}

pub(super) fn meet(
    (dungeon, clockwork, focus): (Res<CurrentDungeon>, Res<Clockwork>, Res<Focus>),
    mut rounds: ResMut<Rounds>,
    player: Single<(&Transform, &Controls, &mut Health), With<Player>>,
    mut news: MessageWriter<Happening>,
) {
    let (pose, controls, mut hearts) = player.into_inner();
    for (index, (kind, now)) in rounds.all(&dungeon, clockwork.up()).enumerate() {
        let metres = now.at.distance(pose.translation);
        let is_touched = metres < WandererKind::TOUCH;
        rounds
            .sparing
            .take_if(|&mut spared| spared == index && metres > 2.0 * WandererKind::TOUCH);
        let boards = match kind {
            WandererKind::Grinder if is_touched => {
                hearts.sting(GRINDING_HEARTS, Harm::Crushing);
                false
            }
            WandererKind::Fountain if metres < SPRAY_METRES => {
                hearts.heal(HEARTS_HEALED_EACH_SECOND * STEP_SECONDS);
                false
            }
            WandererKind::Cage => is_touched && rounds.sparing != Some(index),
            WandererKind::Tram => *focus == Focus::Tram(index) && controls.interact,
            _ => false,
        };
        if boards && rounds.ride.is_none() {
            rounds.ride = Some(Ride {
                wanderer: index,
                from: now.stop,
            });
            news.write(Happening::Boarded(kind));
        }
    }
}

/// Carries a rider as far as the next stop. It sets the body's velocity, so walls still stop it.
pub(super) fn carry(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    mut rounds: ResMut<Rounds>,
    player: Single<(&Transform, &mut Walker, &mut Velocity), With<Player>>,
) {
    let Some(ride) = rounds.ride else { return };
    let (pose, mut walker, mut velocity) = player.into_inner();
    let now =
        dungeon.design.layout.wanderers[ride.wanderer].whereabouts(rounds.seconds, clockwork.up());
    let gap = now.at - pose.translation;
    if now.is_berthed && now.stop != ride.from || gap.length() > UNSEATED_METRES {
        (rounds.ride, rounds.sparing) = (None, Some(ride.wanderer));
        return;
    }
    velocity.linear = (gap * SEATING_RATE).clamp_length_max(FASTEST_SEATING);
    (walker.velocity, walker.gait, walker.impact) = (velocity.linear, Gait::Holding, 0.0);
}
