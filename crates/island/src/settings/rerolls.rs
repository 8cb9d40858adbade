//! The seeds of stages that were rolled again while the earlier ones were locked.

use serde::{Serialize, Serializer};
use tumbletide_base::seed::Seed;

use crate::Stage;

/// The stages after the first that use random numbers, each with the config key of its seed.
pub(super) const KEYS: [(Stage, &str); 5] = [
    (Stage::Regions, "regions_seed"),
    (Stage::CriticalPath, "critical_path_seed"),
    (Stage::Doors, "doors_seed"),
    (Stage::Population, "population_seed"),
    (Stage::Decoration, "decoration_seed"),
];

/// The seed of each stage that was rolled again, in the order of [`KEYS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rerolls(pub(super) [Option<Seed>; KEYS.len()]);

impl Rerolls {
    /// Gives a new seed to every stage after `locked`.
    pub fn roll_after(&mut self, locked: Stage, seed: Seed) {
        for (slot, (stage, _)) in self.0.iter_mut().zip(KEYS) {
            if stage > locked {
                *slot = Some(seed);
            }
        }
    }

    /// The seed that a stage uses. A rerolled stage's seed is mixed with the island's, so that two
    /// islands with the same reroll still differ in that stage.
    pub fn seed_of(&self, stage: Stage, island: Seed) -> Seed {
        let own = KEYS.iter().position(|&(known, _)| known == stage);
        own.and_then(|index| self.0[index])
            .map_or(island, |own| island.mixed(own))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&'static str, Seed)> {
        KEYS.into_iter()
            .zip(self.0)
            .filter_map(|((_, key), seed)| Some((key, seed?)))
    }
}

impl Serialize for Rerolls {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}
