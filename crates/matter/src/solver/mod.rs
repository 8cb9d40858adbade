//! One body of sand or water, and the step that moves it.

mod advection;
mod bodies;
mod contact;
mod deposit;
mod gauges;
mod grid;
mod lanes;
mod pool;
mod rest;
mod scale;
mod stress;
mod wetting;

pub use bodies::Hull;
pub(super) use bodies::{Body, Motion};
pub use gauges::Speck;
use pool::Particle;
pub use pool::Pool;
pub(super) use pool::Pull;
