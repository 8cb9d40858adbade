//! All the art, as plain triangles with vertex colours. It is made in code, or read from a user's
//! glb.
//!
//! Models stand on the origin and face +z, in metres. Their randomness is cosmetic, and never
//! draws on a stream that the generator or the rules use.

mod beasts;
mod boat;
pub mod challenges;
mod coast;
pub mod decals;
pub mod dungeon;
pub mod dyes;
mod emblems;
pub mod finds;
mod glb;
mod ground;
mod items;
mod obstacles;
pub mod passages;
mod people;
mod pier;
mod plants;
pub mod preview_mesh;
mod primitives;
mod props;
mod registry;
mod rig;
mod scenery;
mod set_pieces;
mod shape;
pub mod sights;
pub mod sounds;
#[cfg(test)]
mod tests;
mod texture;
pub mod tools;
pub mod underfoot;
mod walls;
mod works;

pub use beasts::{friend, pup};
pub use boat::{boat, fitting, floats};
pub use coast::{Coast, SEA_LEVEL};
pub use emblems::Emblem;
pub use ground::{Shadows, Terrain, toward_sun};
pub use items::{
    breakable, coin, crest, debris_colour, fruit, gate, hunters_tablet, key, loot, shard, tablet,
};
pub use people::{captain, crew_member};
pub use pier::pier;
pub use primitives::ball;
pub use registry::Models;
pub use rig::{Joint, Part, Rig};
pub use scenery::{lone_room, scenery};
pub use shape::{Grain, Shape, Vertex, face_normal, normals};
pub use texture::{TEXTURE_METRES, TEXTURE_PIXELS, texture};
pub use works::{SUNK_METRES, barrier, moving_works, works};
