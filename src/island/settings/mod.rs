//! The numbers that steer generation and play.
//!
//! They come in layers: the defaults, the zone's, the difficulty's, and then a user's config.

mod config;
mod inputs;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use config::{Config, SettingsFile};
pub(crate) use inputs::Inputs;
#[cfg(test)]
pub(super) use table::SETTINGS;
pub(crate) use table::{Changes, ROOM_COUNTS, SettingError, Settings};
