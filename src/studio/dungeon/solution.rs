//! The shortest solution, a step at a time. A step puts the model and the party where it ends.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Panel};
use tumbletide_dungeon::{
    plan::Moment,
    verify::{Act, Season, Step},
};
use tumbletide_rules::dungeon::turntable::Order;

use super::Referee;
use crate::{
    game::ui::widgets::faded,
    studio::{Project, Sheet, widgets::section},
};

/// One step, with buttons for its neighbours.
pub(super) fn show_stepper(
    mut sheet: ResMut<Sheet>,
    mut referee: ResMut<Referee>,
    mut project: ResMut<Project>,
) {
    let Some(steps) = steps(&referee) else { return };
    let mut chosen = None;
    Panel::top("stepper").show(&mut sheet, |ui| {
        ui.horizontal(|ui| {
            let (back, on) = (
                referee.step.and_then(|it| it.checked_sub(1)),
                referee.step.map_or(0, |it| it + 1),
            );
            for (label, to) in [
                ("Step back", back),
                ("Step on", (on < steps.len()).then_some(on)),
            ] {
                if ui.add_enabled(to.is_some(), Button::new(label)).clicked() {
                    chosen = to;
                }
            }
            let text = match referee.step {
                Some(step) => format!("{} of {}: {}", step + 1, steps.len(), steps[step].text),
                None => format!("The shortest solution has {} steps.", steps.len()),
            };
            ui.add(Label::new(text).truncate());
        });
    });
    go_to(chosen, &mut referee, &mut project);
}

/// Every step, under the dungeon's history.
pub(super) fn show_list(
    mut sheet: ResMut<Sheet>,
    mut referee: ResMut<Referee>,
    mut project: ResMut<Project>,
) {
    let Some((steps, blueprint)) = steps(&referee).zip(referee.blueprint.as_ref()) else {
        return;
    };
    let mut chosen = None;
    sheet.column(Panel::right("solution"), 330.0, |ui| {
        if let Some(history) = &blueprint.design.layout.history {
            section(ui, "History");
            ui.add(Label::new(faded(history.sentences().join(" ")).small()).wrap());
        }
        section(ui, "Shortest solution");
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, step) in steps.iter().enumerate() {
            let button = Button::selectable(
                referee.step == Some(index),
                format!("{}. {}", index + 1, step.text),
            );
            if ui.add(button.wrap()).clicked() {
                chosen = Some(index);
            }
        }
    });
    go_to(chosen, &mut referee, &mut project);
}

fn steps(referee: &Referee) -> Option<&[Step]> {
    Some(&referee.blueprint.as_ref()?.proved()?.0.solution)
}

fn go_to(index: Option<usize>, referee: &mut ResMut<Referee>, project: &mut ResMut<Project>) {
    let Some((index, steps)) = index.zip(steps(referee)) else {
        return;
    };
    let step = steps[index].clone();
    let effects = steps[..=index].iter().filter_map(|step| match &step.act {
        Act::Work(effect) => Some(effect),
        _ => None,
    });
    let moment = effects.fold(Moment::default(), Moment::after);
    match step.season {
        Season::Era(_) => referee.moment = moment,
        Season::Down(down) if !step.facts.is_empty() => {
            if let Some(table) = &referee.table {
                table.order(Order::Lay(table.dungeon.state_of(down, &step.facts).into()));
            }
        }
        Season::Down(_) if referee.stance() == Some(step.stance) => {}
        Season::Down(_) => referee.resume(Some(step.stance)),
    }
    (referee.step, project.dungeon.party) = (Some(index), step.room.0);
}
