//! The eight stages in a row: what each added, how long it took, and which are locked.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, Ui, vec2};
use tumbletide_island::{Stage, survey::Metric};
use tumbletide_tables::counted;

use super::{Made, Viewer, history};
use crate::{
    game::ui::widgets::faded,
    studio::{Pane, Panels, Project, Sheet, Tab},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Island))
            .in_set(Pane::Bottom)
            .after(history::show),
    );
}

fn show(
    mut sheet: ResMut<Sheet>,
    made: Res<Made>,
    mut project: ResMut<Project>,
    mut viewer: ResMut<Viewer>,
) {
    Panel::bottom("timeline").show(&mut sheet, |ui| {
        ui.add_space(4.0);
        // egui can't divide a width that a tiny window has made negative.
        ui.set_min_width(400.0);
        ui.columns(Stage::ALL.len(), |columns| {
            for (ui, &stage) in columns.iter_mut().zip(Stage::ALL) {
                ui.spacing_mut().item_spacing.y = 1.0;
                let step = Button::new(stage.title())
                    .selected(stage <= viewer.stage)
                    .truncate();
                if ui
                    .add_sized(vec2(ui.available_width(), 20.0), step)
                    .on_hover_text("Show the island as this stage leaves it")
                    .clicked()
                {
                    viewer.stage = stage;
                }
                for line in added(&made, stage) {
                    ui.add(bevy_egui::egui::Label::new(faded(line)).truncate());
                }
                ui.horizontal(|ui| {
                    lock(ui, &mut project, stage);
                    ui.label(faded(
                        match made
                            .laps
                            .as_ref()
                            .map(|laps| laps[stage as usize].as_micros())
                        {
                            Some(micros @ ..10_000) => format!("{micros} µs"),
                            Some(micros) => format!("{} ms", micros / 1000),
                            None => "record".to_owned(),
                        },
                    ));
                });
            }
        });
    });
}

fn lock(ui: &mut Ui, project: &mut Project, stage: Stage) {
    let mut is_locked = project.is_locked(stage);
    let tick = ui.checkbox(&mut is_locked, faded("Lock"));
    if tick
        .on_hover_text("Keep this stage and those before it as they are, and re-roll only the rest")
        .changed()
    {
        project.locked = if is_locked {
            Some(stage)
        } else {
            stage.before_it()
        };
    }
}

pub(super) fn added(made: &Made, stage: Stage) -> [String; 2] {
    let (island, measures) = (&made.island, &made.measures);
    let quota = island.plan.quota;
    match stage {
        _ if !island.has_run(stage) => ["not run".to_owned(), String::new()],
        Stage::Size => [
            counted(island.plan.size.base_rooms, "base room"),
            counted(island.plan.size.specials.len(), "special room"),
        ],
        Stage::Difficulty => quota.map_or_else(default, |quota| {
            [
                format!("quota: {}", counted(quota.rooms, "room")),
                counted(quota.critters, "critter"),
            ]
        }),
        Stage::Regions => [
            counted(measures[Metric::Regions], "region"),
            counted(
                island
                    .rooms
                    .iter()
                    .map(|it| it.level + 1)
                    .max()
                    .unwrap_or(0),
                "level",
            ),
        ],
        Stage::Beaches => [
            counted(island.beaches.len(), "beach"),
            format!("{} sides of coast", measures[Metric::Coast]),
        ],
        Stage::CriticalPath => [
            format!("a dock, {}", counted(measures[Metric::Path], "step")),
            counted(island.tablets.len(), "tablet"),
        ],
        Stage::Doors => [
            counted(island.keys.len(), "key"),
            counted(island.passages.len(), "passage"),
        ],
        Stage::Population => [
            counted(measures[Metric::Critters], "critter"),
            counted(
                island.spawns.len() as f64 - measures[Metric::Critters],
                "other spawn",
            ),
        ],
        _ => [
            counted(island.decorations.len(), "plant"),
            island
                .ground
                .map_or_else(String::new, |ground| format!("ground: {ground}")),
        ],
    }
}
