//! The pause menu.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    hints::legend,
    menu::{Cursor, WIDTH_POINTS},
    theme::{faded, sheet, veil},
};
use crate::{
    play::Bot,
    view::{
        keyboard::LEGEND,
        screen::{Screen, land_again},
    },
};

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Restart,
    Title,
    Quit,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    bot: Option<Res<Bot>>,
    mut cursor: Local<Cursor>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    veil(context);
    let (resume, quit) = (("Resume", Choice::Resume), ("Quit", Choice::Quit));
    // The bot's run is of one island, from start to end.
    let rows = if bot.is_some() {
        &[resume, quit][..]
    } else {
        &[
            resume,
            ("Start this island again", Choice::Restart),
            ("Title menu", Choice::Title),
            quit,
        ]
    };
    let choice = sheet(
        context,
        "pause",
        egui::Align2::CENTER_CENTER,
        egui::Vec2::ZERO,
        |ui| {
            ui.set_width(WIDTH_POINTS);
            ui.vertical_centered(|ui| ui.heading("At anchor"));
            ui.separator();
            let choice = cursor.choose(ui, rows);
            ui.separator();
            LEGEND.chunks(3).for_each(|row| legend(ui, row));
            ui.label(faded(
                "The arrows walk too. Click to swing,\nand right-click to dodge.",
            ));
            choice
        },
    );
    let Some(choice) = choice else { return Ok(()) };
    cursor.reset();
    if matches!(choice, Choice::Restart | Choice::Title) {
        commands.queue(land_again);
    }
    match choice {
        Choice::Resume | Choice::Restart => screen.set(Screen::Playing),
        Choice::Title => screen.set(Screen::Title),
        Choice::Quit => {
            commands.write_message(AppExit::Success);
        }
    }
    Ok(())
}
