//! Auto-tune: finds settings whose islands have wanted means.

mod gallery;
mod search;
mod target;

use std::ops::ControlFlow;

use tumbletide_base::seed::Seed;

use super::{Jobs, Measures, Metric};
use crate::{Config, Generator, Recipe, SETTINGS, Setting, Stage};
use search::{Search, islands_of, moved};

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

/// What a few islands show of one target.
pub struct Prospect {
    pub target: Target,
    /// Its value with the present settings.
    pub now: f64,
    /// The settings that move it most, free or not.
    pub strongest: Vec<&'static Setting>,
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
    pub async fn immovable(&self, pause: impl AsyncFn()) -> Vec<Target> {
        let mut generator = Generator::new();
        let mut measure = async |config| self.trial(&mut generator, config, &pause).await;
        let now = measure(self.recipe.config.clone())
            .await
            .unwrap_or_default();
        let mut stuck = self.targets.clone();
        stuck.retain(|it| !it.is_reached(it.value(|metric| mean(&now, metric))));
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
                if stuck.is_empty() {
                    return stuck;
                }
                let moved = measure(config).await;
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

    /// For each target, where it stands and which settings to try.
    pub async fn prospects(&self, pause: impl AsyncFn()) -> Vec<Prospect> {
        const STRONGEST: usize = 2;
        let (mut generator, own) = (Generator::new(), &self.recipe.config);
        let now = self
            .trial(&mut generator, own.clone(), &pause)
            .await
            .unwrap_or_default();
        let mut probe = async |setting: &'static Setting, way: f64| {
            let (mut config, value) = (own.clone(), (setting.get)(&self.recipe.inputs.settings));
            config
                .changes
                .put(setting, moved(setting, value, way * 0.25));
            self.trial(&mut generator, config, &pause)
                .await
                .unwrap_or_else(|| now.clone())
        };
        let mut probes = Vec::new();
        for it in Self::settings_for(&self.targets) {
            probes.push((it, [probe(it, -1.0).await, probe(it, 1.0).await]));
        }
        let prospect = |&target: &Target| {
            let value = |islands: &[Measures]| target.value(|metric| mean(islands, metric));
            // How far it can push the target's way.
            let gain = |ends: &[Vec<Measures>; 2]| {
                let way = match target.bound {
                    Bound::About => (target.mean - value(&now)).signum(),
                    Bound::AtMost => -1.0,
                    Bound::AtLeast => 1.0,
                };
                ends.iter()
                    .map(|it| way * (value(it) - value(&now)))
                    .fold(0.0, f64::max)
            };
            probes.sort_by(|a, b| gain(&b.1).total_cmp(&gain(&a.1)));
            let helping = probes.iter().filter(|it| gain(&it.1) > 0.0);
            Prospect {
                target,
                now: value(&now),
                strongest: helping.take(STRONGEST).map(|it| it.0).collect(),
            }
        };
        self.targets.iter().map(prospect).collect()
    }

    /// There are none if the config is refused. `pause` is awaited after each island.
    async fn trial(
        &self,
        generator: &mut Generator,
        config: Config,
        pause: &impl AsyncFn(),
    ) -> Option<Vec<Measures>> {
        let recipe = Recipe::from_config(config, self.recipe.content.clone()).ok()?;
        let recipe = recipe.until(last_stage(&self.targets));
        let seeds = (0..islands_of(&recipe, TRIAL_ISLANDS)).map(|step| self.first.after(step));
        let mut islands = Vec::new();
        for seed in seeds {
            islands.push(Measures::of(&generator.generate(&recipe, seed)));
            pause().await;
        }
        Some(islands)
    }

    /// Runs the search. `watch` is told the share that is done, and if it breaks the result is
    /// `None`.
    pub async fn seek(&self, watch: impl AsyncFn(f32) -> ControlFlow<()>) -> Option<Tuned> {
        Search {
            goal: self,
            watch,
            done: 0.0,
        }
        .run()
        .await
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

fn mean(islands: &[Measures], metric: Metric) -> f64 {
    islands.iter().map(|it| it[metric]).sum::<f64>() / islands.len().max(1) as f64
}

fn last_stage(targets: &[Target]) -> Stage {
    targets
        .iter()
        .map(|target| target.stage())
        .max()
        .unwrap_or(Stage::Size)
}
