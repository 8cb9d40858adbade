//! The tables tab: edit a file of tables, and see its rolls and odds as you type.

mod editor;
mod roll_preview;
mod table_files;

use bevy::prelude::*;

use super::{Pane, Panels, Tab};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<table_files::TableFiles>()
        .init_resource::<roll_preview::RollPreview>();
    let panes = (
        table_files::restock.in_set(Pane::Make),
        table_files::show.after(Pane::Make).before(Pane::Right),
        roll_preview::show.in_set(Pane::Right),
        editor::show.in_set(Pane::Middle),
    );
    app.add_systems(Panels, panes.run_if(resource_equals(Tab::Tables)));
}
