//! The screens for a death during a voyage, and for the homecoming.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, Vec2},
};
use tumbletide_island::Friend;
use tumbletide_rules::{
    island::{Hand, Health, Player},
    voyage::{Fever, Log, Voyage},
};

use super::next_leg;
use crate::game::{
    Screen,
    island::cause_of_death,
    ui::{
        Interface,
        icons::Icon,
        menu::{Cursor, WIDTH_POINTS, dialogue},
        widgets::{clock, faded, sheet, tally},
    },
    visits::return_to_title,
};

const STORY_POINTS: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    let endings = (
        fall.run_if(in_state(Screen::Summary)),
        homecoming.run_if(in_state(Screen::Homecoming)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        endings
            .run_if(resource_exists::<Voyage>)
            .in_set(Interface::Menus),
    );
}

type Deed = fn(&mut World);

fn fall(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut cursor: Local<Cursor>,
    health: Query<&Health, With<Player>>,
) -> Result {
    let rows: [(_, Deed); 2] = [
        ("Land again", next_leg),
        ("Save, and go to the title", return_to_title),
    ];
    let deed = dialogue(contexts.ctx_mut()?, "The island keeps you", |ui| {
        if let Ok(&health) = health.single() {
            ui.add(Label::new(cause_of_death(health)).wrap());
        }
        ui.add(Label::new(faded("But the tide turns, and puts you back on your boat, as you were when you first saw this shore.")).wrap());
        ui.separator();
        cursor.choose(ui, &rows)
    });
    if let Some(deed) = deed {
        cursor.reset();
        commands.queue(deed);
    }
    Ok(())
}

fn homecoming(
    mut commands: Commands,
    mut contexts: EguiContexts,
    voyage: Res<Voyage>,
    mut cursor: Local<Cursor>,
) -> Result {
    let log = &voyage.log;
    let tallies = [
        (Icon::Landmark, "Islands", log.track.len().to_string()),
        (Icon::Boat, "Time ashore", clock(log.seconds)),
        (Icon::Hunter, "Falls", log.falls.to_string()),
        (Icon::Cross, "Treasures", log.treasures.len().to_string()),
        (
            Icon::Heart(1.0),
            "Friends",
            format!("{} of {}", log.friends.len(), Friend::ALL.len()),
        ),
        (Icon::Coin, "Coins", log.coins.to_string()),
    ];
    let is_done = sheet(
        contexts.ctx_mut()?,
        "homecoming",
        Align2::CENTER_BOTTOM,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let columns = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(STORY_POINTS);
                    ui.heading("Home");
                    ui.add(Label::new(faded(story(log))).wrap());
                });
                ui.add_space(16.0);
                ui.vertical(|ui| {
                    ui.set_width(0.8 * WIDTH_POINTS);
                    for (icon, label, value) in tallies {
                        tally(ui, icon, label, &value);
                    }
                });
                ui.vertical(|ui| cursor.choose(ui, &[("Title menu", ())]))
                    .inner
            });
            columns.inner
        },
    );
    if is_done.is_some() {
        commands.queue(return_to_title);
    }
    Ok(())
}

fn story(log: &Log) -> String {
    let crew = names(&log.crew).map_or("You walk up the quay alone.".to_owned(), |crew| {
        format!("Up the quay with you: {crew}.")
    });
    let lost =
        names(&log.lost_crew).map(|lost| format!(" You will have letters to write, for {lost}."));
    let fever =
        (log.fever == Fever::Raging && !log.crew.is_empty()).then_some(" The doctor is sent for.");
    format!(
        "The storm comes apart, and behind it is a coast that stays where it is put. Somebody has left a lamp in a window. {crew}{}{}",
        fever.unwrap_or_default(),
        lost.unwrap_or_default()
    )
}

fn names(hands: &[Hand]) -> Option<String> {
    const MOST_NAMES: usize = 6;
    let mut names: Vec<_> = hands
        .iter()
        .take(MOST_NAMES)
        .map(|hand| hand.name.clone())
        .collect();
    names.extend((hands.len() > MOST_NAMES).then(|| format!("{} more", hands.len() - MOST_NAMES)));
    Some(match names.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}
