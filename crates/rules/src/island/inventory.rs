//! What the player has gained.

use std::collections::BTreeSet;

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{files::Name, seed::Seed};
use tumbletide_island::{Content, CrewKind, Friend, KeyId, UpgradeKind};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IslandInventory {
    pub keys: Vec<KeyId>,
    pub tablets: u32,
    pub coins: u32,
    pub crew: Vec<Hand>,
    pub lost_crew: Vec<Hand>,
    pub friends: BTreeSet<Friend>,
    pub critters_beaten: u32,
    pub hearts_lost: f32,
    pub whetstones: u32,
    pub has_boots: bool,
    pub has_spyglass: bool,
    /// Files of `upgrades`: the captain, the sea, and each move, charm and fitting.
    #[serde(default)]
    pub upgrades: Vec<Name>,
}

/// One of the crew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hand {
    pub name: String,
    pub role: CrewKind,
    /// Their trait, which only a voyage gives.
    #[serde(default, rename = "trait")]
    pub knack: Option<Name>,
    /// Decides their face, build and clothes.
    #[serde(default)]
    pub look: u32,
}

impl Hand {
    /// A trait that none of `others` has, if there is one left.
    pub(crate) fn roll_knack(&mut self, others: &[Self], content: &Content) {
        let is_free = |name: &&Name| others.iter().all(|it| it.knack.as_ref() != Some(name));
        let free: Vec<_> = content
            .upgrades_of(UpgradeKind::Trait)
            .map(|it| it.0)
            .filter(is_free)
            .collect();
        self.knack = Seed::from(u64::from(self.look))
            .stream("trait")
            .pick(&free)
            .copied()
            .cloned();
    }
}
