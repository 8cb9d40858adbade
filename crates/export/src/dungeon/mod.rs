//! A dungeon as a room key, a map, a page with a paper model, and a scene.

mod key;
mod listing;
mod map;
mod model;
mod page;
mod plan;
mod scene;
mod signs;
mod states;
mod walking;
mod ways;

pub(super) use key::DungeonListing;
pub(super) use scene::scene;
