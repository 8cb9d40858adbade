//! Runs the eight stages, as one schedule over a scratch world, and gathers a plain [`Island`].

mod branchless_vec;
mod custom;
mod draft;
mod draft_routes;
mod gather;
mod generator;
mod grid;
mod land;
pub(super) mod parts;
mod recipe;
mod relief;
mod review;
mod revising;
mod room_entities;
mod scatter;
mod settling;
#[cfg(test)]
mod tests;

pub(super) use branchless_vec::BranchlessVec;
pub use custom::Pipeline;
pub(super) use custom::go_on;
pub use draft::Draft;
pub(super) use generator::Order;
pub use generator::{Generator, Stage, generate_island};
pub(super) use grid::Grid;
pub(super) use land::{Land, RoomId, Ways};
pub use recipe::Recipe;
pub(super) use relief::{Relief, ReliefQuery};
