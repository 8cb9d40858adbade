//! What every screen draws with egui: the theme, icons and menus.

pub(super) mod headline;
pub(crate) mod icons;
pub(super) mod menu;
mod pause;
mod pointer;
pub(crate) mod theme;
mod title;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass};

use super::screen::Screen;
use crate::play::island::Ashore;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Interface {
    Theme,
    Game,
    Menus,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.configure_sets(
        EguiPrimaryContextPass,
        (Interface::Theme, Interface::Game, Interface::Menus).chain(),
    );
    app.add_systems(
        PreUpdate,
        pointer::pace
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.init_resource::<headline::Headline>();
    let menus = (
        headline::draw.run_if(in_state(Screen::Playing)),
        title::draw.run_if(in_state(Screen::Title).and_then(resource_exists::<Ashore>)),
        pause::draw.run_if(in_state(Screen::Paused)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            theme::apply.in_set(Interface::Theme),
            menus.chain().in_set(Interface::Menus),
        ),
    );
}
