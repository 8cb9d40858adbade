//! The expressive range: what these settings give over thousands of seeds.

mod heat_map;
mod histograms;
mod panel;

use panel::Compared;
pub(super) use panel::plugin;
