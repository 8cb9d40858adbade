//! Runs the survey, and lays its charts out.

use std::time::Duration;

use bevy::platform::time::Instant;

use bevy::prelude::*;
use bevy_egui::egui::{Button, CentralPanel, DragValue, Panel, Ui};
use tumbletide_island::survey::{Measures, Metric};
use tumbletide_tables::counted;

use super::{Compared, heat_map, histograms};
use crate::{
    game::{Unready, ui::widgets::faded},
    studio::{
        Job, Library, Notice, Pane, Panels, Project, Sheet, Tab,
        island::Made,
        survey::{Basis, pick_metric},
    },
};

const USUAL_ISLANDS: u64 = 2000;
const MOST_ISLANDS: u64 = 50_000;
/// How often a survey shows what it has so far.
const SHOW_EVERY: Duration = Duration::from_millis(80);

pub(in crate::studio::survey) fn plugin(app: &mut App) {
    app.insert_resource(Range {
        across: Metric::Loops,
        up: Metric::Path,
        count: USUAL_ISLANDS,
        asked: None,
        job: Job::default(),
        sample: None,
        pinned: None,
        cells_opened: 0,
    });
    app.add_systems(
        Panels,
        (follow, show)
            .chain()
            .run_if(resource_equals(Tab::Range))
            .in_set(Pane::Middle),
    );
}

#[derive(Resource)]
struct Range {
    across: Metric,
    up: Metric,
    count: u64,
    /// What the last job was for.
    asked: Option<(Basis, u64)>,
    job: Job<Sample>,
    sample: Option<Sample>,
    pinned: Option<Sample>,
    /// So that a second click on a cell opens another of its islands.
    cells_opened: usize,
}

/// The islands of seeds 0, 1, 2 and so on.
#[derive(Clone)]
struct Sample {
    basis: Basis,
    islands: Vec<Measures>,
}

fn follow(
    project: Res<Project>,
    library: Res<Library>,
    mut range: ResMut<Range>,
    mut unready: ResMut<Unready>,
) {
    let news = range.job.take();
    // Let a job report once before restarting it, or a steady drag would cancel every job.
    let may_restart = news.is_some() || !range.job.is_running();
    range.sample = news.or(range.sample.take());
    let (basis, count) = (Basis::of(&project, &library), range.count);
    if may_restart
        && range.asked.replace((basis.clone(), count)) != range.asked
        && let Some(census) = basis.census(count)
    {
        range.job.start(async move |post| {
            let (mut sample, mut shown) = (
                Sample {
                    basis,
                    islands: Vec::new(),
                },
                Instant::now(),
            );
            for (_, measures) in census.measures() {
                sample.islands.push(measures);
                if shown.elapsed() > SHOW_EVERY {
                    shown = Instant::now();
                    post.send(sample.clone());
                }
                if post
                    .progress(sample.islands.len() as f32 / count as f32)
                    .await
                    .is_break()
                {
                    return;
                }
            }
            post.send(sample);
        });
    }
    unready.0 |= range.job.is_running();
}

fn show(
    (mut sheet, made): (ResMut<Sheet>, Res<Made>),
    (mut range, mut project): (ResMut<Range>, ResMut<Project>),
    (mut tab, mut notice): (ResMut<Tab>, ResMut<Notice>),
) {
    let range = &mut *range;
    Panel::top("range").show(&mut sheet, |ui| range.show_controls(ui));
    let Range {
        sample,
        pinned,
        across,
        up,
        cells_opened,
        ..
    } = range;
    let [islands, pinned] = [&*sample, &*pinned]
        .map(|sample| sample.as_ref().map_or(&[][..], |sample| &sample.islands));
    let compared = Compared {
        sample: islands,
        pinned,
        own: &made.measures,
    };
    sheet.column(Panel::right("histograms"), 400.0, |ui| {
        histograms::show(ui, compared, across, up);
    });
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        let seeds = heat_map::show(ui, compared, [*across, *up]);
        if let Some(sample) = sample.as_ref().filter(|_| !seeds.is_empty()) {
            let seed = (seeds[*cells_opened % seeds.len()] as u64).into();
            *cells_opened += 1;
            sample.basis.open(seed, &mut project, &mut tab);
            notice.tell(format!(
                "Opened seed {seed}, of {} in that cell.",
                counted(seeds.len(), "island")
            ));
        }
    });
}

impl Range {
    fn show_controls(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            pick_metric(ui, "Across", &mut self.across);
            pick_metric(ui, "Up", &mut self.up);
            let count = DragValue::new(&mut self.count)
                .range(USUAL_ISLANDS..=MOST_ISLANDS)
                .speed(100);
            ui.add(count.update_while_editing(false).suffix(" islands"));
            let pin = ui.add_enabled(self.sample.is_some(), Button::new("Pin"));
            if pin
                .on_hover_text("Keep this result in red, to compare the next against")
                .clicked()
            {
                self.pinned.clone_from(&self.sample);
            }
            if self.pinned.is_some() && ui.button("Unpin").clicked() {
                self.pinned = None;
            }
            self.job.show(ui);
            let have = self
                .sample
                .as_ref()
                .map_or(0, |sample| sample.islands.len() as u64);
            let is_whole = self
                .sample
                .as_ref()
                .map(|sample| (sample.basis.clone(), have))
                == self.asked;
            if !self.job.is_running() && !is_whole && ui.button("Run again").clicked() {
                self.asked = None;
            }
        });
        let have = self
            .sample
            .as_ref()
            .map_or(0, |sample| sample.islands.len());
        let pinned = self.pinned.as_ref().map_or_else(String::new, |pinned| {
            format!(
                " Pinned, in red: {}.",
                pinned
                    .basis
                    .config
                    .to_string()
                    .trim_end()
                    .replace('\n', ", ")
            )
        });
        ui.add(
            bevy_egui::egui::Label::new(faded(format!(
                "{}. Click a cell to open one.{pinned}",
                counted(have, "island")
            )))
            .truncate(),
        );
    }
}
