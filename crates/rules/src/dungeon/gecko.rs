//! The player's gecko, which clings to any surface and fits through any gap that it can see
//! through.

use bevy::prelude::*;
use tumbletide_dungeon::stature::Probe;
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Clockwork, Controls, Gait, Moving, Player, PreviousPose, Walker, surroundings::Surroundings,
};

/// The height of the gecko's eyes over the surface.
const HEIGHT_METRES: f32 = 0.16;
/// Sand is drawn this far above the level that feet stand on.
const SAND_SKIN_METRES: f32 = 0.12;
const METRES_PER_SECOND: f32 = 2.6;

/// The gecko's entity exists only while the gecko is out scouting.
#[derive(Component)]
#[require(PreviousPose)]
pub struct Gecko;

pub(super) fn scout(
    mut commands: Commands,
    (clockwork, surroundings): (Res<Clockwork>, Surroundings),
    player: Single<(&Transform, &Controls, &Walker), With<Player>>,
    gecko: Option<
        Single<(Entity, &mut Transform), (With<Gecko>, Without<Player>, Without<Moving>)>,
    >,
) {
    let (&body, controls, walker) = *player;
    let Some((gecko, mut pose)) = gecko.map(Single::into_inner) else {
        if controls.scout && walker.gait != Gait::Falling {
            commands.spawn((Gecko, body));
        }
        return;
    };
    let (up, out) = (clockwork.up(), pose.up());
    let wanted = (controls.stride + up * controls.climb).clamp_length_max(1.0);
    // Steered into the wall that it is on, the gecko climbs that wall.
    let heading = wanted + up * (-controls.stride.dot(*out)).max(0.0);
    let heading = heading.reject_from_normalized(*out).normalize_or_zero();
    // Where another surface bars the way, it leaves this one for that.
    let barrier =
        (heading != Vec3::ZERO).then(|| barrier(&surroundings, pose.translation, heading, up));
    let heading = barrier.flatten().map_or(heading, |normal| {
        out.reject_from_normalized(normal).normalize_or_zero()
    });
    let step = heading * wanted.length() * METRES_PER_SECOND * STEP_SECONDS;
    // Where sand lies up to a roof, there is no room to rise.
    let has_room = |at| surroundings.solids.cast(at, up, HEIGHT_METRES).is_none();
    let sand = |at| {
        Some((
            over_sand(&surroundings, at, up).filter(|_| has_room(at))?,
            up,
        ))
    };
    let (at, out) = (surroundings.solids).crawl(pose.translation, step, HEIGHT_METRES, sand);
    *pose = Transform::from_translation(at).aligned_by(Vec3::Y, out, Vec3::Z, controls.gaze);
    if controls.scout || surroundings.dungeon.room_at(at).is_none() {
        commands.entity(gecko).despawn();
    }
}

fn over_sand(surroundings: &Surroundings, at: Vec3, up: Vec3) -> Option<f32> {
    Some(surroundings.metres_over_sand(at, up)? - SAND_SKIN_METRES)
}

/// The normal of a surface that lies just ahead.
fn barrier(surroundings: &Surroundings, at: Vec3, heading: Vec3, up: Vec3) -> Option<Vec3> {
    let reach = 1.3 * HEIGHT_METRES;
    let is_diving = heading.dot(up) < -0.5;
    let meets_sand = is_diving && over_sand(surroundings, at, up).is_some_and(|it| it < reach);
    let solid = surroundings.solids.cast(at, heading, reach);
    solid.map(|hit| hit.normal).or(meets_sand.then_some(up))
}
