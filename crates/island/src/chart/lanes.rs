//! Lanes, the routes between islands: which pairs may have one, and which are worth drawing.

use schemars::JsonSchema;
use serde::Deserialize;
use tumbletide_base::files::named_enum;

use super::{Chart, Harbour, Isle, Patch, SeaHex};

const LONGEST_HEXES: u16 = 4;

/// A sea lane between two islands. `from` is the earlier hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    pub from: SeaHex,
    pub to: SeaHex,
    pub distance: u32,
}

named_enum! {
    pub enum Shown as "choice of lanes" {
        Legible = "legible",
        All = "all",
    }
}

/// The least throw of one die that gives a lane between two harbours, if any does.
pub(super) fn needs(ends: [Harbour; 2], distance: u32) -> Option<i32> {
    use Harbour::{A, B, C, D, E};
    let by_distance: &[i32] = match (ends[0].min(ends[1]), ends[0].max(ends[1])) {
        (A, A) => &[1, 2, 4, 5],
        (A, B) => &[1, 3, 4, 5],
        (A, C) => &[1, 4, 6],
        (A, D) => &[1, 5],
        (A, E) => &[2],
        (B, B) => &[1, 3, 4, 6],
        (B, C) => &[2, 4, 6],
        (B, D) | (C, C) => &[3, 6],
        (B | C, E) | (C | D, D) => &[4],
        (D, E) => &[5],
        (E, E) => &[6],
        _ => &[],
    };
    by_distance.get(distance.checked_sub(1)? as usize).copied()
}

impl Chart {
    pub fn has_lane(&self, a: SeaHex, b: SeaHex) -> bool {
        let found =
            (self.lanes).binary_search_by_key(&(a.min(b), a.max(b)), |lane| (lane.from, lane.to));
        found.is_ok()
    }

    /// Each lane that there could be, in the record's order, with the throw that it needs.
    pub(super) fn possible_lanes(&self) -> impl Iterator<Item = (Lane, i32)> {
        self.islands.iter().flat_map(move |isle| {
            let near = Patch::between(isle.hex, isle.hex).grown(LONGEST_HEXES, self.size());
            let later = self.within(near).filter(move |other| other.hex > isle.hex);
            later.filter_map(move |other: &Isle| {
                let (from, to) = (isle.hex, other.hex);
                let distance = from.distance(to);
                let throw = needs([isle.digits.harbour, other.digits.harbour], distance)?;
                Some((Lane { from, to, distance }, throw))
            })
        })
    }

    /// The lanes to show, in the record's order. A lane is legible unless a chain of strictly
    /// shorter lanes joins its ends.
    pub fn lanes(&self, shown: Shown) -> Vec<Lane> {
        if shown == Shown::All {
            return self.lanes.clone();
        }
        let mut groups = Groups((0..self.islands.len()).collect());
        let mut legible = Vec::new();
        for distance in 1..=LONGEST_HEXES.into() {
            let ends = |lane: &Lane| {
                [lane.from, lane.to].map(|hex| self.place_of(hex).expect("a chart is verified"))
            };
            let of_length = self.lanes.iter().filter(|lane| lane.distance == distance);
            let first = legible.len();
            legible.extend(of_length.filter(|lane| !groups.are_joined(ends(lane))));
            // Groups are joined only after the test, since lanes of one length never hide each
            // other.
            legible[first..]
                .iter()
                .for_each(|lane| groups.join(ends(lane)));
        }
        legible.sort_unstable();
        legible
    }
}

/// A union-find over the islands. Each entry is the index of another island in the same group, and
/// a group's leader holds its own index.
struct Groups(Vec<usize>);

impl Groups {
    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn are_joined(&mut self, [a, b]: [usize; 2]) -> bool {
        self.leader(a) == self.leader(b)
    }

    fn join(&mut self, ends: [usize; 2]) {
        let [a, b] = ends.map(|end| self.leader(end));
        self.0[a.max(b)] = a.min(b);
    }
}
