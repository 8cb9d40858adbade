//! Colliders from footprints, and walkers that slide along them.
//!
//! An island's floor is level, so a walker is a ball that keeps to one height among upright
//! walls. Every contact is then smooth and sideways, with no edge to catch on.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::shape::Ball,
    prelude::*,
    rapier::{control::KinematicCharacterController as Controller, math::Pose},
};
use tumbletide_island::{
    LayoutId, Site,
    hexes::centre,
    layout::{Footprint, WALKER_RADIUS},
};

use super::{OfVisit, Rules, STEP_SECONDS, Step};

const HALF_HEIGHT_METRES: f32 = 1.5;
/// The gap that the controller keeps between a walker and a wall.
const SKIN_METRES: f32 = 0.02;
/// The share of a shove's speed that is left after each step.
const SHOVE_KEPT: f32 = 0.86;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            remember_positions.before(Rules),
            move_walkers.in_set(Step::Move),
        ),
    );
}

/// Where something is on the ground, and where it was a step ago.
#[derive(Component, Clone, Copy, Debug)]
#[require(OfVisit)]
pub struct Position {
    pub now: Vec2,
    pub before: Vec2,
}

/// Walkers collide with the scenery but not with each other, so none can block a doorway.
#[derive(Component, Clone, Copy, Debug)]
pub struct Walker {
    pub facing: Vec2,
    /// The velocity that the walker wants, in metres a second.
    pub velocity: Vec2,
    /// A velocity from outside, such as a knock-back. It dies away.
    pub shove: Vec2,
}

/// One collider for each layout, shared by all the rooms that have it.
#[derive(Resource, Default)]
pub(super) struct RoomColliders(HashMap<LayoutId, Collider>);

impl Position {
    pub fn at(point: Vec2) -> Self {
        Self {
            now: point,
            before: point,
        }
    }
}

impl Walker {
    pub fn facing(facing: Vec2) -> Self {
        Self {
            facing,
            velocity: Vec2::ZERO,
            shove: Vec2::ZERO,
        }
    }

    /// Sets off at `velocity`, and looks that way.
    pub(super) fn go(&mut self, velocity: Vec2) {
        self.velocity = velocity;
        self.facing = velocity.normalize_or(self.facing);
    }
}

impl RoomColliders {
    pub fn place(&mut self, site: Site) -> impl Bundle + use<> {
        let collider = self
            .0
            .entry(site.layout_id)
            .or_insert_with(|| compound(site.layout.solids()));
        let transform = Transform::from_translation(lifted(centre(site.room.hex)));
        (
            collider.clone(),
            transform.with_rotation(Quat::from_rotation_y(site.rotation.yaw_radians())),
        )
    }
}

/// A collider for footprints, given as they lie in the world.
pub(super) fn solid(footprints: &[Footprint]) -> impl Bundle + use<> {
    let origin = footprints[0].from;
    let local = footprints
        .iter()
        .map(|footprint| footprint.moved(|point| point - origin));
    (compound(local), Transform::from_translation(lifted(origin)))
}

/// Each footprint stands up as a round post at either end, with a slab between them.
fn compound(footprints: impl Iterator<Item = Footprint>) -> Collider {
    let mut pieces = Vec::new();
    for footprint in footprints {
        let Footprint { from, to, radius } = footprint;
        let post = |at: Vec2| {
            (
                lifted(at),
                Quat::IDENTITY,
                Collider::capsule_y(HALF_HEIGHT_METRES, radius),
            )
        };
        pieces.push(post(from));
        if from != to {
            let slab = Collider::cuboid(from.distance(to) / 2.0, HALF_HEIGHT_METRES, radius);
            let along = Quat::from_rotation_y(-(to - from).to_angle());
            pieces.extend([post(to), (lifted(footprint.middle()), along, slab)]);
        }
    }
    Collider::compound(pieces)
}

fn lifted(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// Runs in a pause too, so that what is drawn between two steps stands still.
fn remember_positions(mut positions: Query<&mut Position>) {
    for mut position in &mut positions {
        position.before = position.now;
    }
}

fn move_walkers(
    rapier: ReadRapierContext,
    mut walkers: Query<(&mut Position, &mut Walker)>,
) -> Result {
    let body = Ball::new(WALKER_RADIUS);
    let controller = Controller {
        offset: CharacterLength::Absolute(SKIN_METRES),
        snap_to_ground: None,
        ..default()
    };
    rapier
        .single()?
        .with_query_pipeline(QueryFilter::default(), |scenery| {
            for (mut position, mut walker) in &mut walkers {
                let stride = (walker.velocity + walker.shove) * STEP_SECONDS;
                walker.shove *= SHOVE_KEPT;
                if stride.length() < 1e-4 {
                    continue;
                }
                // Asked for no movement, the controller pushes out of any overlap. That keeps
                // small errors from adding up to a way through a wall.
                for movement in [lifted(stride), Vec3::ZERO] {
                    let pose = Pose::from_translation(lifted(position.now));
                    let moved = controller.move_shape(
                        STEP_SECONDS,
                        &scenery.query_pipeline,
                        &body,
                        &pose,
                        movement,
                        |_| {},
                    );
                    position.now += moved.translation.xz();
                }
            }
        });
    Ok(())
}
