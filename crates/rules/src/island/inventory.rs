//! What the player has gained.

use std::collections::BTreeSet;

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_island::{CrewKind, Friend, KeyId};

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
}

/// One of the crew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hand {
    pub name: String,
    pub role: CrewKind,
}
