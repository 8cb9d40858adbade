//! A 3D game of generated islands and a tumbling dungeon, and the generator behind it.
//!
//! A [`Generator`] makes an [`Island`] from a [`Recipe`] and a [`Seed`]. [`tables`] rolls random
//! text, and [`balance`] works out what a set of parts needs. [`run`] is the whole `tumbletide` command.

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
pub use island::{Difficulty, Generator, Island, Recipe, Room, Stage, Zone};
#[cfg(feature = "peers")]
#[doc(hidden)]
pub use play::dungeon::trial::Trial;
pub use seed::{EmptySeed, Seed};
