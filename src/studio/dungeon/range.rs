//! The expressive range (the spread of metrics over many seeds) of the dungeon generator, in the
//! same plots as islands have.

use std::{sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use bevy_egui::egui::{Button, CentralPanel, Panel};
use tumbletide_base::seed::Seed;
use tumbletide_dungeon::{
    Settings,
    generate::{Brief, Kit, Unmakeable},
    metrics::{Measures, Metric},
    verify::prove,
};
use tumbletide_tables::counted;

use super::{Referee, referee::Sight};
use crate::{
    game::{Unready, ui::widgets::faded},
    studio::{
        Job, Library, Notice, Project, Sheet,
        job::JobSender,
        survey::{
            pick_metric,
            range::{Compared, heat_map, histograms},
        },
    },
};

const DUNGEONS: u64 = 1000;
const SHOW_EVERY: Duration = Duration::from_millis(80);

#[derive(Resource)]
pub(super) struct Range {
    metrics: [Metric; 2],
    /// What the last job was for.
    asked: Option<(Brief, Arc<Kit>)>,
    job: Job<(Vec<Seed>, Vec<Measures>)>,
    /// The seed of each in `sample`. One that can't meet the pins is left out.
    seeds: Vec<Seed>,
    sample: Vec<Measures>,
    pinned: Vec<Measures>,
    /// So that a second click on a cell opens another of its dungeons.
    cells_opened: usize,
}

impl Default for Range {
    fn default() -> Self {
        Self {
            metrics: [Metric::Walks, Metric::Loops],
            asked: None,
            job: default(),
            seeds: Vec::new(),
            sample: Vec::new(),
            pinned: Vec::new(),
            cells_opened: 0,
        }
    }
}

pub(super) fn follow(
    (project, library): (Res<Project>, Res<Library>),
    (mut referee, mut range): (ResMut<Referee>, ResMut<Range>),
    mut unready: ResMut<Unready>,
) {
    let news = range.job.take();
    // Let a job report once before restarting it, or a steady drag would cancel every job.
    let may_restart = news.is_some() || !range.job.is_running();
    if let Some(sample) = news {
        (range.seeds, range.sample) = sample;
    }
    let brief = project.dungeon.settings.generator.unwrap_or_default();
    if let Ok(kit) = referee.kits.of(&library.assets)
        && may_restart
        && !(range.asked.as_ref())
            .is_some_and(|asked| asked.0 == brief && Arc::ptr_eq(&asked.1, &kit))
    {
        range.asked = Some((brief, kit.clone()));
        range
            .job
            .start(async move |post| measure(&kit, brief, post).await);
    }
    unready.0 |= range.job.is_running();
}

/// Stops at the first dungeon that is unfair, which only a user's own prefabs can bring about.
async fn measure(kit: &Kit, brief: Brief, post: &JobSender<(Vec<Seed>, Vec<Measures>)>) {
    let (mut sample, mut shown) = ((Vec::new(), Vec::new()), Instant::now());
    for seed in 0..DUNGEONS {
        let design = match kit.generate(seed.into(), Settings::asking(brief)) {
            Err(Unmakeable::Pin { .. })
                if post
                    .progress(seed as f32 / DUNGEONS as f32)
                    .await
                    .is_continue() =>
            {
                continue;
            }
            made => made.ok(),
        };
        let measures = design.and_then(|design| Some(Measures::of(&design, &prove(&design).ok()?)));
        sample.extend(measures.map(|it| (Seed::from(seed), it)));
        if measures.is_none()
            || post
                .progress(seed as f32 / DUNGEONS as f32)
                .await
                .is_break()
        {
            break;
        } else if shown.elapsed() > SHOW_EVERY {
            shown = Instant::now();
            post.send(sample.clone());
        }
    }
    post.send(sample);
}

pub(super) fn show(
    mut sheet: ResMut<Sheet>,
    (mut referee, mut range): (ResMut<Referee>, ResMut<Range>),
    (mut project, mut notice): (ResMut<Project>, ResMut<Notice>),
) {
    let Some(&(_, own)) = referee.blueprint.as_ref().and_then(|it| it.proved()) else {
        return;
    };
    let range = &mut *range;
    let [across, up] = &mut range.metrics;
    Panel::top("dungeon range").show(&mut sheet, |ui| {
        ui.horizontal(|ui| {
            pick_metric(ui, "Across", across);
            pick_metric(ui, "Up", up);
            if ui
                .add_enabled(!range.sample.is_empty(), Button::new("Pin"))
                .clicked()
            {
                range.pinned.clone_from(&range.sample);
            }
            if !range.pinned.is_empty() && ui.button("Unpin").clicked() {
                range.pinned.clear();
            }
            range.job.show(ui);
            let is_cut_short = !range.job.is_running() && (range.sample.len() as u64) < DUNGEONS;
            if is_cut_short && ui.button("Run again").clicked() {
                range.asked = None;
            }
            ui.label(faded(format!(
                "{}. Click a cell to open one.",
                counted(range.sample.len(), "dungeon")
            )));
        });
    });
    let compared = Compared {
        sample: &range.sample,
        pinned: &range.pinned,
        own: &own,
    };
    sheet.column(Panel::right("histograms"), 400.0, |ui| {
        histograms::show(ui, compared, across, up);
    });
    let places = CentralPanel::default_margins()
        .show(&mut sheet, |ui| {
            heat_map::show(ui, compared, [*across, *up])
        })
        .inner;
    if let Some((brief, _)) = range.asked.as_ref().filter(|_| !places.is_empty()) {
        let seed = range.seeds[places[range.cells_opened % places.len()]];
        range.cells_opened += 1;
        project.dungeon.open_seed(seed, *brief);
        referee.sight = Sight::States;
        notice.tell(format!(
            "Opened seed {seed}, of {} in that cell.",
            counted(places.len(), "dungeon")
        ));
    }
}
