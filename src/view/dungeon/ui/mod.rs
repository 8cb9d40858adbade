//! A dungeon's HUD, hints and summary.

pub(in crate::view) mod comfort;
mod hints;
mod hud;
mod news;
mod summary;
mod veils;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    play::dungeon::Underground,
    view::{screen::Screen, ui::Interface},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(news::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            veils::draw,
            (hud::draw_status, hud::draw_mechanism).chain(),
            hints::draw.run_if(in_state(Screen::Playing)),
            summary::draw.run_if(in_state(Screen::Summary)),
        )
            .chain()
            .in_set(Interface::Game)
            .run_if(resource_exists::<Underground>),
    );
}
