#![doc = include_str!("../README.md")]

mod bits;
mod cave;
mod coupling;
#[doc(hidden)]
pub mod physics;
mod scene;
mod simulation;
mod solver;
mod substance;
mod surface;
#[cfg(test)]
mod tests;
#[warn(missing_docs)]
pub mod tumble;

pub use tumbletide_base::files::Faults;

// For the other crates of this workspace. These are not part of the stable API.
#[doc(hidden)]
pub use {
    cave::{Cave, block},
    coupling::{Charm, Wader, Wetted, plugin},
    scene::Scene,
    simulation::Simulation,
    solver::{Hull, Pool, Speck},
    substance::Substance,
    surface::Surface,
};

/// The size of the solver's cells in the game.
#[doc(hidden)]
pub const CELL_METRES: f32 = 0.5;
