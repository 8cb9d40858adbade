//! The sea chart: islands on a hex grid, with their harbours, traits and lanes.
//!
//! `docs/chart.md` gives the rules.

mod dice;
mod grid;
mod inputs;
mod key;
mod labels;
mod lanes;
mod names;
mod profile;
mod record;
mod rows;
mod shaping;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use grid::{Patch, SeaHex, Size};
pub(crate) use inputs::{Area, Dm, Inputs};
pub(crate) use labels::Labels;
pub(crate) use lanes::{Lane, Shown};
pub(crate) use profile::{Harbour, Trait};
pub(crate) use record::{Chart, Isle};
pub(crate) use shaping::COLUMNS_TO_A_ZONE;
