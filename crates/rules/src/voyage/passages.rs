//! The mist, the guardians' islands, and where the boat can sail.

use std::cmp::Reverse;

use tumbletide_island::{
    Difficulty, Stat, Zone,
    chart::{Chart, Isle, SeaHex, Shown},
};

use super::Voyage;

/// The mist lifts this far around each landing.
const SIGHT_HEXES: u32 = 2;
const LIGHTHOUSE_HEXES: u32 = 3;
const HEXES_FOR_A_TABLET: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub to: SeaHex,
    pub way: Way,
    pub tablets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    OpenWater,
    Lane,
    /// When no island nearer to the guardian can be seen and paid for, the current goes to one.
    Current,
}

/// Chooses each zone's guardian island: far to the east, and to the north and the south by turns.
pub(super) fn guardians(chart: &Chart) -> Vec<SeaHex> {
    let is_first_north = chart.seed.stream("guardians").chance(0.5);
    let of_zone = |&zone: &Zone| {
        let southward = if is_first_north == (zone as usize).is_multiple_of(2) {
            -1
        } else {
            1
        };
        let hexes = (chart.islands.iter().filter(|isle| isle.zone() == zone)).map(|isle| isle.hex);
        hexes.max_by_key(|hex| 3 * i32::from(hex.column) + 2 * southward * i32::from(hex.row))
    };
    Zone::ALL.iter().filter_map(of_zone).collect()
}

/// The island furthest from the first guardian, of those in its zone that are not hard.
pub(super) fn first_island(chart: &Chart, guardians: &[SeaHex]) -> Option<SeaHex> {
    let guardian = chart.isle(*guardians.first()?)?;
    let near = chart
        .islands
        .iter()
        .filter(|isle| isle.zone() == guardian.zone());
    let rating = |isle: &&Isle| {
        let distance = isle.hex.distance(guardian.hex);
        (
            distance > 0,
            isle.difficulty() != Difficulty::Hard,
            distance,
            Reverse(isle.hex),
        )
    };
    near.max_by_key(rating).map(|isle| isle.hex)
}

impl Voyage {
    /// The next guardian's island that has not been landed on.
    pub fn goal(&self) -> Option<&Isle> {
        let next = (self.guardians.iter()).find(|hex| !self.log.track.contains(hex));
        self.chart.isle(*next?)
    }

    /// Whether the mist has lifted from a hex: near a landing, or at the end of a lane from one.
    pub fn is_seen(&self, hex: SeaHex) -> bool {
        let further = self.powers().stat(Stat::Sight) as u32;
        let landings = self
            .log
            .track
            .iter()
            .filter_map(|&hex| self.chart.isle(hex));
        landings.into_iter().any(|isle| {
            let sight = if isle.lighthouse {
                LIGHTHOUSE_HEXES
            } else {
                SIGHT_HEXES
            };
            isle.hex.distance(hex) <= sight + further || self.chart.has_lane(isle.hex, hex)
        })
    }

    /// The passages to each island that is seen, and is neither landed on nor past the next
    /// guardian. Some may cost more tablets than the player has, but at least one is affordable.
    pub fn passages(&self) -> Vec<Passage> {
        let (Some(goal), here) = (self.goal(), self.here().hex) else {
            return Vec::new();
        };
        let open = (self.chart.islands.iter())
            .filter(|isle| isle.zone() <= goal.zone() && !self.log.track.contains(&isle.hex))
            .map(|isle| isle.hex);
        let mut passages: Vec<_> = (open.clone().filter(|&to| self.is_seen(to)))
            .map(|to| self.passage(to))
            .collect();

        let is_onward = |to: SeaHex| to.distance(goal.hex) < here.distance(goal.hex);
        if !(passages.iter())
            .any(|passage| is_onward(passage.to) && passage.tablets <= self.log.tablets)
        {
            let nearest = open
                .filter(|&to| is_onward(to))
                .min_by_key(|to| to.distance(here));
            let to = nearest.expect("the guardian's own island is onward");
            passages.retain(|passage| passage.to != to);
            passages.push(Passage {
                to,
                way: Way::Current,
                tablets: self.passage(to).tablets.min(self.log.tablets),
            });
        }
        passages
    }

    /// Of the passages that can be paid for, the one that ends nearest to the guardian.
    pub fn most_direct(&self) -> Option<Passage> {
        let (goal, passages) = (self.goal()?.hex, self.passages().into_iter());
        let paid_for = passages.filter(|passage| passage.tablets <= self.log.tablets);
        paid_for.min_by_key(|passage| (passage.to.distance(goal), passage.tablets))
    }

    /// The lanes that are known: those from the islands that were landed on.
    pub fn known_lanes(&self) -> impl Iterator<Item = tumbletide_island::chart::Lane> {
        let lanes = self.chart.lanes(Shown::All).into_iter();
        lanes.filter(|lane| {
            [lane.from, lane.to]
                .iter()
                .any(|end| self.log.track.contains(end))
        })
    }

    fn passage(&self, to: SeaHex) -> Passage {
        let here = self.here().hex;
        let (way, tablets) = if self.chart.has_lane(here, to) {
            (Way::Lane, 1)
        } else {
            (
                Way::OpenWater,
                here.distance(to).div_ceil(HEXES_FOR_A_TABLET),
            )
        };
        Passage { to, way, tablets }
    }

    pub(super) fn sail(&mut self, to: SeaHex) -> bool {
        let passage = self.passages().into_iter().find(|passage| passage.to == to);
        let Some(left) = passage.and_then(|passage| self.log.tablets.checked_sub(passage.tablets))
        else {
            return false;
        };
        self.log.tablets = left;
        self.land_on(to);
        true
    }
}
