//! The player's own settings, which last from one run to the next.

mod bindings;
mod file;
mod keeping;
mod key_names;
mod layouts;
mod pad;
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
    let is_attended = resource_exists::<PreferencesFile>;
    app.add_systems(PreUpdate, set_speed.run_if(is_attended));
}

/// The rules take the same steps at any speed, so it changes only how long the player has.
fn set_speed(preferences: Res<Preferences>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(preferences.ease.game_speed.0 / 100.0);
}
