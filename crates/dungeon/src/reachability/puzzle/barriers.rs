//! The solid world as the proof feels it, with no physics running.

use std::f32::consts::TAU;

use bevy::math::{Quat, Vec3};
use bevy_rapier3d::{
    parry::{query::intersection_test, shape::Capsule},
    prelude::Collider,
    rapier::math::Pose,
};

use crate::{
    Convex, Dungeon, Fixing, Mover,
    machine::{Bits, MachineState},
    plan::{Mount, Piece},
    stature::{HALF_SPINE, Hit, Probe},
};

/// What hangs from a gimbal may face any way, and is felt in this many.
const HEADINGS: u8 = 12;

/// A shut gate, a mover at one end of its travel, or what hangs from a gimbal.
pub(super) struct Barrier {
    pub corners: [Vec3; 2],
    collider: Collider,
    /// Whether it only marks where a thing may be. A body keeps out, but can't stand on it.
    is_outline: bool,
}

pub(super) struct Solids<'a> {
    pub fixed: &'a [Collider],
    pub barriers: &'a [Barrier],
}

/// All that stands in a walker's way, with these gates open.
pub(super) fn barriers(dungeon: &Dungeon, open: Bits, state: &MachineState) -> Vec<Barrier> {
    let machine = &dungeon.machine;
    let shut = (machine.gates.iter().enumerate())
        .filter(|(index, gate)| gate.barred || !open.has(*index))
        .map(|(_, gate)| {
            let Vec3 { x, y, z } = gate.half_size();
            let grille = (gate.middle, Quat::IDENTITY, Collider::cuboid(x, y, z));
            Barrier {
                corners: gate.corners(),
                collider: Collider::compound(vec![grille]),
                is_outline: false,
            }
        });
    let movers = machine
        .tracks
        .iter()
        .enumerate()
        .filter_map(|(index, track)| {
            let (corners, pose) = (track.sweep?, track.poses[usize::from(state.out.has(index))]);
            let solids = dungeon.movers[track.mover]
                .pieces
                .iter()
                .flat_map(Piece::solids);
            let parts: Vec<_> = (solids.filter_map(|solid| solid.collider()))
                .map(|(at, _, part)| (pose.transform_point(at).into(), pose.rotation, part))
                .collect();
            let collider = (!parts.is_empty()).then(|| Collider::compound(parts))?;
            Some(Barrier {
                corners,
                collider,
                is_outline: false,
            })
        });
    let hanging = (dungeon.movers.iter())
        .filter(|mover| matches!(mover.fixing, Fixing::Mount(Mount::Gimbal { .. })))
        .filter_map(|mover| hanging(mover, state.down.vector()));
    shut.chain(movers).chain(hanging).collect()
}

fn hanging(mover: &Mover, down: Vec3) -> Option<Barrier> {
    let level = Quat::from_rotation_arc(Vec3::NEG_Y, down);
    let heading = |step| level * Quat::from_rotation_y(TAU * f32::from(step) / f32::from(HEADINGS));
    let solids: Vec<_> = mover.pieces.iter().flat_map(Piece::solids).collect();
    let corners = || solids.iter().flat_map(Convex::corners);
    let spun: Vec<_> = (0..HEADINGS)
        .flat_map(|step| corners().map(move |corner| heading(step) * corner))
        .collect();
    let hull = (mover.at, Quat::IDENTITY, Collider::convex_hull(&spun)?);
    Some(Barrier {
        corners: [mover.at - mover.reach, mover.at + mover.reach],
        collider: Collider::compound(vec![hull]),
        is_outline: true,
    })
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
    fn within(
        &self,
        metres: f32,
        point: Vec3,
        with_outlines: bool,
    ) -> impl Iterator<Item = &Collider> {
        let near = (self.barriers.iter())
            .filter(move |it| (with_outlines || !it.is_outline) && it.is_within(metres, point));
        self.fixed.iter().chain(near.map(|it| &it.collider))
    }
}

impl Probe for Solids<'_> {
    fn cast(&self, from: Vec3, direction: Vec3, metres: f32) -> Option<Hit> {
        let hits = (self.within(metres, from, false))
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
        !self.within(HALF_SPINE + radius, middle, true).any(|solid| {
            intersection_test(&Pose::IDENTITY, &*solid.raw, &pose, &body).unwrap_or(true)
        })
    }
}
