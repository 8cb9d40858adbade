//! Islands: their content, the eight stages that make one, and the proof that it can be finished.

mod atlas;
mod content;
pub(crate) mod hexes;
pub(crate) mod layout;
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
    AttackStyle, Body, BreakableKind, Colour, Content, CrewKind, Fittings, Friend, GroundTexture,
    HUNTER, Habitat, LayoutId, Light, LootKind, ObstacleKind, Palette, PlantKind, Species,
    Technique, Topic, Weather,
};
pub use pipeline::{Draft, Generator, Pipeline, Recipe, Stage, generate_island};
pub use plugin::{IslandFailed, IslandPlugin, IslandRequest, Solid};
pub use record::{
    Beach, Class, Decoration, Dock, Door, Island, Key, Quota, Room, Spawn, Tablet, middle_of,
};
pub(crate) use record::{KeyId, Occupant};
pub(crate) use settings::{Config, ROOM_COUNTS, Rerolls, SETTINGS, Setting, SettingError};
pub(crate) use verify::{check_island, read_one, read_verified};
