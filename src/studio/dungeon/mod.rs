//! The dungeon tab: a model that a referee (a tabletop game master) can turn, and the generator's
//! settings and proof.

mod blueprint;
mod canvas;
mod controls;
mod generator;
mod key;
mod model;
mod pinning;
mod playing;
mod project;
mod range;
mod referee;
mod search;
mod solution;
mod states;

use bevy::prelude::*;

use super::{Pane, Panels, Tab, backdrop::Staging};
use crate::game::Screen;

use referee::Sight;

#[cfg(test)]
pub(super) use playing::DescentRequest;
pub(super) use project::DungeonProject;
pub(super) use referee::Referee;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Referee>()
        .init_resource::<range::Range>()
        .init_resource::<search::Search>()
        .add_message::<playing::DescentRequest>();
    let seen = |sight: Sight| move |referee: Res<Referee>| referee.sight == sight;
    let panels = (
        referee::follow,
        controls::show,
        (
            solution::show_stepper,
            controls::show_scrubber,
            key::show,
            canvas::show,
        )
            .chain()
            .run_if(seen(Sight::Model)),
        (solution::show_stepper, solution::show_list, states::show)
            .chain()
            .run_if(seen(Sight::States)),
        (range::follow, range::show)
            .chain()
            .run_if(seen(Sight::Range)),
        search::show.run_if(seen(Sight::Search)),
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
    app.add_systems(PreUpdate, playing::set_out.run_if(in_state(Screen::Studio)));
    let systems = (model::put_up, model::pose, model::hide_other_rooms).chain();
    app.add_systems(
        PostUpdate,
        systems
            .run_if(resource_equals(Tab::Dungeon))
            .in_set(Staging),
    );
}
