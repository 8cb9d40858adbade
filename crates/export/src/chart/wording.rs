//! What every rendering of a chart says, in the labels that were chosen.

use tumbletide_island::{
    Content,
    chart::{Chart, Isle, Labels, Lane, Patch, Shown, Trait},
};
use tumbletide_tables::{capitalised, counted, plural};

pub(crate) struct Listing<'a> {
    pub chart: &'a Chart,
    pub content: &'a Content,
    pub labels: Labels,
    pub lanes: Shown,
}

pub(super) struct Sheet {
    pub patch: Patch,
    /// A lane that crosses from one sheet to another is listed on both.
    pub lanes: Vec<Lane>,
}

impl Listing<'_> {
    pub(super) fn sheets(&self, lanes: &[Lane]) -> Vec<Sheet> {
        let size = self.chart.size();
        let blank = |patch| Sheet {
            patch,
            lanes: Vec::new(),
        };
        let mut sheets: Vec<_> = size.sheets().map(blank).collect();
        for &lane in lanes {
            let [from, to] = [lane.from, lane.to].map(|hex| size.sheet_of(hex));
            sheets[from].lanes.push(lane);
            sheets[to].lanes.extend((to != from).then_some(lane));
        }
        sheets
    }

    pub(super) fn heading(&self) -> String {
        (self.chart.name.clone()).unwrap_or_else(|| capitalised(self.labels.nouns().chart))
    }

    /// `listed` is how many lanes are shown.
    pub(super) fn summary(&self, listed: usize) -> String {
        let (chart, nouns) = (self.chart, self.labels.nouns());
        let reason = "hidden, since shorter ones join the same places.";
        let hidden = match chart.lane_count() - listed {
            0 => format!("No {} is hidden.", nouns.lane),
            1 => format!("1 {} is {reason}", nouns.lane),
            hidden => format!("{hidden} {} are {reason}", plural(nouns.lane)),
        };
        format!(
            "A {} of {} by {} hexes, with {} and {}. {hidden}",
            nouns.chart,
            chart.size().columns(),
            chart.size().rows(),
            counted(chart.islands.len(), nouns.island),
            counted(chart.lane_count(), nouns.lane),
        )
    }

    /// Says what each digit of an island's profile means.
    pub(super) fn traits(&self, isle: &Isle) -> String {
        let (labels, digits, harbour) = (self.labels, isle.digits, isle.digits.harbour);
        let first = format!(
            "{} {} ({})",
            labels.nouns().harbour,
            harbour.letter(),
            harbour.meaning()
        );
        Trait::ALL.into_iter().fold(first, |all, of| {
            format!(
                "{all}, {} {} ({})",
                labels.name_of(of),
                digits[of],
                labels.meaning_of(of, digits)
            )
        })
    }

    pub(super) fn facts(&self, isle: &Isle) -> impl Iterator<Item = (&'static str, String)> {
        let facts = [
            (
                "Ground",
                Some(format!("{}, {}", isle.zone(), isle.difficulty())),
            ),
            (
                "Has",
                Some(self.buildings(isle)).filter(|it| !it.is_empty()),
            ),
            ("Landmark", isle.landmark.clone()),
            ("People", isle.people.clone()),
            ("Captain", isle.captain.clone()),
            ("Treasure", isle.treasure.clone()),
        ];
        facts
            .into_iter()
            .filter_map(|(label, words)| Some((label, words?)))
    }

    pub(super) fn buildings(&self, isle: &Isle) -> String {
        let nouns = self.labels.nouns();
        let standing = [
            isle.fort.then_some(nouns.fort),
            isle.lighthouse.then_some(nouns.lighthouse),
        ];
        standing
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }
}
