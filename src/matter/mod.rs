//! Sand and water: particles that carry the motion, and a grid that solves it.
//!
//! [`Matter`] is the solver, and needs no engine. [`plugin`] lets it push on Rapier's bodies.
//! `docs/matter.md` gives the method and its sources.

mod coupling;
mod material;
mod scene;
mod simulation;
mod solver;
mod surface;
#[cfg(test)]
mod tests;
mod walls;

pub use coupling::Wetted;
pub(crate) use coupling::{Charm, plugin};
pub use material::Material;
pub(crate) use scene::Scene;
pub(crate) use simulation::Simulation;
pub(crate) use solver::Hull;
pub use solver::Matter;
pub use surface::Surface;
pub use walls::Walls;
pub(crate) use walls::block;

/// The game's own resolution.
pub(crate) const CELL_METRES: f32 = 0.5;
