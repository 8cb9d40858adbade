//! The adapter to Rapier: one fixed step, and one gravity for everything that falls.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_rapier3d::{
    plugin::{RapierTransformPropagateSet, systems},
    prelude::*,
};

const STEPS_PER_SECOND: f64 = 60.0;
pub const STEP_SECONDS: f32 = (1.0 / STEPS_PER_SECOND) as f32;
/// Metres a second, each second.
pub const EARTH_GRAVITY: f32 = 9.81;

pub fn plugin(app: &mut App) {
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
pub struct Physics;

/// The part of [`Physics`] before Rapier's own step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Forces;

/// The acceleration of all that falls, in m/s². To turn the world over, turn this: the geometry
/// never moves.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Gravity(pub Vec3);

/// Whether a body is pressed against a stop, so that a change of gravity need not wake it.
#[derive(Component, Default)]
pub struct Braced(pub bool);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec3::NEG_Y * EARTH_GRAVITY)
    }
}

/// An app with no window, which takes one step at each update.
pub fn headless_app(add_plugins: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    // `TaskPoolPlugin` would also poll the pools 300 times at each update.
    TaskPoolOptions::default().create_default_pools();
    app.add_plugins(TimePlugin);
    add_plugins(&mut app);
    app.configure_sets(FixedUpdate, RapierTransformPropagateSet.run_if(|| false));
    let propagation = propagate_transforms.before(RapierTransformPropagateSet);
    app.add_systems(FixedUpdate, propagation.in_set(PhysicsSet::SyncBackend));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // Each system is so short that handing it to another thread costs more than it saves.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();
    app.update();
    app
}

/// Does on one thread what Bevy's own propagation does. That wakes every other thread, which took
/// a third of a step.
fn propagate_transforms(
    mut moved: Query<
        (Entity, &mut GlobalTransform, Has<ChildOf>),
        Or<(Changed<Transform>, With<ChildOf>)>,
    >,
    transforms: TransformHelper,
) {
    for (entity, mut global, is_child) in &mut moved {
        let Ok(now) = transforms.compute_global_transform(entity) else {
            continue;
        };
        if !is_child || *global != now {
            *global = now;
        }
    }
}

/// Hands Rapier what has just been spawned, which must have its `GlobalTransform`.
///
/// Left to itself, Rapier takes new bodies in the order of a query, and solves them in that order.
/// That order shifts with every kind of entity or resource in the app, and the same game would then
/// end differently. So call this after each spawn.
pub fn register_new_bodies(world: &mut World) {
    let registered = (world.run_system_cached(systems::init_rigid_bodies))
        .and_then(|()| world.run_system_cached(systems::init_colliders))
        .and_then(|()| world.run_system_cached(systems::init_joints));
    registered.expect("they take only queries");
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
