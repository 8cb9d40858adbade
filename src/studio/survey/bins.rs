//! Sorts the values of a metric into bins of one width.

use std::ops::Range;

use super::Gauge;

const MOST_BINS: u32 = 28;

#[derive(Clone, Copy)]
pub(super) struct Bins<G> {
    pub metric: G,
    /// This and `width` count the metric's smallest parts.
    lowest: u32,
    width: u32,
    pub count: usize,
}

impl<G: Gauge> Bins<G> {
    pub fn covering<'a>(metric: G, sample: impl Iterator<Item = &'a G::Measures>) -> Self {
        let values = sample.map(|measures| parts(metric, measures));
        let (lowest, highest) = values.fold((u32::MAX, 0), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let span = highest.saturating_sub(lowest) + 1;
        // The length of a walk there and back is mostly even, so bins of an odd width would be
        // alternately tall and short.
        let width = match span.div_ceil(MOST_BINS) {
            1 => 1,
            wider => wider.next_multiple_of(2),
        };
        Self {
            metric,
            lowest: lowest.min(highest),
            width,
            count: span.div_ceil(width) as usize,
        }
    }

    pub fn of(self, measures: &G::Measures) -> usize {
        ((parts(self.metric, measures) - self.lowest) / self.width) as usize
    }

    /// The bin that a point of the axis is in.
    pub fn at(self, value: f64) -> Option<usize> {
        let bin = ((value - self.edge(0)) / (self.edge(1) - self.edge(0))).floor();
        (0.0..self.count as f64)
            .contains(&bin)
            .then_some(bin as usize)
    }

    /// Where a bin begins on the axis. Values lie between edges.
    pub fn edge(self, bin: usize) -> f64 {
        (f64::from(self.lowest + self.width * bin as u32) - 0.5) / self.metric.parts_per_unit()
    }

    /// The least and the most value in a run of bins, as in "3" or "40 to 43".
    pub fn values(self, bins: Range<usize>) -> String {
        let [first, end] = [bins.start, bins.end].map(|bin| self.lowest + self.width * bin as u32);
        let value = |parts: u32| f64::from(parts) / self.metric.parts_per_unit();
        if first + 1 == end {
            value(first).to_string()
        } else {
            format!("{} to {}", value(first), value(end - 1))
        }
    }

    /// As in "loops 3" or "rooms 40 to 43".
    pub fn label(self, bin: usize) -> String {
        format!("{} {}", self.metric, self.values(bin..bin + 1))
    }

    /// For each bin, the share of the sample that is in it.
    pub fn shares(self, sample: &[G::Measures]) -> Vec<f64> {
        let mut shares = vec![0.0; self.count];
        for measures in sample {
            shares[self.of(measures)] += 1.0 / sample.len() as f64;
        }
        shares
    }
}

fn parts<G: Gauge>(metric: G, measures: &G::Measures) -> u32 {
    (metric.read(measures) * metric.parts_per_unit()).round() as u32
}

pub(super) fn mean<G: Gauge>(metric: G, sample: &[G::Measures]) -> f64 {
    sample
        .iter()
        .map(|measures| metric.read(measures))
        .sum::<f64>()
        / sample.len().max(1) as f64
}
