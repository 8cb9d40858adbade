//! Picks a few islands that differ as much as they can.

use super::{Measures, Metric};

/// The places in `sample` of up to `count` islands. Each is the one that is furthest from those
/// before it, with every metric measured in its own standard deviations.
pub fn most_varied(sample: &[Measures], count: usize) -> Vec<usize> {
    let variance = |&metric: &Metric| {
        let values = || sample.iter().map(|it| it[metric]);
        let mean = values().sum::<f64>() / sample.len() as f64;
        values().map(|value| (value - mean).powi(2)).sum::<f64>() / sample.len() as f64
    };
    let variances: Vec<_> = Metric::ALL.iter().map(variance).collect();
    let gap = |first: &Measures, second: &Measures| -> f64 {
        let varying = Metric::ALL
            .iter()
            .zip(&variances)
            .filter(|(_, variance)| **variance > 1e-9);
        varying
            .map(|(&metric, variance)| (first[metric] - second[metric]).powi(2) / variance)
            .sum()
    };
    let (mut picked, mut gaps) = (Vec::new(), vec![f64::INFINITY; sample.len()]);
    while picked.len() < count.min(sample.len()) {
        let left = (0..sample.len())
            .rev()
            .filter(|place| !picked.contains(place));
        picked.extend(left.max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])));
        let last = &sample[picked[picked.len() - 1]];
        for (least, other) in gaps.iter_mut().zip(sample) {
            *least = least.min(gap(last, other));
        }
    }
    picked
}
