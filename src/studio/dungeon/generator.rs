//! Which dungeon is open, the generator's settings, and the choice of how to look at it.

use bevy_egui::egui::{Label, Slider, TextEdit, Ui};
use tumbletide_base::{files::excerpt, seed::Seed};
use tumbletide_dungeon::generate::{Brief, Difficulty};
use tumbletide_tables::capitalised;

use super::{Referee, referee::Sight};
use crate::{
    game::ui::widgets::faded,
    studio::{
        dungeon::DungeonProject,
        widgets::{section, slider, warning},
    },
};

pub(super) fn show(ui: &mut Ui, referee: &mut Referee, project: &mut DungeonProject) {
    project.change(|project| choose(ui, project));
    match referee
        .blueprint
        .as_ref()
        .and_then(|it| it.verdict.as_ref())
    {
        Some(Ok((proof, _))) => {
            ui.label(faded(format!("Proved fair over {} states.", proof.states)));
            ui.horizontal_wrapped(|ui| {
                for (sight, label) in [
                    (Sight::Model, "Model"),
                    (Sight::States, "States"),
                    (Sight::Range, "Many seeds"),
                    (Sight::Search, "Find seeds"),
                ] {
                    ui.selectable_value(&mut referee.sight, sight, label);
                }
            });
        }
        Some(Err(breaches)) => {
            for breach in breaches {
                ui.add(Label::new(warning(breach).small()).wrap());
            }
        }
        None => {}
    }
}

fn choose(ui: &mut Ui, project: &mut DungeonProject) {
    ui.horizontal(|ui| {
        let kind = project.settings.generator.map(|brief| brief.temporal);
        for (label, wanted) in [
            ("Alchemist's", None),
            ("Tumbling", Some(false)),
            ("Temporal", Some(true)),
        ] {
            let is_open = kind == wanted && (kind.is_some() || project.file.is_none());
            if ui.selectable_label(is_open, label).clicked() && !is_open {
                project.close_file();
                project.settings.generator = wanted.map(|temporal| Brief {
                    temporal,
                    ..Brief::default()
                });
            }
        }
    });
    if let Some(brief) = &mut project.settings.generator {
        section(ui, "Generator");
        show_brief(ui, &mut project.seed, brief);
    }
}

/// The notes on the dungeons that were left, each with a way back.
pub(super) fn show_other_notes(ui: &mut Ui, project: &mut DungeonProject) {
    if project.noted.is_empty() {
        return;
    }
    section(ui, "Notes on other dungeons");
    for other in project.noted.clone().iter().rev() {
        if ui
            .button(other.title())
            .on_hover_text("Go back to it")
            .clicked()
        {
            project.go_back_to(other);
        }
        for text in other.notes.values() {
            ui.add(Label::new(faded(excerpt(text))).wrap());
        }
    }
}

fn show_brief(ui: &mut Ui, seed: &mut Option<Seed>, brief: &mut Brief) {
    ui.horizontal(|ui| {
        let (label, id) = (ui.label("Seed"), ui.id().with("typed seed"));
        let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
        let mut typed = typed.unwrap_or_else(|| seed.unwrap_or(0.into()).to_string());
        let field = ui
            .add(TextEdit::singleline(&mut typed).desired_width(140.0))
            .labelled_by(label.id);
        if field.changed() {
            *seed = typed.parse().ok().or(*seed);
        }
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        }
        if ui.button("Another").clicked() {
            *seed = Some(Seed::from_system().shortened());
        }
    });
    ui.spacing_mut().slider_width = 110.0;
    let mut rooms =
        (brief.room_count(seed.unwrap_or(0.into()))).unwrap_or(*brief.room_range().start());
    if ui
        .add(Slider::new(&mut rooms, brief.room_range()).text("Rooms"))
        .changed()
    {
        brief.rooms = Some(rooms);
    }
    if !brief.temporal {
        ui.horizontal(|ui| {
            for &it in Difficulty::ALL {
                ui.selectable_value(&mut brief.difficulty, it, capitalised(it.name()));
            }
        });
        slider(ui, &mut brief.loops_percent, "Loops", "%");
        slider(ui, &mut brief.gates_percent, "Gates", "%");
        slider(ui, &mut brief.matter_percent, "Pools", "%");
        slider(ui, &mut brief.wanderers_percent, "Wanderers", "%");
    }
}
