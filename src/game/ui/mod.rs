//! What every screen draws with egui: the theme, icons and menus.

pub(super) mod headline;
pub(crate) mod icons;
pub(super) mod menu;
pub(super) mod notice;
mod pause;
pub(crate) mod sea_map;
mod slow_frames;
pub(crate) mod theme;
mod title;
pub(crate) mod widgets;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};
use tumbletide_rules::island::{CurrentIsland, Duel};

use super::screen::Screen;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Interface {
    Theme,
    Game,
    Menus,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), slow_frames::plugin, headline::plugin));
    app.init_resource::<notice::Notice>();
    // Without this order, a glyph would be missing in the frame in which it is first used.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        (Interface::Theme, Interface::Game, Interface::Menus).chain(),
    );
    let menus = (
        headline::draw.run_if(in_state(Screen::Playing).and_then(not(resource_exists::<Duel>))),
        title::draw.run_if(in_state(Screen::Title).and_then(resource_exists::<CurrentIsland>)),
        pause::draw.run_if(in_state(Screen::Paused)),
        notice::draw,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            theme::apply.in_set(Interface::Theme),
            menus.chain().in_set(Interface::Menus),
        ),
    );
}
