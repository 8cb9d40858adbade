//! Dungeons: their files, their shape, their generator, and the proof that one can be finished.
//!
//! A tumbling dungeon stands still and gravity turns, so all points are in the dungeon's own frame.
//! A temporal dungeon never turns, and the player travels between its eras.
//!
//! Terms used throughout:
//!
//! - A *down* is one of the six directions of gravity.
//! - A *stance* is the present down, with the one before it.
//! - A *walker* is the player's body.
//! - A *way* is a room's opening to a hall.
//! - A *niche* is the spot where a room holds a prize or a lever.
//! - A *mover* is a thing that physics moves, and *matter* is sand or water.
//! - A *machine* is a dungeon with a winding key, whose player calls the turns.
//! - A *mechanism* is a few rooms that work together. A generated tumbling dungeon is made of them.
//! - A *grid* is a dungeon put together from prefabs, as a temporal one is.

pub mod architecture;
mod assembly;
mod buckets;
mod colliders;
mod convex;
pub mod generate;
mod halls;
pub mod key;
mod limits;
pub mod machine;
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
mod workings;

pub use convex::{Convex, Polygon};
pub use limits::DesignError;
pub use parts::{Dungeon, Fixing, Mover, Room, RoomId, Rungs, Shutter};
pub use record::Design;
pub use settings::Settings;
pub use shell::Lip;
pub use stance::{Face, Lever, Stance};
