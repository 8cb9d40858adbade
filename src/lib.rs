//! A 3D game of generated islands and a tumbling dungeon, and the generator behind it.
//!
//! | to | use |
//! | --- | --- |
//! | get an island, with no engine loop | [`generate_island`], or a [`Generator`] and a [`Recipe`] |
//! | get an island as entities | [`IslandPlugin`] |
//! | add a system between two stages, or replace one | [`Pipeline`] and [`Draft`] |
//! | bring your own prefabs and zones | [`AssetPack`] |
//! | turn gravity, with sand and water | [`tumble`] |
//! | roll random text | [`tables`] |
//! | work out what a set of parts needs | [`balance`] |
//! | run the whole `tumbletide` command | [`run`] |

// Rules and models offer things that only the window reads. The default build checks those.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

// Base
mod files;
mod physics;
mod seed;

// Engines
pub mod balance;
mod matter;
pub mod tables;
pub mod tumble;

// Worlds
mod chart;
mod dungeon;
mod island;

// Uses
mod export;
mod models;
mod play;

// Screen
#[cfg(feature = "window")]
mod view;

#[cfg(feature = "window")]
mod studio;

// Entry
mod cli;

pub use cli::run;
pub use files::Faults;
pub use island::{
    AssetPack, Beach, Class, Decoration, Difficulty, Dock, Door, Draft, Generator, Island,
    IslandFailed, IslandPlugin, IslandRequest, Key, Pipeline, Quota, Recipe, Room, Solid, Spawn,
    Stage, Tablet, Zone, generate_island, middle_of,
};
#[cfg(feature = "peers")]
#[doc(hidden)]
pub use play::dungeon::trial::Trial;
pub use seed::{EmptySeed, Seed};
