//! What is asked of the generator.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    files::{Number, named_enum},
    seed::Seed,
};

use super::{Pins, Unmakeable};

const USUAL_ROOMS: usize = 8;

named_enum! {
    #[derive(Default)]
    pub enum Difficulty as "difficulty" {
        Easy = "easy",
        #[default]
        Normal = "normal",
        Hard = "hard",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Brief {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooms: Option<usize>,
    pub temporal: bool,
    /// How much the puzzles ask. This and the fields below apply only to tumbling dungeons.
    #[serde(skip_serializing_if = "Difficulty::is_usual")]
    pub difficulty: Difficulty,
    /// The share of unjoined neighbouring rooms that get a hall, where it leads round no puzzle.
    pub loops_percent: Number<0, 100>,
    /// The share of the level halls between plain rooms that have a gate.
    pub gates_percent: Number<0, 100>,
    /// How often a puzzle with sand or water is chosen, against its own weight.
    pub matter_percent: Number<0, 400>,
    /// The chance of a wanderer, for each dozen rooms begun.
    pub wanderers_percent: Number<0, 100>,
    #[serde(skip_serializing_if = "Pins::is_none")]
    pub pins: Pins,
}

impl Difficulty {
    #[expect(
        clippy::trivially_copy_pass_by_ref,
        reason = "serde passes a reference"
    )]
    fn is_usual(&self) -> bool {
        *self == Self::default()
    }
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
            difficulty: Difficulty::default(),
            loops_percent: Number(30.0),
            gates_percent: Number(45.0),
            matter_percent: Number(100.0),
            wanderers_percent: Number(50.0),
            pins: Pins::default(),
        }
    }
}

pub(super) fn share(percent: Number<0, 100>) -> f64 {
    f64::from(percent.0) / 100.0
}
