//! Most gates and shutters lie against a stop all through a turn, so Rapier may let them sleep.

use bevy::prelude::*;
use tumbletide_dungeon::{Fixing, Mover, plan::Mount};
use tumbletide_matter::physics::{Braced, EARTH_GRAVITY, Gravity};

use super::{CurrentDungeon, Moving};

const STOPPED_METRES: f32 = 0.01;
const STOPPED_RADIANS: f32 = 0.02;

pub(super) fn brace(
    (dungeon, gravity): (Res<CurrentDungeon>, Res<Gravity>),
    mut movers: Query<(&Moving, &Transform, &mut Braced)>,
) {
    for (moving, pose, mut braced) in &mut movers {
        braced.0 = is_pressed_home(&dungeon.movers[moving.0], pose, **gravity);
    }
}

fn is_pressed_home(mover: &Mover, pose: &Transform, gravity: Vec3) -> bool {
    match mover.fixing {
        // A shut leaf may sleep, since the system that drives its motor wakes it to open.
        Fixing::Leaf { .. } => pose.rotation.angle_between(Quat::IDENTITY) < STOPPED_RADIANS,
        Fixing::Mount(Mount::Slide { by, spring }) => {
            let is_drawn_out = gravity.dot(by.normalize()) > spring.0 * EARTH_GRAVITY;
            let stop = mover.at + if is_drawn_out { *by } else { Vec3::ZERO };
            pose.translation.distance(stop) < STOPPED_METRES
        }
        _ => false,
    }
}
