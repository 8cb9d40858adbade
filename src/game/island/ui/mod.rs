//! An island's HUD, map and hints.

mod hints;
mod hud;
mod lessons;
mod map;
mod news;
mod overhead;
mod route_hints;
mod summary;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use tumbletide_rules::{island::CurrentIsland, voyage::Voyage};

use crate::game::{
    screen::Screen,
    ui::{Interface, icons, menu, theme, widgets},
};

pub(in crate::game) use summary::cause_of_death;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lessons::plugin, news::plugin, summary::plugin));
    let playing = (overhead::draw, map::draw_corner, hints::draw).chain();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            playing.run_if(in_state(Screen::Playing)),
            (hud::draw_status, hud::draw_seed).chain().run_if(not(
                in_state(Screen::Title).or_else(in_state(Screen::Settings))
            )),
            map::draw_whole.run_if(in_state(Screen::Map)),
            summary::draw
                .run_if(in_state(Screen::Summary).and_then(not(resource_exists::<Voyage>))),
        )
            .chain()
            .in_set(Interface::Game)
            .run_if(resource_exists::<CurrentIsland>),
    );
}
