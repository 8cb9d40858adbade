#![doc = include_str!("../README.md")]

mod atlas;
#[doc(hidden)]
pub mod chart;
mod content;
#[doc(hidden)]
pub mod hexes;
#[doc(hidden)]
pub mod layout;
mod opening;
#[doc(hidden)]
pub mod pier;
#[warn(missing_docs)]
mod pipeline;
#[warn(missing_docs)]
mod plugin;
mod record;
#[warn(missing_docs)]
pub mod rooms;
mod settings;
mod sketch;
mod stages;
#[doc(hidden)]
pub mod survey;
#[doc(hidden)]
pub mod terrain;
mod verify;
mod wayfinding;

pub use content::{AssetPack, Difficulty, Zone};
pub use layout::ChallengeKind;
pub use pipeline::{Draft, Generator, Pipeline, Recipe, Stage, generate_island};
pub use plugin::{IslandFailed, IslandPlugin, IslandRequest, Solid};
pub use record::{
    Beach, Bell, Class, Decoration, Dock, Door, Island, Key, Passage, PassageKind, Quota, Room,
    Spawn, Tablet, Tide, middle_of,
};
pub use tumbletide_base::{
    files::Faults,
    seed::{EmptySeed, Seed},
};

// For the other crates of this workspace. None of it is part of the stable interface.
#[doc(hidden)]
pub use {
    atlas::{Atlas, Crossing, Site},
    content::{
        AttackStyle, BreakableKind, CharmEffect, CharmRule, Circumstance, Content, CrewKind,
        Definitions, DistinctNames, Fitting, FittingModel, Friend, GroundTexture, HUNTER, Habitat,
        Landmark, LayoutId, Light, LootKind, ModelName, ModelUse, Move, Palette, Phase, Role,
        RoomDesign, RoomDraft, Species, Stat, Technique, Topic, Trigger, Upgrade, UpgradeKind,
        Volley, Weather, ZoneFile,
    },
    opening::{read_one, read_verified},
    record::{IslandRecord, KeyId, Occupant, RoomChallenge, Span},
    settings::{Config, ROOM_COUNTS, Rerolls, SETTINGS, Setting, SettingError},
    sketch::{Conflict, Pin, Sketch},
    wayfinding::Hop,
};
