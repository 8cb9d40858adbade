//! Opening and saving presets and records, and exporting.

mod dialogue;
mod document;
mod exporting;
mod paths;
mod saving;

use bevy::prelude::*;

use super::{Pane, Panels};

pub(super) use dialogue::{Dialogue, Errand};
pub(crate) use document::Document;
pub(super) use exporting::menu as export_menu;
pub(super) use paths::typed_path;
pub(super) use saving::Saved;
use saving::Work;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogue>()
        .init_resource::<exporting::Exports>();
    app.add_systems(
        Panels,
        (dialogue::show, exporting::follow)
            .chain()
            .after(Pane::Middle),
    );
}
