//! Rolls a prompt and finds its odds in the background, and shows them with the tables' faults.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Label, Panel, ProgressBar, TextEdit, Ui};
use tumbletide_base::{
    files::{Faults, Findings, TextFile, excerpt, shortened},
    seed::Seed,
};
use tumbletide_tables::{Odds, Outcome, Prompt, Tables, counted, parse_input};

use super::table_files::TableFiles;
use crate::{
    game::{Unready, ui::widgets::faded},
    studio::{
        Job, Project, Sheet,
        job::JobSender,
        project::TablesProject,
        widgets::{section, warning},
    },
};

const ROLLS: u64 = 8;
const SAMPLE_ROLLS: u64 = 5000;
const MOST_OUTCOMES_SHOWN: usize = 60;
const MOST_LETTERS: usize = 300;

#[derive(Resource, Default)]
pub(super) struct RollPreview {
    /// The prompt to roll. If it is empty, the chosen file's first table is rolled.
    pub prompt: String,
    /// As in `zone=swamp, role=cook`.
    inputs: String,
    presses: u64,
    asked: Option<Question>,
    job: Job<Answer>,
    answer: Answer,
}

#[derive(Clone)]
struct Question {
    files: Arc<[TextFile]>,
    project: TablesProject,
    chosen: String,
    prompt: String,
    inputs: String,
    seed: Seed,
}

#[derive(Clone, Default)]
struct Answer {
    tables: Option<Arc<Tables>>,
    findings: Findings,
    prompt: String,
    /// Each roll's text and its trace.
    rolls: Vec<(String, String)>,
    /// A caption for the odds, and the likeliest outcomes.
    odds: Option<(String, Vec<Outcome>)>,
    fault: Option<Faults>,
}

impl RollPreview {
    /// The last tables that could be read.
    pub fn tables(&self) -> Option<Arc<Tables>> {
        self.answer.tables.clone()
    }

    /// One question is worked on at a time, so that fast typing can't pile up threads.
    fn keep_up(&mut self, open: &TableFiles, project: &TablesProject) {
        if let Some(mut answer) = self.job.take() {
            answer.tables = answer.tables.or(self.tables());
            self.answer = answer;
        }
        let question = Question {
            files: open.files.clone(),
            project: project.clone(),
            chosen: open
                .chosen()
                .map(|file| file.name.clone())
                .unwrap_or_default(),
            prompt: self.prompt.clone(),
            inputs: self.inputs.clone(),
            seed: (self.presses * ROLLS).into(),
        };
        if !self.job.is_running() && self.asked.as_ref() != Some(&question) {
            self.asked = Some(question.clone());
            self.job
                .start(async move |post| question.answer(post).await);
        }
    }
}

pub(super) fn show(
    (mut sheet, mut preview, mut unready): (ResMut<Sheet>, ResMut<RollPreview>, ResMut<Unready>),
    (table_files, project): (Res<TableFiles>, Res<Project>),
) {
    let preview = &mut *preview;
    preview.keep_up(&table_files, &project.tables);
    unready.0 |= preview.job.is_running();
    sheet.column(Panel::right("trial"), 390.0, |ui| {
        ui.add_space(4.0);
        field(ui, "Prompt", &mut preview.prompt, &preview.answer.prompt);
        field(ui, "Inputs", &mut preview.inputs, "zone=swamp, role=cook");
        let answer = &preview.answer;
        if !answer.findings.faults.is_empty() {
            section(ui, "Faults");
            ui.label(warning(&answer.findings.faults));
        }
        section(ui, "Rolls");
        if let Some(fault) = answer
            .fault
            .as_ref()
            .filter(|&fault| *fault != answer.findings.faults)
        {
            ui.label(warning(fault));
        }
        for (text, trace) in &answer.rolls {
            ui.label(shown(text))
                .on_hover_ui(|ui| _ = ui.monospace(trace.trim_end()));
        }
        ui.horizontal(|ui| {
            preview.presses += u64::from(ui.button("Roll again").clicked());
            ui.label(faded("Point at a roll to see how it came."));
        });
        if let Some((caption, outcomes)) = &answer.odds {
            section(ui, "Odds");
            show_odds(ui, caption, outcomes);
        }
        if !answer.findings.warnings.is_empty() {
            section(ui, "Warnings");
            ui.label(faded(answer.findings.warnings.to_string()));
        }
    });
}

fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        let label = ui.add_sized([48.0, 18.0], Label::new(name));
        let field = TextEdit::singleline(text).hint_text(hint);
        ui.add(field.desired_width(f32::INFINITY))
            .labelled_by(label.id);
    });
}

fn shown(text: &str) -> String {
    shortened(
        if text.is_empty() { "(nothing)" } else { text },
        MOST_LETTERS,
    )
}

fn show_odds(ui: &mut Ui, caption: &str, outcomes: &[Outcome]) {
    ui.label(faded(caption));
    for outcome in outcomes {
        ui.horizontal(|ui| {
            let bar = ProgressBar::new((outcome.probability / outcomes[0].probability) as f32);
            ui.add(bar.desired_width(54.0).desired_height(7.0).corner_radius(1));
            ui.monospace(format!("{:6.2}%", 100.0 * outcome.probability));
            ui.add(Label::new(shown(&outcome.text)).truncate());
        });
    }
}

impl Question {
    /// The rolls are sent first, since the odds may take seconds.
    async fn answer(&self, post: &JobSender<Answer>) {
        let edited = |file: &TextFile| TextFile {
            name: file.name.clone(),
            text: self.project.text_of(file).to_owned(),
            style: file.style,
        };
        let mut answer = Answer::default();
        match Tables::of_files(&self.files.iter().map(edited).collect::<Vec<_>>()) {
            Ok(tables) => {
                let tables = Arc::new(tables);
                (answer.findings, answer.tables) = (tables.lint(), Some(tables.clone()));
                answer.fault = self.try_out(&tables, &mut answer, post).await.err();
            }
            Err(faults) => answer.findings = faults.into(),
        }
        post.send(answer);
    }

    async fn try_out(
        &self,
        tables: &Tables,
        answer: &mut Answer,
        post: &JobSender<Answer>,
    ) -> Result<(), Faults> {
        answer.prompt = match tables.in_file(&self.chosen).next() {
            Some((first, _)) if self.prompt.is_empty() => format!("[{first}]"),
            _ => self.prompt.clone(),
        };
        let inputs = self
            .inputs
            .split(',')
            .filter(|input| !input.trim().is_empty());
        let inputs = inputs.map(|input| {
            parse_input(input).map_err(|error| Faults::one(&excerpt(input.trim()), None, error))
        });
        let prompt = tables.prompt_with(&answer.prompt, inputs.collect::<Result<_, _>>()?)?;
        let mut run = prompt.run(self.seed, ROLLS).traced(true);
        while let Some(told) = run.next_told().transpose()? {
            answer
                .rolls
                .push((told.text, shortened(&told.trace, 10 * MOST_LETTERS)));
        }
        post.send(answer.clone());
        // Typing on starts another job, and then these odds are not wanted.
        if post.progress(0.0).await.is_break() {
            return Ok(());
        }
        answer.odds = Some(self.odds(&prompt)?);
        Ok(())
    }

    fn odds(&self, prompt: &Prompt) -> Result<(String, Vec<Outcome>), Faults> {
        let (caption, mut outcomes) = match prompt.odds()? {
            Odds::Exact(outcomes) => (
                format!("Exact, of {}", counted(outcomes.len(), "outcome")),
                outcomes,
            ),
            _ => (
                format!("Too many outcomes to list. These are shares of {SAMPLE_ROLLS} rolls."),
                prompt.sample(self.seed, SAMPLE_ROLLS)?,
            ),
        };
        outcomes.truncate(MOST_OUTCOMES_SHOWN);
        Ok((caption, outcomes))
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
            && (&self.project, &self.chosen, self.seed)
                == (&other.project, &other.chosen, other.seed)
            && (&self.prompt, &self.inputs) == (&other.prompt, &other.inputs)
    }
}
