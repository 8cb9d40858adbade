//! What is asked of the generator.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{files::Number, seed::Seed};

use super::Unmakeable;

const USUAL_ROOMS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Brief {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooms: Option<usize>,
    pub temporal: bool,
    /// The share of unjoined neighbouring rooms that get a hall. This and the fields below apply
    /// only to tumbling dungeons.
    pub loops_percent: Number<0, 100>,
    /// The share of the halls that are gates.
    pub gates_percent: Number<0, 100>,
    /// How often a room with sand or water is chosen, against its own weight.
    pub matter_percent: Number<0, 400>,
    /// The chance of a wanderer, for each dozen rooms begun.
    pub wanderers_percent: Number<0, 100>,
}

impl Brief {
    pub fn room_range(&self) -> RangeInclusive<usize> {
        if self.temporal { 10..=12 } else { 4..=125 }
    }

    pub fn kind(&self) -> &'static str {
        if self.temporal {
            "temporal"
        } else {
            "tumbling"
        }
    }

    pub fn room_count(&self, seed: Seed) -> Result<usize, Unmakeable> {
        let (least, most) = self.room_range().into_inner();
        match self.rooms {
            Some(asked) if (least..=most).contains(&asked) => Ok(asked),
            Some(asked) => Err(Unmakeable::Rooms {
                kind: self.kind(),
                least,
                most,
                asked,
            }),
            None if self.temporal => Ok(least + seed.stream("rooms").below(1 + most - least)),
            None => Ok(USUAL_ROOMS),
        }
    }
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            rooms: None,
            temporal: false,
            loops_percent: Number(30.0),
            gates_percent: Number(45.0),
            matter_percent: Number(100.0),
            wanderers_percent: Number(50.0),
        }
    }
}

pub(super) fn share(percent: Number<0, 100>) -> f64 {
    f64::from(percent.0) / 100.0
}
