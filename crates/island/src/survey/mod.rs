//! Many islands at once: what can be measured of one, and settings that give wanted measures.

mod census;
mod condition;
mod metrics;
mod room_graph;
#[cfg(test)]
mod tests;
mod tuning;
mod variety;
mod walks;

pub use census::{Census, Jobs};
pub use condition::Condition;
pub use metrics::{Measures, Metric, Unmeasured};
pub use room_graph::RoomGraph;
pub use tuning::{Axis, Bound, Exhibit, Gallery, Goal, Prospect, Target, Tuned};
pub use variety::most_varied;
