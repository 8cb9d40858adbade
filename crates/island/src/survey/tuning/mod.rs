//! Auto-tune: finds settings whose islands have wanted means.

mod search;
mod target;

use std::ops::ControlFlow;

use tumbletide_base::seed::Seed;

use super::Jobs;
use crate::{Recipe, SETTINGS, Setting, Stage};
use search::Search;

pub use target::Target;

pub struct Goal {
    pub recipe: Recipe,
    pub targets: Vec<Target>,
    /// The settings that may move.
    pub free: Vec<&'static Setting>,
    /// The search uses the seeds from here on, and is judged on the ones after those.
    pub first: Seed,
    pub jobs: Jobs,
}

pub struct Tuned {
    pub recipe: Recipe,
    /// Each setting that moved, with its old value and its new one.
    pub moves: Vec<(&'static Setting, f64, f64)>,
    pub results: Vec<Attained>,
    pub fresh_seeds: u64,
}

/// The mean of one target's metric before and after tuning, on seeds that the search never saw.
pub struct Attained {
    pub target: Target,
    pub before: f64,
    pub after: f64,
}

impl Goal {
    /// Every setting that could bear on these targets.
    pub fn settings_for(targets: &[Target]) -> Vec<&'static Setting> {
        let bears = |setting: &&Setting| {
            setting
                .stage
                .is_some_and(|stage| stage <= last_stage(targets))
        };
        SETTINGS.iter().filter(bears).collect()
    }

    /// Runs the search. `watch` is told the share that is done, and if it breaks the result is
    /// `None`.
    pub fn seek(&self, watch: &dyn Fn(f32) -> ControlFlow<()>) -> Option<Tuned> {
        Search {
            goal: self,
            watch,
            done: 0.0,
        }
        .run()
        .continue_value()
    }

    fn recipe_with(&self, values: &[f64]) -> Option<Recipe> {
        let mut config = self.recipe.config.clone();
        for (setting, &value) in self.free.iter().zip(values) {
            if (value - (setting.get)(&self.recipe.inputs.settings)).abs() > f64::EPSILON {
                config.changes.put(setting, value);
            }
        }
        Recipe::from_config(config, self.recipe.content.clone()).ok()
    }
}

impl Tuned {
    pub fn is_reached(&self) -> bool {
        self.results.iter().all(Attained::is_reached)
    }
}

impl Attained {
    pub fn is_reached(&self) -> bool {
        self.target.miss(self.after).abs() <= Target::TOLERANCE
    }
}

fn last_stage(targets: &[Target]) -> Stage {
    targets
        .iter()
        .map(|target| target.metric.stage())
        .max()
        .unwrap_or(Stage::Size)
}
