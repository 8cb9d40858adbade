//! Collision groups, and the ray and shape queries that find what is solid.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::shape::{Ball, Capsule},
    prelude::*,
    rapier::math::Pose,
};
use tumbletide_dungeon::stature::{HALF_SPINE, Hit, Probe, STANCE_RADIUS, feelers};

/// What can be stood on, and hides what is behind it.
pub(super) const SOLID: CollisionGroups = CollisionGroups::new(Group::GROUP_1, Group::ALL);
/// The leaves of shutters. They are solid, but not to each other, or a pair would now and then jam.
pub(super) const LEAVES: CollisionGroups =
    CollisionGroups::new(Group::GROUP_5, Group::GROUP_5.complement());
pub(super) const MOUNTED: CollisionGroups = CollisionGroups::new(Group::GROUP_6, Group::ALL);
/// Chains and grubs, which are only brushed aside. They pass through all that is mounted, since
/// one that strayed from its room could jam a gate.
pub(super) const SLIGHT: CollisionGroups = CollisionGroups::new(
    Group::GROUP_2,
    Group::GROUP_2.union(MOUNTED.memberships).complement(),
);
pub(super) const WALKER: CollisionGroups =
    CollisionGroups::new(Group::GROUP_3, Group::GROUP_3.complement());
/// The doors of cupboards. They pass through a walker, whom they could otherwise wedge in.
pub(super) const CUPBOARDS: CollisionGroups = CollisionGroups::new(
    Group::GROUP_7,
    WALKER.memberships.union(SLIGHT.memberships).complement(),
);
/// Thin capsules along the rock's jutting edges. Only a walker collides with them.
pub(super) const LIPS: CollisionGroups = CollisionGroups::new(Group::GROUP_4, WALKER.memberships);

/// The radius of the ring that a walker stands on, and how many rays on it look for ground.
pub(super) const FEET: (f32, u8) = (STANCE_RADIUS, 8);

#[derive(SystemParam)]
pub(super) struct Solids<'w, 's>(ReadRapierContext<'w, 's>);

impl Solids<'_, '_> {
    /// The highest thing under any part of a walker's feet.
    pub fn underfoot(&self, middle: Vec3, up: Vec3, metres: f32) -> Option<Entity> {
        feelers(middle, up, FEET)
            .filter_map(|from| self.ask(|solids| solids.cast_ray(from, -up, metres, true)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(thing, _)| thing)
    }

    /// Moves something that clings to every surface, and keeps it `height` above the nearest.
    /// Gives its new place, and the way out from that surface. `heap` gives the height of a
    /// point over any further surface, and the way out from that.
    pub fn crawl(
        &self,
        from: Vec3,
        step: Vec3,
        height: f32,
        heap: impl Fn(Vec3) -> Option<(f32, Vec3)>,
    ) -> (Vec3, Vec3) {
        const FARTHEST_METRES: f32 = 12.0;
        let (mut at, mut out) = (from + step, Vec3::Y);
        // In a corner, leaving one surface may bring it too near to another.
        for _ in 0..3 {
            let Some((_, nearest)) =
                self.ask(|solids| solids.project_point(at, FARTHEST_METRES, true))
            else {
                break;
            };
            let foothold;
            (foothold, out) = match heap(at) {
                Some((metres, up)) if metres < at.distance(nearest.point) => (at - up * metres, up),
                _ => (nearest.point, (at - nearest.point).normalize_or(out)),
            };
            at = at.move_towards(foothold + out * height, height / 2.0);
        }
        (at, out)
    }

    /// Whether a solid of some kind is this near to a point.
    pub fn any_within(&self, metres: f32, point: Vec3, is_meant: impl Fn(Entity) -> bool) -> bool {
        let ball = Ball::new(metres);
        self.ask(|solids| {
            let mut met = solids.intersect_shape(point, Quat::IDENTITY, &ball);
            met.find(|&solid| is_meant(solid))
        })
        .is_some()
    }

    fn ask<T>(&self, question: impl FnOnce(RapierQueryPipeline) -> Option<T>) -> Option<T> {
        let filter = QueryFilter::new().groups(CollisionGroups::new(
            Group::ALL,
            SOLID.memberships | LEAVES.memberships | MOUNTED.memberships,
        ));
        self.0.single().ok()?.with_query_pipeline(filter, question)
    }
}

impl Probe for Solids<'_, '_> {
    fn cast(&self, from: Vec3, direction: Vec3, metres: f32) -> Option<Hit> {
        let (_, hit) =
            self.ask(|solids| solids.cast_ray_and_get_normal(from, direction, metres, true))?;
        Some(Hit {
            metres: hit.time_of_impact,
            normal: hit.normal,
        })
    }

    fn fits(&self, middle: Vec3, up: Vec3, radius: f32) -> bool {
        let body = Capsule::new(-up * HALF_SPINE, up * HALF_SPINE, radius);
        let pose = Pose::from_translation(middle);
        self.ask(|solids| {
            solids
                .query_pipeline
                .intersect_shape(pose, &body)
                .next()
                .map(drop)
        })
        .is_none()
    }
}
