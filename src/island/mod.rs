//! Islands: their content, the eight stages that make one, and the proof that it can be finished.

mod atlas;
mod content;
pub(crate) mod hexes;
pub(crate) mod layout;
mod opening;
pub(crate) mod pier;
mod pipeline;
mod plugin;
mod record;
mod settings;
mod stages;
pub(crate) mod survey;
mod verify;

pub(crate) use atlas::{Atlas, Site};
pub use content::{AssetPack, Difficulty, Zone};
pub(crate) use content::{
    AttackStyle, Body, BreakableKind, Colour, Content, CrewKind, Definitions, DistinctNames,
    Fittings, Friend, GroundTexture, HUNTER, Habitat, LayoutId, Light, LootKind, ObstacleKind,
    Palette, PlantKind, Species, Technique, Topic, Weather,
};
pub(crate) use opening::{read_one, read_verified};
pub use pipeline::{Draft, Generator, Pipeline, Recipe, Stage, generate_island};
pub use plugin::{IslandFailed, IslandPlugin, IslandRequest, Solid};
pub use record::{
    Beach, Class, Decoration, Dock, Door, Island, Key, Quota, Room, Spawn, Tablet, middle_of,
};
pub(crate) use record::{IslandRecord, KeyId, Occupant};
pub(crate) use settings::{Config, ROOM_COUNTS, Rerolls, SETTINGS, Setting, SettingError};
