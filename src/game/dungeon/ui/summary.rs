//! How the expedition went.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_dungeon::plan::PrizeKind;
use tumbletide_rules::{
    Visit,
    dungeon::{Clockwork, CurrentDungeon, DungeonInventory},
};
use tumbletide_tables::{capitalised, counted};

use crate::game::{
    screen::Screen,
    ui::{
        icons::Icon,
        menu::{Cursor, dialogue},
        widgets::{clock, tally},
    },
    visits::{begin_again, return_to_title},
};

#[derive(Clone, Copy)]
enum Choice {
    Title,
    Again,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (dungeon, visit, inventory, clockwork): (
        Res<CurrentDungeon>,
        Res<Visit>,
        Res<DungeonInventory>,
        Res<Clockwork>,
    ),
    mut cursor: Local<Cursor>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let choice = dialogue(contexts.ctx_mut()?, "Daylight", |ui| {
        if let Some(ending) = &dungeon.design.layout.ending {
            ui.add(egui::Label::new(ending).wrap());
            ui.separator();
        }
        for &kind in (PrizeKind::ALL.iter())
            .filter(|&&kind| !kind.is_tool() && dungeon.design.prizes().any(|it| it.kind == kind))
        {
            let is_done = inventory.prizes.contains(&kind);
            tally(
                ui,
                Icon::Tick { is_done },
                &capitalised(dungeon.title_of(kind)),
                if is_done { "taken" } else { "left" },
            );
        }
        let [explored, rooms] = dungeon.design.explored(&inventory.rooms);
        tally(
            ui,
            Icon::Landmark,
            "Rooms explored",
            &format!("{explored} of {rooms}"),
        );
        let deeds = if dungeon.design.layout.temporal {
            counted(dungeon.moment.changes.len(), "change")
        } else {
            let read = format!("{} of {}", inventory.read.len(), dungeon.inscriptions.len());
            tally(
                ui,
                Icon::Tablet { is_held: true },
                "Inscriptions read",
                &read,
            );
            counted(clockwork.turns, "turn")
        };
        let taken = format!("{} and {deeds}", clock(visit.seconds()));
        tally(ui, Icon::Boat, "Out in", &taken);
        ui.separator();
        cursor.choose(
            ui,
            &[
                ("Title menu", Choice::Title),
                ("Go down again", Choice::Again),
            ],
        )
    });
    match choice {
        Some(Choice::Title) => commands.queue(return_to_title),
        Some(Choice::Again) => {
            commands.queue(begin_again);
            screen.set(Screen::Playing);
        }
        None => return Ok(()),
    }
    cursor.reset();
    Ok(())
}
