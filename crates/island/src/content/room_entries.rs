//! The lists that every file of a room has: obstacles, ground underfoot and decoration.

use bevy::math::Vec2;
use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Exactly, Faults, Number, TextFile};

use super::ModelName;
use crate::layout::{Footing, Footprint, Interior, MOST_PARTS, Obstacle, Underfoot};

/// The most obstacles, patches and points that one file may have, together.
const MOST_THINGS: usize = 200;
const THINNEST_OBSTACLE: f32 = 0.3;

/// Each coordinate is from `LOW` to `HIGH` metres.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Exactly<Number<LOW, HIGH>, 2>")]
pub(super) struct Point<const LOW: i32, const HIGH: i32>(pub Vec2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObstacleEntry<P> {
    kind: ModelName,
    pub at: Spanned<P>,
    to: Option<P>,
    radius: Spanned<Number<0, 10>>,
    part: Option<Spanned<u8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnderfootEntry<P> {
    kind: Footing,
    at: P,
    to: Option<P>,
    radius: Number<1, 12>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PatchEntry<P> {
    at: P,
    to: Option<P>,
    radius: Number<0, 12>,
}

pub(super) struct Contents<'a, P> {
    pub obstacles: &'a [ObstacleEntry<P>],
    pub underfoot: &'a [UnderfootEntry<P>],
    pub decoration: &'a [PatchEntry<P>],
}

#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("a room may have {MOST_THINGS} obstacles, patches and spawn points, but this has {0}")]
    TooManyThings(usize),
    #[error("an obstacle's radius must be at least {THINNEST_OBSTACLE} m, or it couldn't be seen")]
    TooThin,
    #[error("`part` must be from 1 to {MOST_PARTS}")]
    NoSuchPart,
}

impl<const LOW: i32, const HIGH: i32> Contents<'_, Point<LOW, HIGH>> {
    /// `points` counts the file's other things.
    pub fn check(&self, file: &TextFile, points: usize) -> Result<(), Faults> {
        let things = points + self.obstacles.len() + self.underfoot.len() + self.decoration.len();
        if things > MOST_THINGS {
            return Err(file.fault(EntryError::TooManyThings(things)));
        }
        let mut faults = Faults::default();
        for ObstacleEntry { radius, part, .. } in self.obstacles {
            if radius.get_ref().0 < THINNEST_OBSTACLE {
                faults.add(file.fault_at(radius.span(), EntryError::TooThin));
            }
            if let Some(part) = part
                && !(1..=MOST_PARTS).contains(part.get_ref())
            {
                faults.add(file.fault_at(part.span(), EntryError::NoSuchPart));
            }
        }
        faults.or(())
    }

    /// It has no spawn points yet.
    pub fn interior(&self) -> Interior {
        let footprint = |at: Point<LOW, HIGH>, to: Option<Point<LOW, HIGH>>, radius| Footprint {
            from: at.0,
            to: to.unwrap_or(at).0,
            radius,
        };
        let obstacles = self.obstacles.iter().map(|entry| Obstacle {
            kind: entry.kind,
            footprint: footprint(*entry.at.get_ref(), entry.to, entry.radius.get_ref().0),
            part: (entry.part.as_ref()).map_or(0, |part| 1 << (part.get_ref() - 1)),
        });
        let underfoot = self.underfoot.iter().map(|entry| Underfoot {
            kind: entry.kind,
            footprint: footprint(entry.at, entry.to, entry.radius.0),
        });
        let patches = (self.decoration.iter()).map(|it| footprint(it.at, it.to, it.radius.0));
        Interior {
            obstacles: obstacles.collect(),
            underfoot: underfoot.collect(),
            patches: patches.collect(),
            ..Interior::default()
        }
    }
}

impl<const LOW: i32, const HIGH: i32> From<Exactly<Number<LOW, HIGH>, 2>> for Point<LOW, HIGH> {
    fn from(Exactly([x, z]): Exactly<Number<LOW, HIGH>, 2>) -> Self {
        Self(Vec2::new(x.0, z.0))
    }
}
