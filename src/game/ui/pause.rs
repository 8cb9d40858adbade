//! The pause menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, ScrollArea},
};
use tumbletide_rules::{
    Autoplay,
    dungeon::{Clockwork, Controls, CurrentDungeon, DungeonInventory},
    island::{CurrentIsland, IslandInventory},
    voyage::Voyage,
};

use super::{
    menu::{Cursor, dialogue},
    widgets::{faded, legend, sheet},
};
use crate::game::{
    buttons::Buttons,
    dungeon, island,
    preferences::open_settings,
    screen::{FromStudio, Screen},
    visits::{begin_again, return_to_title},
    voyage::{climb_out, holdings},
};
use crate::page;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    GoBack,
    ClimbOut,
    Restart,
    Settings,
    Title,
    Studio,
    CopyLink,
    Quit,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (bot, studio, voyage): (
        Option<Res<Autoplay>>,
        Option<Res<FromStudio>>,
        Option<Res<Voyage>>,
    ),
    (inventory, held): (Option<Res<DungeonInventory>>, Option<Res<IslandInventory>>),
    (ashore, underground, clockwork): (
        Option<Res<CurrentIsland>>,
        Option<Res<CurrentDungeon>>,
        Option<Res<Clockwork>>,
    ),
    (buttons, mut walkers): (Buttons, Query<&mut Controls>),
    mut cursor: Local<Cursor>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let clockwork = clockwork.filter(|_| underground.is_some());
    let rows = if studio.is_some() {
        vec![
            ("Resume", Choice::Resume),
            ("Back to the studio", Choice::Studio),
        ]
    } else if bot.is_some() {
        // A bot's run can't be restarted or left for the title menu.
        vec![("Resume", Choice::Resume), ("Quit", Choice::Quit)]
    } else {
        players_rows(voyage.is_some(), clockwork.as_deref())
    };
    let heading = if clockwork.is_some() {
        "A breather"
    } else {
        "At anchor"
    };
    if let Some((voyage, held)) = voyage.as_ref().zip(held).filter(|_| ashore.is_some()) {
        show_holdings(contexts.ctx_mut()?, voyage, &held);
    }
    let choice = dialogue(contexts.ctx_mut()?, heading, |ui| {
        let choice = cursor.choose(ui, &rows);
        let (keys, others) = match (clockwork.zip(inventory), ashore) {
            (Some((clockwork, inventory)), _) => (
                dungeon::keyboard::legend(&buttons, &clockwork, &inventory),
                "The arrows look about too.",
            ),
            (_, Some(_)) => (
                island::keyboard::legend(&buttons, voyage.is_some()),
                "The arrows walk too. Click to swing,\nand right-click to dodge.",
            ),
            _ => return choice,
        };
        ui.separator();
        keys.chunks(2).for_each(|row| legend(ui, row));
        ui.label(faded(buttons.either(others, "")));
        choice
    });
    let Some(choice) = choice else { return Ok(()) };
    cursor.reset();
    for mut controls in &mut walkers {
        controls.go_back |= matches!(choice, Choice::GoBack);
    }
    match choice {
        Choice::Resume | Choice::GoBack => screen.set(Screen::of_play(voyage.as_deref())),
        Choice::Restart => {
            commands.queue(begin_again);
            screen.set(Screen::Playing);
        }
        Choice::ClimbOut => commands.queue(climb_out),
        Choice::Settings => commands.queue(open_settings),
        Choice::Title => commands.queue(return_to_title),
        Choice::Studio => screen.set(Screen::Studio),
        Choice::CopyLink => {
            contexts.ctx_mut()?.copy_text(page::link_to(&page::query()));
            commands.queue(|world: &mut World| {
                world
                    .resource_mut::<super::notice::Notice>()
                    .tell("The link is copied.");
            });
        }
        Choice::Quit => {
            commands.write_message(AppExit::Success);
        }
    }
    Ok(())
}

fn show_holdings(context: &egui::Context, voyage: &Voyage, held: &IslandInventory) {
    const SHEET_POINTS: egui::Vec2 = egui::vec2(380.0, 640.0);
    sheet(
        context,
        "holdings",
        Align2::RIGHT_CENTER,
        egui::Vec2::ZERO,
        |ui| {
            ui.set_width(SHEET_POINTS.x);
            ui.spacing_mut().item_spacing.y = 3.0;
            ScrollArea::vertical()
                .min_scrolled_height(SHEET_POINTS.y)
                .max_height(SHEET_POINTS.y)
                .show(ui, |ui| {
                    holdings::upgrades(ui, &held.upgrades, &voyage.content);
                    ui.separator();
                    holdings::crew(ui, &held.crew, &voyage.content);
                });
        },
    );
}

fn players_rows(is_voyage: bool, clockwork: Option<&Clockwork>) -> Vec<(&'static str, Choice)> {
    let back = clockwork.map(|clockwork| {
        let label = if clockwork.is_secret() {
            "Back to the door"
        } else {
            "Back to the last turn"
        };
        (label, Choice::GoBack)
    });
    let (again, title, quit) = if is_voyage {
        (
            clockwork.map(|_| ("Give up, and climb out", Choice::ClimbOut)),
            "Save, and go to the title",
            "Save and quit",
        )
    } else {
        (Some(("Start again", Choice::Restart)), "Title menu", "Quit")
    };
    let last = [
        ("Settings", Choice::Settings),
        (title, Choice::Title),
        if page::IS_IN_PAGE {
            ("Copy link", Choice::CopyLink)
        } else {
            (quit, Choice::Quit)
        },
    ];
    ([("Resume", Choice::Resume)]
        .into_iter()
        .chain(back)
        .chain(again)
        .chain(last))
    .collect()
}
