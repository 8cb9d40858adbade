//! Those who live in a temporal dungeon. Beasts and bandits give chase, but never leave their room.

use bevy::prelude::*;
use tumbletide_dungeon::{
    Dungeon,
    stature::{Footing, HOVER, Probe, RADIUS},
};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    CurrentDungeon, Harm, Health, Player, PreviousPose,
    solids::{FEET, Solids},
};
use crate::tick;

const NOTICING_METRES: f32 = 8.0;
const STRIKING_METRES: f32 = 1.1;
const STRIKE_HEARTS: f32 = 0.5;
/// Metres a second. A walker is much faster.
const CHASING_SPEED: f32 = 2.6;
const RECOILING_SPEED: f32 = 1.2;
const RECOIL_SECONDS: f32 = 1.8;
const TURNING_RATE: f32 = 8.0;

/// A denizen in play. Its transform is at its feet, and faces +z.
#[derive(Component)]
#[require(PreviousPose)]
pub struct Dweller {
    /// An index into the dungeon's list of denizens.
    pub index: usize,
    recoil_seconds: f32,
}

pub(super) fn spawn(world: &mut World, dungeon: &Dungeon) {
    for (index, (room, denizen)) in dungeon.denizens.iter().enumerate() {
        let dweller = Dweller {
            index,
            recoil_seconds: 0.0,
        };
        let pose = Transform::from_translation(*denizen.at);
        let inward = facing(dungeon.rooms[room.0].middle - *denizen.at);
        world.spawn((dweller, pose.with_rotation(inward)));
    }
}

pub(super) fn stir(
    (dungeon, solids): (Res<CurrentDungeon>, Solids),
    player: Single<(&Transform, &mut Health), With<Player>>,
    mut dwellers: Query<(&mut Dweller, &mut Transform), Without<Player>>,
) {
    let (body, mut hearts) = player.into_inner();
    for (mut dweller, mut pose) in &mut dwellers {
        let (room, denizen) = &dungeon.denizens[dweller.index];
        let middle = pose.translation + Vec3::Y * HOVER;
        let toward = body.translation - middle;
        let is_ready = tick(&mut dweller.recoil_seconds);
        if toward.length() > NOTICING_METRES || !solids.sees(middle, body.translation) {
            continue;
        }
        (pose.rotation).smooth_nudge(&facing(toward), TURNING_RATE, STEP_SECONDS);
        if !denizen.kind.is_hostile() || dungeon.room_at(body.translation) != Some(*room) {
            continue;
        }
        if is_ready && toward.length() < STRIKING_METRES {
            hearts.sting(STRIKE_HEARTS, Harm::Blow);
            dweller.recoil_seconds = RECOIL_SECONDS;
        }
        let speed = if is_ready {
            CHASING_SPEED
        } else {
            -RECOILING_SPEED
        };
        let step = toward.with_y(0.0).normalize_or_zero() * speed * STEP_SECONDS;
        let can_stand = |&step: &Vec3| {
            dungeon.room_at(middle + step) == Some(*room)
                && solids.fits(middle + step, Vec3::Y, RADIUS)
                && matches!(
                    solids.footing(middle + step, Vec3::Y, FEET, HOVER + 0.1),
                    Footing::Firm(_)
                )
        };
        // It slides along what is in its way.
        let mut steps = [step, step * Vec3::X, step * Vec3::Z].into_iter();
        pose.translation += steps.find(can_stand).unwrap_or_default();
    }
}

fn facing(toward: Vec3) -> Quat {
    Quat::from_rotation_y(toward.x.atan2(toward.z))
}
