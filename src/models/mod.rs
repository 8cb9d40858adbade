//! All the art, made in code, as plain triangles with vertex colours.
//!
//! Models stand on the origin and face +z, in metres. Their randomness is cosmetic, and never
//! draws on a stream that the generator or the rules use.

mod beasts;
mod boat;
mod coast;
pub(crate) mod decals;
pub(crate) mod dungeon;
pub(crate) mod dyes;
mod emblems;
pub(crate) mod finds;
mod ground;
mod items;
pub(crate) mod maquette;
mod people;
mod pier;
mod plants;
mod primitives;
mod props;
mod rig;
mod scenery;
mod set_pieces;
mod shape;
#[cfg(any(feature = "sound", test))]
pub(crate) mod sounds;
#[cfg(test)]
mod tests;
mod texture;
mod walls;

pub(crate) use beasts::{beast, friend, pup};
pub(crate) use boat::boat;
pub(crate) use coast::{Coast, SEA_LEVEL};
pub(crate) use emblems::Emblem;
pub(crate) use ground::{Shadows, Terrain, toward_sun};
pub(crate) use items::{
    breakable, coin, crest, debris_colour, fruit, gate, key, loot, shard, tablet,
};
pub(crate) use people::{captain, crew_member};
pub(crate) use pier::pier;
pub(crate) use plants::plant;
pub(crate) use primitives::ball;
pub(crate) use rig::{Joint, Part, Rig};
pub(crate) use scenery::{lone_room, scenery};
pub(crate) use shape::{Shape, Vertex, face_normal};
pub(crate) use texture::{TEXTURE_METRES, TEXTURE_PIXELS, texture};
