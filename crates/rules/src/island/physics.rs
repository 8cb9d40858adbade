//! Colliders from footprints, and walkers that slide along them.
//!
//! No floor of an island lies over another. So the colliders all stand in one plane, and a walker is
//! a ball that keeps to that plane among upright walls: every contact is smooth and sideways, with
//! no edge to catch on. The ground's height is then followed, fallen to, or refused at a ledge.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::shape::Ball,
    prelude::*,
    rapier::{control::KinematicCharacterController as Controller, math::Pose},
};
use tumbletide_island::{
    Atlas, LayoutId, Site,
    hexes::{centre, hex_at},
    layout::{Footing, Footprint, WALKER_RADIUS},
    terrain::{Join, nearest_side},
};

use super::{CurrentIsland, OfVisit, Riding, Rules, STEP_SECONDS};

const HALF_HEIGHT_METRES: f32 = 1.5;
/// The gap that the controller keeps between a walker and a wall.
const SKIN_METRES: f32 = 0.02;
/// The share of a shove's speed that is left after each step.
const SHOVE_KEPT: f32 = 0.86;
/// Metres a second, each second. Stronger than the real thing, which would look floaty.
const GRAVITY: f32 = 26.0;
/// Ground that drops by more than this in one step is fallen to, not followed.
const STEP_DOWN_METRES: f32 = 1.0;
/// A walker who lands at the foot of a ledge is moved off it by this much in each step.
const CLEARING_METRES: f32 = 0.08;
/// A blow reaches no further up or down than this.
pub(super) const REACH_METRES: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, remember_positions.before(Rules));
}

/// Where something is on the ground, and where it was a step ago.
#[derive(Component, Clone, Copy, Debug)]
#[require(OfVisit)]
pub struct Position {
    pub now: Vec2,
    pub before: Vec2,
    /// Metres above the ground, now and a step ago.
    pub lift: f32,
    lift_before: f32,
}

/// Walkers collide with the scenery but not with each other, so none can block a doorway.
#[derive(Component, Clone, Copy, Debug)]
pub struct Walker {
    pub facing: Vec2,
    /// The velocity that the walker wants, in metres a second.
    pub velocity: Vec2,
    /// A velocity from outside, such as a knock-back. It dies away.
    pub shove: Vec2,
    /// The ground that it is on, if that has a rule, and the velocity that this allows it.
    pub footing: Option<Footing>,
    pub(super) glide: Vec2,
    /// How deep it is in quicksand, from 0 to 1.
    pub sunk: f32,
    /// Metres a second, downwards.
    falling_speed: f32,
}

/// One collider for each layout, shared by all the rooms that have it.
#[derive(Resource, Default)]
pub(super) struct RoomColliders(HashMap<LayoutId, Collider>);

impl Position {
    pub fn at(point: Vec2) -> Self {
        Self {
            now: point,
            before: point,
            lift: 0.0,
            lift_before: 0.0,
        }
    }

    pub(super) fn lifted(self, metres: f32) -> Self {
        Self {
            lift: metres,
            lift_before: metres,
            ..self
        }
    }

    /// Whether a fall ended in this step.
    pub(super) fn has_landed(&self) -> bool {
        self.lift_before > 0.0 && self.lift == 0.0
    }

    pub fn height(&self, atlas: &Atlas) -> f32 {
        atlas.height_at(self.now) + self.lift
    }

    /// Where it is in space, a `share` of the way from the last step to this one.
    pub fn between_steps(&self, atlas: &Atlas, share: f32) -> Vec3 {
        let before = atlas.on_ground(self.before) + Vec3::Y * self.lift_before;
        before.lerp(atlas.on_ground(self.now) + Vec3::Y * self.lift, share)
    }
}

impl Walker {
    pub fn facing(facing: Vec2) -> Self {
        Self {
            facing,
            velocity: Vec2::ZERO,
            shove: Vec2::ZERO,
            footing: None,
            glide: Vec2::ZERO,
            sunk: 0.0,
            falling_speed: 0.0,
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

/// The speed of the shove that carries a walker so far.
pub(super) fn speed_to_slide(metres: f32) -> f32 {
    metres.max(0.0) * (1.0 - SHOVE_KEPT) / STEP_SECONDS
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
pub(super) fn compound(footprints: impl Iterator<Item = Footprint>) -> Collider {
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
        (position.before, position.lift_before) = (position.now, position.lift);
    }
}

pub(super) fn move_walkers(
    (rapier, atlas): (ReadRapierContext, Res<CurrentIsland>),
    mut walkers: Query<(&mut Position, &mut Walker), Without<Riding>>,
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
                let start = position.now;
                let stride = on_slope(&atlas, start, (walker.glide + walker.shove) * STEP_SECONDS);
                walker.shove *= SHOVE_KEPT;
                if stride.length() < 1e-4 && position.lift == 0.0 {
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
                position.now = below_ledge(&atlas, start, position.now);
                // What stops a slide takes its speed away.
                walker.glide = (walker.glide)
                    .clamp_length_max(start.distance(position.now) / STEP_SECONDS + 0.5);
                fall(&atlas, start, &mut position, &mut walker);
            }
        });
    Ok(())
}

/// Shortens a stride that climbs or descends, so that its length in space is the same.
fn on_slope(atlas: &Atlas, from: Vec2, stride: Vec2) -> Vec2 {
    const PROBE_METRES: f32 = 0.05;
    let ahead = from + stride.normalize_or_zero() * PROBE_METRES;
    let rise = (atlas.height_at(ahead) - atlas.height_at(from)).abs();
    if rise > STEP_DOWN_METRES {
        return stride;
    }
    stride * PROBE_METRES / Vec2::new(PROBE_METRES, rise).length()
}

/// Keeps a walker who began a step at `from` off the face of a ledge that is above them.
fn below_ledge(atlas: &Atlas, from: Vec2, to: Vec2) -> Vec2 {
    let hex = hex_at(from);
    let (side, depth) = nearest_side(to - centre(hex));
    let is_under_ledge = || {
        atlas.join(hex, side) == Join::Ledge && atlas.floor(hex + side.step()) > atlas.floor(hex)
    };
    if depth >= WALKER_RADIUS || !is_under_ledge() {
        return to;
    }
    let depth_before = depth + (to - from).dot(side.outward());
    let least = WALKER_RADIUS.min(depth_before + CLEARING_METRES);
    to - side.outward() * (least - depth).max(0.0)
}

fn fall(atlas: &Atlas, start: Vec2, position: &mut Position, walker: &mut Walker) {
    let drop = atlas.height_at(start) - atlas.height_at(position.now);
    if position.lift > 0.0 || drop > STEP_DOWN_METRES && hex_at(start) != hex_at(position.now) {
        walker.falling_speed += GRAVITY * STEP_SECONDS;
        position.lift = (position.lift + drop - walker.falling_speed * STEP_SECONDS).max(0.0);
    } else {
        position.lift = 0.0;
    }
    walker.falling_speed *= f32::from(position.lift > 0.0);
}
