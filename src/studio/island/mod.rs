//! One island: its settings, its stages, and what can be seen of it.

mod history;
mod inspector;
mod made;
mod model;
mod overlays;
mod playing;
mod route_overlays;
mod settings;
mod sketch;
mod timeline;
mod tint;
mod viewer;

use bevy::prelude::*;

pub(super) use history::{Entry as HistoryEntry, History};
pub(super) use made::Made;
pub(super) use settings::slider;
pub(super) use sketch::Sketch;
pub(super) use viewer::Viewer;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        settings::plugin,
        made::plugin,
        history::plugin,
        timeline::plugin,
        inspector::plugin,
        viewer::plugin,
        playing::plugin,
    ));
}

pub(super) fn show_in_window(app: &mut App) {
    app.add_plugins((model::plugin, playing::show_in_window));
}
