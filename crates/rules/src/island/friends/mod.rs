//! The animal friends of a voyage. The long fox's warmth is in
//! [`Landfall::chills`](super::Landfall::chills).

mod following;
mod scouting;
mod tricks;

pub use following::Companion;
pub(super) use following::{bring_ashore, companion, follow};
pub(super) use tricks::tricks;
pub use tricks::{Memory, Pups};
