//! The game with no window, stepped as fast as it will go.

use std::sync::Arc;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{Bot, Report, Satchel, Tactics, Visit, land};
use crate::island::Atlas;

pub(crate) fn run_headless(atlas: Arc<Atlas>, tactics: Tactics) -> Report {
    let mut app = app(atlas);
    app.insert_resource(Bot::new(tactics));
    loop {
        app.update();
        if let Some(report) = app
            .world()
            .resource::<Visit>()
            .report(app.world().resource::<Satchel>())
        {
            return report;
        }
    }
}

/// An app that takes one step at each update.
pub(super) fn app(atlas: Arc<Atlas>) -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        TransformPlugin,
        super::plugin,
    ));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // A step is too short for threads to repay their hand-overs.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();
    app.update();
    land(app.world_mut(), atlas);
    app
}
