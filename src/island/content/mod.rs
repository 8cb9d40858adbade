//! Everything that designers write in `assets`, read, checked and baked.

mod catalogue;
mod colour;
mod critter;
mod definitions;
mod distinct_names;
mod kinds;
mod loading;
mod lore;
mod outfit;
mod pack;
mod room_file;
#[cfg(test)]
mod tests;
mod zone;

pub(crate) use catalogue::{Content, Fit, HUNTER, LayoutId, Placement, Special};
pub(crate) use colour::Colour;
pub(crate) use critter::{Species, Technique};
pub(crate) use definitions::{Definitions, Folder};
pub(crate) use distinct_names::DistinctNames;
pub(crate) use kinds::{
    AttackStyle, Body, BreakableKind, CrewKind, Friend, GroundTexture, LootKind, ObstacleKind,
    PlantKind,
};
pub use kinds::{Difficulty, Zone};
pub(crate) use lore::{Lore, Topic};
pub(crate) use outfit::Fittings;
use outfit::Outfit;
pub use pack::AssetPack;
pub(crate) use room_file::SetPiece;
pub(crate) use zone::{Habitat, Light, Palette, Weather};
