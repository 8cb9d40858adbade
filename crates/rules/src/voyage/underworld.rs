//! The dungeons under a voyage's islands: the Alchemist's, and those that are generated.

use std::sync::Arc;

use bevy::prelude::Resource;
use tumbletide_assets::Assets;
use tumbletide_base::{files::Faults, seed::Seed};
use tumbletide_dungeon::{
    Design, DesignError, Dungeon, Settings,
    generate::{Brief, Kit, Unmakeable},
};

use super::Voyage;
use crate::dungeon::DungeonInventory;

const HATCH_CHANCE: f64 = 0.25;
/// The rooms of a dungeon under the first zone. Each later zone's has a room more.
const LEAST_ROOMS: usize = 5;
const RELIC_COINS: u32 = 40;
const FIND_COINS: u32 = 10;

#[derive(Resource, Clone)]
pub struct Underworld {
    pub alchemists: Arc<Dungeon>,
    kit: Arc<Kit>,
}

/// Why a dungeon could not be built. Only a player's own assets can bring this about.
#[derive(Debug, thiserror::Error)]
pub enum Unbuilt {
    #[error("The dungeon can't be made from these assets: {0}")]
    Unmakeable(#[from] Unmakeable),
    #[error("The dungeon can't be put together from these assets: {0}")]
    Unsound(#[from] DesignError),
}

impl Underworld {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        Ok(Self {
            alchemists: Dungeon::read(Design::alchemist_file(assets), assets)?.into(),
            kit: Kit::load(assets)?.into(),
        })
    }

    pub fn generated(&self, seed: Seed, brief: Brief) -> Result<Arc<Dungeon>, Unbuilt> {
        let design = self.kit.generate(seed, Settings::asking(brief))?;
        Ok(Dungeon::assemble(design)?.into())
    }

    pub(super) fn under(&self, voyage: &Voyage) -> Result<Arc<Dungeon>, Unbuilt> {
        if voyage.is_over_cure() {
            return Ok(self.alchemists.clone());
        }
        let brief = Brief {
            rooms: Some(LEAST_ROOMS + voyage.here().zone() as usize),
            ..Brief::default()
        };
        self.generated(voyage.here().seed, brief)
    }
}

impl Voyage {
    pub(super) fn is_over_cure(&self) -> bool {
        self.dungeon_island() == Some(self.here().hex)
    }

    /// Whether the present island has a dungeon. The first island has no optional one, since it has
    /// enough to teach.
    pub(super) fn has_hatch(&self) -> bool {
        self.is_over_cure()
            || self.log.track.len() > 1 && self.here().seed.stream("hatch").chance(HATCH_CHANCE)
    }
}

/// What the haul from a generated dungeon is worth.
pub(super) fn coins_for(inventory: &DungeonInventory) -> u32 {
    RELIC_COINS + FIND_COINS * inventory.taken.len().saturating_sub(1) as u32
}
