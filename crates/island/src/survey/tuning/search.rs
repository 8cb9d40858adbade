//! The search for a goal's settings.
//!
//! Each round probes every setting up and down on the same seeds, takes the metrics to be linear
//! between the probes, and tries the move that would then do best. The steps shrink whenever
//! nothing is gained, and a near miss starts again from elsewhere. The result is judged on
//! seeds that the search never saw.

use std::ops::{ControlFlow, Range};

use tumbletide_base::seed::{Seed, Stream};

use super::{Attained, Goal, Tuned, last_stage};
use crate::{
    Recipe, Setting,
    survey::{Census, Metric},
};

const MOST_ROUNDS: u32 = 25;
/// A search that misses by a share in this range may be stuck in a local minimum, so it starts
/// again from elsewhere.
const NEAR_MISSES: Range<f64> = 0.03..0.5;
const MOST_RESTARTS: u32 = 4;
const SCOUTS: u32 = 40;
/// How many islands are generated for a probe, for a move that is tried, and for the final
/// judgement.
const PROBING_ISLANDS: u64 = 400;
const TRYING_ISLANDS: u64 = 4000;
const JUDGING_ISLANDS: u64 = 4000;
/// Islands that are larger than this vary less, so fewer are made in proportion.
const SMALL_ISLAND_ROOMS: u64 = 50;
const FEWEST_ISLANDS: u64 = 4;
/// The search ends once every mean is within this share of its target.
const CLOSE_ENOUGH: f64 = 0.01;
/// Step sizes, as shares of a setting's range. A narrower probe would measure mostly noise.
const WIDEST_STEP: f64 = 0.25;
const NARROWEST_STEP: f64 = 0.01;
const NARROWEST_PROBE: f64 = 0.06;
/// The span that counts as a logarithmic setting's range, chosen so that the widest step doubles
/// it.
const LOG_RANGE: f64 = std::f64::consts::LN_2 / WIDEST_STEP;
/// The penalty for moving a setting, for each unit of error. It holds still the settings that
/// hardly help, and falls as the steps shrink.
const STICKINESS: f64 = 0.12;
/// The largest share of the badness (the sum of squared errors) that may be left: for a restart or
/// a move to be kept, and for a round to keep the size of its steps.
const RESTART_SHARE: f64 = 0.7;
const MOVE_SHARE: f64 = 0.98;
const ROUND_SHARE: f64 = 0.9;

/// One set of values for the free settings, and how it does.
#[derive(Clone)]
struct Candidate {
    values: Vec<f64>,
    means: Vec<f64>,
    errors: Vec<f64>,
}

pub(super) struct Search<'a, Watch> {
    pub goal: &'a Goal,
    /// Called with the share that is done. It breaks to call the search off.
    pub watch: Watch,
    pub done: f32,
}

impl<Watch: AsyncFn(f32) -> ControlFlow<()>> Search<'_, Watch> {
    pub async fn run(mut self) -> ControlFlow<(), Tuned> {
        let goal = self.goal;
        let start: Vec<_> = goal
            .free
            .iter()
            .map(|setting| (setting.get)(&goal.recipe.inputs.settings))
            .collect();
        let mut best = self.descend(&start).await?;
        let mut stream = goal.first.stream("restarts");
        for _ in 0..MOST_RESTARTS {
            if !NEAR_MISSES.contains(&self.worst_miss(&best)) {
                break;
            }
            let elsewhere = self.scout(&best, &mut stream).await?;
            let other = self.descend(&elsewhere).await?;
            if other.badness() < best.badness() * RESTART_SHARE {
                best = other;
            }
        }
        let best = self.put_back_idlers(best, &start).await?;

        self.done = 0.95;
        let fresh = goal.first.after(TRYING_ISLANDS);
        let before = self.try_out(&start, fresh, JUDGING_ISLANDS).await?.means;
        let after = self
            .try_out(&best.values, fresh, JUDGING_ISLANDS)
            .await?
            .means;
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

    async fn descend(&mut self, start: &[f64]) -> ControlFlow<(), Candidate> {
        let mut best = self.try_out(start, self.goal.first, TRYING_ISLANDS).await?;
        let mut reach = WIDEST_STEP;
        for _ in 0..MOST_ROUNDS {
            if reach < NARROWEST_STEP || self.worst_miss(&best) < CLOSE_ENOUGH {
                break;
            }
            let before = best.badness();
            for values in self.moves_from(&best, reach).await? {
                let candidate = self
                    .try_out(&values, self.goal.first, TRYING_ISLANDS)
                    .await?;
                if candidate.badness() < best.badness() * MOVE_SHARE {
                    best = candidate;
                }
                if best.badness() < before / 2.0 {
                    break;
                }
            }
            if best.badness() > before * ROUND_SHARE {
                reach /= 2.0;
            }
        }
        ControlFlow::Continue(best)
    }

    /// The best of some random points around a candidate, as a place to restart from.
    async fn scout(&self, around: &Candidate, stream: &mut Stream) -> ControlFlow<(), Vec<f64>> {
        let (mut best, mut least) = (around.values.clone(), f64::INFINITY);
        for _ in 0..SCOUTS {
            let shake = |(setting, &value): (&&Setting, &f64)| {
                let reach = if setting.is_logarithmic() {
                    1.5 * WIDEST_STEP as f32
                } else {
                    0.7
                };
                moved(setting, value, stream.between(-reach, reach).into())
            };
            let values: Vec<_> = self
                .goal
                .free
                .iter()
                .zip(&around.values)
                .map(shake)
                .collect();
            let badness = self
                .try_out(&values, self.goal.first, PROBING_ISLANDS)
                .await?
                .badness();
            if badness < least {
                (best, least) = (values, badness);
            }
        }
        ControlFlow::Continue(best)
    }

    /// Undoes each move that no target needs.
    async fn put_back_idlers(
        &self,
        mut best: Candidate,
        start: &[f64],
    ) -> ControlFlow<(), Candidate> {
        let allowed: Vec<_> = self
            .misses(&best)
            .map(|miss| miss.max(CLOSE_ENOUGH))
            .collect();
        for (index, &value) in start.iter().enumerate() {
            let mut values = best.values.clone();
            values[index] = value;
            if values != best.values {
                let candidate = self
                    .try_out(&values, self.goal.first, TRYING_ISLANDS)
                    .await?;
                if self
                    .misses(&candidate)
                    .zip(&allowed)
                    .all(|(miss, &allowed)| miss <= allowed)
                {
                    best = candidate;
                }
            }
        }
        ControlFlow::Continue(best)
    }

    fn misses(&self, candidate: &Candidate) -> impl Iterator<Item = f64> {
        let targets = self.goal.targets.iter().zip(&candidate.means);
        targets.map(|(target, &mean)| target.with_margin().miss(mean).abs())
    }

    fn worst_miss(&self, candidate: &Candidate) -> f64 {
        self.misses(candidate).fold(0.0, f64::max)
    }

    /// The moves to try: the one that the linear model favours, half of that, and the best probe,
    /// in case the model is wrong.
    async fn moves_from(&mut self, best: &Candidate, reach: f64) -> ControlFlow<(), Vec<Vec<f64>>> {
        let (mut slopes, mut probes) = (Vec::new(), Vec::new());
        for (index, setting) in self.goal.free.iter().enumerate() {
            let probe = async |way: f64| {
                let mut values = best.values.clone();
                let least = setting.snap(values[index] + way * f64::from(setting.is_whole));
                let moved = moved(setting, values[index], way * reach.max(NARROWEST_PROBE));
                values[index] = if way * (moved - least) > 0.0 {
                    moved
                } else {
                    least
                };
                let candidate = self
                    .try_out(&values, self.goal.first, PROBING_ISLANDS)
                    .await?;
                ControlFlow::Continue(if candidate.badness().is_finite() {
                    candidate
                } else {
                    best.clone()
                })
            };
            let (low, high) = (probe(-1.0).await?, probe(1.0).await?);
            let span = distance(setting, low.values[index], high.values[index]).max(f64::EPSILON);
            slopes.push(
                high.errors
                    .iter()
                    .zip(&low.errors)
                    .map(|(high, low)| (high - low) / span)
                    .collect(),
            );
            probes.extend([low, high]);
            // The number of rounds is not known, so progress only creeps towards 90%.
            self.done += (0.9 - self.done) / 6.0 / self.goal.free.len() as f32;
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
    fn favoured(&self, from: &Candidate, slopes: &[Vec<f64>], reach: f64, share: f64) -> Vec<f64> {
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
    async fn try_out(
        &self,
        values: &[f64],
        first: Seed,
        islands: u64,
    ) -> ControlFlow<(), Candidate> {
        let Goal { targets, jobs, .. } = self.goal;
        let mut means = vec![f64::INFINITY; targets.len()];
        if let Some(recipe) = self.goal.recipe_with(values) {
            let (count, recipe) = (
                islands_of(&recipe, islands),
                recipe.until(last_stage(targets)),
            );
            let mut of_metrics = [0.0; Metric::ALL.len()];
            let census = Census {
                recipe,
                first,
                count,
                jobs: *jobs,
            };
            for (_, measures) in census.measures() {
                for (mean, &metric) in of_metrics.iter_mut().zip(Metric::ALL) {
                    *mean += measures[metric] / count as f64;
                }
                (self.watch)(self.done).await?;
            }
            means = (targets
                .iter()
                .map(|it| it.value(|metric| of_metrics[metric as usize])))
            .collect();
        }
        let errors = targets
            .iter()
            .zip(&means)
            .map(|(target, &mean)| target.with_margin().error(mean));
        ControlFlow::Continue(Candidate {
            values: values.to_vec(),
            errors: errors.collect(),
            means,
        })
    }
}

impl Candidate {
    fn badness(&self) -> f64 {
        dot(&self.errors, &self.errors)
    }
}

pub(super) fn islands_of(recipe: &Recipe, if_small: u64) -> u64 {
    (if_small * SMALL_ISLAND_ROOMS / u64::from(recipe.inputs.usual_rooms()))
        .clamp(FEWEST_ISLANDS, if_small)
}

/// The signed distance between two values, as a share of the setting's range.
pub(super) fn distance(setting: &Setting, from: f64, to: f64) -> f64 {
    if setting.is_logarithmic() {
        libm::log((to + 1.0) / (from + 1.0)) / LOG_RANGE
    } else {
        (to - from) / (setting.range.end() - setting.range.start())
    }
}

pub(super) fn moved(setting: &Setting, from: f64, distance: f64) -> f64 {
    setting.snap(if setting.is_logarithmic() {
        (from + 1.0) * libm::exp(distance * LOG_RANGE) - 1.0
    } else {
        from + distance * (setting.range.end() - setting.range.start())
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
