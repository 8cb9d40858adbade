//! A heat map of one metric's mean over two settings.

use bevy_egui::egui::{Align2, Color32, FontId, Grid, Ui, vec2};
use tumbletide_island::{
    SETTINGS, Setting,
    survey::{Measures, Metric},
};

use super::{Answer, Basis};
use crate::{
    game::ui::{
        theme::{INK, PAPER, SEA_INK, STAINED_PAPER},
        widgets::faded,
    },
    studio::{
        Project,
        island::Made,
        job::JobSender,
        survey::{bins::mean, pick_metric, sweep::Span},
        widgets::{card, pick},
    },
};

const STOPS: u32 = 9;
/// Each cell is the mean of this many islands, or of fewer if they are large.
const ISLANDS: u64 = 100;
const ROOMS_IN_A_CELL: u64 = 5000;

pub(super) struct Interplay {
    metric: Metric,
    settings: [&'static Setting; 2],
    /// For each cell so far, row by row, its islands. A cell whose settings are refused has none.
    answer: Answer<(Basis, [&'static Setting; 2]), Vec<Vec<Measures>>>,
}

impl Default for Interplay {
    fn default() -> Self {
        let settings = ["extra_openings", "lock_rate"]
            .map(|name| Setting::named(name).expect("it is in the table"));
        Self {
            metric: Metric::KeyDetour,
            settings,
            answer: Answer::default(),
        }
    }
}

impl Interplay {
    pub fn is_busy(&self) -> bool {
        self.answer.job.is_running()
    }

    pub fn show(&mut self, ui: &mut Ui, mut basis: Basis, project: &mut Project, made: &Made) {
        ui.horizontal(|ui| {
            pick_metric(ui, "Mean of", &mut self.metric);
            for (way, label) in ["Across", "Up"].into_iter().enumerate() {
                let other = self.settings[1 - way];
                let all = SETTINGS
                    .iter()
                    .filter(|&it| it != other && it.stage.is_some());
                pick(ui, label, &mut self.settings[way], all, |it| it.name);
            }
            self.answer.job.show(ui);
        });
        self.settings
            .iter()
            .for_each(|it| basis.config.changes.remove(it));
        self.answer.follow((basis, self.settings), measure);
        let is_locked = self.settings.iter().any(|it| it.stage <= project.locked);
        let hint = if is_locked {
            "A setting is locked."
        } else {
            "Click a cell to take its two values."
        };
        ui.label(faded(format!("Each cell is the mean of up to {ISLANDS} islands. The one nearest to your settings is framed. {hint}")));
        if let Some(values) = self.grid(ui, made).filter(|_| !is_locked) {
            (self.settings.into_iter().zip(values))
                .for_each(|(setting, value)| project.config.changes.put(setting, value));
        }
    }

    /// Gives the values of the cell that was clicked.
    fn grid(&self, ui: &mut Ui, made: &Made) -> Option<[f64; 2]> {
        let mean =
            |islands: &Vec<Measures>| (!islands.is_empty()).then(|| mean(self.metric, islands));
        let means: Vec<_> = self.answer.found.iter().flatten().map(mean).collect();
        let [least, most] = [f64::min, f64::max]
            .map(|pick| means.iter().flatten().copied().reduce(pick).unwrap_or(0.0));
        let stops @ [across, up] = &self.settings.map(|it| Span::of(it).values(STOPS));
        let own = [0, 1].map(|way| {
            let value = (self.settings[way].get)(&made.recipe.inputs.settings);
            (0..stops[way].len()).min_by_key(|&stop| (stops[way][stop] - value).abs().to_bits())
        });
        let space = ui.available_size() - vec2(60.0, 24.0);
        let size = (space / vec2(across.len() as f32, up.len() as f32) - vec2(2.0, 2.0))
            .max(vec2(8.0, 8.0));
        let mut chosen = None;
        Grid::new("interplay")
            .spacing([2.0, 2.0])
            .min_col_width(8.0)
            .show(ui, |ui| {
                for (row, &upward) in up.iter().enumerate().rev() {
                    ui.label(faded(upward.to_string()));
                    for (column, &along) in across.iter().enumerate() {
                        let mean = means.get(row * across.len() + column).copied().flatten();
                        let name = format!(
                            "{} {along}, {} {upward}",
                            self.settings[0].name, self.settings[1].name
                        );
                        let cell = card(
                            ui,
                            size,
                            own == [Some(column), Some(row)],
                            &name,
                            |painter, frame| {
                                let share = mean.map(|it| {
                                    ((it - least) / (most - least).max(f64::EPSILON)) as f32
                                });
                                painter.rect_filled(
                                    frame,
                                    2,
                                    share.map_or(STAINED_PAPER, |it| {
                                        Color32::WHITE.lerp_to_gamma(SEA_INK, it)
                                    }),
                                );
                                let (ink, words) = (
                                    if share > Some(0.55) { PAPER } else { INK },
                                    mean.map(|it| format!("{it:.2}")),
                                );
                                painter.text(
                                    frame.center(),
                                    Align2::CENTER_CENTER,
                                    words.unwrap_or_default(),
                                    FontId::proportional(13.0),
                                    ink,
                                );
                            },
                        );
                        chosen = chosen.or((cell.on_hover_text(name).clicked() && mean.is_some())
                            .then_some([along, upward]));
                    }
                    ui.end_row();
                }
                ui.label("");
                for value in across {
                    ui.label(faded(value.to_string()));
                }
            });
        chosen
    }
}

async fn measure(
    (basis, settings): (Basis, [&'static Setting; 2]),
    post: &JobSender<Vec<Vec<Measures>>>,
) -> Option<()> {
    let ([across, up], mut cells) = (settings.map(|it| Span::of(it).values(STOPS)), Vec::new());
    for values in up
        .iter()
        .flat_map(|&upward| across.iter().map(move |&along| [along, upward]))
    {
        let (mut basis, mut islands) = (basis.clone(), Vec::new());
        (settings.into_iter().zip(values))
            .for_each(|(setting, value)| basis.config.changes.put(setting, value));
        if let Some(mut census) = basis.census(ISLANDS) {
            census.count =
                (ROOMS_IN_A_CELL / u64::from(census.recipe.inputs.usual_rooms())).clamp(2, ISLANDS);
            let done = cells.len() as f32 / (across.len() * up.len()) as f32;
            for (_, measures) in census.measures() {
                islands.push(measures);
                post.progress(done).await.continue_value()?;
            }
        }
        cells.push(islands);
        post.send(cells.clone());
    }
    Some(())
}
