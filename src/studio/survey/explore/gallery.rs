//! Islands laid out over two metrics, with settings that were searched for to fill each cell.

use bevy_egui::egui::{Grid, Sense, Ui, vec2};
use tumbletide_island::{
    Config, Generator, Recipe, Sketch, Stage,
    survey::{Axis, Exhibit, Gallery, Goal, Metric, Target},
};

use super::{Answer, Basis};
use crate::{
    game::ui::{theme::STAINED_PAPER, widgets::faded},
    studio::{Project, island::Thumbnail, job::JobSender, survey::pick_metric},
};

const CELLS: [usize; 2] = [9, 7];
const ROUNDS: u32 = 20;
/// A round makes islands until it has made about this many rooms.
const ROOMS_IN_A_ROUND: u32 = 10_000;

pub(super) struct GalleryView {
    metrics: [Metric; 2],
    answer: Answer<Question, Hung>,
}

#[derive(Clone, PartialEq)]
struct Question {
    basis: Basis,
    metrics: [Metric; 2],
    locked: Option<Stage>,
}

#[derive(Clone)]
struct Hung {
    axes: [Axis; 2],
    cells: Vec<Option<(Exhibit, Thumbnail)>>,
}

impl Default for GalleryView {
    fn default() -> Self {
        Self {
            metrics: [Metric::Minutes, Metric::Loops],
            answer: Answer::default(),
        }
    }
}

impl GalleryView {
    pub fn is_busy(&self) -> bool {
        self.answer.job.is_running()
    }

    /// Gives the island that was clicked.
    pub fn show(&mut self, ui: &mut Ui, basis: Basis, project: &Project) -> Option<Config> {
        ui.horizontal(|ui| {
            pick_metric(ui, "Across", &mut self.metrics[0]);
            pick_metric(ui, "Up", &mut self.metrics[1]);
            self.answer.job.show(ui);
        });
        self.answer.follow(
            Question {
                basis,
                metrics: self.metrics,
                locked: project.locked,
            },
            hang,
        );
        let Hung {
            axes: [across, up],
            cells,
        } = self.answer.found.as_ref()?;
        let filled = cells.iter().flatten().count();
        ui.label(faded(format!("{filled} of {} cells are filled, each by the settings nearest to yours. Click an island to take it with its settings.", cells.len())));
        let space = ui.available_size() - vec2(50.0, 24.0);
        let size = (space / vec2(across.cells as f32, up.cells as f32) - vec2(3.0, 3.0))
            .max(vec2(8.0, 8.0));
        let mut chosen = None;
        Grid::new("gallery")
            .spacing([3.0, 3.0])
            .min_col_width(8.0)
            .show(ui, |ui| {
                for (row, cells) in cells.chunks(across.cells).enumerate().rev() {
                    ui.label(faded(up.start_of(row).to_string()));
                    for (column, cell) in cells.iter().enumerate() {
                        let Some((
                            Exhibit {
                                config, measures, ..
                            },
                            thumbnail,
                        )) = cell
                        else {
                            let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
                            ui.painter().rect_filled(frame, 3, STAINED_PAPER);
                            continue;
                        };
                        let card = thumbnail
                            .card(ui, size, false, &format!("Cell {column} {row}"))
                            .on_hover_ui(|ui| {
                                ui.label(
                                    [across, up]
                                        .map(|it| format!("{} {}", it.metric, measures[it.metric]))
                                        .join(", "),
                                );
                                ui.small(
                                    Config {
                                        sketch: Sketch::default(),
                                        ..config.clone()
                                    }
                                    .to_string()
                                    .trim_end(),
                                );
                            });
                        chosen = chosen.take().or(card.clicked().then(|| config.clone()));
                    }
                    ui.end_row();
                }
                ui.label("");
                (0..across.cells)
                    .for_each(|column| _ = ui.label(faded(across.start_of(column).to_string())));
            });
        chosen
    }
}

async fn hang(
    Question {
        basis,
        metrics,
        locked,
    }: Question,
    post: &JobSender<Hung>,
) -> Option<()> {
    let (recipe, mut generator) = (basis.recipe()?, Generator::new());
    let mut free = Goal::settings_for(&metrics.map(|metric| Target::about(metric, 0.0)));
    free.retain(|setting| setting.stage > locked);
    let steps = (ROOMS_IN_A_ROUND / recipe.inputs.usual_rooms()).max(1);
    let mut gallery = Gallery::new(recipe, free, metrics, CELLS);
    let mut hung = Hung {
        axes: gallery.axes,
        cells: vec![None; gallery.cells.len()],
    };
    for round in 0..ROUNDS {
        for _ in 0..steps {
            post.progress(round as f32 / ROUNDS as f32)
                .await
                .continue_value()?;
            gallery.step();
        }
        for (shown, exhibit) in hung.cells.iter_mut().zip(&gallery.cells) {
            if let Some(new) = exhibit
                .as_ref()
                .filter(|&new| shown.as_ref().is_none_or(|it| it.0 != *new))
            {
                let recipe = Recipe::from_config(new.config.clone(), basis.content.clone()).ok()?;
                let island = generator.generate(&recipe.clone().until(Stage::Doors), recipe.seed());
                *shown = Some((new.clone(), Thumbnail::of(&island)));
            }
        }
        post.send(hung.clone());
    }
    Some(())
}
