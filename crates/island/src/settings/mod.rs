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

pub use config::{Config, SettingsFile};
pub use inputs::Inputs;
pub use rerolls::Rerolls;
pub(crate) use setting::normalise;
pub use setting::{Changes, Setting, SettingError};
pub use table::{ROOM_COUNTS, SETTINGS, Settings};
