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
    dungeon::{Face, plan::PrizeKind},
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

/// By what it was at first, and how it is laid.
fn face_name(face: Face) -> &'static str {
    match face {
        Face::MinusY => "the flagstone floor",
        Face::PlusY => "the coffered ceiling",
        Face::PlusX => "the east wall, of red brick",
        Face::MinusX => "the west wall, of ashlar",
        Face::PlusZ => "the south wall, of yellow slabs",
        Face::MinusZ => "the north wall, of green tile",
    }
}

fn prize_name(kind: PrizeKind) -> &'static str {
    match kind {
        PrizeKind::Root => "healing root",
        PrizeKind::Powders => "powders",
        PrizeKind::Elixir => "golden elixir",
        PrizeKind::Treasure => "treasure",
    }
}
