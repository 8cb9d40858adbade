//! The player's own settings, which last from one run to the next.

mod bindings;
mod file;
mod keeping;
mod key_names;
mod layouts;
mod page;
mod window_size;

use bevy::prelude::*;

pub(crate) use bindings::Action;
pub(crate) use file::{Preferences, QualityWish};
pub(super) use keeping::PreferencesFile;
pub(super) use layouts::SeenKeys;
pub(super) use page::open_settings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        keeping::plugin,
        layouts::plugin,
        page::plugin,
        window_size::plugin,
    ));
}
