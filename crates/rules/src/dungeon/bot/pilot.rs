//! Follows the reachability map's moves to a spot, by working a walker's controls.

use bevy::prelude::*;
use tumbletide_dungeon::{
    reachability::{SpotId, Support, Ways},
    stature::{HARMLESS_FALL, Probe},
};
use tumbletide_matter::physics::STEP_SECONDS;

use crate::dungeon::{Controls, Gait, HEARTS, Health, Walker};

/// How near a spot counts as passing it, and as arriving at it, in metres along the ground.
const PASSING: f32 = 0.25;
const ARRIVING: f32 = 0.12;
/// In metres. A step that is higher needs a jump: on a stair, and anywhere else.
const STRIDE_HEIGHT: f32 = 0.85;
const LEDGE_HEIGHT: f32 = 0.5;
/// With no spot passed for this long the pilot tries a jump, and after the second time it plans a
/// new route.
const HOP_SECONDS: f32 = 0.7;
const RETHINK_SECONDS: f32 = 3.0;
/// On a raft, water this near is as good as reached.
const RAFT_METRES: f32 = 2.2;
/// The pilot looks towards the spot that is this many ahead.
const GAZE_SPOTS: usize = 6;
/// A spot that is further below than this is dropped to, not walked to.
const DROP_METRES: f32 = 0.6;

#[derive(Component)]
pub(in crate::dungeon) struct Pilot {
    goal: SpotId,
    /// The spots to come, the next one last.
    route: Vec<SpotId>,
    last_passed: Vec3,
    stalled_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dungeon) enum Progress {
    Going,
    Arrived,
    /// No way leads to the goal from here.
    Lost,
}

impl Pilot {
    pub fn to(goal: SpotId) -> Self {
        Self {
            goal,
            route: Vec::new(),
            last_passed: Vec3::ZERO,
            stalled_seconds: 0.0,
        }
    }

    /// The middle of each spot that is still to come.
    pub fn ahead(&self, ways: &Ways) -> impl Iterator<Item = Vec3> + Clone {
        self.route.iter().rev().map(|&spot| ways.spots[spot].at)
    }

    pub fn steer(
        &mut self,
        ways: &Ways,
        probe: &impl Probe,
        at: Vec3,
        (walker, hearts): (&Walker, &Health),
        controls: &mut Controls,
    ) -> Progress {
        let up = ways.stance.up();
        let is_stalled = self.stalled_seconds > 2.0 * HOP_SECONDS;
        let is_at =
            |spot: SpotId, metres: f32| is_at(ways, spot, at, (walker.gait, is_stalled), metres);
        if is_at(self.goal, ARRIVING) {
            (self.route, self.stalled_seconds) = (vec![self.goal], 0.0);
            return Progress::Arrived;
        }
        self.stalled_seconds += STEP_SECONDS;
        if self.route.is_empty() || self.stalled_seconds > RETHINK_SECONDS {
            if wait_to_land(walker, controls) {
                return Progress::Going;
            }
            let route = ways
                .locate(at, probe)
                .and_then(|spot| ways.route(spot, self.goal));
            let Some(route) = route else {
                return Progress::Lost;
            };
            self.route = route.into_iter().rev().collect();
            (self.last_passed, self.stalled_seconds) = (at, 0.0);
        }
        let soon = self.route.len().saturating_sub(4).max(1)..self.route.len();
        if let Some(passed) = soon
            .into_iter()
            .find(|&index| is_at(self.route[index], PASSING))
        {
            (self.last_passed, self.stalled_seconds) = (ways.spots[self.route[passed]].at, 0.0);
            self.route.truncate(passed);
        }

        let next = ways.spots[self.route[self.route.len() - 1]];
        let rise = (next.at - at).dot(up);
        let mut flat = (next.at - at).reject_from_normalized(up);
        // Heal before a long drop, since even a dive into water may end on the raft.
        if rise < -HARMLESS_FALL && walker.gait != Gait::Falling && hearts.left < HEARTS - 0.2 {
            self.stalled_seconds = 0.0;
            return Progress::Going;
        }
        let is_standing = matches!(walker.gait, Gait::Standing | Gait::Paddling);
        if is_standing && rise < -DROP_METRES {
            // Aim a little past the spot, since the walker's heels are still on the ledge.
            flat += (next.at - self.last_passed)
                .reject_from_normalized(up)
                .normalize_or_zero()
                * 0.15;
        }
        let is_easy = is_standing && next.exposure == 0 && self.route.len() > 2;
        controls.stride = if is_easy {
            flat.normalize_or_zero()
        } else {
            (flat * 2.5).clamp_length_max(0.7)
        };
        controls.climb = match (walker.gait, next.support) {
            (Gait::Holding, Support::Hold) => rise * 6.0,
            (Gait::Holding, _) if flat.length() > PASSING || rise > 0.05 => (rise + 0.1) * 6.0,
            (Gait::Holding, _) => -1.0,
            (_, Support::Hold) if rise > 0.05 => 1.0,
            _ => 0.0,
        };
        let is_held_up =
            self.stalled_seconds % HOP_SECONDS < STEP_SECONDS && self.stalled_seconds > HOP_SECONDS;
        let is_stair = is_standing && next.exposure < 4;
        controls.jump = next.support == Support::Floor
            && rise
                > if is_stair {
                    STRIDE_HEIGHT
                } else {
                    LEDGE_HEIGHT
                }
            || is_held_up && (rise > -DROP_METRES || !is_standing || walker.gait == Gait::Paddling);
        let ahead = ways.spots[self.route[self.route.len().saturating_sub(GAZE_SPOTS)]].at;
        controls.gaze = (ahead - at).normalize_or(controls.gaze);
        Progress::Going
    }
}

/// Says whether the walker has yet to come to rest somewhere. It lets go of rungs that lie flat.
pub(in crate::dungeon) fn wait_to_land(walker: &Walker, controls: &mut Controls) -> bool {
    let is_dangling = walker.is_dangling();
    controls.climb = -f32::from(is_dangling);
    is_dangling || walker.gait == Gait::Falling && !walker.is_wedged()
}

fn is_at(
    ways: &Ways,
    spot: SpotId,
    at: Vec3,
    (gait, is_stalled): (Gait, bool),
    metres: f32,
) -> bool {
    let (spot, up) = (ways.spots[spot], ways.stance.up());
    let rise = (spot.at - at).dot(up);
    // A room that has been drained may keep a drift in a corner, which the map knows nothing of.
    let is_heaped = gait == Gait::Standing && (is_stalled || ways.settled.is_in(spot.room));
    let heights = match (spot.support, gait) {
        (_, Gait::Falling) => return false,
        (Support::Water | Support::Floor, Gait::Paddling) => {
            return spot.at.distance(at) < RAFT_METRES;
        }
        (Support::Hold, Gait::Holding) => -2.0 * metres..2.0 * metres,
        (Support::Floor, Gait::Holding) => -0.1..0.1,
        (_, Gait::Holding) => -0.3..0.3,
        // Real sand or water may stand higher than the reachability map has it, or lower.
        (Support::Hold, _) if is_heaped => -1.8..0.1,
        (Support::Floor, _) if is_heaped => -1.8..0.45,
        (Support::Hold, _) => -1.2..0.1,
        (Support::Floor, _) => -0.9..0.45,
        // A real dune is lower or higher at its rim than the level one of the map.
        (Support::Sand, _) if metres > ARRIVING => -2.8..2.8,
        (Support::Sand | Support::Water, _) => -1.6..1.6,
    };
    heights.contains(&rise) && (spot.at - at).reject_from_normalized(up).length() < metres
}
