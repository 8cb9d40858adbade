//! Seed search: a sheet of the dungeons that meet a condition.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{CentralPanel, Label, ScrollArea, Ui, vec2};
use tumbletide_base::seed::Seed;
use tumbletide_dungeon::{
    Design, Settings,
    generate::{Brief, Kit},
    metrics::{Measures, Metric},
    plan::Purpose,
    verify::{Proof, prove},
};
use tumbletide_island::survey::Condition;
use tumbletide_tables::counted;

use super::{Referee, referee::Sight, states};
use crate::{
    game::ui::widgets::faded,
    studio::{
        Job, Library, Project, Sheet,
        job::JobSender,
        survey::{Questions, ask_condition},
        widgets::card,
    },
};

/// A search ends at this many finds, or after this many seeds. The next one goes on from there.
const FINDS: usize = 12;
const MOST_SEEDS: u64 = 20_000;
const CARD_POINTS: f32 = 230.0;

#[derive(Resource, Default)]
pub(super) struct Search {
    job: Job<Findings>,
    findings: Option<Findings>,
}

#[derive(Clone)]
struct Findings {
    brief: Brief,
    text: String,
    /// The seeds from 0 that have been looked at, and how many of them met the condition.
    seen: u64,
    met: u64,
    finds: Vec<Arc<Find>>,
}

struct Find {
    design: Design,
    proof: Proof,
    /// The values of the metrics that the condition names, and the puzzles.
    caption: String,
}

pub(super) fn show(
    (mut sheet, mut search, library): (ResMut<Sheet>, ResMut<Search>, Res<Library>),
    (mut project, mut referee, mut questions): (
        ResMut<Project>,
        ResMut<Referee>,
        ResMut<Questions>,
    ),
) {
    let Search { job, findings } = &mut *search;
    *findings = job.take().or(findings.take());
    let (project, text) = (&mut project.dungeon, &mut questions.dungeon_condition);
    let brief = project.settings.generator.unwrap_or_default();
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        let earlier = findings
            .as_ref()
            .filter(|it| it.brief == brief && it.text == *text);
        if let Some(condition) =
            ask_condition(ui, ("dungeons", Metric::ALL), text, earlier.is_some(), job)
            && let Ok(kit) = referee.kits.of(&library.assets)
        {
            let (seen, met) = earlier.map_or((0, 0), |it| (it.seen, it.met));
            let findings = Findings {
                brief,
                text: text.clone(),
                seen,
                met,
                finds: Vec::new(),
            };
            job.start(async move |post| findings.go_on(&kit, &condition, post).await);
        }
        if let Some(findings) = findings
            && let Some(seed) = findings.show(ui, project.seed)
        {
            project.open_seed(seed, findings.brief);
            referee.sight = Sight::States;
        }
    });
}

impl Findings {
    async fn go_on(mut self, kit: &Kit, condition: &Condition<Metric>, post: &JobSender<Self>) {
        for looked in 0..MOST_SEEDS {
            let design = kit.generate(self.seen.into(), Settings::asking(self.brief));
            self.seen += 1;
            if let Some(find) = design.ok().and_then(|it| Find::of(it, condition)) {
                self.finds.push(find.into());
                self.met += 1;
                post.send(self.clone());
            }
            let done =
                (self.finds.len() as f32 / FINDS as f32).max(looked as f32 / MOST_SEEDS as f32);
            if self.finds.len() == FINDS || post.progress(done).await.is_break() {
                break;
            }
        }
        post.send(self);
    }

    /// Returns the seed that is clicked.
    fn show(&self, ui: &mut Ui, open: Option<Seed>) -> Option<Seed> {
        ui.label(format!(
            "{} in the first {}.",
            counted(self.met, "dungeon"),
            counted(self.seen, "seed")
        ));
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let columns = (ui.available_width() / (CARD_POINTS + 6.0)).max(1.0) as usize;
            for row in self.finds.chunks(columns) {
                ui.horizontal_top(|ui| {
                    for find in row {
                        let seed = find.design.seed;
                        ui.vertical(|ui| {
                            ui.set_width(CARD_POINTS);
                            let paint = |painter: &_, frame| {
                                states::thumbnail(painter, frame, &find.design, &find.proof);
                            };
                            if card(
                                ui,
                                vec2(CARD_POINTS, 130.0),
                                Some(seed) == open,
                                &format!("Seed {seed}"),
                                paint,
                            )
                            .clicked()
                            {
                                clicked = Some(seed);
                            }
                            ui.add(Label::new(faded(format!("{seed}: {}", find.caption))).wrap());
                        });
                    }
                });
            }
        });
        clicked
    }
}

impl Find {
    fn of(design: Design, condition: &Condition<Metric>) -> Option<Self> {
        let proof = prove(&design).ok()?;
        let measures = Measures::of(&design, &proof);
        if !condition.holds_for(|metric| measures[metric].into()) {
            return None;
        }
        let values = condition
            .metrics()
            .map(|it| format!("{it} {}", measures[it]));
        let names = design.layout.mechanisms.iter().map(|it| &it.mechanism);
        let puzzles = names.filter(|it| design.mechanisms[*it].purpose == Purpose::Puzzle);
        let words: Vec<_> = values.chain(puzzles.map(ToString::to_string)).collect();
        Some(Self {
            caption: words.join(", "),
            design,
            proof,
        })
    }
}
