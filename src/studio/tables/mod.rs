//! The tables tab: edit a file of tables, and see its rolls and odds as you type.

mod editor;
mod shelf;
mod trial;

use bevy::prelude::*;

use super::{Pane, Panels, Tab};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<shelf::Shelf>()
        .init_resource::<trial::Trial>();
    let panes = (
        shelf::restock.in_set(Pane::Make),
        shelf::show.after(Pane::Make).before(Pane::Right),
        trial::show.in_set(Pane::Right),
        editor::show.in_set(Pane::Middle),
    );
    app.add_systems(Panels, panes.run_if(resource_equals(Tab::Tables)));
}
