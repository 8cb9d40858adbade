//! The player's gecko, which clings to any surface and fits through any gap that it can see
//! through.

use bevy::prelude::*;
use tumbletide_dungeon::stature::Probe;
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Controls, CurrentDungeon, Gait, Mechanism, Player, PreviousPose, Walker, solids::Solids,
};

/// The height of the gecko's eyes over the surface.
const HEIGHT_METRES: f32 = 0.16;
const METRES_PER_SECOND: f32 = 2.6;

/// The gecko's entity exists only while the gecko is out scouting.
#[derive(Component)]
#[require(PreviousPose)]
pub struct Gecko;

pub(super) fn scout(
    mut commands: Commands,
    (dungeon, mechanism, solids): (Res<CurrentDungeon>, Res<Mechanism>, Solids),
    player: Single<(&Transform, &Controls, &Walker), With<Player>>,
    gecko: Option<Single<(Entity, &mut Transform), (With<Gecko>, Without<Player>)>>,
) {
    let (&body, controls, walker) = *player;
    let Some((gecko, mut pose)) = gecko.map(Single::into_inner) else {
        if controls.scout && walker.gait != Gait::Falling {
            commands.spawn((Gecko, body));
        }
        return;
    };
    let (up, out) = (mechanism.up(), pose.up());
    let wanted = (controls.stride + up * controls.climb).clamp_length_max(1.0);
    // Steered into the wall that it is on, the gecko climbs that wall.
    let heading = wanted + up * (-controls.stride.dot(*out)).max(0.0);
    let heading = heading.reject_from_normalized(*out).normalize_or_zero();
    // Where another surface bars the way, it leaves this one for that.
    let barrier = (heading != Vec3::ZERO)
        .then(|| solids.cast(pose.translation, heading, 1.3 * HEIGHT_METRES));
    let heading = barrier.flatten().map_or(heading, |hit| {
        out.reject_from_normalized(hit.normal).normalize_or_zero()
    });
    let along = heading * wanted.length();
    let (at, out) = solids.crawl(
        pose.translation,
        along * METRES_PER_SECOND * STEP_SECONDS,
        HEIGHT_METRES,
    );
    *pose = Transform::from_translation(at).aligned_by(Vec3::Y, out, Vec3::Z, controls.gaze);
    if controls.scout || dungeon.room_at(at).is_none() {
        commands.entity(gecko).despawn();
    }
}
