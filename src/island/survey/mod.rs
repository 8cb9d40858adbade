//! Many islands at once: what can be measured of one, and settings that give wanted measures.

mod census;
mod condition;
mod metrics;
#[cfg(test)]
mod tests;
mod tuning;
mod walks;
mod web;

pub(crate) use census::{Census, Jobs};
pub(crate) use condition::Condition;
pub(crate) use metrics::{Measures, Metric, Unmeasured};
pub(crate) use tuning::{Goal, Target, Tuned};
pub(crate) use web::Web;
