//! Throws a chart.
//!
//! Each hex and each pair of hexes has dice of its own, which the size and the DMs never touch. So a
//! lower DM only removes islands, and a larger chart extends the same sea.

use super::{
    Chart, Dm, Harbour, Inputs, Isle, Lane, SeaHex, key,
    profile::{Profile, roll},
};
use crate::{files::Faults, island::Content, seed::Seed};

const OCCURRENCE_NEEDS: i32 = 4;

impl Chart {
    /// Fails only if the tables do.
    pub fn generate(seed: Seed, inputs: Inputs, content: &Content) -> Result<Self, Faults> {
        let mut chart = Self::throw(seed, inputs);
        key::write(&mut chart, content)?;
        Ok(chart)
    }

    /// All but its words.
    pub(super) fn throw(seed: Seed, inputs: Inputs) -> Self {
        let mut chart = Self::blank(seed, inputs);
        let (of_hexes, of_pairs) = (seed.named("hexes"), seed.named("pairs"));
        chart.islands = (chart.inputs.hexes())
            .filter_map(|(hex, dm)| throw_isle(hex, dm, of_hexes.mixed(hex.code().into())))
            .collect();
        let is_thrown = |&(Lane { from, to, .. }, needs): &(Lane, i32)| {
            let pair = of_pairs.mixed((from.code() << 32 | to.code()).into());
            roll(1, &mut pair.stream("lane")) >= needs
        };
        chart.lanes = (chart.possible_lanes().filter(is_thrown))
            .map(|(lane, _)| lane)
            .collect();
        chart
    }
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
