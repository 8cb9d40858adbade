//! What a room asks of the player, and the proof that it can be done.

use bevy::math::Vec2;
use tumbletide_base::files::named_enum;

use super::{Layout, WALKER_RADIUS};

/// Metres a second.
pub const WALK_SPEED: f32 = 5.2;
pub const BOULDER_RADIUS: f32 = 0.8;
/// A gong can be struck from this far.
const STRIKE_METRES: f32 = 1.7;
/// The run that a charge needs, up to a post.
pub const RUN_UP_METRES: f32 = 4.0;
pub const POST_RADIUS: f32 = 0.5;
/// It is narrow enough for its prize to be taken from any side.
pub const PLINTH_RADIUS: f32 = 0.5;
pub const PLINTH_METRES: f32 = 0.55;

named_enum! {
    /// What a room asks of the player before it gives up its prize.
    pub enum ChallengeKind as "kind of challenge" {
        /// The room is sealed until its waves of critters are beaten.
        Ambush = "ambush",
        /// An ambush that is sprung by taking a tablet of plaster.
        FalseTablet = "false-tablet",
        /// Boulders must be rolled onto plates.
        Boulder = "boulder",
        /// A plate opens the prize's gate for a few seconds.
        TimedGate = "timed-gate",
        /// The way to the prize leads over spikes that rise in turn.
        TrapRun = "trap-run",
        /// Runes must be trodden on, across slabs that fall soon after a step.
        FallingFloor = "falling-floor",
        /// A critter has the prize, and runs.
        Thief = "thief",
        /// A boar must be lured into cracked posts.
        Lure = "lure",
        /// Every gong must be ringing at once.
        Gongs = "gongs",
        /// Plates must be trodden on in the order in which they lit.
        Sequence = "sequence",
        /// The player must stay in a ring while totems spit at it.
        Vigil = "vigil",
    }
}

impl ChallengeKind {
    /// The file of `critters` that plays a part in it.
    #[doc(hidden)]
    pub fn critter(self) -> Option<&'static str> {
        match self {
            Self::Thief => Some("thief"),
            Self::Lure => Some("rammer"),
            _ => None,
        }
    }
}

/// `docs/assets.md` says what each kind makes of these.
#[derive(Clone, Debug)]
pub struct Challenge {
    pub kind: ChallengeKind,
    pub points: Vec<Vec2>,
    pub targets: Vec<Vec2>,
    pub seconds: f32,
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ChallengeFlaw {
    #[error("a challenge of this kind needs {0}")]
    Needs(&'static str),
    #[error("the challenge's point at {0} can't be reached")]
    CutOff(Vec2),
    #[error("the boulder at {0} has no straight lane to its plate, with room to push from behind")]
    NoLane(Vec2),
    #[error("the post at {0} has no clear run of {RUN_UP_METRES} m up to it from the boar's side")]
    NoRunUp(Vec2),
    #[error("the target at {0} must be one of the `points`")]
    OffSlab(Vec2),
    #[error("`seconds` must be at least {0:.1}, or a hurrying player could not make it")]
    TooQuick(f32),
}

impl Challenge {
    /// Where its gongs, cracked posts or totems stand.
    pub fn posts(&self) -> &[Vec2] {
        match self.kind {
            ChallengeKind::Gongs | ChallengeKind::Vigil => &self.points,
            ChallengeKind::Lure => &self.targets,
            _ => &[],
        }
    }

    pub(super) fn flaws(&self, layout: &Layout) -> Vec<ChallengeFlaw> {
        use ChallengeKind as Kind;
        if let Some(lack) = self.lack() {
            return vec![ChallengeFlaw::Needs(lack)];
        }
        let navigation = &layout.navigation;
        let is_cut_off = |point: &&Vec2| {
            if self.posts().contains(point) {
                !navigation.comes_within(STRIKE_METRES, **point)
            } else {
                !navigation.reaches(**point)
            }
        };
        let cut_off = self.points.iter().chain(&self.targets).filter(is_cut_off);
        let mut flaws: Vec<_> = cut_off.copied().map(ChallengeFlaw::CutOff).collect();
        let is_clear = |from: Vec2, to: Vec2, radius: f32| {
            (layout.solids())
                .all(|solid| solid.from == to || solid.distance_to_line(from, to) >= radius)
        };
        match self.kind {
            _ if !flaws.is_empty() => {}
            Kind::Boulder => {
                for (&boulder, &plate) in self.points.iter().zip(&self.targets) {
                    let behind = boulder.move_towards(plate, -BOULDER_RADIUS - 2.0 * WALKER_RADIUS);
                    if !(navigation.reaches(behind) && is_clear(boulder, plate, BOULDER_RADIUS)) {
                        flaws.push(ChallengeFlaw::NoLane(boulder));
                    }
                }
            }
            Kind::Lure => {
                for &post in &self.targets {
                    let start = post.move_towards(self.points[0], RUN_UP_METRES);
                    if !(navigation.reaches(start) && is_clear(start, post, 2.0 * WALKER_RADIUS)) {
                        flaws.push(ChallengeFlaw::NoRunUp(post));
                    }
                }
            }
            Kind::FallingFloor => {
                let astray = (self.targets.iter()).filter(|rune| !self.points.contains(rune));
                flaws.extend(astray.copied().map(ChallengeFlaw::OffSlab));
            }
            Kind::TimedGate | Kind::Gongs => {
                let least = self.metres_to_hurry(layout) / WALK_SPEED * self.haste();
                flaws.extend((self.seconds < least).then_some(ChallengeFlaw::TooQuick(least)));
            }
            _ => {}
        }
        flaws
    }

    fn lack(&self) -> Option<&'static str> {
        use ChallengeKind as Kind;
        let (points, targets) = (self.points.len(), self.targets.len());
        let is_timed = self.seconds >= 1.0;
        let (has_all, needs) = match self.kind {
            Kind::Ambush | Kind::FalseTablet => (points > 0, "`points`, where critters appear"),
            Kind::Boulder => (
                points > 0 && points == targets,
                "`points` for boulders, and as many `targets` for plates",
            ),
            Kind::TimedGate => (
                points == 1 && is_timed,
                "one of `points`, for its plate, and `seconds` of at least 1",
            ),
            Kind::TrapRun => (
                points > 0 && self.seconds >= 2.0,
                "`points` for spikes, and `seconds` of at least 2",
            ),
            Kind::FallingFloor => (targets > 0, "`points` for slabs, and `targets` for runes"),
            Kind::Thief => (points >= 3, "three `points` or more, to run between"),
            Kind::Lure => (
                points == 1 && targets > 0,
                "one of `points`, for the boar, and `targets` for posts",
            ),
            Kind::Gongs => (
                points >= 2 && is_timed,
                "two `points` or more, and `seconds` of at least 1",
            ),
            Kind::Sequence => (
                points >= 3 && self.rounds >= 2,
                "three `points` or more, and two `rounds` or more",
            ),
            Kind::Vigil => (
                points > 0 && targets == 1 && is_timed,
                "`points` for totems, one of `targets`, for the ring, and `seconds` of at least 1",
            ),
        };
        (!has_all).then_some(needs)
    }

    /// The walk from the first point through the others, and at a timed gate on to the key.
    fn metres_to_hurry(&self, layout: &Layout) -> f32 {
        let key = (self.kind == ChallengeKind::TimedGate).then_some(layout.interior.spots.key);
        let stops: Vec<_> = self.points.iter().copied().chain(key).collect();
        let leg = |ends: &[Vec2]| {
            let route = layout.navigation.route(ends[0], ends[1]);
            (route.windows(2).map(|step| step[0].distance(step[1]))).sum::<f32>()
        };
        stops.windows(2).map(leg).sum()
    }

    /// The least time allowed, as a share of a walk's. A sprint takes two thirds, but each gong
    /// also takes a swing.
    fn haste(&self) -> f32 {
        if self.kind == ChallengeKind::Gongs {
            1.0
        } else {
            0.8
        }
    }
}
