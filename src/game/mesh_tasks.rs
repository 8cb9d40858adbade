//! Makes models, textures, sounds and large islands in the background, so that no frame waits.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::Drawing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_finished.before(Drawing));
}

/// Sits on an entity whose model is being made. Despawning the entity cancels the work.
#[derive(Component)]
pub(super) struct MeshTask(Task<Box<dyn FnOnce(EntityWorldMut) + Send>>);

impl MeshTask {
    /// `make` runs on another thread, and returns a closure that applies the result to the entity.
    pub fn start<Fit: FnOnce(EntityWorldMut) + Send + 'static>(
        make: impl FnOnce() -> Fit + Send + 'static,
    ) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(async { Box::new(make()) as Box<_> }))
    }
}

fn fit_finished(mut commands: Commands, mut all: Query<(Entity, &mut MeshTask)>) {
    for (entity, mut task) in &mut all {
        if let Some(fit) = check_ready(&mut task.0) {
            commands
                .entity(entity)
                .try_remove::<MeshTask>()
                .queue_silenced(fit);
        }
    }
}
