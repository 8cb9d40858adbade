//! Generates a chart by throwing dice.
//!
//! Each hex and each pair of hexes has dice of its own, which depend on neither the chart's size
//! nor its DMs (dice modifiers). So a lower DM only removes islands, and a larger chart extends the
//! same sea.

use std::collections::{BTreeMap, BTreeSet};

use tumbletide_base::{files::Faults, seed::Seed};

use super::{
    Chart, Dm, Harbour, Inputs, Isle, Lane, SeaHex, key,
    profile::{Profile, roll},
};
use crate::{Content, DistinctNames};

const OCCURRENCE_NEEDS: i32 = 4;

impl Chart {
    /// Fails only if the text tables lack a prompt or fail to roll.
    pub fn generate(seed: Seed, inputs: Inputs, content: &Content) -> Result<Self, Faults> {
        let mut chart = Self::throw(seed, inputs);
        key::write(&mut chart, content)?;
        Ok(chart)
    }

    /// Generates the islands and lanes, with no names or descriptions yet.
    pub(super) fn throw(seed: Seed, inputs: Inputs) -> Self {
        let mut chart = Self::blank(seed, inputs);
        chart.islands = (chart.inputs.hexes())
            .filter_map(|(hex, dm)| throw_isle(hex, dm, of_hex(seed, hex)))
            .collect();
        chart.lanes = (chart
            .possible_lanes()
            .filter(|&(lane, needs)| chart.throws(lane, needs)))
        .map(|(lane, _)| lane)
        .collect();
        chart
    }

    /// This chart with another size or other DMs. Each island that stays keeps all its edits.
    pub fn revised(&self, inputs: Inputs, content: &Content) -> Result<Self, Faults> {
        let mut chart = Self::generate(self.seed, inputs, content)?;
        let old_dms: BTreeMap<_, _> = self.inputs.hexes().collect();
        let mut names = DistinctNames::besides(self.islands.iter().map(|isle| &*isle.name));
        let unique: BTreeSet<_> = self
            .islands
            .iter()
            .flat_map(|isle| [&isle.treasure, &isle.captain])
            .collect();
        let kept =
            chart
                .inputs
                .hexes()
                .filter_map(|(hex, dm)| match (self.isle(hex), chart.isle(hex)) {
                    (own, _) if old_dms.get(&hex) == Some(&dm) => own.cloned(),
                    (Some(own), thrown) => thrown.map(|_| own.clone()),
                    (None, thrown) => thrown.map(|isle| Isle {
                        name: names.take(|_| isle.name.clone()),
                        treasure: isle
                            .treasure
                            .clone()
                            .filter(|_| !unique.contains(&isle.treasure)),
                        captain: isle
                            .captain
                            .clone()
                            .filter(|_| !unique.contains(&isle.captain)),
                        ..isle.clone()
                    }),
                });
        chart.islands = kept.collect();
        let is_kept =
            |&(lane, needs): &(Lane, i32)| match (self.isle(lane.from), self.isle(lane.to)) {
                (Some(_), Some(_)) => self.lanes.binary_search(&lane).is_ok(),
                _ => chart.throws(lane, needs),
            };
        chart.lanes = chart
            .possible_lanes()
            .filter(is_kept)
            .map(|(lane, _)| lane)
            .collect();
        (chart.name, chart.notes) = (self.name.clone(), self.notes.clone());
        Ok(chart)
    }

    fn throws(&self, Lane { from, to, .. }: Lane, needs: i32) -> bool {
        let pair = self
            .seed
            .named("pairs")
            .mixed((from.code() << 32 | to.code()).into());
        roll(1, &mut pair.stream("lane")) >= needs
    }
}

/// The seed of the island that `hex` has under the highest DM, if it has one then.
pub(super) fn densest_seed(chart: Seed, hex: SeaHex) -> Option<Seed> {
    throw_isle(hex, Dm::Dense, of_hex(chart, hex)).map(|isle| isle.seed)
}

fn of_hex(chart: Seed, hex: SeaHex) -> Seed {
    chart.named("hexes").mixed(hex.code().into())
}

fn throw_isle(hex: SeaHex, dm: Dm, seed: Seed) -> Option<Isle> {
    let stream = &mut seed.stream("dice");
    if roll(1, stream) + (dm as i32) < OCCURRENCE_NEEDS {
        return None;
    }
    let harbour = Harbour::throw(stream);
    let [fort, lighthouse] = [harbour.fort_needs(), harbour.lighthouse_needs()]
        .map(|needs| needs.is_some_and(|needs| roll(2, stream) >= needs));
    Some(Isle {
        hex,
        name: String::new(),
        seed: seed.named("island").shortened(),
        digits: Profile::throw(harbour, stream),
        fort,
        lighthouse,
        landmark: None,
        people: None,
        captain: None,
        treasure: None,
        encounters: Vec::new(),
        notes: None,
    })
}
