//! One island: its settings, its stages, and what can be seen of it.

mod bots_walk;
mod history;
mod inspector;
mod legend;
mod made;
mod model;
mod overlays;
mod playing;
mod route_overlays;
mod settings;
mod sketching;
mod thumbnail;
mod timeline;
mod tint;
mod viewer;

use bevy::prelude::*;

pub(super) use history::{Entry as HistoryEntry, History};
pub(super) use made::Made;
pub(super) use model::{Meshes, build as build_scenery};
pub(super) use playing::PlayRequest;
pub(super) use settings::slider;
#[cfg(test)]
pub(super) use sketching::boat;
pub(super) use thumbnail::Thumbnail;
pub(super) use viewer::Viewer;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        settings::plugin,
        made::plugin,
        bots_walk::plugin,
        history::plugin,
        timeline::plugin,
        inspector::plugin,
        sketching::plugin,
        viewer::plugin,
        playing::plugin,
    ));
}

pub(super) fn show_in_window(app: &mut App) {
    app.add_plugins((model::plugin, playing::show_in_window));
}
