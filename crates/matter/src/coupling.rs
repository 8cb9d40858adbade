//! Steps every [`Pool`], and trades pushes between it and Rapier's bodies.

use bevy::{prelude::*, tasks::ComputeTaskPool};
use bevy_rapier3d::prelude::*;

use super::{
    Cave, Hull, Pool,
    solver::{Body, Motion, Pull},
};
use crate::physics::{Forces, Gravity, STEP_SECONDS};

/// What a floor or a joint did to a body in one step is expected again in the next, up to this
/// many times its weight. More is a blow, which will not be repeated.
const MOST_SUPPORT: f32 = 1.5;

pub fn plugin(app: &mut App) {
    let flow = flow.run_if(resource_exists::<Cave>);
    app.add_systems(FixedUpdate, flow.in_set(Forces));
}

/// On a rigid body that matter pushes and is pushed by. It sets the body's `ExternalForce`.
#[derive(Component, Clone, Copy, Debug)]
#[require(Velocity, ReadMassProperties, ExternalForce)]
pub struct Wetted {
    hull: Hull,
    /// The velocity that it would have by now, if it had touched nothing solid.
    unhindered: Option<Vec3>,
}

/// On matter that falls towards a point in place of down.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Charm {
    pub centre: Vec3,
    /// From 0, when gravity has it, to 1, when the charm has.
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
) {
    // Rapier weighs a body in its first step.
    let mut solids: Vec<_> = solids
        .iter_mut()
        .filter(|solid| solid.3.mass > 0.0)
        .collect();
    let bodies: Vec<_> = solids
        .iter()
        .map(|(wetted, pose, velocity, mass, _, push)| Body {
            is_driven: push.is_some_and(|push| push.impulse != Vec3::ZERO),
            ..body(wetted, pose, velocity, mass, gravity.0)
        })
        .collect();

    // Pools never meet, so each has a thread and its own copy of the bodies.
    let walls = &*walls;
    let results = ComputeTaskPool::get().scope(|scope| {
        for (mut matter, charm) in pools.iter_mut().filter(|(matter, _)| !matter.is_empty()) {
            let (pull, mut bodies) = (pull(gravity.0, charm), bodies.clone());
            scope.spawn(async move {
                matter.step(walls, pull, &mut bodies);
                bodies
            });
        }
    });

    for (index, (wetted, _, velocity, mass, force, _)) in solids.iter_mut().enumerate() {
        let kicks = results.iter().map(|bodies| bodies[index].kick);
        let linear: Vec3A = kicks.clone().map(|kick| kick.linear).sum();
        let angular: Vec3A = kicks.map(|kick| kick.angular).sum();
        wetted.unhindered = Some(velocity.linear + Vec3::from(linear) + gravity.0 * STEP_SECONDS);
        // As an impulse it would all come at the start of the step, and a body at rest would creep up.
        force.set_if_neq(ExternalForce {
            force: (linear * mass.mass / STEP_SECONDS).into(),
            torque: (bodies[index].inertia * angular / STEP_SECONDS).into(),
        });
    }
}

fn pull(gravity: Vec3, charm: Option<&Charm>) -> Pull {
    /// As a share of gravity. Gentler, so that the water gathers without a great splash.
    const CHARM_STRENGTH: f32 = 0.4;
    /// Or the ball would swing through the centre for ever.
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
