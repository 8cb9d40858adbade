//! Auto-tune: targets, the settings that may move, and how close it came.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, CentralPanel, Checkbox, DragValue, Grid, Label, RichText, ScrollArea, Ui,
};
use tumbletide_island::{
    SETTINGS, Setting,
    survey::{Bound, Goal, Metric, Prospect, Target, Tuned},
};

use super::{Basis, Questions, pick_metric};
use crate::studio::slices;
use crate::{
    game::ui::{theme::SEA_INK, widgets::faded},
    studio::{
        Job, Library, Notice, Pane, Panels, Project, Sheet, Tab,
        island::Made,
        job::spare_cores,
        widgets::{pick, section, warning},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tuner>();
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Tune)).in_set(Pane::Middle),
    );
}

#[derive(Resource, Default)]
struct Tuner {
    job: Job<Tuned>,
    tuned: Option<Tuned>,
    /// What the last job began from. Its result is valid only for these settings and assets.
    basis: Option<Basis>,
    advice: Advice,
    /// The job that finds the advice, and what it was asked.
    probe: Job<Advice>,
    probed: Option<Question>,
}

#[derive(Default)]
struct Advice {
    /// The targets that no free setting can move.
    immovable: Vec<Target>,
    prospects: Vec<Prospect>,
}

#[derive(Clone, PartialEq)]
struct Question {
    basis: Basis,
    targets: Vec<Target>,
    free: Vec<&'static Setting>,
}

impl Question {
    fn goal(&self) -> Option<Goal> {
        Some(Goal {
            recipe: self.basis.recipe()?,
            targets: self.targets.clone(),
            free: self.free.clone(),
            first: 0.into(),
            jobs: spare_cores(),
        })
    }
}

impl Tuner {
    /// It always takes the same space, so that it never moves the button below it.
    fn advise(&mut self, ui: &mut Ui, question: &Question, questions: &mut Questions) {
        if let Some(advice) = self.probe.take() {
            self.advice.immovable = advice.immovable;
            if !advice.prospects.is_empty() {
                self.advice.prospects = advice.prospects;
            }
        }
        // A probe can't be called off, so during a drag each finishes before the next.
        if !self.probe.is_running() && self.probed.replace(question.clone()) != self.probed {
            let question = question.clone();
            self.probe.start(async move |post| {
                if let Some(goal) = question.goal() {
                    let immovable = goal.immovable(slices::pause).await;
                    post.send(Advice {
                        immovable: immovable.clone(),
                        prospects: Vec::new(),
                    });
                    post.send(Advice {
                        immovable,
                        prospects: goal.prospects(slices::pause).await,
                    });
                }
            });
        }
        let mut strongest = BTreeSet::new();
        for target in &question.targets {
            let prospect = self
                .advice
                .prospects
                .iter()
                .find(|it| it.target.name() == target.name());
            let names: Vec<_> = prospect
                .iter()
                .flat_map(|it| &it.strongest)
                .map(|it| it.name)
                .collect();
            let words = prospect.map_or("…".to_owned(), |it| {
                format!(
                    "is about {:.2} now. It is moved most by: {}.",
                    it.now,
                    names.join(", ")
                )
            });
            ui.label(faded(format!("{} {words}", target.name())));
            strongest.extend(names.into_iter().map(str::to_owned));
        }
        if ui
            .add_enabled(!strongest.is_empty(), Button::new("Tick just those"))
            .clicked()
        {
            questions.movable = strongest;
        }
        let names: Vec<_> = self.advice.immovable.iter().map(|it| it.name()).collect();
        let words = (!names.is_empty()).then(|| {
            format!(
                "No ticked setting has any effect on {}.",
                names.join(" or ")
            )
        });
        ui.label(warning(words.unwrap_or_default()));
    }
}

fn show(
    (mut sheet, mut tuner, mut questions): (ResMut<Sheet>, ResMut<Tuner>, ResMut<Questions>),
    (library, made): (Res<Library>, Res<Made>),
    (mut project, mut notice): (ResMut<Project>, ResMut<Notice>),
) {
    tuner.tuned = tuner.job.take().or(tuner.tuned.take());
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            section(ui, "The means that you want");
            questions.edit_targets(ui, &made);
            section(ui, "The settings that may move");
            let free = questions.choose_settings(ui, &project);
            let question = Question {
                basis: Basis::of(&project, &library),
                targets: questions.targets.clone(),
                free: free.clone(),
            };
            tuner.advise(ui, &question, &mut questions);
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let is_ready = !free.is_empty() && !tuner.job.is_running();
                let button = ui.add_enabled(
                    is_ready && made.refusal().is_none(),
                    Button::new("Find settings"),
                );
                if let Some(goal) = button.clicked().then(|| question.goal()).flatten() {
                    (tuner.tuned, tuner.basis) = (None, Some(Basis::of(&project, &library)));
                    tuner.job.start(async move |post| {
                        goal.seek(async |done| post.progress(done).await)
                            .await
                            .into_iter()
                            .for_each(|tuned| post.send(tuned));
                    });
                }
                tuner.job.show(ui);
            });
            let Some(found) = &tuner.tuned else { return };
            report(ui, found);
            if tuner.basis != Some(Basis::of(&project, &library)) {
                ui.label(faded("The settings have changed since this search began."));
                return;
            }
            let may_move = found
                .moves
                .iter()
                .all(|(setting, ..)| !is_locked(setting, &project));
            if ui
                .add_enabled(may_move && !found.moves.is_empty(), Button::new("Apply"))
                .clicked()
            {
                for &(setting, _, value) in &found.moves {
                    project.config.changes.put(setting, value);
                }
                notice.tell("The settings were applied. Undo takes them back.");
            }
        });
    });
}

impl Questions {
    fn edit_targets(&mut self, ui: &mut Ui, made: &Made) {
        let (before, mut dropped) = (self.targets.clone(), None);
        let is_unused = |metric: &Metric| before.iter().all(|target| target.metric != *metric);
        for (index, target) in self.targets.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                let mut metric = target.metric;
                pick_metric(ui, &format!("Target {}", index + 1), &mut metric);
                let (mut per, divisors) = (target.per, Metric::ALL.iter().copied().map(Some));
                ui.push_id(index, |ui| {
                    pick(
                        ui,
                        "per",
                        &mut per,
                        [None].into_iter().chain(divisors),
                        |it| it.map_or("island", Metric::name),
                    );
                    pick(
                        ui,
                        "is",
                        &mut target.bound,
                        Bound::ALL.iter().copied(),
                        |it| it.name().replace('-', " "),
                    );
                });
                let chosen = Target {
                    metric,
                    per,
                    ..*target
                };
                if before.iter().all(|it| (it.metric, it.per) != (metric, per)) {
                    *target = Target {
                        mean: chosen.value(|it| made.measures[it]).min(Target::LARGEST),
                        ..chosen
                    };
                }
                let (label, speed) = (ui.label("mean"), (target.mean / 100.0).max(0.001));
                ui.add(
                    DragValue::new(&mut target.mean)
                        .range(0.0..=Target::LARGEST)
                        .speed(speed)
                        .max_decimals(3),
                )
                .labelled_by(label.id);
                if before.len() > 1 && ui.button("Remove").clicked() {
                    dropped = Some(index);
                }
                ui.add(Label::new(faded(target.metric.meaning())).truncate());
            });
        }
        if let Some(index) = dropped {
            self.targets.remove(index);
        }
        if let Some(metric) = Metric::ALL.iter().copied().find(is_unused)
            && ui.button("Add a target").clicked()
        {
            self.targets
                .push(Target::about(metric, made.measures[metric]));
        }
    }

    /// Shows a checkbox for each setting. Returns the settings that are ticked, are not locked, and
    /// could affect the targets.
    fn choose_settings(&mut self, ui: &mut Ui, project: &Project) -> Vec<&'static Setting> {
        let mut useful = Goal::settings_for(&self.targets);
        useful.retain(|setting| !is_locked(setting, project));
        Grid::new("free").spacing([14.0, 2.0]).show(ui, |ui| {
            for row in SETTINGS.chunks(6) {
                for setting in row {
                    let mut is_free = self.movable.remove(setting.name);
                    ui.add_enabled(
                        useful.contains(&setting),
                        Checkbox::new(&mut is_free, setting.name),
                    )
                    .on_hover_text(setting.meaning)
                    .on_disabled_hover_text(
                        "It is locked, or it acts only after these metrics are settled",
                    );
                    self.movable
                        .extend(is_free.then(|| setting.name.to_owned()));
                }
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            if ui.button("All").clicked() {
                self.movable
                    .extend(useful.iter().map(|setting| setting.name.to_owned()));
            }
            if ui.button("None").clicked() {
                self.movable.clear();
            }
        });
        useful.retain(|setting| self.movable.contains(setting.name));
        useful
    }
}

fn is_locked(setting: &Setting, project: &Project) -> bool {
    setting.stage.is_some_and(|stage| project.is_locked(stage))
}

fn report(ui: &mut Ui, tuned: &Tuned) {
    section(
        ui,
        &format!("On {} seeds that it did not tune on", tuned.fresh_seeds),
    );
    Grid::new("results").spacing([24.0, 2.0]).show(ui, |ui| {
        for heading in ["metric", "was", "is", "target", "off by", ""] {
            ui.label(faded(heading));
        }
        ui.end_row();
        for result in &tuned.results {
            ui.label(result.target.name());
            for mean in [result.before, result.after] {
                ui.label(format!("{mean:.2}"));
            }
            ui.label(format!(
                "{} {:.2}",
                result.target.bound.sign(),
                result.target.mean
            ));
            let percent = result.target.miss(result.after) * 100.0;
            // A bound that is kept is off by nothing.
            ui.label(if percent == 0.0 {
                String::new()
            } else {
                format!("{percent:+.1}%")
            });
            ui.label(if result.is_reached() {
                RichText::new("Reached").color(SEA_INK)
            } else {
                warning("Out of reach")
            });
            ui.end_row();
        }
    });
    if !tuned.is_reached() {
        ui.label(faded(
            "This is the nearest that was found. Let more settings move, or ease a target.",
        ));
    }
    ui.add_space(4.0);
    for (setting, from, to) in &tuned.moves {
        ui.label(format!("{} moves from {from} to {to}", setting.name));
    }
}
