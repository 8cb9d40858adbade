//! Which screen is up, and the moves from one island to the next.

use std::sync::Arc;

use bevy::{prelude::*, window::WindowFocused};

use super::{Ending, Frame, Shot, frame_timer::FrameTimer, launch::end};
use crate::{
    island::{Atlas, Generator, Recipe},
    play::{self, Ashore, Bot, Rules, Satchel, Visit},
    seed::Seed,
};

/// The fall, or the boat's leaving, is shown for this long before the summary.
pub(super) const FAREWELL_SECONDS: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Farewell>();
    app.configure_sets(FixedUpdate, Rules.run_if(in_state(Screen::Playing)));
    let is_attended = not(resource_exists::<Bot>
        .or_else(resource_exists::<Shot>)
        .or_else(resource_exists::<FrameTimer>));
    app.add_systems(
        Update,
        (take_leave, pause_when_unfocused.run_if(is_attended)).in_set(Frame::Prepare),
    );
    app.add_systems(
        OnEnter(Screen::Summary),
        report_for_bot.run_if(resource_exists::<Bot>.and_then(not(resource_exists::<Shot>))),
    );
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    Title,
    Playing,
    Map,
    Paused,
    Summary,
}

#[derive(Resource, Deref)]
pub(super) struct NextIslands(pub Recipe);

/// Seconds since the visit ended.
#[derive(Resource, Default, Deref)]
pub(super) struct Farewell(f32);

pub(super) fn land_on_new_island(recipe: Recipe, seed: Seed) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let island = Generator::new().generate(&recipe, seed);
        let atlas = Atlas::new(island, recipe.content.clone()).expect("the game runs every stage");
        world.insert_resource(NextIslands(recipe));
        play::land(world, Arc::new(atlas));
    }
}

pub(super) fn land_again(world: &mut World) {
    let atlas = world.resource::<Ashore>().0.clone();
    play::land(world, atlas);
}

fn take_leave(
    time: Res<Time<Real>>,
    visit: Res<Visit>,
    screen: Res<State<Screen>>,
    mut farewell: ResMut<Farewell>,
    mut next: ResMut<NextState<Screen>>,
) {
    farewell.0 = if visit.outcome.is_some() {
        farewell.0 + time.delta_secs()
    } else {
        0.0
    };
    if farewell.0 > FAREWELL_SECONDS && *screen.get() == Screen::Playing {
        next.set(Screen::Summary);
    }
}

fn pause_when_unfocused(
    mut changes: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused)
            && !change.focused
            && *screen.get() == Screen::Playing
        {
            next.set(Screen::Paused);
        }
    }
}

fn report_for_bot(mut commands: Commands, visit: Res<Visit>, satchel: Res<Satchel>) {
    if let Some(report) = visit.report(&satchel) {
        commands.queue(end(Ok(Ending::Played(report))));
    }
}
