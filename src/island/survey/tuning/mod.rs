//! Finds settings whose islands have wanted means.
//!
//! Each round probes every setting up and down on the same seeds, takes the metrics to be linear
//! between the probes, and tries the move that would then do best. The steps shrink whenever
//! nothing is gained. The result is judged on seeds that the search never saw.

mod target;

use std::ops::ControlFlow;

use super::{Census, Jobs};
use crate::{
    island::{Recipe, SETTINGS, Setting, Stage},
    seed::Seed,
};

pub(crate) use target::Target;

const MOST_ROUNDS: u32 = 40;
/// Islands for a probe, for a move that is tried, and for the final judgement.
const PROBING_ISLANDS: u64 = 400;
const TRYING_ISLANDS: u64 = 4000;
const JUDGING_ISLANDS: u64 = 4000;
/// Islands that are larger than this vary less, so fewer are made in proportion.
const SMALL_ISLAND_ROOMS: u64 = 50;
const FEWEST_ISLANDS: u64 = 4;
/// The search ends once every mean is within this share of its target.
const CLOSE_ENOUGH: f64 = 0.01;
/// As shares of a setting's range. A narrower probe would measure mostly noise.
const WIDEST_STEP: f64 = 0.25;
const NARROWEST_STEP: f64 = 0.01;
const NARROWEST_PROBE: f64 = 0.06;
/// Across a logarithmic setting, the widest step doubles it.
const LOG_RANGE: f64 = std::f64::consts::LN_2 / WIDEST_STEP;
/// The price of moving a setting, for each unit of error. It keeps those that hardly help still,
/// and falls as the steps shrink.
const STICKINESS: f64 = 0.12;

pub(crate) struct Goal {
    pub recipe: Recipe,
    pub targets: Vec<Target>,
    /// The settings that may move.
    pub free: Vec<&'static Setting>,
    /// The search uses the seeds from here on, and is judged on the ones after those.
    pub first: Seed,
    pub jobs: Jobs,
}

pub(crate) struct Tuned {
    pub recipe: Recipe,
    /// Each setting that moved, with its old value and its new one.
    pub moves: Vec<(&'static Setting, f64, f64)>,
    pub results: Vec<Attained>,
    pub fresh_seeds: u64,
}

/// The means of one target's metric on the fresh seeds.
pub(crate) struct Attained {
    pub target: Target,
    pub before: f64,
    pub after: f64,
}

/// One set of values for the free settings, and how it does.
#[derive(Clone)]
struct Trial {
    values: Vec<f64>,
    means: Vec<f64>,
    errors: Vec<f64>,
}

struct Search<'a> {
    goal: &'a Goal,
    /// Is told the share that is done, and may call the search off.
    watch: &'a dyn Fn(f32) -> ControlFlow<()>,
    done: f32,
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

    /// Gives nothing if `watch` calls it off.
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

impl Search<'_> {
    fn run(mut self) -> ControlFlow<(), Tuned> {
        let goal = self.goal;
        let start: Vec<_> = goal
            .free
            .iter()
            .map(|setting| (setting.get)(&goal.recipe.inputs.settings))
            .collect();
        let mut best = self.try_out(&start, goal.first, TRYING_ISLANDS)?;
        let (mut reach, mut at_last_start) = (WIDEST_STEP, f64::INFINITY);
        for _ in 0..MOST_ROUNDS {
            // It may be in a narrow valley, so it starts wide again for as long as that pays.
            if reach < NARROWEST_STEP
                && self.worst_miss(&best) > Target::TOLERANCE / 2.0
                && best.badness() < at_last_start * 0.8
            {
                (reach, at_last_start) = (WIDEST_STEP, best.badness());
            }
            if reach < NARROWEST_STEP || self.worst_miss(&best) < CLOSE_ENOUGH {
                break;
            }
            let before = best.badness();
            for values in self.moves_from(&best, reach)? {
                let trial = self.try_out(&values, goal.first, TRYING_ISLANDS)?;
                if trial.badness() < best.badness() * 0.98 {
                    best = trial;
                }
                if best.badness() < before / 2.0 {
                    break;
                }
            }
            if best.badness() > before * 0.9 {
                reach /= 2.0;
            }
            // How many rounds it will take is not known.
            self.done += (0.9 - self.done) / 6.0;
        }

        self.done = 0.95;
        let fresh = goal.first.after(TRYING_ISLANDS);
        let before = self.try_out(&start, fresh, JUDGING_ISLANDS)?.means;
        let after = self.try_out(&best.values, fresh, JUDGING_ISLANDS)?.means;
        let recipe = goal
            .recipe_with(&best.values)
            .expect("a trial that is refused is never best");
        let moves = goal.free.iter().zip(start).zip(best.values);
        let results = goal.targets.iter().zip(before).zip(after);
        ControlFlow::Continue(Tuned {
            moves: moves
                .map(|((&setting, from), to)| (setting, from, to))
                .filter(|(_, from, to)| (from - to).abs() > f64::EPSILON)
                .collect(),
            results: results
                .map(|((&target, before), after)| Attained {
                    target,
                    before,
                    after,
                })
                .collect(),
            fresh_seeds: islands_of(&recipe, JUDGING_ISLANDS),
            recipe,
        })
    }

    fn worst_miss(&self, trial: &Trial) -> f64 {
        let misses = self.goal.targets.iter().zip(&trial.means);
        misses
            .map(|(target, &mean)| target.miss(mean).abs())
            .fold(0.0, f64::max)
    }

    /// What the linear model favours, half of that, and the best probe, in case the model is wrong.
    fn moves_from(&self, best: &Trial, reach: f64) -> ControlFlow<(), Vec<Vec<f64>>> {
        let (mut slopes, mut probes) = (Vec::new(), Vec::new());
        for (index, setting) in self.goal.free.iter().enumerate() {
            let probe = |way: f64| {
                let mut values = best.values.clone();
                let least = setting.snap(values[index] + way * f64::from(setting.is_whole));
                let moved = moved(setting, values[index], way * reach.max(NARROWEST_PROBE));
                values[index] = if way * (moved - least) > 0.0 {
                    moved
                } else {
                    least
                };
                let trial = self.try_out(&values, self.goal.first, PROBING_ISLANDS)?;
                ControlFlow::Continue(if trial.badness().is_finite() {
                    trial
                } else {
                    best.clone()
                })
            };
            let (low, high) = (probe(-1.0)?, probe(1.0)?);
            let span = distance(setting, low.values[index], high.values[index]).max(f64::EPSILON);
            slopes.push(
                high.errors
                    .iter()
                    .zip(&low.errors)
                    .map(|(high, low)| (high - low) / span)
                    .collect(),
            );
            probes.extend([low, high]);
        }
        let best_probe = probes
            .into_iter()
            .min_by(|a, b| a.badness().total_cmp(&b.badness()));
        let mut moves = [1.0, 0.5]
            .map(|share| self.favoured(best, &slopes, reach, share))
            .to_vec();
        moves.extend(best_probe.map(|probe| probe.values));
        moves.dedup();
        moves.retain(|values| *values != best.values);
        ControlFlow::Continue(moves)
    }

    /// Undoes `share` of the errors in the linear model, by a lasso solved one setting at a time.
    /// Each step is snapped, so the other settings make up for a whole number's coarseness.
    fn favoured(&self, from: &Trial, slopes: &[Vec<f64>], reach: f64, share: f64) -> Vec<f64> {
        const SWEEPS: usize = 200;
        let mut errors: Vec<_> = from.errors.iter().map(|error| error * share).collect();
        let price = STICKINESS * reach / WIDEST_STEP * dot(&errors, &errors).sqrt();
        let mut values = from.values.clone();
        for index in (0..SWEEPS).flat_map(|_| 0..slopes.len()) {
            let (setting, slopes, start) =
                (self.goal.free[index], &slopes[index], from.values[index]);
            let (so_far, steepness) =
                (distance(setting, start, values[index]), dot(slopes, slopes));
            let pull = so_far * steepness - dot(slopes, &errors);
            let wanted = (pull - pull.clamp(-price, price)) / steepness.max(f64::EPSILON);
            let step = wanted.clamp(-reach * share, reach * share);
            values[index] = if step == 0.0 {
                start
            } else {
                moved(setting, start, step)
            };
            let change = distance(setting, start, values[index]) - so_far;
            for (error, slope) in errors.iter_mut().zip(slopes) {
                *error += slope * change;
            }
        }
        values
    }

    /// Values that can't be met together have infinite errors.
    fn try_out(&self, values: &[f64], first: Seed, islands: u64) -> ControlFlow<(), Trial> {
        let Goal { targets, jobs, .. } = self.goal;
        let mut means = vec![f64::INFINITY; targets.len()];
        if let Some(recipe) = self.goal.recipe_with(values) {
            let (count, recipe) = (
                islands_of(&recipe, islands),
                recipe.until(last_stage(targets)),
            );
            means.fill(0.0);
            Census {
                recipe,
                first,
                count,
                jobs: *jobs,
            }
            .run(|_, measures| {
                for (mean, target) in means.iter_mut().zip(targets) {
                    *mean += f64::from(measures[target.metric]) / count as f64;
                }
                (self.watch)(self.done)
            })?;
        }
        let errors = targets
            .iter()
            .zip(&means)
            .map(|(target, &mean)| target.error(mean));
        ControlFlow::Continue(Trial {
            values: values.to_vec(),
            errors: errors.collect(),
            means,
        })
    }
}

impl Trial {
    fn badness(&self) -> f64 {
        dot(&self.errors, &self.errors)
    }
}

fn last_stage(targets: &[Target]) -> Stage {
    targets
        .iter()
        .map(|target| target.metric.stage())
        .max()
        .unwrap_or(Stage::Size)
}

fn islands_of(recipe: &Recipe, if_small: u64) -> u64 {
    (if_small * SMALL_ISLAND_ROOMS / u64::from(recipe.inputs.usual_rooms()))
        .clamp(FEWEST_ISLANDS, if_small)
}

/// As a share of the setting's range.
fn distance(setting: &Setting, from: f64, to: f64) -> f64 {
    if setting.is_logarithmic() {
        libm::log((to + 1.0) / (from + 1.0)) / LOG_RANGE
    } else {
        (to - from) / (setting.range.end() - setting.range.start())
    }
}

fn moved(setting: &Setting, from: f64, distance: f64) -> f64 {
    setting.snap(if setting.is_logarithmic() {
        (from + 1.0) * libm::exp(distance * LOG_RANGE) - 1.0
    } else {
        from + distance * (setting.range.end() - setting.range.start())
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
