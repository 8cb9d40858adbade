//! Plays the sounds of `tumbletide_art::sounds`. With no audio device, nothing is heard and nothing
//! fails.

mod clip;
mod effects;
mod loops;

use bevy::{audio::AddAudioSource, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<clip::Clip>();
    app.add_plugins((effects::plugin, loops::plugin));
}
