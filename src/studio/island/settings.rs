//! The panel of the island's settings, which is built from the `SETTINGS` table.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, CollapsingHeader, DragValue, Key, Layout, Modifiers, Panel, RichText,
    ScrollArea, Slider, SliderClamping, TextEdit, Ui,
};
use tumbletide_base::seed::Seed;
use tumbletide_island::{Config, Content, Difficulty, ROOM_COUNTS, SETTINGS, Setting, Stage};

use super::Made;
use crate::{
    game::ui::{
        theme::{INK, SEA_INK},
        widgets::faded,
    },
    studio::{
        Pane, Panels, Project, Sheet, Tab,
        toolbar::action,
        widgets::{pick, warning},
    },
};

const WIDTH_POINTS: f32 = 292.0;
/// The settings that have no effect when an exact count of rooms is given.
const OVERRULED_BY_ROOMS: [&str; 2] = ["base_rooms", "size_spread"];

pub(super) fn plugin(app: &mut App) {
    let has_settings =
        |tab: Res<Tab>| !matches!(*tab, Tab::Prefabs | Tab::Tables | Tab::Dungeon | Tab::Chart);
    app.add_systems(Panels, show.run_if(has_settings).in_set(Pane::Left));
}

fn show(
    (mut sheet, mut project): (ResMut<Sheet>, ResMut<Project>),
    (made, tab): (Res<Made>, Res<Tab>),
    mut typed: Local<Option<(Seed, String)>>,
) {
    Panel::left("settings")
        .exact_size(WIDTH_POINTS)
        .resizable(false)
        .show(&mut sheet, |ui| {
            ui.add_space(4.0);
            choose_island(ui, &mut project, &mut typed, &made.recipe.content);
            if *tab != Tab::Island && !project.config.sketch.is_empty() {
                ui.horizontal(|ui| {
                    ui.label(warning("Every island keeps the sketch."));
                    if ui.button("Lift all").clicked() {
                        project.config.sketch = default();
                    }
                });
            }
            ui.separator();
            let (zone, difficulty) = project.config.names();
            let defaults = made.recipe.content.settings_in(&zone, difficulty);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().slider_width = 165.0;
                for group in SETTINGS.chunk_by(|a, b| a.stage == b.stage) {
                    let stage = group[0].stage;
                    let is_locked = stage.is_some_and(|stage| project.is_locked(stage));
                    let title = stage.map_or("Play".to_owned(), Stage::title)
                        + if is_locked { " (locked)" } else { "" };
                    let header = CollapsingHeader::new(RichText::new(title).size(15.0))
                        .id_salt(stage)
                        .default_open(true);
                    header.show_unindented(ui, |ui| {
                        ui.add_enabled_ui(!is_locked, |ui| {
                            if stage == Some(Stage::Difficulty) {
                                exact_rooms(
                                    ui,
                                    &mut project.config,
                                    made.island.rooms.len() as u32,
                                );
                            }
                            for setting in group {
                                let is_idle = project.config.rooms.is_some()
                                    && OVERRULED_BY_ROOMS.contains(&setting.name);
                                let default = (setting.get)(&defaults);
                                ui.add_enabled_ui(!is_idle, |ui| {
                                    control(ui, setting, default, &mut project.config);
                                });
                            }
                        });
                    });
                }
            });
            // The warning floats at the foot, so that it never shifts a slider that is being
            // dragged.
            if let Some(refusal) = made.refusal() {
                let foot = ui.max_rect().left_bottom();
                crate::studio::widgets::flag(ui, foot, WIDTH_POINTS - 30.0, warning(refusal));
            }
        });
}

/// `typed` is a word that was given as the seed, with the number that it came to.
fn choose_island(
    ui: &mut Ui,
    project: &mut Project,
    typed: &mut Option<(Seed, String)>,
    content: &Content,
) {
    let is_free = project.locked.is_none();
    ui.horizontal(|ui| {
        let label = ui.label("Seed");
        typed.take_if(|(seed, _)| *seed != project.seed());
        let (seed, text) =
            typed.get_or_insert_with(|| (project.seed(), project.seed().to_string()));
        let field = ui.add_enabled(
            is_free,
            TextEdit::singleline(text)
                .char_limit(200)
                .desired_width(160.0),
        );
        if let (true, Ok(wanted)) = (field.labelled_by(label.id).changed(), text.parse()) {
            *seed = wanted;
            project.go_to(wanted);
        }
        if action(
            ui,
            "Re-roll",
            !project.is_locked(Stage::Decoration),
            &[(Modifiers::NONE, Key::R)],
        ) {
            project.reroll(Seed::from_system());
        }
    });
    ui.add_enabled_ui(is_free, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = 60.0;
            let (mut zone, mut difficulty) = project.config.names();
            pick(ui, "Zone", &mut zone, content.zone_names(), |zone| {
                zone.to_string()
            });
            pick(
                ui,
                "Difficulty",
                &mut difficulty,
                Difficulty::ALL.iter().copied(),
                Difficulty::name,
            );
            (project.config.zone, project.config.difficulty) = (Some(zone), Some(difficulty));
        });
    });
}

fn exact_rooms(ui: &mut Ui, config: &mut Config, present: u32) {
    ui.horizontal(|ui| {
        let mut is_exact = config.rooms.is_some();
        ui.checkbox(&mut is_exact, "rooms")
            .on_hover_text("Exactly this many, whatever the factors give");
        let mut rooms = config
            .rooms
            .unwrap_or(present)
            .clamp(*ROOM_COUNTS.start(), *ROOM_COUNTS.end());
        let number = DragValue::new(&mut rooms)
            .range(ROOM_COUNTS)
            .update_while_editing(false);
        ui.add_enabled(is_exact, number.prefix("exactly "));
        ui.label(faded(format!(
            "{} to {}",
            ROOM_COUNTS.start(),
            ROOM_COUNTS.end()
        )));
        config.rooms = is_exact.then_some(rooms);
    });
    ui.add_space(4.0);
}

fn control(ui: &mut Ui, setting: &'static Setting, default: f64, config: &mut Config) {
    let changed = config
        .changes
        .iter()
        .find(|&(changed, _)| changed == setting);
    let mut value = changed.map_or(default, |(_, value)| value);
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = ui.horizontal(|ui| {
        let name = ui.label(RichText::new(setting.name).color(if changed.is_some() {
            SEA_INK
        } else {
            INK
        }));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let reset = Button::new(faded(format!("default {default}")))
                .small()
                .frame(changed.is_some());
            if ui
                .add(reset)
                .on_hover_text("Go back to the default")
                .clicked()
            {
                config.changes.remove(setting);
            }
            ui.label(faded(format!(
                "{} to {},",
                setting.range.start(),
                setting.range.end()
            )));
        });
        name.id
    });
    if ui
        .add(slider(setting, &mut value))
        .labelled_by(name.inner)
        .changed()
    {
        config.changes.put(setting, value);
        if (setting.snap(value) - default).abs() < f64::EPSILON {
            config.changes.remove(setting);
        }
    }
    ui.label(faded(setting.meaning));
    ui.add_space(7.0);
}

pub(in crate::studio) fn slider<'a>(setting: &Setting, value: &'a mut f64) -> Slider<'a> {
    let slider = Slider::new(value, setting.range.clone())
        .clamping(SliderClamping::Edits)
        .logarithmic(setting.is_logarithmic())
        .update_while_editing(false)
        .trailing_fill(true)
        .suffix(format!(" {}", setting.unit));
    if setting.is_whole {
        slider.integer()
    } else {
        slider.max_decimals(3)
    }
}
