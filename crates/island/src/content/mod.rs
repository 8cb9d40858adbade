//! Everything that designers write in `assets`, read, checked and baked.

mod catalogue;
mod critter;
mod definitions;
mod distinct_names;
mod kinds;
mod loading;
mod lore;
mod pack;
mod room_file;
#[cfg(test)]
mod tests;
mod zone;

pub use catalogue::{Content, Fit, HUNTER, LayoutId, Placement, Special};
pub use critter::{Species, Technique};
pub use definitions::{Definitions, Folder};
pub use distinct_names::DistinctNames;
pub use kinds::{
    AttackStyle, Body, BreakableKind, CrewKind, Friend, GroundTexture, LootKind, ObstacleKind,
    PlantKind,
};
pub use kinds::{Difficulty, Zone};
pub use lore::{Lore, Topic};
pub use pack::AssetPack;
pub use room_file::SetPiece;
pub use zone::{Habitat, Light, Palette, Weather, ZoneFile};
