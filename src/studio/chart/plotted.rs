//! What is asked of the chart, and the chart that was last made from it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    chart::{Chart, Inputs, Lane, SeaHex, Shown, Size},
    files::Faults,
    island::Content,
    seed::Seed,
    studio::{Draft, Job, Library, Notice},
    view::Unready,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::studio) struct ChartDraft {
    pub seed: Seed,
    pub inputs: Inputs,
    /// These are from a record that was opened.
    name: Option<String>,
    notes: Option<String>,
    island_notes: BTreeMap<SeaHex, String>,
}

#[derive(Resource, Default)]
pub(in crate::studio) struct Plotted {
    pub(super) latest: Option<Plot>,
    /// What was last asked for.
    asked: Option<(Seed, Inputs, Arc<Content>)>,
    job: Job<Result<Plot, Faults>>,
}

pub(super) struct Plot {
    pub chart: Chart,
    pub legible: Vec<Lane>,
}

impl Default for ChartDraft {
    fn default() -> Self {
        Self {
            seed: 1.into(),
            inputs: Inputs::of_size(Size::SHEET),
            name: None,
            notes: None,
            island_notes: default(),
        }
    }
}

impl ChartDraft {
    pub fn is_untouched(&self) -> bool {
        *self == Self::default()
    }

    pub fn command(&self) -> String {
        let opening = format!("tumbletide chart --seed {}", self.seed);
        self.inputs
            .flags()
            .fold(opening, |line, flag| line + " " + &flag)
    }

    /// A note whose island has gone joins the chart's own.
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
    /// It is shown as it is, with any edits, until its seed or its inputs are changed.
    pub fn open(&mut self, chart: Chart, content: Arc<Content>) -> ChartDraft {
        let noted = chart
            .islands
            .iter()
            .filter_map(|isle| Some((isle.hex, isle.notes.clone()?)));
        let draft = ChartDraft {
            seed: chart.seed,
            inputs: chart.inputs.clone(),
            name: chart.name.clone(),
            notes: chart.notes.clone(),
            island_notes: noted.collect(),
        };
        self.job.cancel();
        self.asked = Some((chart.seed, chart.inputs.clone(), content));
        self.latest = Some(chart.into());
        draft
    }

    /// With the user's notes. There is none while it is being made.
    pub fn record(&self, draft: &ChartDraft) -> Option<Chart> {
        let chart = &self.latest.as_ref()?.chart;
        (chart.seed == draft.seed && chart.inputs == draft.inputs)
            .then(|| draft.annotated(chart.clone()))
    }
}

impl From<Chart> for Plot {
    fn from(chart: Chart) -> Self {
        Self {
            legible: chart.lanes(Shown::Legible),
            chart,
        }
    }
}

pub(super) fn plot(
    (draft, library): (Res<Draft>, Res<Library>),
    (mut plotted, mut notice, mut unready): (ResMut<Plotted>, ResMut<Notice>, ResMut<Unready>),
) {
    match plotted.job.take() {
        Some(Ok(plot)) => plotted.latest = Some(plot),
        Some(Err(faults)) => notice.warn(faults),
        None => {}
    }
    let ChartDraft { seed, inputs, .. } = &draft.chart;
    let is_asked = (plotted.asked.as_ref()).is_some_and(|asked| {
        (&asked.0, &asked.1) == (seed, inputs) && Arc::ptr_eq(&asked.2, &library.content)
    });
    // One at a time, since a large chart can't be called off.
    if !is_asked && !plotted.job.is_running() {
        let (seed, inputs, content) = (*seed, inputs.clone(), library.content.clone());
        plotted.asked = Some((seed, inputs.clone(), content.clone()));
        (plotted.job)
            .start(move |post| post.send(Chart::generate(seed, inputs, &content).map(Plot::from)));
    }
    unready.0 |= plotted.job.is_running();
}
