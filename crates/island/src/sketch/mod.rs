//! A designer's sketch, and the island that meets it.
//!
//! A sketch is a set of pins. It is laid over an island, which the stages made or a record holds.
//! Whatever the pins don't conflict with is kept, and the stages fill in the rest. [`fitting`] gives
//! the order of the steps.

mod checking;
mod coast;
mod conflict;
mod demands;
mod file;
mod fitting;
mod locks;
mod luck;
mod pin;
mod pins;
mod rooms;
mod routes;
mod spawns;
#[cfg(test)]
mod tests;
mod turning;
mod walls;

pub use conflict::Conflict;
pub use pin::Pin;
pub use pins::Sketch;
