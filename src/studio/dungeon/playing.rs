//! From the model of a dungeon into the game.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use tumbletide_dungeon::Face;
use tumbletide_rules::dungeon::Expedition;

use super::{DungeonProject, Referee};
use crate::{
    game::{Screen, descend},
    studio::Notice,
};

#[derive(Message, Clone)]
pub(in crate::studio) struct DescentRequest(pub Expedition);

/// Only a dungeon of mechanisms says at once how things lie when a player comes to a room. Any other
/// is played from its door.
pub(super) fn offer(
    ui: &mut Ui,
    referee: &Referee,
    project: &DungeonProject,
    notice: &mut Notice,
) -> Option<DescentRequest> {
    let table = referee.table.as_ref()?;
    let expedition = || Expedition::new(table.dungeon.clone(), project.settings);
    let buttons = ui.horizontal(|ui| {
        let from_door = ui
            .button("Play from the door")
            .on_hover_text("Escape comes back.");
        let hint = "It starts in the party's room, with this floor down. Escape comes back.";
        let is_here = table.dungeon.design.layout.has_mechanisms()
            && ui.button("Play from here").on_hover_text(hint).clicked();
        (from_door.clicked(), is_here)
    });
    match buttons.inner {
        (true, _) => Some(DescentRequest(expedition())),
        (_, true) => {
            let down = referee.stance().map_or(Face::MinusY, |stance| stance.down);
            let begun = expedition().beginning_among_mechanisms(table.party(project), down);
            if begun.is_none() {
                notice.warn(format!(
                    "No player is ever in that room while {} is down.",
                    down.title()
                ));
            }
            begun.map(DescentRequest)
        }
        _ => None,
    }
}

pub(super) fn set_out(
    mut commands: Commands,
    mut requests: MessageReader<DescentRequest>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(DescentRequest(expedition)) = requests.read().last() {
        commands.queue(descend(expedition.clone()));
        screen.set(Screen::Playing);
    }
}
