//! Everything drawn with egui: the HUD, the map, hints and menus.

mod hints;
mod hud;
mod icons;
mod map;
mod menu;
mod news;
mod overhead;
mod pause;
mod summary;
mod theme;
mod title;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use super::screen::Screen;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Interface;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), hints::plugin, news::plugin));
    let playing = (overhead::draw, map::draw_corner, hints::draw, news::draw).chain();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            theme::apply,
            playing.run_if(in_state(Screen::Playing)),
            (hud::draw_status, hud::draw_seed)
                .chain()
                .run_if(not(in_state(Screen::Title))),
            map::draw_whole.run_if(in_state(Screen::Map)),
            title::draw.run_if(in_state(Screen::Title)),
            pause::draw.run_if(in_state(Screen::Paused)),
            summary::draw.run_if(in_state(Screen::Summary)),
        )
            .chain()
            .in_set(Interface),
    );
}
