//! Two witches, who follow the player along walls and ceilings, and shun the lantern.

use std::collections::VecDeque;

use bevy::prelude::*;
use tumbletide_dungeon::stature::Probe;
use tumbletide_matter::physics::STEP_SECONDS;

use super::{Clockwork, Controls, Player, PreviousPose, solids::Solids};
use crate::tick;

const CRUMB_METRES: f32 = 1.0;
const CRUMBS: usize = 24;
/// The lantern drives them off from this near, and from this far when it points at them.
const GLOW_METRES: f32 = 4.0;
const BEAM_METRES: f32 = 8.0;
const BEAM_COSINE: f32 = 0.85;
const FLIGHT_SECONDS: f32 = 2.5;
/// The witches keep this far behind the player. A witch who is the second distance from her perch
/// teleports to it when unwatched.
const SHADOWING_METRES: f32 = 6.0;
const LOST_METRES: f32 = 4.0;
const HEIGHT_METRES: f32 = 0.4;
const CREEPING_SPEED: f32 = 2.8;
const FLEEING_SPEED: f32 = 6.0;

/// Where the player has been, latest first.
#[derive(Resource, Default)]
pub(super) struct Trail(VecDeque<Vec3>);

/// A witch's up points out from the surface that she clings to.
#[derive(Component)]
#[require(PreviousPose)]
pub struct Witch {
    /// Which wall she favours: 1 or −1.
    side: f32,
    fleeing_seconds: f32,
}

pub(super) fn shadow(
    mut commands: Commands,
    (clockwork, solids): (Res<Clockwork>, Solids),
    player: Single<(&Transform, &Controls), With<Player>>,
    mut trail: ResMut<Trail>,
    mut witches: Query<(&mut Witch, &mut Transform), Without<Player>>,
) {
    let (lantern, gaze) = (player.0.translation, player.1.gaze);
    if trail
        .0
        .front()
        .is_none_or(|crumb| crumb.distance(lantern) > CRUMB_METRES)
    {
        trail.0.push_front(lantern);
        trail.0.truncate(CRUMBS);
    }
    let crumbs = trail.0.iter().copied();
    let farthest = crumbs
        .clone()
        .max_by(|a, b| a.distance(lantern).total_cmp(&b.distance(lantern)));
    let farthest = farthest.unwrap_or(lantern);
    let is_watched = |point: Vec3| (point - lantern).dot(gaze) > 0.0 && solids.sees(lantern, point);
    // No witch appears before the first turn, since one on a ceiling would give it away.
    if witches.is_empty()
        && !clockwork.is_secret()
        && farthest.distance(lantern) > SHADOWING_METRES
        && !is_watched(farthest)
    {
        for side in [1.0, -1.0] {
            commands.spawn((
                Witch {
                    side,
                    fleeing_seconds: 0.0,
                },
                Transform::from_translation(farthest),
            ));
        }
    }

    for (mut witch, mut pose) in &mut witches {
        let at = pose.translation;
        if is_lit(at - lantern, gaze) && solids.sees(lantern, at) {
            witch.fleeing_seconds = FLIGHT_SECONDS;
        }
        let (crumb, speed) = if tick(&mut witch.fleeing_seconds) {
            let behind = crumbs
                .clone()
                .find(|crumb| crumb.distance(lantern) > SHADOWING_METRES);
            (behind.unwrap_or(farthest), CREEPING_SPEED)
        } else {
            (farthest, FLEEING_SPEED)
        };
        let aside = (crumb - lantern).cross(clockwork.up()).normalize_or_zero() * witch.side;
        let aloft = (clockwork.up() + aside * 0.7).normalize();
        let metres = solids
            .cast(crumb, aloft, 20.0)
            .map_or(0.0, |hit| hit.metres - HEIGHT_METRES);
        let perch = crumb + aloft * metres.max(0.0);

        if at.distance(perch) > LOST_METRES && !is_watched(at) && !is_watched(perch) {
            pose.translation = perch;
            continue;
        }
        let step = (perch - at)
            .reject_from_normalized(*pose.up())
            .clamp_length_max(speed * STEP_SECONDS);
        let (at, out) = solids.crawl(at, step, HEIGHT_METRES, |_| None);
        let ahead = if witch.fleeing_seconds > 0.0 {
            at - lantern
        } else {
            lantern - at
        };
        let wanted = Transform::IDENTITY
            .aligned_by(Vec3::Y, out, Vec3::Z, ahead)
            .rotation;
        *pose = Transform::from_translation(at).with_rotation(pose.rotation.slerp(wanted, 0.2));
    }
}

fn is_lit(offset: Vec3, gaze: Vec3) -> bool {
    let is_in_beam = offset.normalize_or_zero().dot(gaze) > BEAM_COSINE;
    offset.length() < if is_in_beam { BEAM_METRES } else { GLOW_METRES }
}
