//! Measures a run of seeds on several threads, and hands the results over in order.

use std::{num::NonZero, sync::mpsc::sync_channel, thread};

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
    /// Dropping the iterator ends the threads. With one job there are none, and each island is made
    /// as it is asked for.
    pub fn measures(&self) -> Box<dyn Iterator<Item = (Seed, Measures)>> {
        let Self { first, count, .. } = *self;
        // No metric needs the decoration, which is the slowest stage.
        let recipe = (self.recipe.clone()).until(self.recipe.until.min(Stage::Population));
        let size = u64::from((ROOMS_IN_A_BATCH / recipe.inputs.usual_rooms()).max(1));
        let batches = count.div_ceil(size);
        let jobs = (self.jobs.0.get()).min(batches.try_into().unwrap_or(usize::MAX));
        if jobs <= 1 {
            return Box::new(
                (0..count)
                    .map(move |step| first.after(step))
                    .map(measurer(recipe)),
            );
        }
        let start = |job: usize| {
            let (mut recipe, (sender, receiver)) = (recipe.clone(), sync_channel(BATCHES_AHEAD));
            thread::spawn(move || {
                recipe.content = recipe.content.unshared().into();
                let mut measure = measurer(recipe);
                // Sending fails once the receiver has all that it wants, which ends the thread.
                let _ = (job as u64..batches).step_by(jobs).try_for_each(|batch| {
                    let steps = batch * size..(batch * size).saturating_add(size).min(count);
                    let measures = steps.map(|step| measure(first.after(step)));
                    sender.send(measures.collect::<Vec<_>>())
                });
            });
            receiver
        };
        let receivers: Vec<_> = (0..jobs).map(start).collect();
        Box::new((0..batches).flat_map(move |batch| {
            let receiver = &receivers[(batch % jobs as u64) as usize];
            receiver.recv().expect("a thread sends each of its batches")
        }))
    }
}

fn measurer(recipe: Recipe) -> impl FnMut(Seed) -> (Seed, Measures) {
    let mut generator = Generator::new();
    move |seed| (seed, Measures::of(&generator.generate(&recipe, seed)))
}
