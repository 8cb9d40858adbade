//! Runs the eight stages, as one schedule over a scratch world, and gathers a plain [`Island`].

mod branchless_vec;
mod custom;
mod draft;
mod gather;
mod generator;
mod grid;
mod land;
pub(super) mod parts;
mod recipe;
mod review;
mod revising;
mod room_entities;
mod scatter;
#[cfg(test)]
mod tests;

pub(super) use branchless_vec::BranchlessVec;
pub use custom::Pipeline;
pub use draft::Draft;
pub(super) use generator::Order;
pub use generator::{Generator, Stage, generate_island};
pub(super) use grid::Grid;
pub(super) use land::{Land, RoomId, Visit, Ways};
pub use recipe::Recipe;
