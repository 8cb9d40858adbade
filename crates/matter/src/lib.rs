#![doc = include_str!("../README.md")]

mod coupling;
mod material;
#[doc(hidden)]
pub mod physics;
mod scene;
mod simulation;
mod solver;
mod surface;
#[cfg(test)]
mod tests;
#[warn(missing_docs)]
pub mod tumble;
mod walls;

pub use tumbletide_base::files::Faults;

// For the other crates of this workspace. None of it is promised.
#[doc(hidden)]
pub use {
    coupling::{Charm, Wetted, plugin},
    material::Material,
    scene::Scene,
    simulation::Simulation,
    solver::{Hull, Matter},
    surface::Surface,
    walls::{Walls, block},
};

/// The game's own resolution.
#[doc(hidden)]
pub const CELL_METRES: f32 = 0.5;
