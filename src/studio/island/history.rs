//! A strip of the islands that have been seen. A click brings one back, with all its settings.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, ScrollArea, vec2};
use tumbletide_island::{Config, Generator, Recipe, Stage};

use super::{
    Made, Thumbnail,
    made::{Order, QUICK_ROOMS},
};
use crate::studio::{
    Library, Pane, Panels, Project, Sheet, Tab, open_file::OpenFile, project::Record,
    undo::is_between_edits,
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
pub(in crate::studio) struct History(Vec<(Entry, Thumbnail)>);

#[derive(Clone, PartialEq)]
pub(in crate::studio) struct Entry {
    pub config: Config,
    /// The record that the island was opened from, and that record's file.
    pub record: Option<(Record, Option<OpenFile>)>,
}

impl History {
    /// Rebuilds the history. A large island would hold up the start, so it gets its thumbnail only
    /// when it is next opened.
    pub fn of(entries: Vec<Entry>, library: &Library) -> Self {
        let mut generator = Generator::new();
        let pictured = |entry: Entry| {
            let recipe = Recipe::from_config(entry.config.clone(), library.content.clone()).ok();
            let thumbnail = match (&entry.record, recipe) {
                (Some((record, _)), _) => Thumbnail::of(&record.island),
                (None, Some(recipe)) if recipe.inputs.usual_rooms() <= QUICK_ROOMS => {
                    let seed = recipe.seed();
                    Thumbnail::of(&generator.generate(&recipe.until(Stage::Doors), seed))
                }
                _ => Thumbnail::default(),
            };
            (entry, thumbnail)
        };
        Self(
            entries
                .into_iter()
                .take(MOST_ISLANDS)
                .map(pictured)
                .collect(),
        )
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().map(|(entry, _)| entry)
    }
}

impl Entry {
    fn is_of(&self, config: &Config, record: Option<&Record>) -> bool {
        self.config == *config && self.record.as_ref().map(|(record, _)| record) == record
    }
}

fn remember(
    made: Res<Made>,
    project: Res<Project>,
    mut history: ResMut<History>,
    mut edition: Local<Option<u64>>,
) {
    if edition.replace(made.edition) == Some(made.edition) {
        return;
    }
    let Order { config, record, .. } = &made.order;
    let file = project
        .open_file
        .clone()
        .filter(|_| made.order.is_of(&project));
    let entry = Entry {
        config: config.clone(),
        record: record.clone().map(|record| (record, file)),
    };
    match history
        .0
        .iter_mut()
        .find(|(known, _)| known.is_of(config, record.as_ref()))
    {
        Some(known) => *known = (entry, made.thumbnail.clone()),
        None => history.0.insert(0, (entry, made.thumbnail.clone())),
    }
    history.0.truncate(MOST_ISLANDS);
}

pub(super) fn show(mut sheet: ResMut<Sheet>, history: Res<History>, mut project: ResMut<Project>) {
    Panel::bottom("history")
        .exact_size(66.0)
        .show(&mut sheet, |ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for (age, (entry, thumbnail)) in history.0.iter().enumerate() {
                        let config = &entry.config;
                        let card = thumbnail.card(
                            ui,
                            vec2(62.0, 50.0),
                            entry.is_of(&project.config, project.record.as_ref()),
                            &format!("History {}", age + 1),
                        );
                        if card
                            .on_hover_ui(|ui| _ = ui.small(config.to_string().trim_end()))
                            .clicked()
                        {
                            project.adopt(config.clone());
                            if let Some((record, file)) = entry.record.clone() {
                                (project.record, project.open_file) = (Some(record), file);
                            }
                        }
                    }
                });
            });
        });
}
