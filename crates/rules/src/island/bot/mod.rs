//! A bot that takes every tablet and sails away.
//!
//! It knows the island's map, but acts only through [`Controls`].

mod errands;
mod fighting;
mod footwork;
mod playing;
mod skill;
mod solving;
mod unsticking;

pub(super) use playing::plugin;
pub use playing::{Bot, Tactics};
pub use skill::Skill;
