//! Seed search: a grid of thumbnails of the islands that meet a condition.

use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::egui::{Button, CentralPanel, Key, ScrollArea, TextEdit, Ui, vec2};
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Generator, Stage,
    survey::{Condition, Metric},
};
use tumbletide_tables::counted;

use super::{Basis, Questions};
use crate::{
    game::ui::widgets::faded,
    studio::{
        Job, Library, Pane, Panels, Project, Sheet, Tab, island::Thumbnail, widgets::warning,
    },
};

/// A search ends at this many finds, or after this many seeds. The next one goes on from there.
const FINDS: usize = 24;
const MOST_SEEDS: u64 = 1_000_000;
const CARD_POINTS: f32 = 150.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Search>();
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Search))
            .in_set(Pane::Middle),
    );
}

#[derive(Resource, Default)]
struct Search {
    job: Job<Findings>,
    findings: Option<Findings>,
}

#[derive(Clone)]
struct Findings {
    basis: Basis,
    text: String,
    /// The seeds from 0 that have been looked at, and how many of them met the condition.
    seen: u64,
    met: u64,
    /// Each find's seed and thumbnail, and the values of the metrics that the condition names.
    finds: Vec<(Seed, Thumbnail, String)>,
}

fn show(
    (mut sheet, mut search, library): (ResMut<Sheet>, ResMut<Search>, Res<Library>),
    (mut project, mut tab, mut questions): (ResMut<Project>, ResMut<Tab>, ResMut<Questions>),
) {
    search.findings = search.job.take().or(search.findings.take());
    let basis = Basis::of(&project, &library);
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        search.show_controls(ui, &mut questions.condition, &basis);
        let Some(findings) = &search.findings else {
            return;
        };
        let stale = if findings.basis == basis {
            ""
        } else {
            " They are of earlier settings, which a click brings back."
        };
        let percent = findings.met as f64 * 100.0 / findings.seen.max(1) as f64;
        ui.label(format!(
            "{} in the first {} ({percent:.2}%).{stale}",
            counted(findings.met, "island"),
            counted(findings.seen, "seed")
        ));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let columns = (ui.available_width() / (CARD_POINTS + 6.0)).max(1.0) as usize;
            for row in findings.finds.chunks(columns) {
                ui.horizontal_top(|ui| {
                    for (seed, thumbnail, values) in row {
                        ui.vertical(|ui| {
                            ui.set_width(CARD_POINTS);
                            let name = format!("Seed {seed}");
                            if thumbnail
                                .card(ui, vec2(CARD_POINTS, 104.0), *seed == project.seed(), &name)
                                .clicked()
                            {
                                findings.basis.open(*seed, &mut project, &mut tab);
                            }
                            ui.label(faded(format!("{seed}: {values}")));
                        });
                    }
                });
            }
        });
    });
}

/// Shows the field for a condition on some `metrics`, and returns that when a search is asked for.
pub(in crate::studio) fn ask_condition<M: Copy + Display, T: Send + 'static>(
    ui: &mut Ui,
    (things, metrics): (&str, &[M]),
    text: &mut String,
    can_go_on: bool,
    job: &mut Job<T>,
) -> Option<Condition<M>> {
    let row = ui.horizontal(|ui| {
        let label = ui.label(format!("Find {things} where"));
        let field = ui
            .add(TextEdit::singleline(text).desired_width(400.0))
            .labelled_by(label.id);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let condition = Condition::over(metrics, text);
        let button = Button::new(if can_go_on { "Find more" } else { "Find" });
        let is_clicked = ui
            .add_enabled(condition.is_ok() && !job.is_running(), button)
            .clicked();
        job.show(ui);
        (condition, is_clicked || is_entered)
    });
    let (condition, is_asked) = row.inner;
    let names: Vec<_> = metrics.iter().map(M::to_string).collect();
    ui.label(faded(format!("Compare with < <= = != >= >, calculate with + - * /, and join with `and` or `or`. The metrics are {}.", names.join(", "))));
    if let Err(error) = &condition {
        ui.label(warning(error));
    }
    ui.separator();
    condition.ok().filter(|_| is_asked)
}

impl Search {
    fn show_controls(&mut self, ui: &mut Ui, text: &mut String, basis: &Basis) {
        let earlier = (self.findings.as_ref()).filter(|it| it.basis == *basis && it.text == *text);
        if let Some(condition) = ask_condition(
            ui,
            ("islands", Metric::ALL),
            text,
            earlier.is_some(),
            &mut self.job,
        ) {
            let (seen, met) = earlier.map_or((0, 0), |earlier| (earlier.seen, earlier.met));
            let findings = Findings {
                basis: basis.clone(),
                text: text.clone(),
                seen,
                met,
                finds: Vec::new(),
            };
            self.start(findings, condition);
        }
    }

    fn start(&mut self, mut findings: Findings, condition: Condition) {
        let Some(mut census) = findings.basis.census(MOST_SEEDS) else {
            return;
        };
        let last = condition
            .metrics()
            .map(Metric::stage)
            .max()
            .unwrap_or(Stage::Size);
        let pictured = census.recipe.clone().until(Stage::Doors);
        (census.first, census.recipe) = (findings.seen.into(), census.recipe.until(last));
        self.job.start(async move |post| {
            let (mut generator, first) = (Generator::new(), findings.seen);
            for (seed, measures) in census.measures() {
                findings.seen += 1;
                let is_met = condition.holds(&measures);
                if is_met {
                    let values: Vec<_> = condition
                        .metrics()
                        .map(|metric| format!("{metric} {}", measures[metric]))
                        .collect();
                    let thumbnail = Thumbnail::of(&generator.generate(&pictured, seed));
                    findings.finds.push((seed, thumbnail, values.join(", ")));
                    findings.met += 1;
                }
                if is_met || findings.seen.is_multiple_of(1000) {
                    post.send(findings.clone());
                }
                let done = (findings.finds.len() as f32 / FINDS as f32)
                    .max((findings.seen - first) as f32 / MOST_SEEDS as f32);
                if findings.finds.len() == FINDS || post.progress(done).await.is_break() {
                    break;
                }
            }
            post.send(findings);
        });
    }
}
