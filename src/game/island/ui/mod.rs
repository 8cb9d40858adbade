//! An island's HUD, map and hints.

mod duel;
mod hints;
mod hud;
mod lessons;
mod map;
mod move_bar;
mod news;
mod overhead;
mod route_hints;
mod summary;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use tumbletide_rules::{
    island::{CurrentIsland, Duel},
    voyage::Voyage,
};

use crate::game::{
    screen::Screen,
    ui::{Interface, icons, menu, theme, widgets},
};

pub(in crate::game) use summary::{cause_of_death, show_tallies};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lessons::plugin, news::plugin, summary::plugin));
    let playing = (
        overhead::draw,
        map::draw_corner,
        hints::draw,
        move_bar::draw,
        duel::draw.run_if(resource_exists::<Duel>),
    )
        .chain();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            playing.run_if(in_state(Screen::Playing)),
            (
                hud::draw_status,
                hud::draw_seed.run_if(not(resource_exists::<Duel>)),
            )
                .chain()
                .run_if(has_hud),
            map::draw_whole.run_if(in_state(Screen::Map)),
            summary::draw
                .run_if(in_state(Screen::Summary).and_then(not(resource_exists::<Voyage>))),
        )
            .chain()
            .in_set(Interface::Game)
            .run_if(resource_exists::<CurrentIsland>),
    );
}

fn has_hud(screen: Res<State<Screen>>) -> bool {
    matches!(
        screen.get(),
        Screen::Playing | Screen::Map | Screen::Paused | Screen::Summary | Screen::Offering
    )
}
