//! An island as a room key, a map, a page, a scene and a map of tiles.

mod blocks;
mod coast;
mod colliders;
mod key;
mod map;
mod page;
mod routes;
mod scene;
mod signs;
mod tiles;
mod walking;

pub(super) use key::IslandListing;
