//! How well the bot fights.

use bevy::math::Vec2;
use tumbletide_base::{files::named_enum, seed::Seed};

named_enum! {
    #[derive(Default)]
    pub enum Skill as "skill" {
        Novice = "novice",
        Fair = "fair",
        #[default]
        Expert = "expert",
    }
}

impl Skill {
    /// Whether it answers a warning in time. The warning is on the ground at `mark`, and has been
    /// shown for `seconds`. The same mark always gets the same answer.
    pub(super) fn heeds(self, luck: Seed, mark: Vec2, seconds: f32) -> bool {
        let (reaction_seconds, errs) = match self {
            Self::Novice => (0.5, 0.6),
            Self::Fair => (0.35, 0.35),
            Self::Expert => return true,
        };
        let place = u64::from(mark.x.to_bits()) << 32 | u64::from(mark.y.to_bits());
        seconds >= reaction_seconds && !luck.mixed(place.into()).stream("errs").chance(errs)
    }

    /// Whether it strikes when it could. It hesitates for part of each second.
    pub(super) fn is_ready(self, seconds: f32) -> bool {
        let hesitation = match self {
            Self::Novice => 0.6,
            Self::Fair => 0.45,
            Self::Expert => 0.0,
        };
        seconds.fract() >= hesitation
    }
}
