//! The rock and the moving things, as Rapier's bodies and joints.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_dungeon::{
    Dungeon, Fixing, Mover,
    plan::{Mount, Piece, Round},
};
use tumbletide_matter::{
    Hull, Wetted,
    physics::{Braced, EARTH_GRAVITY, register_new_bodies},
};

use super::{
    PreviousPose,
    solids::{CUPBOARDS, LEAVES, LIPS, MOUNTED, SLIGHT, SOLID},
};
use crate::OfVisit;

/// High enough that a motor gives all the force that it is allowed.
pub(super) const MOTOR_FIRMNESS: f32 = 1000.0;
const SHUTTER_NEWTON_METRES: f32 = 9000.0;
const SPRING_RADIANS_PER_SECOND: f32 = 0.7;
const SPRING_METRES_PER_SECOND: f32 = 1.2;
/// A hinged thing that is lighter than this is a cupboard's door.
const CUPBOARD_KILOGRAMS: f32 = 100.0;
const LIP_RADIUS_METRES: f32 = 0.001;
const LINK_RADIUS_METRES: f32 = 0.07;

/// An index into the dungeon's list of movers.
#[derive(Component, Clone, Copy)]
#[require(PreviousPose)]
pub struct Moving(pub usize);

pub(super) fn spawn(world: &mut World, dungeon: &Dungeon) {
    let rock = spawn_rock(world, dungeon);
    let mut previous = rock;
    for (index, mover) in dungeon.movers.iter().enumerate() {
        let (linear_damping, angular_damping) = drag(mover.fixing);
        let pose =
            Transform::from_translation(mover.at).with_rotation(first_rotation(mover.fixing));
        let mut body = world.spawn((
            Moving(index),
            RigidBody::Dynamic,
            (pose, GlobalTransform::from(pose)),
            collider(mover),
            ColliderMassProperties::Mass(mover.kilograms),
            Damping {
                linear_damping,
                angular_damping,
            },
            Velocity::default(),
            Sleeping::default(),
            Braced::default(),
            match mover.fixing {
                Fixing::Link { .. } | Fixing::Grub => SLIGHT,
                Fixing::Leaf { .. } => LEAVES,
                Fixing::Mount(Mount::Hinge { .. }) if mover.kilograms < CUPBOARD_KILOGRAMS => {
                    CUPBOARDS
                }
                Fixing::Mount(_) => MOUNTED,
            },
        ));
        if let Some(guide) = guide(mover) {
            body.insert(guide);
        }
        if let Some(joint) = joint(mover, rock, previous) {
            body.insert(joint);
        }
        if let Fixing::Mount(Mount::Loose | Mount::Raft) = mover.fixing {
            body.insert((
                Wetted::new(hull(mover)),
                ExternalImpulse::default(),
                Sleeping::disabled(),
            ));
        }
        previous = body.id();
        register_new_bodies(world);
        let is_last = !matches!(
            dungeon.movers.get(index + 1).map(|next| next.fixing),
            Some(Fixing::Link { rank: 1.., .. })
        );
        if let Fixing::Link { half, rank } = mover.fixing
            && is_last
        {
            // Without this, a long chain stretches.
            let length = half * (2 * rank + 1) as f32;
            let rope = RopeJointBuilder::new(length.length()).local_anchor1(mover.at - length);
            attach(world, previous, ImpulseJoint::new(rock, rope));
        }
    }
}

fn attach(world: &mut World, body: Entity, part: impl Bundle) {
    world.spawn((ChildOf(body), part));
    register_new_bodies(world);
}

fn spawn_rock(world: &mut World, dungeon: &Dungeon) -> Entity {
    let mut rock = world.spawn((OfVisit, RigidBody::Fixed, Transform::default()));
    if let Some(shell) = dungeon.rock_collider(&dungeon.room_ids()) {
        rock.insert((shell, SOLID));
    }
    let rock = rock.id();
    register_new_bodies(world);
    if let Some(fixtures) = dungeon.fixtures_collider(&dungeon.room_ids()) {
        attach(world, rock, (fixtures, SOLID, Transform::default()));
    }
    // Where two walls share no corners, the mesh takes their edge for a flat seam, and lets a body
    // that comes at it aslant sink in.
    let lip = |[from, to]: [Vec3; 2]| {
        (
            Vec3::ZERO,
            Quat::IDENTITY,
            Collider::capsule(from, to, LIP_RADIUS_METRES),
        )
    };
    let lips: Vec<_> = (dungeon.rooms.iter().flat_map(|room| dungeon.lips(room)))
        .map(|it| lip(it.ends))
        .collect();
    if !lips.is_empty() {
        attach(
            world,
            rock,
            (Collider::compound(lips), LIPS, Transform::default()),
        );
    }
    rock
}

fn collider(mover: &Mover) -> Collider {
    if let Fixing::Link { half, .. } = mover.fixing {
        return Collider::capsule(-half * 0.8, half * 0.8, LINK_RADIUS_METRES);
    }
    let parts = |piece: &Piece| match piece.round() {
        Some(Round::Ball { at, radius }) => vec![(at, Quat::IDENTITY, Collider::ball(radius))],
        Some(Round::Cylinder { from, to, radius }) => {
            let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
            vec![(
                from.midpoint(to),
                along,
                Collider::cylinder(from.distance(to) / 2.0, radius),
            )]
        }
        None => piece
            .solids()
            .filter_map(|solid| solid.collider())
            .collect(),
    };
    let parts: Vec<_> = mover.pieces.iter().flat_map(parts).collect();
    if parts.is_empty() {
        Collider::ball(LINK_RADIUS_METRES)
    } else {
        Collider::compound(parts)
    }
}

/// A rolling cylinder is kept to its plane, as by a slot with no play. With play, it would tip and
/// catch on the lip of any way that it crosses.
fn guide(mover: &Mover) -> Option<LockedAxes> {
    let (Fixing::Mount(Mount::Rolling), [piece]) = (mover.fixing, &mover.pieces[..]) else {
        return None;
    };
    let Round::Cylinder { from, to, .. } = piece.round()? else {
        return None;
    };
    let (slide, spin) = match (to - from).to_array().map(|along| along != 0.0) {
        [true, false, false] => (
            LockedAxes::TRANSLATION_LOCKED_X,
            LockedAxes::ROTATION_LOCKED_X,
        ),
        [false, true, false] => (
            LockedAxes::TRANSLATION_LOCKED_Y,
            LockedAxes::ROTATION_LOCKED_Y,
        ),
        [false, false, true] => (
            LockedAxes::TRANSLATION_LOCKED_Z,
            LockedAxes::ROTATION_LOCKED_Z,
        ),
        _ => return None,
    };
    Some(slide | (LockedAxes::ROTATION_LOCKED - spin))
}

/// The rounded box that fills a mover's bounds, and the volume of its pieces.
fn hull(mover: &Mover) -> Hull {
    let solids = mover.pieces.iter().flat_map(Piece::solids);
    let half = solids.fold(Vec3::ZERO, |half, solid| {
        half.max(solid.max).max(-solid.min)
    });
    Hull {
        cubic_metres: collider(mover).raw.mass_properties(1.0).mass(),
        ..Hull::filling(half)
    }
}

/// The shares of its speed and of its spin that a mover loses each second.
fn drag(fixing: Fixing) -> (f32, f32) {
    match fixing {
        Fixing::Mount(Mount::Gimbal { drag }) => (drag.0, drag.0),
        Fixing::Link { .. } => (1.2, 3.0),
        // So that a gate gives a walker time to step aside.
        Fixing::Mount(Mount::Slide { .. }) => (2.0, 1.0),
        // Rapier has no rolling friction.
        Fixing::Mount(Mount::Rolling) => (0.1, 0.6),
        _ => (0.05, 1.0),
    }
}

fn first_rotation(fixing: Fixing) -> Quat {
    match fixing {
        Fixing::Leaf { axis, .. } => Quat::from_axis_angle(axis, FRAC_PI_2),
        Fixing::Mount(Mount::Hinge { axis, degrees, .. }) => {
            let [least, most] = limits(degrees.map(|angle| angle.0));
            Quat::from_axis_angle(axis.vector(), 0_f32.clamp(least, most))
        }
        _ => Quat::IDENTITY,
    }
}

fn limits([a, b]: [f32; 2]) -> [f32; 2] {
    [a.min(b), a.max(b)].map(f32::to_radians)
}

fn joint(mover: &Mover, rock: Entity, previous: Entity) -> Option<ImpulseJoint> {
    let hinge = |axis| RevoluteJointBuilder::new(axis).local_anchor1(mover.at);
    let (parent, mut joint): (_, TypedJoint) = match mover.fixing {
        Fixing::Leaf { axis, .. } => (
            rock,
            hinge(axis)
                .limits([0.0, FRAC_PI_2])
                .motor_max_force(SHUTTER_NEWTON_METRES)
                .into(),
        ),
        Fixing::Mount(Mount::Hinge {
            axis,
            degrees,
            spring,
        }) => {
            let hinge = hinge(axis.vector()).limits(limits(degrees.map(|angle| angle.0)));
            let closing = -SPRING_RADIANS_PER_SECOND * (degrees[0].0 + degrees[1].0).signum();
            let sprung = spring.map(|torque| {
                hinge
                    .motor_velocity(closing, MOTOR_FIRMNESS)
                    .motor_max_force(torque.0)
            });
            (rock, sprung.unwrap_or(hinge).into())
        }
        Fixing::Mount(Mount::Slide { by, spring }) => {
            let track = PrismaticJointBuilder::new(by.normalize())
                .local_anchor1(mover.at)
                .limits([0.0, by.length()])
                .motor_velocity(
                    -SPRING_METRES_PER_SECOND * spring.0.signum(),
                    MOTOR_FIRMNESS,
                )
                .motor_max_force(spring.0.abs() * mover.kilograms * EARTH_GRAVITY);
            (rock, track.into())
        }
        Fixing::Mount(Mount::Driven { axis, rpm }) => {
            let speed = rpm.0 * TAU / 60.0;
            (
                rock,
                hinge(axis.vector())
                    .motor_velocity(speed, MOTOR_FIRMNESS)
                    .into(),
            )
        }
        Fixing::Mount(Mount::Gimbal { .. }) => (
            rock,
            SphericalJointBuilder::new().local_anchor1(mover.at).into(),
        ),
        Fixing::Link { half, rank } => {
            let (parent, anchor) = if rank == 0 {
                (rock, mover.at - half)
            } else {
                (previous, half)
            };
            (
                parent,
                SphericalJointBuilder::new()
                    .local_anchor1(anchor)
                    .local_anchor2(-half)
                    .into(),
            )
        }
        _ => return None,
    };
    joint.as_mut().set_contacts_enabled(false);
    Some(ImpulseJoint::new(parent, joint))
}
