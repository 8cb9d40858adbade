//! The settings menu, and its page of keys.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use tumbletide_base::files::{Exactly, Number};
use tumbletide_dungeon::Settings;
use tumbletide_rules::dungeon::{Clockwork, CurrentDungeon};

use super::{Action, Preferences, QualityWish};
use crate::game::{
    Screen,
    buttons::Buttons,
    ui::{
        Interface,
        menu::{Cursor, dialogue},
    },
};

const WINDOWS: [[f32; 2]; 5] = [
    [960.0, 540.0],
    [1280.0, 720.0],
    [1600.0, 900.0],
    [1920.0, 1080.0],
    [2560.0, 1440.0],
];

/// Percentages.
const SENSITIVITIES: [f32; 13] = [
    10.0, 15.0, 25.0, 35.0, 50.0, 65.0, 80.0, 100.0, 125.0, 150.0, 200.0, 300.0, 400.0,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(in_state(Screen::Settings))
            .in_set(Interface::Menus),
    );
}

/// The screen to go back to.
#[derive(Resource)]
struct PreviousScreen(Screen);

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    Ease,
    Keys,
    Awaiting(Action),
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Volume,
    Music,
    Window,
    FullScreen,
    Quality,
    Sensitivity,
    Invert,
    Shake,
    Fade,
    FieldOfView,
    Turn,
    Rest,
    Clock,
    TextSize,
    GameSpeed,
    Toggle,
    Captions,
    Open(Page),
    Bind(Action),
    UsualKeys,
    Back,
}

pub(in crate::game) fn open_settings(world: &mut World) {
    world.insert_resource(PreviousScreen(*world.resource::<State<Screen>>().get()));
    world
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Settings);
}

fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (buttons, beneath): (Buttons, Res<PreviousScreen>),
    (underground, clockwork, dungeon): (
        Option<Res<CurrentDungeon>>,
        Option<Res<Clockwork>>,
        Option<ResMut<Settings>>,
    ),
    (mut cursor, mut page): (Local<Cursor>, Local<Page>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (context, dungeon) = (
        contexts.ctx_mut()?,
        dungeon.filter(|_| underground.is_some()),
    );
    let mut shown = buttons.preferences.clone();
    if let Some(settings) = &dungeon {
        shown.comfort = shown.comfort.under(settings);
    }
    let mut edited = shown.clone();
    // Before the dungeon's first turn, the rows for turn timing would reveal that it turns.
    let shows_turns =
        dungeon.is_some() && clockwork.is_some_and(|clockwork| !clockwork.is_secret());

    let choice = match *page {
        Page::Awaiting(action) => {
            dialogue(context, action.title(), |ui| {
                ui.label("Press its new key or button, or Esc.")
            });
            let is_bound =
                (buttons.keys.get_just_pressed()).any(|&key| edited.keys.bind(action, key));
            let is_bound = is_bound
                || buttons
                    .pad_presses()
                    .any(|it| edited.buttons.bind(action, it));
            if is_bound || buttons.is_pausing() {
                *page = Page::Keys;
            }
            None
        }
        _ if buttons.is_going_back() => Some((Row::Back, None)),
        Page::Main => choose(
            context,
            "Settings",
            &main_rows(&shown, shows_turns),
            &mut cursor,
        ),
        Page::Ease => choose(context, "Ease of play", &ease_rows(&shown), &mut cursor),
        Page::Keys => choose(
            context,
            "Keys and buttons",
            &key_rows(&buttons),
            &mut cursor,
        ),
    };
    match choice {
        Some((Row::Bind(action), None)) => *page = Page::Awaiting(action),
        Some((Row::UsualKeys, None)) => (edited.keys, edited.buttons) = default(),
        Some((Row::Open(next), None)) => (*page, *cursor) = (next, default()),
        Some((Row::Back, None)) => {
            if std::mem::take(&mut *page) == Page::Main {
                screen.set(beneath.0);
            }
            cursor.reset();
        }
        Some((row, step)) => row.turn(&mut edited, step),
        None => {}
    }
    if edited != shown {
        if let Some(mut settings) = dungeon {
            edited.comfort.replace(shown.comfort, &mut settings);
        }
        // Values from a dungeon's config are not saved as preferences, unless the player edited
        // them.
        edited.comfort = (edited.comfort).or_else(shown.comfort, buttons.preferences.comfort);
        commands.insert_resource(edited);
    }
    Ok(())
}

/// Shows the menu. Returns the chosen row, with a step of −1 or 1 if Left or Right chose it.
fn choose(
    context: &egui::Context,
    heading: &str,
    rows: &[(String, Row)],
    cursor: &mut Cursor,
) -> Option<(Row, Option<isize>)> {
    let rows: Vec<_> = rows
        .iter()
        .map(|(label, row)| (label.as_str(), *row))
        .collect();
    dialogue(context, heading, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let chosen = cursor.choose(ui, &rows).map(|row| (row, None));
        chosen.or(cursor.nudge(ui, &rows).map(|(row, step)| (row, Some(step))))
    })
}

fn main_rows(settings: &Preferences, shows_turns: bool) -> Vec<(String, Row)> {
    let (comfort, size) = (settings.comfort, settings.window_points());
    let dials = [
        (Row::Volume, "Volume", format!("{:.0}%", settings.volume.0)),
        (
            Row::Music,
            "Music",
            format!("{:.0}%", settings.music_volume.0),
        ),
        (
            Row::Window,
            "Window",
            format!("{:.0}×{:.0}", size.x, size.y),
        ),
        (Row::FullScreen, "Full screen", switch(settings.full_screen)),
        (Row::Quality, "Quality", settings.quality.to_string()),
        (
            Row::Sensitivity,
            "Mouse speed",
            format!("{:.0}%", settings.mouse.sensitivity.0),
        ),
        (
            Row::Invert,
            "Invert the mouse",
            switch(settings.mouse.invert),
        ),
        (
            Row::FieldOfView,
            "Field of view",
            format!("{:.0}°", comfort.field_of_view.0),
        ),
        (
            Row::Turn,
            "A turn takes",
            format!("{:.0} s", comfort.turn_seconds.0),
        ),
        (
            Row::Rest,
            "Between turns",
            format!("{:.0} s", comfort.rest_seconds.0),
        ),
        (
            Row::Clock,
            "Keep the clock running",
            switch(comfort.keep_clock),
        ),
    ];
    let offered = dials.into_iter().filter(|(row, ..)| match row {
        Row::Volume | Row::Music => cfg!(feature = "sound"),
        Row::Window | Row::FullScreen => !crate::page::IS_IN_PAGE,
        Row::Turn | Row::Rest | Row::Clock => shows_turns,
        _ => true,
    });
    let doors = [
        ("Ease of play".to_owned(), Row::Open(Page::Ease)),
        ("Keys and buttons".to_owned(), Row::Open(Page::Keys)),
        ("Back".to_owned(), Row::Back),
    ];
    offered.map(dial_row).chain(doors).collect()
}

fn ease_rows(settings: &Preferences) -> Vec<(String, Row)> {
    let (ease, comfort) = (settings.ease, settings.comfort);
    let dials = [
        (
            Row::TextSize,
            "Text size",
            format!("{:.0}%", ease.text_size.0),
        ),
        (
            Row::GameSpeed,
            "Game speed",
            format!("{:.0}%", ease.game_speed.0),
        ),
        (Row::Toggle, "Toggle, don't hold", switch(ease.toggle)),
        (Row::Captions, "Captions", switch(ease.captions)),
        (Row::Shake, "Camera shake", switch(comfort.shake)),
        (Row::Fade, "Steady camera", switch(comfort.fade)),
    ];
    dials
        .into_iter()
        .map(dial_row)
        .chain([("Back".to_owned(), Row::Back)])
        .collect()
}

fn dial_row((row, name, value): (Row, &str, String)) -> (String, Row) {
    (format!("{name}:  ‹ {value} ›"), row)
}

fn switch(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.to_owned()
}

fn key_rows(buttons: &Buttons) -> Vec<(String, Row)> {
    let bound = |&action: &Action| {
        (
            format!("{}:  {}", action.title(), buttons.cap(action)),
            Row::Bind(action),
        )
    };
    let rest = [
        ("The usual ones".to_owned(), Row::UsualKeys),
        ("Back".to_owned(), Row::Back),
    ];
    Action::ALL.iter().map(bound).chain(rest).collect()
}

impl Row {
    /// Changes the row's setting by `step`. With no `step` the row was clicked, so the value goes
    /// up and wraps round.
    fn turn(self, settings: &mut Preferences, step: Option<isize>) {
        let comfort = &mut settings.comfort;
        match self {
            Self::Volume => dial(&mut settings.volume, 10.0, step),
            Self::Music => dial(&mut settings.music_volume, 10.0, step),
            Self::Window => {
                let width = settings.window[0].0;
                let place = WINDOWS.partition_point(|size| size[0] < width);
                settings.window = Exactly(next(&WINDOWS, place, step).map(Number));
            }
            Self::FullScreen => settings.full_screen ^= true,
            Self::Quality => {
                settings.quality = next(QualityWish::ALL, settings.quality as usize, step);
            }
            Self::Sensitivity => {
                let sensitivity = &mut settings.mouse.sensitivity;
                let place = SENSITIVITIES.partition_point(|&percent| percent < sensitivity.0);
                sensitivity.0 = next(&SENSITIVITIES, place, step);
            }
            Self::Invert => settings.mouse.invert ^= true,
            Self::Shake => comfort.shake ^= true,
            Self::Clock => comfort.keep_clock ^= true,
            Self::Fade => comfort.fade ^= true,
            Self::FieldOfView => dial(&mut comfort.field_of_view, 5.0, step),
            Self::Turn => dial(&mut comfort.turn_seconds, 3.0, step),
            Self::Rest => {
                let notch = if comfort.rest_seconds.0 < 180.0 {
                    10.0
                } else {
                    60.0
                };
                dial(&mut comfort.rest_seconds, notch, step);
            }
            Self::TextSize => dial(&mut settings.ease.text_size, 20.0, step),
            Self::GameSpeed => dial(&mut settings.ease.game_speed, 10.0, step),
            Self::Toggle => settings.ease.toggle ^= true,
            Self::Captions => settings.ease.captions ^= true,
            Self::Open(_) | Self::Bind(_) | Self::UsualKeys | Self::Back => {}
        }
    }
}

fn dial<const LOW: i32, const HIGH: i32>(
    Number(value): &mut Number<LOW, HIGH>,
    notch: f32,
    step: Option<isize>,
) {
    *value = match step {
        None if *value >= HIGH as f32 => LOW as f32,
        _ => (*value + notch * step.unwrap_or(1) as f32).clamp(LOW as f32, HIGH as f32),
    };
}

fn next<T: Copy>(all: &[T], place: usize, step: Option<isize>) -> T {
    all[(place as isize + step.unwrap_or(1)).rem_euclid(all.len() as isize) as usize]
}
