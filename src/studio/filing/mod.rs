//! Opening and saving presets and records.

mod dialogue;
mod document;
mod paths;
mod saving;

use bevy::prelude::*;

use super::{Pane, Panels};

pub(super) use dialogue::{Dialogue, Errand};
pub(crate) use document::Document;
pub(super) use paths::typed_path;
pub(super) use saving::Saved;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogue>();
    app.add_systems(Panels, dialogue::show.after(Pane::Middle));
}
