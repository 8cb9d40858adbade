//! The rows of the table that `scripts/bench` prints.

/// Some work, and what it cost.
pub struct Cost<'a>(pub &'a str, pub f64);

#[allow(
    dead_code,
    reason = "each benchmark has its own copy, and few need both"
)]
pub enum Target {
    /// Times the cost of what it is measured against.
    AtMost(f64),
    /// Times as fast as that.
    AtLeast(f64),
}

pub fn row(Cost(work, ours): Cost, Cost(peer, theirs): Cost, unit: &str, target: Target) {
    let (ratio, bound, words, is_met) = match target {
        Target::AtMost(most) => (ours / theirs, most, "at most", ours / theirs <= most),
        Target::AtLeast(least) => (theirs / ours, least, "at least", theirs / ours >= least),
    };
    let [ours, theirs, ratio] = [ours, theirs, ratio].map(three_figures);
    let verdict = if is_met { "" } else { ", **missed**" };
    println!(
        "| {work}: {ours} {unit} | {peer}: {theirs} {unit} | {ratio} | {words} {bound}{verdict} |"
    );
}

fn three_figures(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
