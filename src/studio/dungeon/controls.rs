//! Controls that turn the dungeon, jump to a state and scrub through a turn, and its live settings.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, Slider, Ui};
use tumbletide_dungeon::{
    Design, Lever, Settings, Stance,
    plan::{Era, Moment},
};
use tumbletide_rules::dungeon::turntable::{Order, Showing};
use tumbletide_tables::capitalised;

use super::{
    Referee, generator, pinning,
    playing::{self, DescentRequest},
    referee::{Sight, Table},
};
use crate::{
    game::ui::widgets::{clock, faded},
    studio::{
        Library, Notice, Project, Sheet,
        widgets::{section, slider},
    },
};

pub(super) fn show(
    mut sheet: ResMut<Sheet>,
    (mut referee, library): (ResMut<Referee>, Res<Library>),
    (mut project, mut notice): (ResMut<Project>, ResMut<Notice>),
    mut requests: MessageWriter<DescentRequest>,
) {
    let (referee, project) = (&mut *referee, &mut project.dungeon);
    sheet.column(Panel::left("turning"), 272.0, |ui| {
        if let Some(blueprint) = &referee.blueprint {
            ui.heading(&blueprint.design.layout.title);
        }
        generator::show(ui, referee, project);
        if matches!(referee.sight, Sight::Model | Sight::States)
            && let Ok(kit) = referee.kits.of(&library.assets)
        {
            let design = referee.blueprint.as_ref().map(|it| &it.design);
            pinning::show(ui, (design, referee.refusal.as_deref()), &kit, project);
        }
        generator::show_other_notes(ui, project);
        if referee.sight != Sight::Model {
            return;
        }
        requests.write_batch(playing::offer(ui, referee, project, &mut notice));
        match &referee.table {
            Some(table) if table.dungeon.design.layout.temporal => {
                show_eras(ui, &table.dungeon.design, &mut referee.moment);
            }
            Some(table) => show_turning(ui, table, &mut referee.turns_itself),
            None => {}
        }
        ui.checkbox(&mut referee.shows_one_room, "Show only the party's room");
        show_settings(ui, &mut project.settings);
    });
}

fn show_turning(ui: &mut Ui, table: &Table, turns_itself: &mut bool) {
    let Some(showing) = &table.showing else {
        return;
    };
    section(ui, "Turn");
    show_turns(ui, table, showing);
    ui.horizontal(|ui| {
        if ui.checkbox(turns_itself, "Turn by itself").changed() {
            table.order(Order::TurnItself(*turns_itself));
        }
        if let Some(seconds) = showing.seconds_to_turn {
            ui.label(faded(format!("next in {}", clock(seconds.ceil()))));
        }
    });
    section(ui, "Jump to a state");
    show_jumps(ui, table, showing);
}

fn show_eras(ui: &mut Ui, design: &Design, moment: &mut Moment) {
    section(ui, "Era");
    ui.horizontal(|ui| {
        for &era in Era::ALL {
            ui.selectable_value(&mut moment.era, era, capitalised(era.name()));
        }
    });
    let links = design.layout.links.iter();
    for change in links
        .filter_map(|link| link.when.with.as_ref())
        .collect::<BTreeSet<_>>()
    {
        let mut is_made = moment.changes.remove(change);
        ui.checkbox(&mut is_made, capitalised(&change.spoken()));
        moment.changes.extend(is_made.then(|| change.clone()));
    }
}

/// A dungeon of mechanisms has no lever, and turns on the first axis alone.
fn levers(table: &Table) -> &'static [Lever] {
    &Lever::BOTH[..if table.dungeon.design.layout.has_mechanisms() {
        1
    } else {
        2
    }]
}

fn show_turns(ui: &mut Ui, table: &Table, showing: &Showing) {
    let clockwork = &showing.moment.clockwork;
    ui.label(format!(
        "Down is {}: {}.",
        clockwork.stance.down,
        clockwork.stance.down.title()
    ));
    ui.horizontal(|ui| {
        for &lever in levers(table) {
            let is_on_axis = clockwork.stance.is_crossing() || lever == clockwork.axis;
            let is_free = clockwork.is_resting() && showing.jumping_to.is_none();
            let button = ui.add_enabled(
                is_on_axis && is_free,
                Button::new(format!("Turn, lever {}", lever.name())),
            );
            let button = button.on_hover_text(format!(
                "Down will be {}",
                clockwork.stance.next(lever).down
            ));
            if button
                .on_disabled_hover_text(
                    "It must be at rest, and the axis changes only while down is -y or +y",
                )
                .clicked()
            {
                table.order(Order::Turn(lever));
            }
        }
    });
}

fn show_jumps(ui: &mut Ui, table: &Table, showing: &Showing) {
    let here = showing
        .jumping_to
        .unwrap_or(showing.moment.clockwork.stance);
    let jump = |ui: &mut Ui, label: &str, stance: Stance| {
        let button = ui.add(
            Button::new(label)
                .selected(stance == here)
                .min_size((34.0, 0.0).into()),
        );
        if button
            .on_hover_text(capitalised(&stance.to_string()))
            .clicked()
        {
            table.order(Order::Jump(stance));
        }
    };
    jump(ui, "As it is found", Stance::OPENING);
    for &lever in levers(table) {
        ui.horizontal(|ui| {
            for (_, stance) in Stance::tour().skip(1).filter(|stop| stop.0 == lever) {
                jump(ui, stance.down.name(), stance);
            }
            ui.label(faded(format!("lever {}", lever.name())));
        });
    }
    ui.label(faded(
        "The first jump to a state hurries through the turns that lead there.",
    ));
}

fn show_settings(ui: &mut Ui, settings: &mut Settings) {
    ui.spacing_mut().slider_width = 96.0;
    section(ui, "Timing");
    slider(ui, &mut settings.turn_seconds, "A turn takes", " s");
    slider(ui, &mut settings.rest_seconds, "Between turns", " s");
    section(ui, "Sand and water");
    slider(ui, &mut settings.friction_percent, "Friction", "%");
    slider(ui, &mut settings.sand_percent, "Sand", "%");
    slider(ui, &mut settings.water_percent, "Water", "%");
    ui.label(faded(
        "A new amount is laid level, until the next turn heaps it.",
    ));
}

pub(super) fn show_scrubber(
    mut sheet: ResMut<Sheet>,
    referee: Res<Referee>,
    mut wanted: Local<Option<f32>>,
) {
    let Some((table, showing)) =
        (referee.shown()).filter(|(table, _)| !table.dungeon.design.layout.temporal)
    else {
        return;
    };
    Panel::bottom("scrubber").show(&mut sheet, |ui| {
        ui.add_space(4.0);
        ui.add_enabled_ui(showing.jumping_to.is_none(), |ui| {
            ui.horizontal(|ui| {
                let pause = Button::new(if showing.is_paused { "Play" } else { "Pause" })
                    .min_size((52.0, 0.0).into());
                if ui.add(pause).clicked() {
                    table.order(Order::Pause(!showing.is_paused));
                }
                let clockwork = &showing.moment.clockwork;
                let [from, to] = showing
                    .turn
                    .unwrap_or([clockwork.stance.down, clockwork.next().down]);
                let label = ui.label("Scrub");
                ui.spacing_mut().slider_width = (ui.available_width() - 150.0).max(40.0);
                // The handle stays under the pointer until the physics thread has taken the order.
                let mut share = wanted.unwrap_or(showing.share);
                let bar = ui
                    .add(
                        Slider::new(&mut share, 0.0..=1.0)
                            .show_value(false)
                            .trailing_fill(true),
                    )
                    .labelled_by(label.id);
                if bar.changed() {
                    table.order(Order::Scrub(share));
                }
                *wanted = bar.dragged().then_some(share);
                ui.label(format!(
                    "{from} to {to}, {:.0}%",
                    showing.moment.share * 100.0
                ));
            });
        });
    });
}
