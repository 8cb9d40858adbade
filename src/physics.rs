//! The adapter to Rapier: one fixed step, and one gravity for everything that falls.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_rapier3d::prelude::*;

const STEPS_PER_SECOND: f64 = 60.0;
pub(crate) const STEP_SECONDS: f32 = (1.0 / STEPS_PER_SECOND) as f32;
/// Metres a second, each second.
pub(crate) const EARTH_GRAVITY: f32 = 9.81;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND));
    app.insert_resource(TimestepMode::Fixed {
        dt: STEP_SECONDS,
        substeps: 1,
    });
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
    app.init_resource::<Gravity>();
    let rapier = (
        PhysicsSet::SyncBackend,
        PhysicsSet::StepSimulation,
        PhysicsSet::Writeback,
    );
    app.configure_sets(FixedUpdate, (Forces, rapier).chain().in_set(Physics));
    app.add_systems(FixedUpdate, share_gravity.in_set(Forces));
}

/// All that moves bodies in one step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Physics;

/// The part of [`Physics`] before Rapier's own step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Forces;

/// The world stands still and this turns. Metres a second, each second.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Gravity(pub Vec3);

/// Whether a body is pressed against a stop, so that a change of gravity need not wake it.
#[derive(Component, Default)]
pub(crate) struct Braced(pub bool);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec3::NEG_Y * EARTH_GRAVITY)
    }
}

/// An app with no window, which takes one step at each update.
pub(crate) fn headless_app(add_plugins: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin));
    add_plugins(&mut app);
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // A system is too short for threads to repay their hand-overs.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();
    app.update();
    app
}

fn share_gravity(
    gravity: Res<Gravity>,
    mut rapier: Single<&mut RapierConfiguration>,
    mut sleepers: Query<(&mut Sleeping, Option<&Braced>)>,
) {
    if rapier.gravity != gravity.0 {
        rapier.gravity = gravity.0;
        // A sleeping body would not notice.
        for (mut sleeper, braced) in &mut sleepers {
            if braced.is_none_or(|braced| !braced.0) {
                sleeper.sleeping = false;
            }
        }
    }
}

/// Goes from 0 to 1 as `share` does, but starts and ends gently.
pub(crate) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
