//! The fixed shape of a room: its walls, obstacles and spawn points.
//!
//! A layout is baked (its navigation and plant spots are worked out) and proved walkable once, when
//! its asset is loaded. It lies around the origin, unrotated, and rooms place it.

mod baked;
mod decoration;
mod footprint;
mod navigation;
mod proof;
#[cfg(test)]
mod tests;

use baked::WALL_RADIUS;
pub use baked::{
    BREAKABLE_RADIUS, Interior, Layout, OPENING_RADIUS, Obstacle, SpawnSpots, WALKER_RADIUS, walls,
};
pub use decoration::PlantSpots;
pub use footprint::Footprint;
pub use navigation::Navigation;
pub use proof::Part;
