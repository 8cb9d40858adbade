//! The fixed shape of a room: its walls, obstacles and spawn points.
//!
//! An interior is proved walkable when its asset is loaded. It is baked into a layout (its
//! navigation is worked out) when a room first needs it with some set of open sides. A layout lies
//! around the origin, unrotated, and rooms place it.

mod baked;
mod challenge;
mod decoration;
mod footprint;
mod interior;
mod navigation;
mod pieces;
mod proof;
mod template;
#[cfg(test)]
mod tests;

pub use baked::{
    BREAKABLE_RADIUS, CORNER_RADIUS, Layout, OPENING_RADIUS, WALKER_RADIUS, WALL_RADIUS,
};
pub use challenge::{
    BOULDER_RADIUS, Challenge, ChallengeKind, PLINTH_METRES, PLINTH_RADIUS, POST_RADIUS,
    RUN_UP_METRES, WALK_SPEED,
};
pub use decoration::PlantSpots;
pub use footprint::Footprint;
pub use interior::{Footing, Interior, Obstacle, SpawnSpots, Underfoot};
pub use navigation::Navigation;
pub use pieces::PieceKind;
pub use proof::{Flaw, Part};
pub use template::{MOST_PARTS, Template, VARIANTS};
