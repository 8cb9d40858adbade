//! The tabs that study many islands: the range plots, a sweep, a search of seeds, auto-tune, and
//! views to explore by.

mod bins;
mod explore;
mod gauge;
mod questions;
pub(super) mod range;
mod search;
mod sweep;
mod tuner;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};
use egui_plot::Plot;
use tumbletide_base::seed::Seed;
use tumbletide_island::{Config, Content, Recipe, survey::Census};

use super::{Library, Project, Tab, job::spare_cores, widgets::pick};
use crate::game::ui::theme::STAINED_PAPER;

pub(super) use gauge::Gauge;
pub(super) use questions::Questions;
pub(super) use search::ask_condition;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Questions>();
    app.add_plugins((
        range::plugin,
        sweep::plugin,
        search::plugin,
        tuner::plugin,
        explore::plugin,
    ));
}

/// All that decides the islands of a survey.
#[derive(Clone)]
struct Basis {
    config: Config,
    content: Arc<Content>,
}

impl Basis {
    fn of(project: &Project, library: &Library) -> Self {
        Self {
            config: project.settings(),
            content: library.content.clone(),
        }
    }

    /// `None` if the settings are refused.
    fn recipe(&self) -> Option<Recipe> {
        Recipe::from_config(self.config.clone(), self.content.clone()).ok()
    }

    /// A run over `count` seeds. It starts at seed 0, so that two surveys differ only by settings.
    fn census(&self, count: u64) -> Option<Census> {
        Some(Census {
            recipe: self.recipe()?,
            first: 0.into(),
            count,
            jobs: spare_cores(),
        })
    }

    fn open(&self, seed: Seed, project: &mut Project, tab: &mut Tab) {
        project.adopt(Config {
            seed: Some(seed),
            ..self.config.clone()
        });
        *tab = Tab::Island;
    }
}

impl PartialEq for Basis {
    fn eq(&self, other: &Self) -> bool {
        self.config == other.config && Arc::ptr_eq(&self.content, &other.content)
    }
}

pub(super) fn pick_metric<G: Gauge>(ui: &mut Ui, label: &str, metric: &mut G) -> Response {
    pick(ui, label, metric, G::EACH.iter().copied(), G::title).on_hover_text(metric.explanation())
}

/// A plot that always shows all of its data, and never takes the wheel.
fn still_plot<'a>(name: &str) -> Plot<'a> {
    Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .grid_color(STAINED_PAPER)
}
