//! Which screen is up.

use bevy::{prelude::*, window::WindowFocused};
use tumbletide_rules::{
    Autoplay, Outcome, Rules, Visit,
    voyage::{Leg, Voyage},
};

use super::{
    Ending, Shot, Timing, buttons::Buttons, launch::end, loading_screen::LoadingScreen,
    preferences::Action, voyage::next_leg,
};

/// The player's death, or the boat's leaving, is shown for this long before the summary.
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
    for last in [Screen::Summary, Screen::Homecoming] {
        let reports = resource_exists::<Autoplay>.and_then(not(is_recorded()));
        app.add_systems(OnEnter(last), report_for_bot.run_if(reports));
    }
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    Title,
    Studio,
    Playing,
    Map,
    Paused,
    Settings,
    Summary,
    Logbook,
    /// The rest occur only in a voyage.
    Arriving,
    Offering,
    Chart,
    /// The voyage's end, at home or lost.
    Homecoming,
}

impl Screen {
    /// The screen on which play continues.
    pub(super) fn of_play(voyage: Option<&Voyage>) -> Self {
        match voyage.map(|voyage| &voyage.leg) {
            Some(Leg::AtSea) => Self::Chart,
            Some(Leg::Home | Leg::Lost) => Self::Homecoming,
            _ => Self::Playing,
        }
    }
}

/// Play was begun in the studio, and ends by going back there.
#[derive(Resource)]
pub(crate) struct FromStudio;

/// Seconds since the visit ended.
#[derive(Resource, Default, Deref)]
pub(super) struct Farewell(f32);

fn take_leave(
    mut commands: Commands,
    (time, loading_screen): (Res<Time<Real>>, Res<LoadingScreen>),
    (visit, studio, voyage): (Res<Visit>, Option<Res<FromStudio>>, Option<Res<Voyage>>),
    (screen, bot): (Res<State<Screen>>, Option<Res<Autoplay>>),
    mut farewell: ResMut<Farewell>,
    mut next: ResMut<NextState<Screen>>,
) {
    farewell.0 = if visit.outcome.is_some() && !loading_screen.is_down() {
        farewell.0 + time.delta_secs()
    } else {
        0.0
    };
    if farewell.0 > FAREWELL_SECONDS && *screen.get() == Screen::Playing {
        // The bot needs no summary, and a dungeon that is won has none.
        let goes_on = |voyage: Res<Voyage>| match (visit.report(), &voyage.leg) {
            (Some(report), _) if bot.is_some() => voyage.bots_loss(report).is_none(),
            (_, leg) => matches!(leg, Leg::Below(..)) && visit.outcome == Some(Outcome::Won),
        };
        if voyage.is_some_and(goes_on) {
            farewell.0 = 0.0;
            return commands.queue(next_leg);
        }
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

fn report_for_bot(mut commands: Commands, visit: Res<Visit>, voyage: Option<Res<Voyage>>) {
    if let Some(report) = bots_report(&visit, voyage.as_deref()) {
        commands.queue(end(Ok(Ending::Played(report))));
    }
}

/// The bot's report, if its run is over.
pub(super) fn bots_report(
    visit: &Visit,
    voyage: Option<&Voyage>,
) -> Option<tumbletide_rules::Report> {
    match (voyage, visit.report()) {
        (Some(voyage), _) if matches!(voyage.leg, Leg::Home | Leg::Lost) => {
            Some(voyage.report(None))
        }
        (Some(voyage), Some(visit)) => voyage.bots_loss(visit),
        (_, report) => report,
    }
}

fn switch_screen(
    buttons: Buttons,
    visit: Res<Visit>,
    (studio, voyage): (Option<Res<FromStudio>>, Option<Res<Voyage>>),
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let (pause, back) = (buttons.is_pausing(), buttons.is_going_back());
    let map = buttons.is_pressed(Action::Map);
    match screen.get() {
        Screen::Playing if pause && studio.is_some() => next.set(Screen::Studio),
        Screen::Playing if visit.outcome.is_some() => {}
        Screen::Playing | Screen::Arriving | Screen::Chart if pause => next.set(Screen::Paused),
        Screen::Playing if map => next.set(Screen::Map),
        Screen::Map if back || map => next.set(Screen::Playing),
        Screen::Offering if back => next.set(Screen::Playing),
        Screen::Logbook if back => next.set(Screen::Title),
        Screen::Paused if back => next.set(Screen::of_play(voyage.as_deref())),
        _ => {}
    }
}
