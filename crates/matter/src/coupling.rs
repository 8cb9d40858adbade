//! Steps every [`Pool`], and trades pushes between it and Rapier's bodies.

use bevy::{prelude::*, tasks::ComputeTaskPool};
use bevy_rapier3d::prelude::*;

use super::{
    Cave, Hull, Pool,
    solver::{Body, Motion, Pull, Stride},
};
use crate::physics::{Forces, Gravity, STEP_SECONDS};

/// The force that a floor or a joint put on a body in one step is expected again in the next, up to
/// this many times the body's weight. More than that is an impact, which will not be repeated.
const MOST_SUPPORT: f32 = 1.5;

pub fn plugin(app: &mut App) {
    let flow = flow.run_if(resource_exists::<Cave>);
    app.add_systems(FixedUpdate, flow.in_set(Forces));
}

/// Marks a rigid body that pushes sand and water, and is pushed by them. The plugin overwrites the
/// body's `ExternalForce` in each step.
#[derive(Component, Clone, Copy, Debug)]
#[require(Velocity, ReadMassProperties, ExternalForce)]
pub struct Wetted {
    hull: Hull,
    /// The velocity that the body would have by now, if it had touched nothing solid.
    unhindered: Option<Vec3>,
}

/// Marks a person, or anything else of that shape, that makes waves as it moves through water. The
/// water does not push it back: read [`Pool::flow_at`] for that.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform, Velocity)]
pub struct Wader {
    half_height: f32,
    radius: f32,
}

/// Makes the `Pool` on the same entity fall towards a point, in place of down.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Charm {
    pub centre: Vec3,
    /// From 0, when only gravity pulls the pool, to 1, when only the charm does.
    pub hold: f32,
}

impl Wetted {
    #[doc(hidden)]
    pub fn new(hull: Hull) -> Self {
        Self {
            hull,
            unhindered: None,
        }
    }
}

impl Wader {
    /// Of the shape of Rapier's `Collider::capsule_y`.
    #[must_use]
    pub fn capsule_y(half_height: f32, radius: f32) -> Self {
        Self {
            half_height,
            radius,
        }
    }
}

fn flow(
    (walls, gravity): (Res<Cave>, Res<Gravity>),
    mut pools: Query<(&mut Pool, Option<&Charm>)>,
    mut solids: Query<(
        &mut Wetted,
        &Transform,
        &Velocity,
        &ReadMassProperties,
        &mut ExternalForce,
        Option<&ExternalImpulse>,
    )>,
    waders: Query<(&Wader, &Transform, &Velocity)>,
) {
    // A body has no mass until Rapier has stepped it once.
    let mut solids: Vec<_> = solids
        .iter_mut()
        .filter(|solid| solid.3.mass > 0.0 && is_sound(solid.2))
        .collect();
    let bodies: Vec<_> = solids
        .iter()
        .map(|(wetted, pose, velocity, mass, _, push)| Body {
            is_driven: push.is_some_and(|push| push.impulse != Vec3::ZERO),
            ..body(wetted, pose, velocity, mass, gravity.0)
        })
        .collect();

    let strides: Vec<_> = (waders.iter().filter(|wader| is_sound(wader.2)))
        .map(|(wader, pose, velocity)| Stride {
            ends: [-1.0, 1.0].map(|end| pose.translation + pose.up() * (end * wader.half_height)),
            radius: wader.radius,
            velocity: velocity.linear,
        })
        .collect();

    // Pools never meet, so each has a thread and its own copy of the bodies.
    let (walls, strides) = (&*walls, &strides);
    let results = ComputeTaskPool::get().scope(|scope| {
        for (mut matter, charm) in pools.iter_mut().filter(|(matter, _)| !matter.is_empty()) {
            let (pull, mut bodies) = (pull(gravity.0, charm), bodies.clone());
            scope.spawn(async move {
                matter.step(walls, pull, &mut bodies, strides);
                bodies
            });
        }
    });

    for (index, (wetted, _, velocity, mass, force, _)) in solids.iter_mut().enumerate() {
        let kicks = results.iter().map(|bodies| bodies[index].kick);
        let linear: Vec3A = kicks.clone().map(|kick| kick.linear).sum();
        let angular: Vec3A = kicks.map(|kick| kick.angular).sum();
        wetted.unhindered = Some(velocity.linear + Vec3::from(linear) + gravity.0 * STEP_SECONDS);
        // The push is a force. An impulse would all come at the start of the step, and a body at
        // rest would creep up.
        force.set_if_neq(ExternalForce {
            force: (linear * mass.mass / STEP_SECONDS).into(),
            torque: (bodies[index].inertia * angular / STEP_SECONDS).into(),
        });
    }
}

/// A velocity that is not a number would spread through a whole pool.
fn is_sound(velocity: &Velocity) -> bool {
    (velocity.linear.length() + velocity.angular.length()).is_finite()
}

fn pull(gravity: Vec3, charm: Option<&Charm>) -> Pull {
    /// The charm's pull, as a share of Earth's gravity. It is gentle, so that the water gathers
    /// without a great splash.
    const CHARM_STRENGTH: f32 = 0.4;
    /// Without drag, the ball of water would swing through the centre for ever.
    const CHARM_DRAG: f32 = 0.9;
    let (centre, hold) = charm.map_or((Vec3::ZERO, 0.0), |charm| (charm.centre, charm.hold));
    Pull {
        uniform: gravity * (1.0 - hold),
        centre,
        inward: crate::physics::EARTH_GRAVITY * CHARM_STRENGTH * hold,
        drag: CHARM_DRAG * hold,
    }
}

fn body(
    wetted: &Wetted,
    pose: &Transform,
    velocity: &Velocity,
    mass: &MassProperties,
    gravity: Vec3,
) -> Body {
    let axes = Mat3A::from_quat(pose.rotation * mass.principal_inertia_local_frame);
    let hindrance = velocity.linear - wetted.unhindered.unwrap_or(velocity.linear);
    let support = (hindrance / STEP_SECONDS).clamp_length_max(MOST_SUPPORT * gravity.length());
    Body {
        hull: wetted.hull,
        pose: pose.to_isometry(),
        kilograms: mass.mass,
        inertia: axes * Mat3A::from_diagonal(mass.principal_inertia) * axes.transpose(),
        velocity: Motion {
            linear: velocity.linear.into(),
            angular: velocity.angular.into(),
        },
        acceleration: (gravity + support).into(),
        is_driven: false,
        kick: Motion::default(),
    }
}
