//! The numbers that steer generation and play.
//!
//! They come in layers: the defaults, the zone's, the difficulty's, and then a user's config.

mod config;
mod inputs;
mod preset;
mod rerolls;
mod schema;
mod setting;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use config::{Config, SettingsFile};
pub(crate) use inputs::Inputs;
pub(crate) use rerolls::Rerolls;
pub(crate) use setting::{Changes, Setting, SettingError};
pub(crate) use table::{ROOM_COUNTS, SETTINGS, Settings};
