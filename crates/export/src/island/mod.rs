//! An island as a room key, a map, a page, a scene and a map of tiles.

mod coast;
mod key;
mod map;
mod page;
mod routes;
mod scene;
mod signs;
mod tiles;

pub(super) use key::IslandListing;
pub(super) use scene::MOST_MODELLED_ROOMS;
