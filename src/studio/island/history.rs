//! A strip of the islands that have been seen. A click brings one back, with all its settings.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, ScrollArea, vec2};

use super::{Made, Sketch, made::QUICK_ROOMS};
use crate::{
    island::{Config, Generator, Recipe, Stage},
    studio::{Draft, Library, Pane, Panels, Sheet, Tab, undo::is_between_edits},
};

const MOST_ISLANDS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>();
    app.add_systems(
        Panels,
        (
            remember.run_if(is_between_edits).in_set(Pane::Prepare),
            show.run_if(resource_equals(Tab::Island))
                .in_set(Pane::Bottom),
        ),
    );
}

/// The newest first.
#[derive(Resource, Default)]
pub(in crate::studio) struct History(Vec<(Config, Sketch)>);

impl History {
    /// A large island would hold up the start, so it gets its sketch when it is next opened.
    pub fn of(configs: Vec<Config>, library: &Library) -> Self {
        let mut generator = Generator::new();
        let entry = |config: Config| {
            let recipe = Recipe::from_config(config.clone(), library.content.clone()).ok();
            let sketch = recipe
                .filter(|recipe| recipe.inputs.usual_rooms() <= QUICK_ROOMS)
                .map(|recipe| {
                    let seed = recipe.seed();
                    Sketch::of(
                        &generator.generate(&recipe.until(Stage::Doors), seed),
                        &library.content,
                    )
                });
            (config, sketch.unwrap_or_default())
        };
        Self(configs.into_iter().take(MOST_ISLANDS).map(entry).collect())
    }

    pub fn configs(&self) -> impl Iterator<Item = &Config> {
        self.0.iter().map(|(config, _)| config)
    }
}

fn remember(made: Res<Made>, mut history: ResMut<History>, mut edition: Local<Option<u64>>) {
    if edition.replace(made.edition) == Some(made.edition) {
        return;
    }
    let (config, sketch) = (&made.recipe.config, made.sketch.clone());
    match history.0.iter_mut().find(|(known, _)| known == config) {
        Some((_, known)) => *known = sketch,
        None => history.0.insert(0, (config.clone(), sketch)),
    }
    history.0.truncate(MOST_ISLANDS);
}

pub(super) fn show(mut sheet: ResMut<Sheet>, history: Res<History>, mut draft: ResMut<Draft>) {
    Panel::bottom("history")
        .exact_size(66.0)
        .show(&mut sheet, |ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for (age, (config, sketch)) in history.0.iter().enumerate() {
                        let card = sketch.card(
                            ui,
                            vec2(62.0, 50.0),
                            *config == draft.config,
                            &format!("History {}", age + 1),
                        );
                        if card
                            .on_hover_ui(|ui| _ = ui.small(config.to_string().trim_end()))
                            .clicked()
                        {
                            draft.adopt(config.clone());
                        }
                    }
                });
            });
        });
}
