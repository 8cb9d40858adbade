//! Islands: their content, the eight stages that make one, and the proof that it can be finished.

mod atlas;
mod content;
pub(crate) mod hexes;
pub(crate) mod layout;
pub(crate) mod pier;
mod pipeline;
mod record;
mod settings;
mod stages;
pub(crate) mod survey;
mod verify;

pub(crate) use atlas::{Atlas, Site};
pub(crate) use content::{
    AttackStyle, Body, BreakableKind, Colour, Content, CrewKind, Fittings, Friend, GroundTexture,
    HUNTER, Habitat, LayoutId, Light, LootKind, ObstacleKind, Palette, PlantKind, Species,
    Technique, Topic, Weather,
};
pub use content::{Difficulty, Zone};
pub use pipeline::{Generator, Recipe, Stage};
pub(crate) use record::{Door, KeyId, Occupant};
pub use record::{Island, Room};
pub(crate) use settings::{Config, ROOM_COUNTS, Rerolls, SETTINGS, Setting, SettingError};
pub(crate) use verify::{check_island, read_one, read_verified};
