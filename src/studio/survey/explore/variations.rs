//! A sheet of islands that meet the sketch and differ from each other, and the starred ones.

use std::sync::Arc;

use bevy_egui::egui::{Label, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Config, Generator, Island,
    survey::{Measures, Metric, most_varied},
};

use super::{Answer, Basis};
use crate::{
    game::ui::widgets::faded,
    studio::{Project, island::Thumbnail, job::JobSender, project::Star, widgets::section},
};

const SHOWN: usize = 20;
/// They are picked from this many seeds, or from fewer if the islands are large.
const SEEDS: u64 = 200;
const ROOMS_TRIED: u64 = 40_000;
const COLUMNS: usize = 5;
const CARD_HEIGHT_POINTS: f32 = 108.0;

#[derive(Default)]
pub(super) struct Variations {
    /// Each sheet is picked from seeds of its own.
    page: u64,
    sheet: Answer<(Basis, u64), Vec<Card>>,
    stars: Answer<Vec<Basis>, Vec<Card>>,
}

#[derive(Default)]
struct Card {
    config: Config,
    name: String,
    facts: String,
    thumbnail: Thumbnail,
}

impl Variations {
    pub fn is_busy(&self) -> bool {
        self.sheet.job.is_running() || self.stars.job.is_running()
    }

    /// Gives the island that was clicked.
    pub fn show(&mut self, ui: &mut Ui, basis: Basis, project: &mut Project) -> Option<Config> {
        let starred = |star: &Star| Basis {
            config: star.config.clone(),
            content: Arc::clone(&basis.content),
        };
        self.stars
            .follow(project.starred.iter().map(starred).collect(), draw_stars);
        self.sheet.follow((basis, self.page), draw_sheet);
        ui.horizontal(|ui| {
            ui.label("Islands that keep every pin, picked to differ. Click one to open it.");
            self.page += u64::from(ui.button("Others").clicked());
            self.sheet.job.show(ui);
        });
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut rows = |ui: &mut Ui, cards: &[Card], kind: &str| {
                for row in cards.chunks(COLUMNS) {
                    ui.set_min_width(400.0);
                    ui.columns(COLUMNS, |columns| {
                        for (ui, card) in columns.iter_mut().zip(row) {
                            let is_clicked = ui
                                .push_id((kind, card.config.to_string()), |ui| {
                                    card.show(ui, kind, project)
                                })
                                .inner;
                            chosen = chosen.take().or(is_clicked.then(|| card.config.clone()));
                        }
                    });
                }
            };
            rows(
                ui,
                self.sheet.found.as_deref().unwrap_or_default(),
                "Variation",
            );
            if let Some(stars) = self.stars.found.as_ref().filter(|it| !it.is_empty()) {
                section(ui, "Starred");
                rows(ui, stars, "Starred");
            }
        });
        chosen
    }
}

impl Card {
    fn of(config: Config, island: &Island) -> Self {
        let measures = Measures::of(island);
        let facts = [Metric::Minutes, Metric::Loops, Metric::Locks]
            .map(|it| format!("{it} {}", measures[it]));
        Self {
            config,
            name: island
                .name
                .clone()
                .unwrap_or_else(|| format!("Seed {}", island.seed)),
            facts: facts.join(", "),
            thumbnail: Thumbnail::of(island),
        }
    }

    /// Says whether its picture was clicked.
    fn show(&self, ui: &mut Ui, kind: &str, project: &mut Project) -> bool {
        let (size, seed) = (
            vec2(ui.available_width(), CARD_HEIGHT_POINTS),
            self.config.seed.unwrap_or(0.into()),
        );
        ui.spacing_mut().item_spacing.y = 1.0;
        let picture = self.thumbnail.card(
            ui,
            size,
            self.config == project.config,
            &format!("{kind} {seed}"),
        );
        ui.horizontal(|ui| {
            let place = project
                .starred
                .iter()
                .position(|it| it.config == self.config);
            let star =
                ui.selectable_label(place.is_some(), if place.is_some() { "★" } else { "☆" });
            star.widget_info(|| {
                WidgetInfo::selected(
                    WidgetType::Button,
                    true,
                    place.is_some(),
                    format!("Star of {kind} {seed}"),
                )
            });
            match (place, star.clicked()) {
                (None, true) => project.starred.push(Star {
                    name: self.name.clone(),
                    config: self.config.clone(),
                }),
                (Some(place), true) => _ = project.starred.remove(place),
                (Some(place), false) => {
                    let field = ui
                        .add(TextEdit::singleline(&mut project.starred[place].name).char_limit(80));
                    field.labelled_by(star.id);
                }
                (None, false) => _ = ui.add(Label::new(faded(&self.facts)).truncate()),
            }
        });
        picture
            .on_hover_text(format!("{}: {}", self.name, self.facts))
            .clicked()
    }
}

async fn draw_sheet((basis, page): (Basis, u64), post: &JobSender<Vec<Card>>) -> Option<()> {
    let (recipe, mut generator) = (basis.recipe()?, Generator::new());
    let count = (ROOMS_TRIED / u64::from(recipe.inputs.usual_rooms())).clamp(SHOWN as u64, SEEDS);
    let (mut seeds, mut sample) = (Vec::new(), Vec::new());
    for step in 0..count {
        post.progress(step as f32 / count as f32)
            .await
            .continue_value()?;
        let seed = Seed::from(page * SEEDS + step);
        let island = generator.generate(&recipe, seed);
        // An island of another seed stands in where the sketch can't be met.
        if island.seed == seed {
            seeds.push(seed);
            sample.push(Measures::of(&island));
        }
    }
    let card = |place: usize| {
        let config = Config {
            seed: Some(seeds[place]),
            ..basis.config.clone()
        };
        Card::of(config, &generator.generate(&recipe, seeds[place]))
    };
    post.send(most_varied(&sample, SHOWN).into_iter().map(card).collect());
    Some(())
}

/// One that the present assets can't make has no picture.
async fn draw_stars(stars: Vec<Basis>, post: &JobSender<Vec<Card>>) -> Option<()> {
    let (mut generator, mut cards) = (Generator::new(), Vec::new());
    for star in stars {
        post.progress(0.0).await.continue_value()?;
        cards.push(match star.recipe() {
            Some(recipe) => Card::of(star.config, &generator.generate(&recipe, recipe.seed())),
            None => Card {
                config: star.config,
                ..Card::default()
            },
        });
    }
    post.send(cards);
    Some(())
}
