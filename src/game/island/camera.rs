//! A camera at a fixed angle, which follows the player and jolts at a hit.

use bevy::prelude::*;
use tumbletide_rules::island::{Critter, CurrentIsland, Duel, Happening, Player, Position};

use super::{Frame, boat::BoatMotion, drawn_at, screen::Screen, spyglass::Spyglass};
use crate::game::Preferences;

pub(super) const PITCH_RADIANS: f32 = 50_f32.to_radians();
const FIELD_OF_VIEW_RADIANS: f32 = 36_f32.to_radians();
const DISTANCE_METRES: f32 = 32.0;
/// The camera looks at this height above the player's feet.
pub(super) const CHEST_METRES: f32 = 1.0;
/// How quickly the camera closes the gap to the player, each second.
const FOLLOW_RATE: f32 = 9.0;
const JOLT_DECAY_RATE: f32 = 9.0;
/// With a guardian or the boat to show too, the camera looks this share of the way to that, and draws
/// back by the other share.
const SHARED_FOCUS: f32 = 0.45;
const WIDENING: f32 = 0.25;
/// At home, it draws back to take in the houses.
const HOME_WIDENING: f32 = 0.9;
const WIDENING_RATE: f32 = 2.0;
const MOST_SHIFT_METRES: f32 = 6.5;
/// Behind the title menu, the boat is shown to one side and the island comes into view.
const TITLE_SHIFT_METRES: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Follower>();
    app.add_systems(Update, follow_player.in_set(Frame::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Follower {
    pub focus: Vec3,
    jolt_metres: f32,
    /// The share by which it has drawn back, to take in a guardian or a landing.
    widening: f32,
}

fn follow_player(
    (time, steps): (Res<Time>, Res<Time<Fixed>>),
    (atlas, preferences): (Res<CurrentIsland>, Res<Preferences>),
    (screen, spyglass): (Res<State<Screen>>, Res<Spyglass>),
    (player, boat): (Single<&Position, With<Player>>, BoatMotion),
    (duel, critters): (Option<Res<Duel>>, Query<(&Critter, &Position)>),
    camera: Single<(&mut Projection, &mut Transform), With<Camera3d>>,
    mut follower: ResMut<Follower>,
    mut news: MessageReader<Happening>,
) {
    let (mut projection, mut transform) = camera.into_inner();
    let mut target = drawn_at(&atlas, &player, &steps) + Vec3::Y * CHEST_METRES;
    if *screen.get() == Screen::Title {
        target -= (super::on_ground(atlas.dock.1.outward()) + Vec3::X) * TITLE_SHIFT_METRES;
    }
    let guardian = critters
        .iter()
        .find(|it| it.0.is_guardian)
        .filter(|_| duel.is_some());
    let other = guardian.map(|it| drawn_at(&atlas, it.1, &steps));
    let other = other.or(boat
        .under_way()
        .filter(|_| boat.is_arriving())
        .map(|it| it.translation));
    target += other.map_or(Vec3::ZERO, |it| {
        ((it - target) * SHARED_FOCUS).clamp_length_max(MOST_SHIFT_METRES)
    });
    let widening = match screen.get() {
        Screen::Homecoming => HOME_WIDENING,
        _ => other.map_or(0.0, |_| WIDENING),
    };
    (follower.widening).smooth_nudge(&widening, WIDENING_RATE, time.delta_secs());
    if atlas.is_changed() {
        follower.focus = target;
        if let Projection::Perspective(lens) = &mut *projection {
            (lens.fov, lens.near, lens.far) = (FIELD_OF_VIEW_RADIANS, 5.0, 250.0);
        }
    }
    follower
        .focus
        .smooth_nudge(&target, FOLLOW_RATE, time.delta_secs());
    follower
        .jolt_metres
        .smooth_nudge(&0.0, JOLT_DECAY_RATE, time.delta_secs());
    follower.jolt_metres = news
        .read()
        .filter(|_| preferences.comfort.shake)
        .map(jolt_metres)
        .fold(follower.jolt_metres, f32::max);

    let seconds = time.elapsed_secs_wrapped();
    let shake =
        Vec3::new((seconds * 71.0).sin(), 0.0, (seconds * 53.0).cos()) * follower.jolt_metres;
    transform.rotation = Quat::from_rotation_x(-PITCH_RADIANS);
    transform.translation = follower.focus
        + shake
        + transform.back() * DISTANCE_METRES * spyglass.pull_back() * (1.0 + follower.widening);
}

fn jolt_metres(happening: &Happening) -> f32 {
    match happening {
        Happening::HunterWoke(_)
        | Happening::GuardianWoke(_)
        | Happening::GuardianChanged(..)
        | Happening::GuardianBeaten(_) => 0.6,
        Happening::PlayerHit(_)
        | Happening::Blasted(_)
        | Happening::Floundered(_)
        | Happening::Ambushed(..)
        | Happening::TideTurned(_) => 0.35,
        Happening::CritterBeaten(_) | Happening::DoorOpened(..) | Happening::PassageOpened(..) => {
            0.16
        }
        Happening::CritterHit(_) | Happening::Broke(..) => 0.08,
        _ => 0.0,
    }
}
