//! Checks a chart for anything that no throw of the dice could have given.

use std::{cell::LazyCell, cmp::Ordering};

use tumbletide_base::files::{Faults, TextFile};

use super::{
    Chart, Isle, Labels, Lane, Trait,
    grid::{Label, Size},
    lanes::needs,
    profile::Profile,
    rows::{Entry, Rows},
};

#[derive(Debug, thiserror::Error)]
enum Breach {
    #[error("hex {0} is off the chart, whose size is {1}")]
    OffChart(Label, Size),
    #[error("hex {0} has two islands")]
    TwoIslands(Label),
    #[error("hex {0} is listed after {1}; islands go by column, and then by row")]
    IslandOutOfOrder(Label, Label),
    #[error("hex {hex}: in {digits}, {name} is {value}, where the dice give {least} to {most}")]
    Trait {
        hex: Label,
        digits: Profile,
        name: &'static str,
        value: u8,
        least: u8,
        most: u8,
    },
    #[error("hex {0}: a harbour of class {1} never has a {2}")]
    Building(Label, char, &'static str),
    #[error("the lane from {0} to {1} {2}")]
    Lane(Label, Label, LaneBreach),
}

#[derive(Debug, thiserror::Error)]
enum LaneBreach {
    #[error("ends at {0}, where there is no island")]
    OpenWater(Label),
    #[error("must go from the earlier hex to a later one")]
    Backwards,
    #[error("is listed twice")]
    Twice,
    #[error("is out of order; lanes go by `from`, and then by `to`")]
    OutOfOrder,
    #[error("has the distance {0}, but its ends are {1} apart")]
    WrongDistance(u32, u32),
    #[error("can't be thrown for harbours {0} and {1} at distance {2}")]
    Impossible(char, char, u32),
    #[error("is missing, though every throw gives it")]
    Missing,
}

impl Chart {
    /// `file` is the one that the chart was read from, so that faults can name their lines.
    pub fn verify(&self, file: &TextFile) -> Result<(), Faults> {
        let (mut faults, rows) = (Faults::default(), LazyCell::new(|| Rows::of(file)));
        let mut add = |entry: Entry, breach: Breach| {
            faults.add_with(|| Faults::one(&file.name, rows.line_of(entry), breach));
        };
        let mut is_indexed = true;
        for (place, isle) in self.islands.iter().enumerate() {
            let misplaced = self.misplacement(place);
            is_indexed &= misplaced.is_none();
            for breach in misplaced.into_iter().chain(self.impossible_throws(isle)) {
                add(Entry::Island(place), breach);
            }
        }
        // Checking a lane looks up its islands, which works only if they are in order.
        if is_indexed {
            for (entry, lane, breach) in self.impossible_lanes() {
                let [from, to] = [lane.from, lane.to].map(|hex| self.label(hex));
                add(entry, Breach::Lane(from, to, breach));
            }
        }
        faults.or(())
    }

    fn misplacement(&self, place: usize) -> Option<Breach> {
        let (hex, label) = (self.islands[place].hex, self.label(self.islands[place].hex));
        if !self.size().whole().contains(hex) {
            return Some(Breach::OffChart(label, self.size()));
        }
        let before = self.islands[..place].last()?.hex;
        match before.cmp(&hex) {
            Ordering::Less => None,
            Ordering::Equal => Some(Breach::TwoIslands(label)),
            Ordering::Greater => Some(Breach::IslandOutOfOrder(label, self.label(before))),
        }
    }

    fn impossible_throws(&self, isle: &Isle) -> impl Iterator<Item = Breach> {
        let (hex, digits, harbour) = (self.label(isle.hex), isle.digits, isle.digits.harbour);
        let traits = Trait::ALL.into_iter().filter_map(move |of| {
            let ([least, most], value) = (digits.throw_for(of).bounds(), digits[of]);
            (!(least..=most).contains(&value)).then(|| Breach::Trait {
                hex,
                digits,
                name: Labels::Sea.name_of(of),
                value,
                least,
                most,
            })
        });
        let buildings = [
            (isle.fort, harbour.fort_needs(), "fort"),
            (isle.lighthouse, harbour.lighthouse_needs(), "lighthouse"),
        ];
        let unthrown =
            (buildings.into_iter()).filter(|&(stands, needs, _)| stands && needs.is_none());
        traits.chain(unthrown.map(move |(.., name)| Breach::Building(hex, harbour.letter(), name)))
    }

    /// A missing lane is blamed on the island that it would leave.
    fn impossible_lanes(&self) -> impl Iterator<Item = (Entry, Lane, LaneBreach)> {
        let ends = |lane: &Lane| (lane.from, lane.to);
        let wrong = self
            .lanes
            .iter()
            .enumerate()
            .flat_map(move |(place, &lane)| {
                let before = self.lanes[..place].last();
                let misplaced = before.and_then(|before| match ends(before).cmp(&ends(&lane)) {
                    Ordering::Less => None,
                    Ordering::Equal => Some(LaneBreach::Twice),
                    Ordering::Greater => Some(LaneBreach::OutOfOrder),
                });
                let breaches = self.check_lane(lane).err().into_iter().chain(misplaced);
                breaches.map(move |breach| (Entry::Lane(place), lane, breach))
            });
        let mut listed: Vec<_> = self.lanes.iter().map(ends).collect();
        listed.sort_unstable();
        let missing = (self.possible_lanes())
            .filter(move |(lane, needs)| *needs == 1 && listed.binary_search(&ends(lane)).is_err())
            .filter_map(|(lane, _)| {
                let entry = Entry::Island(self.place_of(lane.from)?);
                Some((entry, lane, LaneBreach::Missing))
            });
        wrong.chain(missing)
    }

    fn check_lane(&self, lane: Lane) -> Result<(), LaneBreach> {
        let harbour = |hex| {
            let isle = self.isle(hex).ok_or(LaneBreach::OpenWater(self.label(hex)));
            isle.map(|isle| isle.digits.harbour)
        };
        let ([a, b], apart) = (
            [harbour(lane.from)?, harbour(lane.to)?],
            lane.from.distance(lane.to),
        );
        if lane.from >= lane.to {
            Err(LaneBreach::Backwards)
        } else if lane.distance != apart {
            Err(LaneBreach::WrongDistance(lane.distance, apart))
        } else if needs([a, b], apart).is_none() {
            Err(LaneBreach::Impossible(a.letter(), b.letter(), apart))
        } else {
            Ok(())
        }
    }
}
