//! The schedule of stages, and the world that it runs on.

use std::time::Duration;

use bevy::platform::time::Instant;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use tumbletide_base::{
    files::named_enum,
    seed::{Seed, Stream},
};

use super::{Recipe, gather, scatter::scatter};
use crate::{
    Conflict, Difficulty, Island, Zone,
    stages::{self, StageSet},
};

named_enum! {
    /// The stages that build an island, in the order in which they run.
    #[non_exhaustive]
    pub enum Stage as "stage" {
        /// Picks the base room count and the special rooms.
        Size = "size",
        /// Scales the rooms, critters and rewards.
        Difficulty = "difficulty",
        /// Grows the land and joins its rooms.
        Regions = "regions",
        /// Rings the coast.
        Beaches = "beaches",
        /// Places the dock, the tablets and the special rooms.
        CriticalPath = "critical-path",
        /// Places doors and their keys.
        Doors = "doors",
        /// Places critters, crew, loot and breakables.
        Population = "population",
        /// Places plants, picks the ground texture and names the island.
        Decoration = "decoration",
    }
}

/// An island with the usual settings, in one call. It needs no app and no window.
///
/// ```
/// use tumbletide_island::{Difficulty, Zone, generate_island};
///
/// let island = generate_island(Zone::Jungle, Difficulty::Normal, 7);
/// assert!(island.rooms().len() >= 7 && !island.keys().is_empty());
/// ```
#[must_use]
pub fn generate_island(zone: Zone, difficulty: Difficulty, seed: impl Into<Seed>) -> Island {
    Generator::new().generate(&Recipe::new(zone, difficulty), seed.into())
}

/// Makes islands. Keep one for each thread, since it reuses its world and its schedule.
///
/// ```
/// use tumbletide_island::{Difficulty, Generator, Recipe, Zone};
///
/// let recipe = Recipe::new(Zone::Swamp, Difficulty::Hard).with_rooms(40)?;
/// let island = Generator::new().generate(&recipe, 7.into());
/// assert_eq!(island.rooms().len(), 40);
/// # Ok::<(), tumbletide_island::Faults>(())
/// ```
pub struct Generator {
    world: World,
    schedule: Schedule,
}

/// The request for the island that is being made: its seed and recipe.
#[derive(Resource, Deref)]
pub(crate) struct Order {
    pub seed: Seed,
    /// The last stage that has been run already.
    after: Option<Stage>,
    #[deref]
    pub recipe: Recipe,
}

#[derive(Resource)]
struct Stopwatch {
    last_lap: Instant,
    laps: [Duration; Stage::ALL.len()],
}

impl Stage {
    /// The stage's number and name, as in "5. Critical path".
    #[doc(hidden)]
    pub fn title(self) -> String {
        let (first, rest) = self.name().split_at(1);
        format!(
            "{}. {}{}",
            self as usize + 1,
            first.to_uppercase(),
            rest.replace('-', " ")
        )
    }
}

impl Generator {
    /// A generator with the eight stages.
    #[must_use]
    pub fn new() -> Self {
        Self {
            world: World::new(),
            schedule: schedule(),
        }
    }

    /// The same recipe and seed always give the same island.
    ///
    /// A recipe with a sketch has met it for one seed. In the rare case that it can't be met for
    /// `seed`, the island is that one, with that seed.
    pub fn generate(&mut self, recipe: &Recipe, seed: Seed) -> Island {
        let Some(proof) = &recipe.sketched else {
            return self.go_on(recipe.clone(), seed, None);
        };
        let own = (seed != proof.seed).then(|| self.meet_sketch(recipe, seed).ok());
        (own.flatten().unwrap_or_else(|| Island::clone(proof))).left_by(recipe.until)
    }

    pub(super) fn meet_sketch(&mut self, recipe: &Recipe, seed: Seed) -> Result<Island, Conflict> {
        recipe
            .inputs
            .sketch
            .check(&recipe.inputs, &recipe.content)?;
        let plain = self.go_on(recipe.unsketched(), seed, None);
        plain.sketched(&recipe.inputs.sketch, self)
    }

    /// Runs the stages after those that made `earlier`, which must be sound.
    pub(super) fn go_on(&mut self, recipe: Recipe, seed: Seed, earlier: Option<&Island>) -> Island {
        if let Some(island) = earlier {
            scatter(&mut self.world, island, &recipe.content);
        }
        let after = earlier.and_then(|island| island.until);
        self.world.insert_resource(Order {
            seed,
            after,
            recipe,
        });
        self.world.insert_resource(Stopwatch {
            last_lap: Instant::now(),
            laps: default(),
        });
        self.schedule.run(&mut self.world);
        gather::take_island(&mut self.world)
    }

    /// How long `stage` took for the last island. It is public only for the benchmarks.
    #[doc(hidden)]
    #[must_use]
    pub fn time_in(&self, stage: Stage) -> Duration {
        let stopwatch = self.world.get_resource::<Stopwatch>();
        stopwatch.map_or(Duration::ZERO, |stopwatch| stopwatch.laps[stage as usize])
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

impl Order {
    /// Each stage has a stream of its own, so a change to one leaves the others' draws alone.
    pub fn stream(&self, stage: Stage) -> Stream {
        self.seed_of(stage).stream(stage.name())
    }

    /// The island's seed, unless the stage has been rolled again.
    pub fn seed_of(&self, stage: Stage) -> Seed {
        self.inputs.rerolls.seed_of(stage, self.seed)
    }
}

fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    // The stages are a chain, so there is nothing for more threads to do.
    schedule.set_executor(SingleThreadedExecutor::new());
    stages::add_to(&mut schedule);
    for (index, &stage) in Stage::ALL.iter().enumerate() {
        let lap = move |mut stopwatch: ResMut<Stopwatch>| {
            let began = std::mem::replace(&mut stopwatch.last_lap, Instant::now());
            stopwatch.laps[index] = stopwatch.last_lap - began;
        };
        let set = StageSet(stage);
        schedule.configure_sets(
            set.run_if(move |order: Res<Order>| order.after < Some(stage) && stage <= order.until),
        );
        if let Some(next) = Stage::ALL.get(index + 1).copied().map(StageSet) {
            schedule.configure_sets(set.before(next));
            schedule.add_systems(lap.after(set).before(next));
        } else {
            schedule.add_systems(lap.after(set));
        }
    }
    schedule
}
