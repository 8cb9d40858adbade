//! Gives each island of a chart a name that no other has.

use tumbletide_base::seed::Seed;

use super::{Chart, Isle, SeaHex, Size, dice::densest_seed};
use crate::{Content, DistinctNames, Rerolls, Stage, Topic};

/// Names are handed out in rings from `0101`, to every hex that could have an island under any DM.
/// So neither the size nor a DM changes the name of an island.
pub(super) fn name_islands(chart: &mut Chart, content: &Content) {
    let (size, mut names) = (chart.size(), DistinctNames::default());
    for ring in 1..=size.columns().max(size.rows()) {
        let hexes = (1..ring)
            .flat_map(|along| [(along, ring), (ring, along)])
            .chain([(ring, ring)]);
        let hexes = hexes.map(|(column, row)| SeaHex::new(column, row));
        for hex in hexes.filter(|&hex| Size::MOST.whole().contains(hex)) {
            let Some(seed) = densest_seed(chart.seed, hex) else {
                continue;
            };
            let name = names.take(|attempt| roll(hex, seed, attempt, content));
            if let Some(place) = chart.place_of(hex) {
                chart.islands[place].name = name;
            }
        }
    }
}

impl Isle {
    /// The rerolls with which the generator gives this island its name on the chart, so that `play`
    /// agrees with the chart.
    pub(super) fn rerolls(&self, content: &Content) -> Rerolls {
        let mut attempts = 0..DistinctNames::ATTEMPTS;
        let found =
            attempts.find(|&attempt| roll(self.hex, self.seed, attempt, content) == self.name);
        rerolls(found.unwrap_or(0))
    }
}

fn roll(hex: SeaHex, seed: Seed, attempt: u64, content: &Content) -> String {
    let seed = rerolls(attempt).seed_of(Stage::Decoration, seed);
    (content.lore.tell(Topic::Name, hex.zone(), seed)).unwrap_or_default()
}

fn rerolls(attempt: u64) -> Rerolls {
    let mut rerolls = Rerolls::default();
    if attempt > 0 {
        rerolls.roll_after(Stage::Population, attempt.into());
    }
    rerolls
}
