//! One body of sand or water, and the step that moves it.

mod advection;
mod bodies;
mod contact;
mod deposit;
mod grid;
mod lanes;
mod pool;
mod rest;
mod stress;

pub use bodies::Hull;
pub(super) use bodies::{Body, Motion};
use pool::Particle;
pub use pool::Pool;
pub(super) use pool::Pull;
