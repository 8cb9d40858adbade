//! The pause menu.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{
    menu::{Cursor, dialogue},
    widgets::{faded, legend},
};
use crate::{
    dungeon::Settings,
    play::{
        Autoplay,
        dungeon::{Controls, Mechanism, Underground},
    },
    view::{
        dungeon, island,
        screen::{FromStudio, Screen},
        visits::{begin_again, return_to_title},
    },
};

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    GoBack,
    Restart,
    Title,
    Studio,
    Quit,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (bot, underground): (Option<Res<Autoplay>>, Option<Res<Underground>>),
    (mechanism, settings): (Option<Res<Mechanism>>, Option<ResMut<Settings>>),
    studio: Option<Res<FromStudio>>,
    mut walkers: Query<&mut Controls>,
    mut cursor: Local<Cursor>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (resume, quit) = (("Resume", Choice::Resume), ("Quit", Choice::Quit));
    let rows: &[_] = if studio.is_some() {
        &[resume, ("Back to the studio", Choice::Studio)]
    } else if bot.is_some() {
        // The bot's run is of one visit, from start to end.
        &[resume, quit]
    } else if underground.is_some() {
        let back = if mechanism
            .as_ref()
            .is_some_and(|mechanism| mechanism.is_secret())
        {
            "Back to the door"
        } else {
            "Back to the last turn"
        };
        &[
            resume,
            (back, Choice::GoBack),
            ("Start again", Choice::Restart),
            ("Title menu", Choice::Title),
            quit,
        ]
    } else {
        &[
            resume,
            ("Start again", Choice::Restart),
            ("Title menu", Choice::Title),
            quit,
        ]
    };
    let choice = dialogue(
        contexts.ctx_mut()?,
        if underground.is_some() {
            "A breather"
        } else {
            "At anchor"
        },
        |ui| {
            let choice = cursor.choose(ui, rows);
            ui.separator();
            if let Some((mechanism, mut settings)) =
                mechanism.zip(settings).filter(|_| underground.is_some())
            {
                dungeon::ui::comfort::show(ui, &mut settings, mechanism.is_secret());
                ui.separator();
                let keys = &dungeon::keyboard::LEGEND;
                keys[..keys.len() - usize::from(mechanism.is_secret())]
                    .chunks(2)
                    .for_each(|row| legend(ui, row));
                ui.label(faded("The arrows look about too."));
            } else {
                island::keyboard::LEGEND
                    .chunks(3)
                    .for_each(|row| legend(ui, row));
                ui.label(faded(
                    "The arrows walk too. Click to swing,\nand right-click to dodge.",
                ));
            }
            choice
        },
    );
    let Some(choice) = choice else { return Ok(()) };
    cursor.reset();
    if matches!(choice, Choice::Restart) {
        commands.queue(begin_again);
    }
    for mut controls in &mut walkers {
        controls.go_back |= matches!(choice, Choice::GoBack);
    }
    match choice {
        Choice::Resume | Choice::GoBack | Choice::Restart => screen.set(Screen::Playing),
        Choice::Title => commands.queue(return_to_title),
        Choice::Studio => screen.set(Screen::Studio),
        Choice::Quit => {
            commands.write_message(AppExit::Success);
        }
    }
    Ok(())
}
