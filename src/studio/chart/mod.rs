//! The chart tab: paint where the islands lie thickly or thinly, and open any of them.

mod canvas;
mod controls;
mod plotted;

use bevy::prelude::*;

use super::{Pane, Panels, Tab};

pub(super) use plotted::{ChartProject, Plotted};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plotted>()
        .init_resource::<controls::Tools>();
    let panes = (
        controls::show.in_set(Pane::Left),
        plotted::plot.in_set(Pane::Make),
        canvas::show.in_set(Pane::Middle),
    );
    app.add_systems(Panels, panes.run_if(resource_equals(Tab::Chart)));
}
