//! What the range plots need to know of a metric, so that islands and dungeons can share them.

use std::fmt::Display;

use tumbletide_dungeon::metrics as dungeon;
use tumbletide_island::survey as island;

pub(in crate::studio) trait Gauge: Copy + PartialEq + Display + 'static {
    /// The values of every metric, for one island or dungeon.
    type Measures: Copy + 'static;
    const THING: &str;
    const EACH: &[Self];

    fn read(self, measures: &Self::Measures) -> f64;
    /// Values are whole multiples of one over this.
    fn parts_per_unit(self) -> f64;
    fn title(self) -> &'static str;
    fn explanation(self) -> &'static str;
}

impl Gauge for island::Metric {
    type Measures = island::Measures;
    const THING: &str = "island";
    const EACH: &[Self] = Self::ALL;

    fn read(self, measures: &Self::Measures) -> f64 {
        measures[self]
    }

    fn parts_per_unit(self) -> f64 {
        Self::parts_per_unit(self)
    }

    fn title(self) -> &'static str {
        self.name()
    }

    fn explanation(self) -> &'static str {
        self.meaning()
    }
}

impl Gauge for dungeon::Metric {
    type Measures = dungeon::Measures;
    const THING: &str = "dungeon";
    const EACH: &[Self] = Self::ALL;

    fn read(self, measures: &Self::Measures) -> f64 {
        measures[self].into()
    }

    fn parts_per_unit(self) -> f64 {
        1.0
    }

    fn title(self) -> &'static str {
        self.name()
    }

    fn explanation(self) -> &'static str {
        self.meaning()
    }
}
