//! Dungeons: their files, their shape, their generator, and the proof that one can be finished.
//!
//! A dungeon stands still and gravity turns, so all points are in the dungeon's own frame.

mod assembly;
mod buckets;
mod convex;
pub mod generate;
mod halls;
pub mod key;
mod limits;
pub mod metrics;
mod openings;
mod parts;
pub mod plan;
pub mod reachability;
mod record;
mod settings;
mod shell;
mod stance;
pub mod stature;
#[cfg(test)]
mod tests;
pub mod verify;

pub use convex::{Convex, Polygon};
pub use limits::DesignError;
pub use parts::{Dungeon, Fixing, Mover, Room, RoomId, Rungs, Shutter};
pub use record::Design;
pub use settings::Settings;
pub use stance::{Face, Lever, Stance};
