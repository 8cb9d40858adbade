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

pub use grid::{Patch, SeaHex, Size};
pub use inputs::{Area, Dm, Inputs};
pub use labels::Labels;
pub use lanes::{Lane, Shown};
pub use profile::{Harbour, Trait};
pub use record::{Chart, Isle};
pub use shaping::COLUMNS_TO_A_ZONE;
