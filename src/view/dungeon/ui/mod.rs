//! A dungeon's HUD, hints, map and summary.

mod hints;
mod hud;
mod map;
mod news;
mod summary;
mod veils;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use tumbletide_rules::{dungeon::Underground, voyage::Voyage};

use crate::view::{screen::Screen, ui::Interface};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(news::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            veils::draw,
            (hud::draw_status, hud::draw_mechanism, hud::draw_era).chain(),
            hints::draw.run_if(in_state(Screen::Playing)),
            map::draw.run_if(in_state(Screen::Map)),
            summary::draw
                .run_if(in_state(Screen::Summary).and_then(not(resource_exists::<Voyage>))),
        )
            .chain()
            .in_set(Interface::Game)
            .run_if(resource_exists::<Underground>),
    );
}
