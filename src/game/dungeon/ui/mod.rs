//! A dungeon's HUD, hints, map and summary.

mod advice;
mod era;
mod ghost;
mod hints;
mod hud;
mod map;
mod news;
mod overlays;
mod signs;
mod summary;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use tumbletide_rules::{dungeon::CurrentDungeon, voyage::Voyage};

use crate::game::{screen::Screen, ui::Interface};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hud;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((advice::plugin, news::plugin));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            overlays::draw.run_if(not(in_state(Screen::Map))),
            (hud::draw_status, hud::draw_clockwork, era::draw).chain(),
            hints::draw.run_if(in_state(Screen::Playing)),
            map::draw.run_if(in_state(Screen::Map)),
            summary::draw
                .run_if(in_state(Screen::Summary).and_then(not(resource_exists::<Voyage>))),
        )
            .chain()
            .in_set(Hud)
            .in_set(Interface::Game)
            .run_if(resource_exists::<CurrentDungeon>),
    );
}
