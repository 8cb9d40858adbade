//! A heat map of how many islands or dungeons have each pair of values of two metrics.

use bevy_egui::egui::{Color32, StrokeKind, Ui};
use egui_plot::{AxisHints, PlotPoint};
use tumbletide_tables::counted;

use super::Compared;
use crate::{
    game::ui::theme::{INK, RED_INK, SEA_INK},
    studio::survey::{Gauge, still_plot},
};

const FAINTEST: Color32 = Color32::from_rgb(214, 232, 226);
const DEEPEST: Color32 = Color32::from_rgb(8, 40, 70);

/// Gives the places in the sample of those in the cell that was clicked, if one was.
pub(in crate::studio) fn show<G: Gauge>(
    ui: &mut Ui,
    compared: Compared<G>,
    metrics: [G; 2],
) -> Vec<usize> {
    let [across, up] = metrics.map(|metric| compared.bins(metric));
    let cell_of = |measures: &G::Measures| up.of(measures) * across.count + across.of(measures);
    let [counts, pinned] = [compared.sample, compared.pinned].map(|sample| {
        let mut counts = vec![0_u32; across.count * up.count];
        for measures in sample {
            counts[cell_of(measures)] += 1;
        }
        counts
    });
    let plot = still_plot("heat map")
        .custom_x_axes(vec![
            AxisHints::new_x()
                .label(metrics[0].title())
                .label_spacing(24.0..=28.0),
        ])
        .y_axis_label(metrics[1].title());
    let plot = plot.show_grid(false).show(ui, |plot| {
        plot.set_plot_bounds_x(across.edge(0)..=across.edge(across.count));
        plot.set_plot_bounds_y(up.edge(0)..=up.edge(up.count));
    });
    let (painter, transform) = (ui.painter_at(*plot.transform.frame()), plot.transform);
    let rect = |cell: usize| {
        let corner = |step| {
            PlotPoint::new(
                across.edge(cell % across.count + step),
                up.edge(cell / across.count + step),
            )
        };
        transform.rect_from_values(&corner(0), &corner(1))
    };
    // Strength goes by the square root of the count, so that rare cells still differ.
    let strengths = |counts: &[u32]| -> Vec<(usize, f32)> {
        let most = counts.iter().copied().max().unwrap_or(1) as f32;
        let filled = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        filled
            .map(|(cell, &count)| (cell, (count as f32 / most).sqrt()))
            .collect()
    };
    for (cell, strength) in strengths(&counts) {
        let colour = FAINTEST
            .lerp_to_gamma(SEA_INK, (strength * 1.4).min(1.0))
            .lerp_to_gamma(DEEPEST, (strength * 3.0 - 2.0).max(0.0));
        painter.rect_filled(rect(cell).shrink(0.5), 0, colour);
    }
    for (cell, strength) in strengths(&pinned) {
        let radius = rect(cell).size().min_elem().min(30.0) * 0.42 * strength;
        painter.circle(
            rect(cell).center(),
            radius.max(1.2),
            RED_INK,
            (radius.min(4.0) / 4.0, Color32::WHITE),
        );
    }
    let [own_x, own_y] = metrics.map(|metric| metric.read(compared.own));
    let own = transform.position_from_point(&PlotPoint::new(own_x, own_y));
    painter.circle_stroke(own, 7.0, (4.0, INK));
    painter.circle_stroke(own, 7.0, (2.0, Color32::GOLD));

    let point = plot
        .response
        .hover_pos()
        .map(|at| transform.value_from_position(at));
    let Some((column, row)) = point.and_then(|point| across.at(point.x).zip(up.at(point.y))) else {
        return Vec::new();
    };
    let cell = row * across.count + column;
    painter.rect_stroke(rect(cell), 0, (1.5, INK), StrokeKind::Inside);
    let was = if compared.pinned.is_empty() {
        String::new()
    } else {
        format!(" (pinned: {})", pinned[cell])
    };
    let words = format!(
        "{}, {}\n{}{was}",
        across.label(column),
        up.label(row),
        counted(counts[cell], G::THING)
    );
    let is_clicked = plot.response.on_hover_text_at_pointer(words).clicked();
    let inside = (0..)
        .zip(compared.sample)
        .filter(|(_, measures)| is_clicked && cell_of(measures) == cell);
    inside.map(|(place, _)| place).collect()
}
