//! A small histogram of every metric.

use bevy_egui::egui::{Grid, RichText, Ui};
use egui_plot::{Bar, BarChart, Line, VLine};

use super::Compared;
use crate::{
    game::ui::{
        theme::{FADED_INK, INK, RED_INK, SEA_INK},
        widgets::faded,
    },
    studio::survey::{Gauge, bins::mean, still_plot},
};

const COLUMNS: usize = 3;
const WIDTH_POINTS: f32 = 118.0;

/// A click puts a metric on the heat map.
pub(in crate::studio) fn show<G: Gauge>(
    ui: &mut Ui,
    compared: Compared<G>,
    across: &mut G,
    up: &mut G,
) {
    Grid::new("histograms").spacing([8.0, 4.0]).show(ui, |ui| {
        for row in G::EACH.chunks(COLUMNS) {
            for &metric in row {
                let plot = ui.vertical(|ui| histogram(ui, compared, metric)).inner;
                let plot = plot.on_hover_text(format!(
                    "{}\nClick for the heat map's across, and right-click for its up.",
                    metric.explanation()
                ));
                if plot.clicked() {
                    *across = metric;
                } else if plot.secondary_clicked() {
                    *up = metric;
                }
            }
            ui.end_row();
        }
    });
}

fn histogram<G: Gauge>(ui: &mut Ui, compared: Compared<G>, metric: G) -> bevy_egui::egui::Response {
    let bins = compared.bins(metric);
    ui.set_width(WIDTH_POINTS);
    ui.spacing_mut().item_spacing = (4.0, 0.0).into();
    ui.spacing_mut().interact_size.y = 0.0;
    ui.label(RichText::new(metric.title()).color(INK));
    ui.horizontal(|ui| {
        let figure = |sample| match mean(metric, sample) {
            mean @ ..100.0 => format!("{mean:.2}"),
            mean => format!("{mean:.0}"),
        };
        ui.label(faded(format!("mean {}", figure(compared.sample))).color(SEA_INK));
        if !compared.pinned.is_empty() {
            ui.label(faded(figure(compared.pinned)).color(RED_INK));
        }
    });
    let width = bins.edge(1) - bins.edge(0);
    let bar = |(bin, share)| {
        Bar::new(bins.edge(bin) + width / 2.0, share)
            .width(width * 0.9)
            .fill(SEA_INK)
            .stroke((0.0, SEA_INK))
    };
    let bars = bins
        .shares(compared.sample)
        .into_iter()
        .enumerate()
        .map(bar)
        .collect();
    let steps = bins.shares(compared.pinned).into_iter().enumerate();
    let steps: Vec<_> = steps
        .flat_map(|(bin, share)| [[bins.edge(bin), share], [bins.edge(bin + 1), share]])
        .collect();
    let plot = still_plot(metric.title())
        .min_size((10.0, 10.0).into())
        .width(WIDTH_POINTS)
        .height(54.0)
        .show_axes(false)
        .show_grid(false);
    // Pad the axis, so that a metric with one value gets a narrow bar that does not fill the plot.
    let spare = (7.0 - bins.count as f64).max(0.0) / 2.0 / metric.parts_per_unit();
    let plot = plot
        .include_x(bins.edge(0) - spare)
        .include_x(bins.edge(bins.count) + spare);
    let plot = plot.include_y(0.0).show(ui, |plot| {
        plot.bar_chart(BarChart::new("", bars).allow_hover(false));
        if !compared.pinned.is_empty() {
            plot.line(
                Line::new("", steps)
                    .color(RED_INK)
                    .width(1.5)
                    .allow_hover(false),
            );
        }
        plot.vline(
            VLine::new("", metric.read(compared.own))
                .color(bevy_egui::egui::Color32::GOLD)
                .width(1.5),
        );
    });
    ui.vertical_centered(|ui| {
        ui.label(
            RichText::new(bins.values(0..bins.count))
                .size(10.5)
                .color(FADED_INK),
        )
    });
    plot.response
}
