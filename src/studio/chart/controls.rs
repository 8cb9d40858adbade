//! The chart's settings, and the brush.

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Panel, TextEdit, Ui};
use tumbletide_base::seed::Seed;
use tumbletide_island::chart::{Dm, Inputs, Labels, Shown, Size};
use tumbletide_tables::counted;

use super::Plotted;
use crate::{
    game::ui::widgets::faded,
    studio::{
        Project, Sheet,
        widgets::{pick, section},
    },
};

const WIDTH_POINTS: f32 = 250.0;

#[derive(Resource)]
pub(super) struct Tools {
    pub brush: Brush,
    pub lanes: Shown,
    pub labels: Labels,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    Pointer,
    /// Paints an area with a density of islands. With `None`, it rubs areas out.
    Paint(Option<Dm>),
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            brush: Brush::Pointer,
            lanes: Shown::Legible,
            labels: Labels::Sea,
        }
    }
}

pub(super) fn show(
    (mut sheet, mut project, mut tools): (ResMut<Sheet>, ResMut<Project>, ResMut<Tools>),
    plotted: Res<Plotted>,
    mut typed: Local<String>,
) {
    let mut wanted = project.chart.clone();
    sheet.column(Panel::left("chart"), WIDTH_POINTS, |ui| {
        section(ui, "The sea");
        choose_seed(ui, &mut wanted.seed, &mut typed);
        choose_size(ui, &mut wanted.inputs);
        pick(ui, "Islands in", &mut wanted.inputs.dm, Dm::ALL, share);

        section(ui, "Brush");
        for (brush, label) in [
            (Brush::Pointer, "Click an island to open it"),
            (Brush::Paint(Some(Dm::Sparse)), "Paint a thin sea (-1)"),
            (Brush::Paint(Some(Dm::Even)), "Paint an even sea (0)"),
            (Brush::Paint(Some(Dm::Dense)), "Paint a thick sea (+1)"),
            (Brush::Paint(None), "Rub out"),
        ] {
            ui.radio_value(&mut tools.brush, brush, label);
        }

        section(ui, "Shown");
        pick(
            ui,
            "Lanes",
            &mut tools.lanes,
            Shown::ALL.iter().copied(),
            Shown::name,
        );
        pick(
            ui,
            "Labels",
            &mut tools.labels,
            Labels::ALL.iter().copied(),
            Labels::name,
        );
        if let Some(plot) = &plotted.latest {
            let (nouns, lanes) = (tools.labels.nouns(), plot.chart.lane_count());
            section(ui, plot.chart.name.as_deref().unwrap_or("Chart"));
            ui.label(counted(plot.chart.islands.len(), nouns.island));
            ui.label(format!(
                "{}, of which {} are legible",
                counted(lanes, nouns.lane),
                plot.legible.len()
            ));
            ui.label(counted(wanted.inputs.areas().len(), "area"));
            ui.label(faded(
                "A badge gives the harbour. One, two or three dots give the difficulty.",
            ));
        }
    });
    if wanted != project.chart {
        project.chart = wanted;
    }
}

fn choose_seed(ui: &mut Ui, seed: &mut Seed, typed: &mut String) {
    ui.horizontal(|ui| {
        let label = ui.label("Chart seed");
        let field = ui.add(
            TextEdit::singleline(typed)
                .char_limit(200)
                .desired_width(90.0),
        );
        if field.clone().labelled_by(label.id).changed() {
            *seed = typed.parse().unwrap_or(*seed);
        }
        if ui.button("Re-roll").clicked() {
            *seed = Seed::from_system();
        }
        if !field.has_focus() && typed.parse() != Ok(*seed) {
            *typed = seed.to_string();
        }
    });
}

fn choose_size(ui: &mut Ui, inputs: &mut Inputs) {
    let (mut columns, mut rows) = (inputs.size().columns(), inputs.size().rows());
    ui.horizontal(|ui| {
        for (name, count, most) in [
            ("Columns", &mut columns, Size::MOST.columns()),
            ("Rows", &mut rows, Size::MOST.rows()),
        ] {
            let label = ui.label(name);
            // Don't update during typing, or the first digit would shrink the chart and crop its
            // areas.
            let field = DragValue::new(count)
                .range(1..=most)
                .update_while_editing(false);
            ui.add(field).labelled_by(label.id);
        }
    });
    inputs.resize(Size::exactly(columns, rows));
}

fn share(dm: Dm) -> &'static str {
    match dm {
        Dm::Sparse => "a third of the hexes (-1)",
        Dm::Even => "half of the hexes (0)",
        Dm::Dense => "two thirds of the hexes (+1)",
    }
}
