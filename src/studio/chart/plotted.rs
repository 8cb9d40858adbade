//! What is asked of the chart, and the chart that was last made from it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tumbletide_base::{files::Faults, seed::Seed};
use tumbletide_island::{
    Content,
    chart::{Chart, Inputs, Lane, SeaHex, Shown, Size},
};

use crate::{
    game::Unready,
    studio::{
        Job, Library, Notice, Project,
        open_file::{OpenFile, Shared},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::studio) struct ChartProject {
    pub seed: Seed,
    pub inputs: Inputs,
    /// The chart that was opened from a file. Its edits apply while its seed is the project's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    record: Option<Shared<Chart>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_file: Option<OpenFile>,
    /// The name and the notes come from `record` too, but are kept when that is closed.
    name: Option<String>,
    notes: Option<String>,
    island_notes: BTreeMap<SeaHex, String>,
}

#[derive(Resource, Default)]
pub(in crate::studio) struct Plotted {
    pub(super) latest: Option<Plot>,
    /// The project and the content that the last job was started for.
    asked: Option<(ChartProject, Arc<Content>)>,
    job: Job<Result<Plot, Faults>>,
}

pub(super) struct Plot {
    pub chart: Chart,
    pub legible: Vec<Lane>,
    made_for: ChartProject,
}

impl Default for ChartProject {
    fn default() -> Self {
        Self {
            seed: 1.into(),
            inputs: Inputs::of_size(Size::SHEET),
            record: None,
            open_file: None,
            name: None,
            notes: None,
            island_notes: default(),
        }
    }
}

impl ChartProject {
    pub fn of_record(chart: Chart) -> Self {
        let noted = chart
            .islands
            .iter()
            .filter_map(|isle| Some((isle.hex, isle.notes.clone()?)));
        Self {
            seed: chart.seed,
            inputs: chart.inputs.clone(),
            open_file: None,
            name: chart.name.clone(),
            notes: chart.notes.clone(),
            island_notes: noted.collect(),
            record: Some(Shared(chart.into())),
        }
    }

    pub fn record(&self) -> Option<&Chart> {
        self.record
            .as_ref()
            .map(|record| &***record)
            .filter(|record| record.seed == self.seed)
    }

    pub fn close_file(&mut self) {
        (self.record, self.open_file) = (None, None);
    }

    pub fn is_untouched(&self) -> bool {
        *self == Self::default()
    }

    pub fn command(&self) -> String {
        let opening = format!("tumbletide chart --seed {}", self.seed);
        self.inputs
            .flags()
            .fold(opening, |line, flag| line + " " + &flag)
    }

    /// Whether the two give one chart, whatever file they were saved in.
    fn is_like(&self, other: &Self) -> bool {
        (self.seed, &self.inputs, &self.record) == (other.seed, &other.inputs, &other.record)
            && (&self.name, &self.notes, &self.island_notes)
                == (&other.name, &other.notes, &other.island_notes)
    }

    fn plot(self, content: &Content) -> Result<Plot, Faults> {
        let chart = self.annotated(match self.record() {
            Some(record) if record.inputs == self.inputs => record.clone(),
            Some(record) => record.revised(self.inputs.clone(), content)?,
            None => Chart::generate(self.seed, self.inputs.clone(), content)?,
        });
        Ok(Plot {
            legible: chart.lanes(Shown::Legible),
            chart,
            made_for: self,
        })
    }

    /// Adds the name and the notes. A note whose island has gone joins the chart's own notes.
    fn annotated(&self, mut chart: Chart) -> Chart {
        for isle in &mut chart.islands {
            isle.notes = self.island_notes.get(&isle.hex).cloned();
        }
        let drowned = self
            .island_notes
            .iter()
            .filter(|(hex, _)| chart.isle(**hex).is_none());
        let lines =
            (self.notes.iter().cloned()).chain(drowned.map(|(hex, text)| format!("{hex}: {text}")));
        chart.notes = lines.reduce(|all, line| all + "\n" + &line);
        chart.name = self.name.clone().or(chart.name);
        chart
    }
}

impl Plotted {
    /// The chart with the user's notes, or `None` while it is being made.
    pub fn record(&self, project: &ChartProject) -> Option<Chart> {
        if let Some(record) = project.record().filter(|it| it.inputs == project.inputs) {
            return Some(project.annotated(record.clone()));
        }
        let plot = self
            .latest
            .as_ref()
            .filter(|plot| plot.made_for.is_like(project))?;
        Some(plot.chart.clone())
    }
}

pub(super) fn plot(
    (project, library): (Res<Project>, Res<Library>),
    (mut plotted, mut notice, mut unready): (ResMut<Plotted>, ResMut<Notice>, ResMut<Unready>),
) {
    match plotted.job.take() {
        Some(Ok(plot)) => plotted.latest = Some(plot),
        Some(Err(faults)) => notice.warn(faults),
        None => {}
    }
    let is_asked = (plotted.asked.as_ref()).is_some_and(|(asked, content)| {
        asked.is_like(&project.chart) && Arc::ptr_eq(content, &library.content)
    });
    // Run one job at a time, since making a large chart can't be cancelled.
    if !is_asked && !plotted.job.is_running() {
        let (wanted, content) = (project.chart.clone(), library.content.clone());
        plotted.asked = Some((wanted.clone(), content.clone()));
        plotted
            .job
            .start(async move |post| post.send(wanted.plot(&content)));
    }
    unready.0 |= plotted.job.is_running();
}
