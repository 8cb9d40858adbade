//! The pieces that a challenge is made of.

use bevy::math::Vec2;

use super::{BOULDER_RADIUS, Challenge, ChallengeKind, POST_RADIUS, SpawnSpots};

/// In play, each piece has a charge from 0, at rest, to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// Round the prize. Charged, it is open.
    Cage,
    /// A tablet of plaster. Charged, it has crumbled.
    Bait,
    /// Where a critter appears or runs to. Its charge rises as one is about to appear.
    Haunt,
    /// Charged, it is lit.
    Plate,
    /// Where a boulder starts. It can't be seen.
    Start,
    /// Charged, it holds its boulder.
    Hollow,
    /// Charged, they are up. They peep out first.
    Spikes,
    /// It shakes as its charge grows, and at 1 it falls.
    Slab,
    /// Charged, it is lit.
    Rune,
    /// Its charge dies away as it rings.
    Gong,
    /// Charged, it is down.
    Post,
    /// Its charge grows until it spits.
    Totem,
    /// Where the totem before it in the list is aiming. Its charge grows until it lands.
    Shot,
    /// Its charge grows while the player stands in it.
    Ring,
}

impl PieceKind {
    /// Metres. A piece that is trodden on or that harms does so within this.
    pub const fn radius(self) -> f32 {
        match self {
            Self::Bait | Self::Haunt | Self::Gong | Self::Post | Self::Totem => POST_RADIUS,
            Self::Cage => 0.72,
            Self::Start => BOULDER_RADIUS,
            Self::Hollow => 0.9,
            Self::Plate => 0.95,
            Self::Slab | Self::Rune => 1.15,
            Self::Spikes => 1.2,
            Self::Shot => 1.25,
            Self::Ring => 2.6,
        }
    }
}

impl Challenge {
    /// Those of its `points` first, in their order, and then those of its `targets`.
    pub fn pieces(&self, spots: &SpawnSpots) -> Vec<(PieceKind, Vec2)> {
        use {ChallengeKind as Kind, PieceKind as Is};
        let (of_points, of_targets): (&[_], &[_]) = match self.kind {
            Kind::Ambush | Kind::FalseTablet | Kind::Thief => (&[Is::Haunt], &[]),
            Kind::Lure => (&[Is::Haunt], &[Is::Post]),
            Kind::Boulder => (&[Is::Start], &[Is::Hollow]),
            Kind::TimedGate | Kind::Sequence => (&[Is::Plate], &[]),
            Kind::Gongs => (&[Is::Gong], &[]),
            Kind::TrapRun => (&[Is::Spikes], &[]),
            Kind::FallingFloor => (&[Is::Slab], &[Is::Rune]),
            Kind::Vigil => (&[Is::Totem, Is::Shot], &[Is::Ring]),
        };
        let mut pieces = Vec::new();
        for (points, kinds) in [(&self.points, of_points), (&self.targets, of_targets)] {
            pieces
                .extend((points.iter()).flat_map(|&at| kinds.iter().map(move |&kind| (kind, at))));
        }
        let is_caged = ![Kind::Thief, Kind::TrapRun].contains(&self.kind);
        pieces.extend(is_caged.then_some((Is::Cage, spots.key)));
        pieces.extend((self.kind == Kind::FalseTablet).then_some((Is::Bait, spots.tablet)));
        pieces
    }
}
