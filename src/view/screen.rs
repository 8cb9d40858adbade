//! Which screen is up.

use bevy::{prelude::*, window::WindowFocused};

use super::{Ending, Shot, Timing, curtain::Curtain, launch::end};
use crate::play::{Autoplay, Rules, Visit, island::Ashore};

/// The fall, or the boat's leaving, is shown for this long before the summary.
pub(super) const FAREWELL_SECONDS: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Farewell>();
    app.configure_sets(FixedUpdate, Rules.run_if(in_state(Screen::Playing)));
    let is_recorded = || resource_exists::<Shot>.or_else(resource_exists::<Timing>);
    let is_attended = not(resource_exists::<Autoplay>.or_else(is_recorded()));
    app.add_systems(
        Update,
        (
            switch_screen,
            take_leave,
            pause_when_unfocused.run_if(is_attended),
        )
            .chain(),
    );
    app.add_systems(
        OnEnter(Screen::Summary),
        report_for_bot.run_if(resource_exists::<Autoplay>.and_then(not(is_recorded()))),
    );
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    Title,
    Studio,
    Playing,
    Map,
    Paused,
    Summary,
}

/// Play was begun in the studio, and ends by going back there.
#[derive(Resource)]
pub(crate) struct FromStudio;

/// Seconds since the visit ended.
#[derive(Resource, Default, Deref)]
pub(super) struct Farewell(f32);

fn take_leave(
    (time, curtain): (Res<Time<Real>>, Res<Curtain>),
    (visit, studio): (Res<Visit>, Option<Res<FromStudio>>),
    screen: Res<State<Screen>>,
    mut farewell: ResMut<Farewell>,
    mut next: ResMut<NextState<Screen>>,
) {
    farewell.0 = if visit.outcome.is_some() && !curtain.is_down() {
        farewell.0 + time.delta_secs()
    } else {
        0.0
    };
    if farewell.0 > FAREWELL_SECONDS && *screen.get() == Screen::Playing {
        next.set(if studio.is_some() {
            Screen::Studio
        } else {
            Screen::Summary
        });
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

fn report_for_bot(mut commands: Commands, visit: Res<Visit>) {
    if let Some(report) = visit.report() {
        commands.queue(end(Ok(Ending::Played(report))));
    }
}

fn switch_screen(
    keys: Res<ButtonInput<KeyCode>>,
    (visit, island, studio): (Res<Visit>, Option<Res<Ashore>>, Option<Res<FromStudio>>),
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let (escape, map) = (
        keys.just_pressed(KeyCode::Escape),
        keys.just_pressed(KeyCode::KeyM) && island.is_some(),
    );
    match screen.get() {
        Screen::Playing if escape && studio.is_some() => next.set(Screen::Studio),
        Screen::Playing if visit.outcome.is_some() => {}
        Screen::Playing if escape => next.set(Screen::Paused),
        Screen::Playing if map => next.set(Screen::Map),
        Screen::Map if escape || map => next.set(Screen::Playing),
        Screen::Paused if escape => next.set(Screen::Playing),
        _ => {}
    }
}

/// On a slow frame, a tap may begin and end between two looks.
pub(super) fn is_down(keys: &ButtonInput<KeyCode>, key: KeyCode) -> bool {
    keys.pressed(key) || keys.just_pressed(key)
}
