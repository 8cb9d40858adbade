//! The dungeon tab: a model that a referee (a tabletop game master) can turn, and the generator's
//! settings and proof.

mod blueprint;
mod canvas;
mod controls;
mod generator;
mod key;
mod model;
mod project;
mod range;
mod referee;
mod solution;
mod states;

use bevy::prelude::*;

use super::{Pane, Panels, Tab, backdrop::Staging};

use referee::Sight;

pub(super) use project::DungeonProject;
pub(super) use referee::Referee;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Referee>()
        .init_resource::<range::Range>();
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
    let systems = (model::put_up, model::pose, model::hide_other_rooms).chain();
    app.add_systems(
        PostUpdate,
        systems
            .run_if(resource_equals(Tab::Dungeon))
            .in_set(Staging),
    );
}
