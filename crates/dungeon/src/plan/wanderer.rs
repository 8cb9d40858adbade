//! A trap or a wonder that goes to and fro through a row of rooms, by a timetable.

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    ease,
    files::{Number, named_enum},
};

use super::Point;

/// From a room's middle to the berth, the corner of its floor where a wanderer stops: down, and
/// along each wall.
const BERTH_DEPTH_METRES: f32 = 3.1;
const BERTH_ASIDE_METRES: f32 = 2.6;
/// A wanderer spends this share of a stop in sinking to its berth, and as much in rising again.
const SINKING_SHARE: f32 = 0.25;

named_enum! {
    pub enum WandererKind as "wanderer" {
        Grinder = "grinder",
        Fountain = "fountain",
        Cage = "cage",
        Tram = "tram",
        Lamp = "lamp",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wanderer {
    pub kind: WandererKind,
    /// The middles of the rooms that it stops in.
    pub route: Vec<Point>,
    pub stop_seconds: Number<4, 600>,
    /// The time from one stop to the next.
    pub leg_seconds: Number<2, 600>,
}

/// Where a wanderer is in its round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whereabouts {
    pub at: Vec3,
    /// The index in its route of the stop that it is at, or has just left.
    pub stop: usize,
    /// It is down by the floor, where it can be boarded.
    pub is_berthed: bool,
}

impl WandererKind {
    /// Metres from its middle, within which it strikes or seizes.
    pub const TOUCH: f32 = 1.5;

    pub fn is_trap(self) -> bool {
        matches!(self, Self::Grinder | Self::Cage)
    }

    pub fn carries(self) -> bool {
        matches!(self, Self::Cage | Self::Tram)
    }

    pub fn deed(self) -> &'static str {
        match self {
            Self::Grinder => "hurts whoever is in a hall, or in the middle of a room",
            Self::Fountain => "heals",
            Self::Cage => "carries whoever it touches to its next stop",
            Self::Tram => "carries whoever boards it to its next stop",
            Self::Lamp => "shows hidden runes",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Grinder => "grinder",
            Self::Fountain => "wheeled fountain",
            Self::Cage => "cage",
            Self::Tram => "tram",
            Self::Lamp => "rune lamp",
        }
    }
}

impl Wanderer {
    fn legs(&self) -> usize {
        2 * (self.route.len() - 1)
    }

    pub fn whereabouts(&self, seconds: f32, up: Vec3) -> Whereabouts {
        let each = self.stop_seconds.0 + self.leg_seconds.0;
        let (leg, since) = ((seconds / each) as usize, seconds % each);
        let [stop, next] = [leg, leg + 1].map(|leg| {
            let leg = leg % self.legs();
            leg.min(self.legs() - leg)
        });
        let stopped = since / self.stop_seconds.0;
        let gone = (since - self.stop_seconds.0) / self.leg_seconds.0;
        let sunk = match self.kind {
            WandererKind::Grinder => 0.0,
            _ => (stopped.min(1.0 - stopped) / SINKING_SHARE).clamp(0.0, 1.0),
        };
        let berth = -up * BERTH_DEPTH_METRES - (1.0 - up * up) * BERTH_ASIDE_METRES;
        Whereabouts {
            at: self.route[stop].lerp(*self.route[next], gone.max(0.0)) + berth * ease(sunk),
            stop,
            is_berthed: sunk >= 1.0,
        }
    }

    /// Whether a trap ever comes within `margin` of touching a point.
    pub fn sweeps(&self, point: Vec3, up: Vec3, margin: f32) -> bool {
        let berth = self.whereabouts(self.stop_seconds.0 / 2.0, up).at - *self.route[0];
        let legs = self.route.windows(2).map(|pair| [*pair[0], *pair[1]]);
        let berthings = self.route.iter().map(|stop| [stop.0, stop.0 + berth]);
        let is_near = |[from, to]: [Vec3; 2]| {
            let share = (point - from).dot(to - from) / (to - from).length_squared().max(1e-6);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(point) < WandererKind::TOUCH + margin
        };
        self.kind.is_trap() && legs.chain(berthings).any(is_near)
    }
}
