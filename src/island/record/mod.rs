//! An island as plain data, which is also its JSON record.

mod island;
mod place;
mod wire;

pub(crate) use island::{
    Beach, Decoration, Dock, Door, Key, KeyId, Occupant, Plan, Quota, Size, Spawn, Tablet,
};
pub(super) use island::{FORMAT, GENERATOR};
pub use island::{Island, Room};
pub(crate) use place::Place;
