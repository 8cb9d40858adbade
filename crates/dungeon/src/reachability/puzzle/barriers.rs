//! The solid world as the proof feels it, with no physics running.

use bevy::math::{Quat, Vec3};
use bevy_rapier3d::{
    parry::{query::intersection_test, shape::Capsule},
    prelude::Collider,
    rapier::math::Pose,
};

use crate::{
    Dungeon,
    machine::Bits,
    plan::Piece,
    stature::{HALF_SPINE, Hit, Probe},
};

/// A shut gate, or a mover at one end of its travel.
pub(super) struct Barrier {
    pub corners: [Vec3; 2],
    collider: Collider,
}

pub(super) struct Solids<'a> {
    pub fixed: &'a [Collider],
    pub barriers: &'a [Barrier],
}

/// All that stands in a walker's way, with these gates open and these tracks out.
pub(super) fn barriers(dungeon: &Dungeon, open: Bits, out: Bits) -> Vec<Barrier> {
    let machine = &dungeon.machine;
    let shut = (machine.gates.iter().enumerate())
        .filter(|(index, gate)| gate.barred || !open.has(*index))
        .map(|(_, gate)| {
            let Vec3 { x, y, z } = gate.half_size();
            let grille = (gate.middle, Quat::IDENTITY, Collider::cuboid(x, y, z));
            Barrier {
                corners: gate.corners(),
                collider: Collider::compound(vec![grille]),
            }
        });
    let movers = machine
        .tracks
        .iter()
        .enumerate()
        .filter_map(|(index, track)| {
            let (corners, pose) = (track.sweep?, track.poses[usize::from(out.has(index))]);
            let solids = dungeon.movers[track.mover]
                .pieces
                .iter()
                .flat_map(Piece::solids);
            let parts: Vec<_> = (solids.filter_map(|solid| solid.collider()))
                .map(|(at, _, part)| (pose.transform_point(at).into(), pose.rotation, part))
                .collect();
            let collider = (!parts.is_empty()).then(|| Collider::compound(parts))?;
            Some(Barrier { corners, collider })
        });
    shut.chain(movers).collect()
}

impl Barrier {
    pub fn is_within(&self, metres: f32, point: Vec3) -> bool {
        point
            .clamp(self.corners[0], self.corners[1])
            .distance_squared(point)
            < metres * metres
    }
}

impl Solids<'_> {
    fn within(&self, metres: f32, point: Vec3) -> impl Iterator<Item = &Collider> {
        let near = (self.barriers.iter()).filter(move |it| it.is_within(metres, point));
        self.fixed.iter().chain(near.map(|it| &it.collider))
    }
}

impl Probe for Solids<'_> {
    fn cast(&self, from: Vec3, direction: Vec3, metres: f32) -> Option<Hit> {
        let hits = (self.within(metres, from))
            .filter_map(|solid| solid.cast_local_ray_and_get_normal(from, direction, metres, true));
        let hits = hits.map(|hit| Hit {
            metres: hit.time_of_impact,
            normal: hit.normal,
        });
        hits.min_by(|a, b| a.metres.total_cmp(&b.metres))
    }

    fn fits(&self, middle: Vec3, up: Vec3, radius: f32) -> bool {
        let body = Capsule::new(-up * HALF_SPINE, up * HALF_SPINE, radius);
        let pose = Pose::from_translation(middle);
        !self.within(HALF_SPINE + radius, middle).any(|solid| {
            intersection_test(&Pose::IDENTITY, &*solid.raw, &pose, &body).unwrap_or(true)
        })
    }
}
