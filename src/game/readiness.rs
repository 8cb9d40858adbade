//! Tells whether the models and shaders that should be on screen are ready.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
};

use super::mesh_tasks::MeshTask;

/// Frames in a row with no pipeline waiting, after which everything is being drawn.
const SETTLING_FRAMES: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    let settled = SettledFrames::default();
    app.insert_resource(settled.clone());
    app.init_resource::<Unready>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(settled)
            .add_systems(Render, count_settled_frames.in_set(RenderSystems::Cleanup));
    }
}

#[derive(SystemParam)]
pub(crate) struct Readiness<'w, 's> {
    settled: Res<'w, SettledFrames>,
    unready: Res<'w, Unready>,
    unmade: Query<'w, 's, (), (With<Awaited>, With<MeshTask>)>,
}

/// The loading screen stays up while this entity has a [`MeshTask`].
#[derive(Component, Default)]
pub(super) struct Awaited;

/// Whether the studio's work in the background has yet to come on screen.
#[derive(Resource, Default)]
pub(crate) struct Unready(pub bool);

/// Counts frames in a row with no pipeline waiting to compile, since a pipeline draws nothing until
/// then. Shared with the render world.
#[derive(Resource, Clone, Default)]
struct SettledFrames(Arc<AtomicU32>);

impl Readiness<'_, '_> {
    pub fn has_models(&self) -> bool {
        self.unmade.is_empty()
    }

    pub fn has_shaders(&self) -> bool {
        self.settled.0.load(Ordering::Relaxed) >= SETTLING_FRAMES
    }

    pub fn is_complete(&self) -> bool {
        self.has_models() && self.has_shaders() && !self.unready.0
    }
}

fn count_settled_frames(
    pipelines: Res<PipelineCache>,
    settled: Res<SettledFrames>,
    mut waited: Local<usize>,
) {
    let waiting = pipelines.waiting_pipelines().count();
    let has_changed = std::mem::replace(&mut *waited, waiting) != waiting;
    // A browser compiles each at once, but under WebGL2 some of Bevy's own wait for ever.
    if waiting > 0 && (has_changed || !crate::page::IS_IN_PAGE) {
        settled.0.store(0, Ordering::Relaxed);
    } else {
        settled.0.fetch_add(1, Ordering::Relaxed);
    }
}
