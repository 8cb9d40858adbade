//! Makes models, textures, sounds and large islands in the background, so that no frame waits.

use std::time::Duration;

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::Drawing;
use crate::page::IS_IN_PAGE;

/// In a browser, no more tasks are begun in a frame once they have taken this long.
const SLICE: Duration = Duration::from_millis(10);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_finished.before(Drawing));
}

type Fitting = Box<dyn FnOnce(EntityWorldMut) + Send>;

/// Sits on an entity whose model is being made. Despawning the entity cancels the work.
#[derive(Component)]
pub(super) enum MeshTask {
    Running(Task<Fitting>),
    /// A browser has no other thread, so the task waits for a frame with time to spare.
    Waiting(SyncCell<Option<Box<dyn FnOnce() -> Fitting + Send>>>),
}

impl MeshTask {
    /// `make` runs on another thread, and returns a closure that applies the result to the entity.
    pub fn start<Fit: FnOnce(EntityWorldMut) + Send + 'static>(
        make: impl FnOnce() -> Fit + Send + 'static,
    ) -> Self {
        let make = || Box::new(make()) as Fitting;
        if IS_IN_PAGE {
            Self::Waiting(SyncCell::new(Some(Box::new(make))))
        } else {
            Self::Running(AsyncComputeTaskPool::get().spawn(async { make() }))
        }
    }
}

fn fit_finished(mut commands: Commands, mut all: Query<(Entity, &mut MeshTask)>) {
    let began = Instant::now();
    for (entity, mut task) in &mut all {
        let fit = match &mut *task {
            MeshTask::Running(task) => check_ready(task),
            MeshTask::Waiting(make) => {
                (make.get().take_if(|_| began.elapsed() < SLICE)).map(|make| make())
            }
        };
        if let Some(fit) = fit {
            commands
                .entity(entity)
                .try_remove::<MeshTask>()
                .queue_silenced(fit);
        }
    }
}
