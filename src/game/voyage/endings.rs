//! The screens for the end of an island, and for the end of the voyage.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, Vec2},
};
use tumbletide_island::Friend;
use tumbletide_rules::{
    Outcome, Visit,
    island::{CurrentIsland, Explored, Hand, Health, IslandInventory, Player},
    voyage::{Fever, Leg, Log, Voyage},
};
use tumbletide_tables::counted;

use super::{OpenLogbook, next_leg};
use crate::game::{
    Screen,
    island::{cause_of_death, show_tallies},
    ui::{
        Interface,
        icons::Icon,
        menu::{Cursor, WIDTH_POINTS},
        widgets::{clock, faded, sheet, tally},
    },
    visits::return_to_title,
};

const STORY_POINTS: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    let endings = (
        summary.run_if(in_state(Screen::Summary)),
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

/// It stands to one side, so that the fall or the boat's leaving can still be seen.
fn summary(
    (mut commands, mut contexts): (Commands, EguiContexts),
    (voyage, visit): (Res<Voyage>, Res<Visit>),
    ashore: Option<(Res<CurrentIsland>, Res<IslandInventory>, Res<Explored>)>,
    health: Query<&Health, With<Player>>,
    mut cursor: Local<Cursor>,
) -> Result {
    let (has_won, lives) = (visit.outcome == Some(Outcome::Won), voyage.lives());
    let (heading, onward) = match lives {
        _ if has_won && voyage.goal().is_none() => ("The storm breaks", "Sail home"),
        _ if has_won => ("You sail away", "Onward"),
        Some(1) => ("The island keeps you", "So ends the voyage"),
        _ => ("You have fallen", "Land again"),
    };
    let rows: [(_, Deed); 2] = [
        (onward, next_leg),
        ("Save, and go to the title", return_to_title),
    ];
    let deed = sheet(
        contexts.ctx_mut()?,
        "summary",
        Align2::RIGHT_CENTER,
        Vec2::ZERO,
        |ui| {
            ui.set_width(WIDTH_POINTS);
            ui.heading(heading);
            if let Some((atlas, inventory, explored)) = ashore.as_ref().filter(|_| has_won) {
                show_tallies(ui, atlas, inventory, explored, &visit);
                let gained = inventory
                    .upgrades
                    .iter()
                    .filter(|it| !voyage.log.upgrades.contains(it));
                for gain in voyage.content.upgrades_named(gained) {
                    ui.label(faded(format!("Gained: {}", gain.title)));
                }
            } else {
                if let Ok(&health) = health.single() {
                    ui.add(Label::new(cause_of_death(health)).wrap());
                }
                ui.add(Label::new(faded(cost_of_fall(&voyage))).wrap());
            }
            ui.separator();
            cursor.choose(ui, &rows)
        },
    );
    if let Some(deed) = deed {
        cursor.reset();
        commands.queue(deed);
    }
    Ok(())
}

fn cost_of_fall(voyage: &Voyage) -> String {
    match voyage.lives() {
        None => {
            "The tide puts you back on your boat, as you were when you first landed.".to_owned()
        }
        Some(0 | 1) => "That was the last fall that this sea allows.".to_owned(),
        Some(lives) => format!(
            "You lose what you found here, and {} besides. {}",
            counted(voyage.toll(), "coin"),
            falls_left(lives - 1)
        ),
    }
}

pub(super) fn falls_left(lives: u32) -> String {
    match lives {
        1 => "One more fall would end the voyage.".to_owned(),
        _ => format!("{lives} more falls would end the voyage."),
    }
}

fn homecoming(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (voyage, logbook): (Res<Voyage>, Res<OpenLogbook>),
    mut cursor: Local<Cursor>,
) -> Result {
    let (log, is_home) = (&voyage.log, matches!(voyage.leg, Leg::Home));
    let tallies = [
        (Icon::Landmark, "Islands", log.track.len().to_string()),
        (Icon::Boat, "Time ashore", clock(log.seconds)),
        (Icon::Hunter, "Falls", log.falls.to_string()),
        (Icon::Crown, "Upgrades", voyage.gains().count().to_string()),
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
                    ui.heading(if is_home { "Home" } else { "Lost at sea" });
                    ui.add(
                        Label::new(faded(if is_home { story(log) } else { lament(&voyage) }))
                            .wrap(),
                    );
                    if !logbook.opened.is_empty() {
                        ui.add(
                            Label::new(format!("Open to you now: {}.", logbook.opened.join(", ")))
                                .wrap(),
                        );
                    }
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

fn lament(voyage: &Voyage) -> String {
    let bearers = names(&voyage.log.crew)
        .map_or("The boat swings at its rope.".to_owned(), |crew| {
            format!("It is left to {crew} to tell it.")
        });
    format!(
        "{} is as far as you came. {bearers} Another chart will have other shrines.",
        voyage.here().name
    )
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
