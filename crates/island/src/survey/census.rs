//! Measures a run of seeds on several threads, and hands the results over in order.

use std::{num::NonZero, ops::ControlFlow, sync::mpsc::sync_channel, thread};

use tumbletide_base::seed::Seed;

use super::Measures;
use crate::{Generator, Recipe, Stage};

/// A thread makes about this many rooms between two hand-overs, which is a few milliseconds' work.
const ROOMS_IN_A_BATCH: u32 = 3000;
/// How many batches a thread may be ahead. This is what keeps the memory constant.
const BATCHES_AHEAD: usize = 8;

/// How many threads do the work.
#[derive(Clone, Copy, Debug)]
pub struct Jobs(pub NonZero<usize>);

pub struct Census {
    pub recipe: Recipe,
    pub first: Seed,
    pub count: u64,
    pub jobs: Jobs,
}

impl Jobs {
    pub const MOST: usize = 1024;

    pub fn all_cores() -> Self {
        Self(thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN))
    }
}

impl Census {
    /// Stops early if `take` breaks.
    pub fn run<T>(&self, mut take: impl FnMut(Seed, Measures) -> ControlFlow<T>) -> ControlFlow<T> {
        // No metric needs the decoration, which is the slowest stage.
        let recipe = &self
            .recipe
            .clone()
            .until(self.recipe.until.min(Stage::Population));
        let size = u64::from((ROOMS_IN_A_BATCH / recipe.inputs.usual_rooms()).max(1));
        let batches = self.count.div_ceil(size);
        let jobs = self
            .jobs
            .0
            .get()
            .min(batches.try_into().unwrap_or(usize::MAX));
        let seeds = |batch: u64| {
            let end = (batch * size).saturating_add(size).min(self.count);
            (batch * size..end).map(|step| self.first.after(step))
        };
        thread::scope(|scope| {
            let start = |job: usize| {
                let (sender, receiver) = sync_channel(BATCHES_AHEAD);
                scope.spawn(move || {
                    let (mut generator, mut recipe) = (Generator::new(), recipe.clone());
                    recipe.content = recipe.content.unshared().into();
                    let mut measure = |seed| Measures::of(&generator.generate(&recipe, seed));
                    // Sending fails once the receiver has all that it wants, which ends the thread.
                    let _ = (job as u64..batches).step_by(jobs).try_for_each(|batch| {
                        sender.send(seeds(batch).map(&mut measure).collect::<Vec<_>>())
                    });
                });
                receiver
            };
            let receivers: Vec<_> = (0..jobs).map(start).collect();
            (0..batches)
                .zip(receivers.iter().cycle())
                .try_for_each(|(batch, receiver)| {
                    let measures = receiver.recv().expect("a thread sends each of its batches");
                    seeds(batch)
                        .zip(measures)
                        .try_for_each(|(seed, measures)| take(seed, measures))
                })
        })
    }
}
