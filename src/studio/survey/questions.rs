//! What the user has asked of the search and the tuner. It comes back after a restart.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tumbletide_island::survey::{Metric, Target};

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::studio) struct Questions {
    /// The search's condition as it was typed, valid or not.
    pub(super) condition: String,
    #[serde(default = "usual_dungeon_condition")]
    pub dungeon_condition: String,
    pub(super) targets: Vec<Target>,
    /// The names of the settings that the tuner may move.
    pub(super) movable: BTreeSet<String>,
}

impl Default for Questions {
    fn default() -> Self {
        Self {
            condition: "loops >= 3 and locks >= 2".to_owned(),
            dungeon_condition: usual_dungeon_condition(),
            targets: vec![Target::about(Metric::Loops, 4.0)],
            movable: ["extra_openings", "wall_wear"].map(String::from).into(),
        }
    }
}

fn usual_dungeon_condition() -> String {
    "deeds >= 4 and loops >= 1".to_owned()
}
