//! The eight stages with another program's systems among them.

use std::collections::BTreeMap;

use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::ScheduleSystem},
    prelude::*,
};
use tumbletide_base::{files::Faults, seed::Seed};

use super::{Draft, Generator, Recipe, Stage, room_entities::run_with_rooms};
use crate::Island;

/// A [`Generator`] that takes systems of your own. [`IslandPlugin`](crate::IslandPlugin) uses the
/// one that is a resource.
///
/// Your systems run in a world of the pipeline's own, and change the components of
/// [`rooms`](crate::rooms) or the resource [`Draft`]. What they
/// leave is verified before the next stage runs, so an island that comes out can be finished.
///
/// ```
/// use bevy::prelude::*;
/// use tumbletide_island::{Class, Difficulty, Draft, Pipeline, Recipe, Stage, Zone};
///
/// fn make_peace(mut draft: ResMut<Draft>) {
///     draft.retain_spawns(|spawn| spawn.class() != Class::Critter);
/// }
///
/// let mut pipeline = Pipeline::default().with_systems_after(Stage::Population, make_peace);
/// let island = pipeline.generate(&Recipe::new(Zone::Swamp, Difficulty::Hard), 7.into())?;
/// assert!(island.spawns().iter().all(|spawn| spawn.class() != Class::Critter));
/// # Ok::<(), tumbletide_island::Faults>(())
/// ```
#[derive(Resource, Default)]
pub struct Pipeline {
    generator: Generator,
    world: World,
    steps: BTreeMap<(Stage, Place), Vec<Schedule>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Instead,
    After,
}

impl Pipeline {
    /// Runs systems between a stage and the next, after any that were put there before.
    #[must_use]
    pub fn with_systems_after<M>(
        mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        (self.steps.entry((stage, Place::After)).or_default()).push(schedule_of(systems));
        self
    }

    /// Runs systems in place of a stage. [`Draft`] says what each stage must leave.
    #[must_use]
    pub fn with_stage_replaced<M>(
        mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        self.steps
            .insert((stage, Place::Instead), vec![schedule_of(systems)]);
        self
    }

    /// The world that your systems run in, for resources of their own. It lasts from one island to
    /// the next.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// With no system of your own, it gives just what a [`Generator`] does.
    ///
    /// # Errors
    ///
    /// If your systems leave something undone, or break a promise that every island keeps. A
    /// recipe's sketch is laid over what they leave, and that can fail too.
    pub fn generate(&mut self, recipe: &Recipe, seed: Seed) -> Result<Island, Faults> {
        if self.steps.is_empty() {
            return Ok(self.generator.generate(recipe, seed));
        } else if !recipe.inputs.sketch.is_empty() {
            let plain = self.generate(&recipe.unsketched(), seed)?;
            let island = plain.sketched(&recipe.inputs.sketch, &mut self.generator);
            return (island.map(|island| island.left_by(recipe.until)))
                .map_err(|conflict| Faults::one("recipe", None, conflict));
        }
        let mut island: Option<Island> = None;
        let due = self
            .steps
            .iter_mut()
            .filter(|((stage, _), _)| *stage <= recipe.until);
        for (&(stage, place), schedules) in due {
            let last = if place == Place::After {
                Some(stage)
            } else {
                stage.before_it()
            };
            let begun = go_on(&mut self.generator, recipe, seed, island, last);
            self.world.insert_resource(Draft::of(begun, stage));
            for schedule in schedules {
                run_with_rooms(schedule, &mut self.world);
            }
            let words = if place == Place::After {
                "after"
            } else {
                "in place of"
            };
            let name = format!("the systems {words} `{stage}`");
            let draft = self.world.remove_resource::<Draft>();
            island = Some(
                draft
                    .ok_or_else(|| Faults::one(&name, None, "removed the draft"))?
                    .finish(&name)?,
            );
        }
        let is_altered = island.is_some();
        let island = go_on(
            &mut self.generator,
            recipe,
            seed,
            island,
            Some(recipe.until),
        );
        if is_altered {
            // The built-in stages are sure to work only on land that they made, so verify again.
            return Draft::of(island, recipe.until).finish("the stages after your systems");
        }
        Ok(island)
    }
}

impl Stage {
    #[doc(hidden)]
    pub fn before_it(self) -> Option<Self> {
        Some(Self::ALL[(self as usize).checked_sub(1)?])
    }
}

/// Runs the usual stages as far as `last`.
pub(crate) fn go_on(
    generator: &mut Generator,
    recipe: &Recipe,
    seed: Seed,
    earlier: Option<Island>,
    last: Option<Stage>,
) -> Island {
    let until = last.unwrap_or(Stage::Size);
    let earlier = match earlier {
        Some(island) if island.has_run(until) => return island,
        earlier => earlier,
    };
    let mut island = generator.go_on(recipe.clone().until(until), seed, earlier.as_ref());
    if last.is_none() {
        island.plan = default();
    }
    if let Some(earlier) = earlier {
        // No stage carries over the island's name or the rooms' notes.
        island.name = earlier.name.or(island.name);
        for (room, old) in island.rooms.iter_mut().zip(earlier.rooms) {
            room.notes = old.notes;
        }
    }
    island
}

fn schedule_of<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    // Systems run in one fixed order, so that a seed always gives the same island.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(systems);
    schedule
}
