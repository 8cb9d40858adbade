//! An island as plain data, which is also its JSON record.

mod island;
mod place;
mod reading;
mod routes;
mod stored;
pub(super) mod version_1;
mod wire;

pub use island::{Beach, Class, Decoration, Dock, Door, Island, Key, Quota, Room, Spawn, Tablet};
pub(super) use island::{FORMAT, GENERATOR};
pub use island::{KeyId, Occupant, Plan, RoomChallenge, Size};
pub use place::Place;
pub use reading::middle_of;
pub(super) use reading::on_ground;
pub use routes::{Bell, Passage, PassageKind, PatternRoom, Span, Tide};
pub use stored::IslandRecord;
