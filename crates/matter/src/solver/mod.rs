//! One body of sand or water, and the step that moves it.
//!
//! The work is cut into layers along z. A layer of cells lies between two planes of nodes, and
//! each owns its data, so threads take layers without locks and in any order.

#![allow(
    clippy::inline_always,
    reason = "code gets the vectors chosen at run time only if it is inlined into `dispatch!`"
)]

mod advection;
mod batches;
mod bodies;
mod cells;
mod contact;
mod deposit;
mod drift;
mod gauges;
mod grid;
mod lanes;
mod mixing;
mod nodes;
mod particles;
mod pool;
mod pull;
mod rest;
mod scale;
mod sleepers;
mod stress;
mod substep;
mod wading;
mod wetting;

pub use bodies::Hull;
pub(super) use bodies::{Body, Motion};
pub use gauges::Speck;
pub use pool::Pool;
pub(super) use pull::Pull;
pub(super) use wading::Stride;
