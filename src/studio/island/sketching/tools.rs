//! The strip of tools above the island.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Panel, Ui};
use tumbletide_base::files::{Name, named_enum};
use tumbletide_island::{PassageKind, Pin};

use super::Sketching;
use crate::{
    game::ui::widgets::faded,
    studio::{Project, Sheet, island::Made},
};

const HIGHEST_BRUSH: u8 = 5;

named_enum! {
    #[derive(Default)]
    pub(super) enum Tool as "tool" {
        #[default]
        Move = "Move",
        Land = "Land",
        Sea = "Sea",
        Height = "Height",
        Wall = "Wall",
        Critter = "Critter",
        Chest = "Chest",
        Remove = "Remove",
        Unpin = "Unpin",
    }
}

/// The tool in hand, and the choices that go with each.
#[derive(Default)]
pub(super) struct Tools {
    pub tool: Tool,
    pub level: u8,
    /// With none, a click opens a wall or shuts an exit.
    pub passage: Option<PassageKind>,
    pub critter: Option<Name>,
}

impl Tool {
    pub fn paints_ground(self) -> bool {
        matches!(self, Self::Land | Self::Sea)
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Move => {
                "Drag the boat, a tablet, a key, a door, a special room, a critter or a chest. Click a room to choose what it is."
            }
            Self::Land => {
                "Drag to paint land. A dock in a bay needs three hexes of water from shore to shore."
            }
            Self::Sea => "Drag to paint sea.",
            Self::Height => "Drag to paint this level.",
            Self::Wall => "Click by a wall. A passage leads out of the room that you click in.",
            Self::Critter => "Click a room.",
            Self::Chest => "Click a room to add a chest.",
            Self::Remove => "Click a critter, a chest or a tablet.",
            Self::Unpin => {
                "Click a pinned wall, or drag over hexes, to give them back to the generator."
            }
        }
    }
}

pub(super) fn show(
    (mut sheet, mut sketching): (ResMut<Sheet>, ResMut<Sketching>),
    (mut project, made): (ResMut<Project>, Res<Made>),
) {
    let tools = &mut sketching.tools;
    Panel::top("tools").exact_size(50.0).show(&mut sheet, |ui| {
        ui.horizontal(|ui| {
            for &tool in Tool::ALL {
                ui.selectable_value(&mut tools.tool, tool, tool.name());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let blank = ui.button("Start from open sea");
                if blank
                    .on_hover_text("Lift every pin, and keep only the land that you paint")
                    .clicked()
                {
                    (project.config.sketch, project.config.rooms) =
                        ([Pin::Blank].into_iter().collect(), None);
                    (project.record, project.open_file) = (None, None);
                    tools.tool = Tool::Land;
                }
            });
        });
        ui.horizontal(|ui| {
            tools.show_choices(ui, &made);
            ui.add(bevy_egui::egui::Label::new(faded(tools.tool.hint())).truncate());
        });
    });
}

impl Tools {
    fn show_choices(&mut self, ui: &mut Ui, made: &Made) {
        match self.tool {
            Tool::Height => (0..=HIGHEST_BRUSH).for_each(|level| {
                ui.selectable_value(&mut self.level, level, format!("level {level}"));
            }),
            Tool::Wall => {
                ui.selectable_value(&mut self.passage, None, "open or shut");
                for kind in [
                    PassageKind::Ledge,
                    PassageKind::Shortcut,
                    PassageKind::Secret,
                ] {
                    ui.selectable_value(&mut self.passage, Some(kind), kind.name());
                }
            }
            Tool::Critter => {
                let residents = &made.island.content.habitat_of(&made.island.inputs).critters;
                let kinds: Vec<_> = residents.iter().map(|it| it.kind.get_ref()).collect();
                if self.critter.as_ref().is_none_or(|it| !kinds.contains(&it)) {
                    self.critter = kinds.first().copied().cloned();
                }
                for kind in kinds {
                    ui.selectable_value(&mut self.critter, Some(kind.clone()), kind.as_str());
                }
            }
            _ => {}
        }
    }
}
