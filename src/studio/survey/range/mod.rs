//! The expressive range: what these settings give over thousands of seeds.

pub(in crate::studio) mod heat_map;
pub(in crate::studio) mod histograms;
mod panel;

use super::{Gauge, bins::Bins};

pub(super) use panel::plugin;

/// What the charts show.
#[derive(Clone, Copy)]
pub(in crate::studio) struct Compared<'a, G: Gauge> {
    /// The measures of seeds 0, 1, 2 and so on.
    pub sample: &'a [G::Measures],
    pub pinned: &'a [G::Measures],
    /// The measures of the island or dungeon that is open.
    pub own: &'a G::Measures,
}

impl<G: Gauge> Compared<'_, G> {
    fn bins(self, metric: G) -> Bins<G> {
        Bins::covering(metric, self.sample.iter().chain(self.pinned))
    }
}
