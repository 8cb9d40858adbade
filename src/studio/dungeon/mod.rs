//! The dungeon as a model that a referee turns in the hand.

mod canvas;
mod controls;
mod key;
mod model;
mod referee;

use bevy::prelude::*;

use super::{Pane, Panels, Tab, backdrop::Staging};

pub(super) use referee::Referee;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Referee>();
    let panels = (
        referee::follow,
        controls::show,
        controls::show_scrubber,
        key::show,
        canvas::show,
    );
    app.add_systems(
        Panels,
        panels
            .chain()
            .run_if(resource_equals(Tab::Dungeon))
            .in_set(Pane::Middle),
    );
}

pub(super) fn show_in_window(app: &mut App) {
    let systems = (model::put_up, model::pose, model::hide_other_rooms).chain();
    app.add_systems(
        PostUpdate,
        systems
            .run_if(resource_equals(Tab::Dungeon))
            .in_set(Staging),
    );
}
