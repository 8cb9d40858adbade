//! A sweep: one metric, plotted against one setting.

use std::ops::ControlFlow;

use bevy::prelude::*;
use bevy_egui::egui::{CentralPanel, Color32, Ui};
use egui_plot::{FilledArea, Line, Points, VLine};
use tumbletide_island::{
    SETTINGS, Setting,
    survey::{Measures, Metric},
};

use super::{Basis, bins::mean, pick_metric, still_plot};
use crate::{
    game::{
        Unready,
        ui::{
            theme::{RED_INK, SEA_INK},
            widgets::faded,
        },
    },
    studio::{
        Job, Library, Pane, Panels, Project, Sheet, Tab,
        island::{Made, slider},
        job::JobSender,
        widgets::pick,
    },
};

const MOST_STOPS: u32 = 21;
/// At each stop (a value of the setting) the sweep makes this many islands, or fewer if they are
/// large.
const ISLANDS: u64 = 300;
const ROOMS_AT_A_STOP: u64 = 60_000;
const FEWEST_ISLANDS: u64 = 3;

pub(super) fn plugin(app: &mut App) {
    let setting = Setting::named("wall_wear").expect("it is in the table");
    app.insert_resource(Sweep {
        metric: Metric::Loops,
        span: Span::of(setting),
        asked: None,
        job: default(),
        stops: Vec::new(),
    });
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Sweep))
            .in_set(Pane::Middle),
    );
}

#[derive(Resource)]
struct Sweep {
    metric: Metric,
    span: Span,
    asked: Option<(Basis, Span)>,
    job: Job<Vec<Stop>>,
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub setting: &'static Setting,
    ends: [f64; 2],
}

/// A value of the setting, and its islands.
type Stop = (f64, Vec<Measures>);

impl Span {
    /// The setting's default span. It leaves out the top of a logarithmic range, which is seldom
    /// wanted and may be slow.
    pub fn of(setting: &'static Setting) -> Self {
        let (low, high) = (*setting.range.start(), *setting.range.end());
        Self {
            setting,
            ends: [
                low,
                if setting.is_logarithmic() {
                    high.min((low + 1.0) * 20.0)
                } else {
                    high
                },
            ],
        }
    }

    pub fn values(self, stops: u32) -> Vec<f64> {
        let [low, high] = [
            self.ends[0].min(self.ends[1]),
            self.ends[0].max(self.ends[1]),
        ];
        let value = |stop| {
            self.setting
                .snap(low + (high - low) * f64::from(stop) / f64::from(stops - 1))
        };
        let mut values: Vec<_> = (0..stops).map(value).collect();
        values.dedup();
        values
    }
}

fn show(
    (mut sheet, mut sweep, mut project): (ResMut<Sheet>, ResMut<Sweep>, ResMut<Project>),
    (library, made, mut unready): (Res<Library>, Res<Made>, ResMut<Unready>),
) {
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        sweep.show_controls(ui);
        sweep.follow(Basis::of(&project, &library));
        let setting = sweep.span.setting;
        let is_locked = setting.stage.is_some_and(|stage| project.is_locked(stage));
        let hint = if is_locked { "The setting is locked." } else { "Click to take a value." };
        ui.label(faded(format!("The line is the mean of up to {ISLANDS} islands, and the band holds the middle 80% of them. {hint}")));
        if let Some(value) = sweep.plot(ui, (setting.get)(&made.recipe.inputs.settings)).filter(|_| !is_locked) {
            project.config.changes.put(setting, value);
        }
    });
    unready.0 |= sweep.job.is_running();
}

impl Sweep {
    fn show_controls(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            pick_metric(ui, "Plot", &mut self.metric);
            let mut setting = self.span.setting;
            pick(ui, "against", &mut setting, SETTINGS, |setting| {
                setting.name
            })
            .on_hover_text(self.span.setting.meaning);
            if setting != self.span.setting {
                (self.span, self.stops) = (Span::of(setting), Vec::new());
            }
            self.job.show(ui);
            if !self.job.is_running()
                && self.stops.len() < self.span.values(MOST_STOPS).len()
                && ui.button("Run again").clicked()
            {
                self.asked = None;
            }
        });
        ui.horizontal(|ui| {
            for (label, end) in ["from", "to"].into_iter().zip(&mut self.span.ends) {
                let label = ui.label(label);
                ui.add(slider(self.span.setting, end)).labelled_by(label.id);
            }
        });
    }

    fn follow(&mut self, mut basis: Basis) {
        let span = self.span;
        basis.config.changes.remove(span.setting);
        if self.asked.replace((basis.clone(), span)) != self.asked {
            self.job
                .start(async move |post| _ = run(&basis, span, post).await);
        }
        if let Some(stops) = self.job.take() {
            self.stops = stops;
        }
    }

    /// Gives the value that was clicked.
    fn plot(&self, ui: &mut Ui, present: f64) -> Option<f64> {
        let (metric, setting) = (self.metric, self.span.setting);
        let means: Vec<_> = self
            .stops
            .iter()
            .map(|(value, islands)| [*value, mean(metric, islands)])
            .collect();
        let quantile = |share: f64| -> Vec<f64> {
            let at_stop = |(_, islands): &Stop| {
                let mut values: Vec<_> = islands.iter().map(|measures| measures[metric]).collect();
                let rank = ((islands.len() - 1) as f64 * share).round() as usize;
                *values.select_nth_unstable_by(rank, f64::total_cmp).1
            };
            self.stops.iter().map(at_stop).collect()
        };
        let values: Vec<_> = means.iter().map(|point| point[0]).collect();
        let plot = still_plot("sweep")
            .x_axis_label(format!("{} ({})", setting.name, setting.unit))
            .y_axis_label(metric.name());
        let plot = plot
            .include_x(self.span.ends[0])
            .include_x(self.span.ends[1])
            .include_y(0.0)
            .show(ui, |plot| {
                if values.len() > 1 {
                    let band = FilledArea::new("", &values, &quantile(0.1), &quantile(0.9));
                    plot.add(
                        band.fill_color(Color32::WHITE.lerp_to_gamma(SEA_INK, 0.25))
                            .allow_hover(false),
                    );
                }
                plot.line(
                    Line::new("", means.clone())
                        .color(SEA_INK)
                        .width(2.5)
                        .allow_hover(false),
                );
                plot.points(
                    Points::new("", means.clone())
                        .color(SEA_INK)
                        .radius(3.5)
                        .allow_hover(false),
                );
                plot.vline(VLine::new("", present).color(RED_INK));
                plot.pointer_coordinate()
            });
        let gap = |point: &&[f64; 2]| {
            plot.inner
                .map_or(0.0, |pointer| (point[0] - pointer.x).abs())
        };
        let &[value, mean] = means.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let words = format!("{} {value}: mean {metric} {mean:.2}", setting.name);
        plot.response
            .on_hover_text_at_pointer(words)
            .clicked()
            .then_some(value)
    }
}

/// A value that the other settings refuse gets no stop.
async fn run(basis: &Basis, span: Span, post: &JobSender<Vec<Stop>>) -> ControlFlow<()> {
    let (values, mut stops) = (span.values(MOST_STOPS), Vec::new());
    for (index, &value) in values.iter().enumerate() {
        let mut basis = basis.clone();
        basis.config.changes.put(span.setting, value);
        let Some(mut census) = basis.census(ISLANDS) else {
            continue;
        };
        census.count = (ROOMS_AT_A_STOP / u64::from(census.recipe.inputs.usual_rooms()))
            .clamp(FEWEST_ISLANDS, ISLANDS);
        let mut islands = Vec::new();
        for (_, measures) in census.measures() {
            islands.push(measures);
            post.progress(index as f32 / values.len() as f32).await?;
        }
        stops.push((value, islands));
        post.send(stops.clone());
    }
    ControlFlow::Continue(())
}
