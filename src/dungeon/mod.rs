//! Dungeons: their files, their shape, their generator, and the proof that one can be finished.
//!
//! A dungeon stands still and gravity turns, so all points are in the dungeon's own frame.

mod assembly;
mod buckets;
mod convex;
pub(crate) mod generate;
mod halls;
pub(crate) mod key;
mod limits;
pub(crate) mod metrics;
mod openings;
mod parts;
pub(crate) mod plan;
mod record;
mod settings;
mod shell;
mod stance;
pub(crate) mod stature;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

pub(crate) use convex::{Convex, Polygon};
pub(crate) use limits::DesignError;
pub(crate) use parts::{Dungeon, Fixing, Mover, Room, RoomId, Rungs, Shutter};
pub(crate) use record::Design;
pub(crate) use settings::Settings;
pub(crate) use stance::{Face, Lever, Stance};
