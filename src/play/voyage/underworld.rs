//! The dungeons under a voyage's islands: the Alchemist's, and those that are generated.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::Voyage;
use crate::{
    dungeon::{
        Design, Dungeon, Settings,
        generate::{Brief, Kit},
    },
    files::{Assets, Faults},
    play::dungeon::Pack,
    seed::Seed,
};

const HATCH_CHANCE: f64 = 0.25;
/// Under the first zone. Each later one has a room more.
const LEAST_ROOMS: usize = 5;
const RELIC_COINS: u32 = 40;
const FIND_COINS: u32 = 10;

#[derive(Resource, Clone)]
pub(crate) struct Underworld {
    pub alchemists: Arc<Dungeon>,
    kit: Arc<Kit>,
}

impl Underworld {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        Ok(Self {
            alchemists: Dungeon::read(Design::alchemist_file(assets), assets)?.into(),
            kit: Kit::load(assets)?.into(),
        })
    }

    /// The Alchemist's stands in, if a player's own assets can't make one.
    pub fn generated(&self, seed: Seed, brief: Brief) -> Arc<Dungeon> {
        let design = self.kit.generate(seed, Settings::asking(brief)).ok();
        let dungeon = design.and_then(|design| Dungeon::assemble(design).ok());
        dungeon.map_or_else(|| self.alchemists.clone(), Arc::new)
    }

    pub(super) fn under(&self, voyage: &Voyage) -> Arc<Dungeon> {
        if voyage.is_over_cure() {
            return self.alchemists.clone();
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

    /// The first island has enough to teach.
    pub(super) fn has_hatch(&self) -> bool {
        self.is_over_cure()
            || self.log.track.len() > 1 && self.here().seed.stream("hatch").chance(HATCH_CHANCE)
    }
}

/// What the haul from a generated dungeon is worth.
pub(super) fn coins_for(pack: &Pack) -> u32 {
    RELIC_COINS + FIND_COINS * pack.taken.len().saturating_sub(1) as u32
}
