//! Runs the eight stages, as one schedule over a scratch world, and gathers a plain [`Island`].

mod gather;
mod generator;
mod grid;
mod land;
pub(super) mod parts;
mod pile;
mod recipe;
#[cfg(test)]
mod tests;

pub(super) use generator::Order;
pub use generator::{Generator, Stage};
pub(super) use grid::Grid;
pub(super) use land::{Land, RoomId, Visit, Ways};
pub(super) use pile::Pile;
pub use recipe::Recipe;
