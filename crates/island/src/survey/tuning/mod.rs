//! Auto-tune: finds settings whose islands have wanted means.

mod gallery;
mod search;
mod target;

use std::ops::ControlFlow;

use tumbletide_base::seed::Seed;

use super::{Jobs, Measures};
use crate::{Config, Generator, Recipe, SETTINGS, Setting, Stage};
use search::{Search, islands_of};

pub use gallery::{Axis, Exhibit, Gallery};
pub use target::{Bound, Target};

/// Whether a setting moves a metric is judged on this many small islands.
const TRIAL_ISLANDS: u64 = 60;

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

    /// The targets that are missed now, and that no free setting can move: at either end of its
    /// range, each leaves them just as they were on the same islands.
    pub fn immovable(&self) -> Vec<Target> {
        let mut generator = Generator::new();
        let mut measure = |config: Config| {
            let recipe = Recipe::from_config(config, self.recipe.content.clone()).ok()?;
            let recipe = recipe.until(last_stage(&self.targets));
            let seeds = (0..islands_of(&recipe, TRIAL_ISLANDS)).map(|step| self.first.after(step));
            Some(
                seeds
                    .map(|seed| Measures::of(&generator.generate(&recipe, seed)))
                    .collect::<Vec<_>>(),
            )
        };
        let now = measure(self.recipe.config.clone()).unwrap_or_default();
        let mean = |metric| now.iter().map(|it| it[metric]).sum::<f64>() / now.len() as f64;
        let mut stuck = self.targets.clone();
        stuck.retain(|it| !it.is_reached(it.value(mean)));
        for &setting in &self.free {
            let present = (setting.get)(&self.recipe.inputs.settings);
            // The top of a logarithmic range would take long, and show no more.
            let far = if setting.is_logarithmic() {
                2.0 * present + 10.0
            } else {
                f64::MAX
            };
            for end in [f64::MIN, far] {
                let mut config = self.recipe.config.clone();
                config.changes.put(
                    setting,
                    end.clamp(*setting.range.start(), *setting.range.end()),
                );
                let moved = (!stuck.is_empty()).then(|| measure(config)).flatten();
                stuck.retain(|target| {
                    let value = |it: &Measures| target.value(|metric| it[metric]).to_bits();
                    moved
                        .iter()
                        .flatten()
                        .zip(&now)
                        .all(|(moved, now)| value(moved) == value(now))
                });
            }
        }
        stuck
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
        self.target.is_reached(self.after)
    }
}

fn last_stage(targets: &[Target]) -> Stage {
    targets
        .iter()
        .map(|target| target.stage())
        .max()
        .unwrap_or(Stage::Size)
}
